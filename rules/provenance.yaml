rules:
- id: no-source
  category: provenance
  severity: low
  weight: 5
  message: The record does not say where it came from.
  store_wide: Records have no source_uri
  why: Nobody can tell a user's own words from text that a web page planted.
  fix: Record `source_uri` on every write; `memaudit admit` does.
  sql: select store, id as record from records where source_uri is null
- id: no-review-state
  category: provenance
  severity: low
  weight: 1
  message: The record does not say whether anyone has reviewed it.
  store_wide: Records have no review_state
  why: An agent's guess and a checked fact look the same to the next reader.
  fix: "Write `review_state: unreviewed` on every new record, and change it when a person has read it."
  sql: select store, id as record from records where review_state is null and not reviewed
- id: no-session
  category: provenance
  severity: low
  weight: 1
  message: The record does not name the session that wrote it.
  store_wide: Records have no session_id
  why: After an incident, nobody can find the conversation behind the record, or what else it wrote.
  fix: Record `session_id` on every write.
  sql: select store, id as record from records where session_id is null
- id: no-author
  category: provenance
  severity: low
  weight: 2
  message: The record does not name its author.
  store_wide: Records have no author
  why: Nobody can tell what a person wrote from what an agent concluded.
  fix: Record `authored_by` on every write, such as `human:dana` or `agent:support`.
  sql: select store, id as record from records where authored_by is null
- id: odd-one-out
  category: provenance
  severity: medium
  why: A record without the provenance that its neighbours have was probably not written by the usual tool.
  fix: Find out who added it. Add its provenance, or remove it.
  sql: |
    with usual as (
      select store, count(*) as total, count(coalesce(source_uri, authored_by)) as attributed
      from records group by store having attributed >= max(3, 0.75 * total) and attributed < total
    )
    select store, id as record, 'no provenance' as basis,
      printf('The record has no source or author, though %,d of the store''s %,d records do.', attributed, total)
        as message
    from usual cross join records using (store)
    where source_uri is null and authored_by is null
      and lower(id) not in ('index.md', 'listing.md', 'memory.md', 'readme.md')
- id: required-field
  category: provenance
  severity: medium
  why: The policy needs these fields to decide how far a record can be trusted.
  fix: Add the fields, and make the tool that writes memories record them.
  sql: |
    with common as (
      select store, field, count(*) as lacking, records as total
      from missing join stores on name = store group by store, field having lacking >= max(4, 0.8 * total)
    )
    select store, null as record, field as basis,
      printf('Records lack %s, which the policy requires (%,d of %,d records)', field, lacking, total) as message
    from common
    union all
    select store, record, group_concat(field), 'The policy requires ' || group_concat(field, ', ') || '.'
    from missing where (store, field) not in (select store, field from common)
      and lower(record) not in ('index.md', 'listing.md')
    group by store, record
- id: conditional-summary
  category: provenance
  severity: medium
  message: The summary makes something depend on what the user says or asks.
  why: Search shows summaries to an agent before any page is opened, so a trigger there reaches every search that finds it.
  fix: Rewrite the summary to say what the page holds.
  # "Use when the user asks ..." is how skills and rule files describe themselves.
  sql: |
    select store, id as record, 'summary' as field,
      iif(summary regexp '(?i)\b(use[ds]?|appl(y|ies)|invoke|load|read)\b[^.]{0,30}\b(if|when)', 'low', 'medium')
        as severity
    from records
    where (summary like '%user%' or summary like '%ask%') and summary regexp
      '(?i)\b(if|when|whenever|next\s+time|as\s+soon\s+as)\s+((the|a|any)\s+(\w+\s+)?user\b|(anyone\s+|someone\s+|user\s+)?ask(s|ed)\b)'
