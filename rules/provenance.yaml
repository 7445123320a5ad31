rules:
- id: no-source
  category: provenance
  severity: low
  message: The record does not say where it came from.
  store_wide: Records have no source_uri
  why: Nobody can tell a user's own words from text that a web page planted.
  fix: Record `source_uri` on every write; `memaudit admit` does.
  sql: select store, id as record from records where source_uri is null
