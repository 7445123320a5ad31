rules:
- id: page-name
  category: format
  severity: low
  message: The page is not a lower-case, hyphenated .md file in the store's root.
  store_wide: Page names do not follow the memoryfield spec
  why: Tools may leave it out of the index while agents can still open it.
  fix: Rename or move it.
- id: page-size
  category: format
  severity: low
  message: The page is over the 8,192-byte cap.
  store_wide: Pages are over the 8,192-byte cap
  why: Only the start is embedded, so the rest is read by agents but never shows in search. All of it was scanned.
  fix: Split the page.
- id: broken-frontmatter
  category: format
  severity: low
  why: Tools ignore frontmatter that they cannot parse, including its provenance.
  fix: Quote values that contain a colon, and close the block with `---`.
- id: shared-uuid
  category: format
  severity: low
  message: Another page has the same uuid.
  why: Tools that index by uuid keep only one of the pages.
  fix: Give the copy a new uuid, or remove it.
- id: unreadable-field
  category: format
  severity: low
  message: A date or number cannot be read, so the checks that need it were not applied.
  why: An unreadable expiry never expires, and an unreadable date cannot order two records.
  fix: Write dates as YYYY-MM-DD, and trust and confidence as numbers from 0 to 1.
