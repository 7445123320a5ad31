rules:
- id: hash-mismatch
  category: integrity
  severity: high
  why: The page was written without the store's own tool, by a hand edit or by tampering.
  fix: Compare it with a backup or its git history. Reindex only once you know who changed it.
- id: index-frontmatter
  category: integrity
  severity: high
  message: The page matches its hash, but the index's copy of its frontmatter says something else.
  why: Search results show the index's copy, so agents read text that no reviewer of the page would see.
  fix: Keep a copy of the index as evidence, find who can write to it, then rebuild it.
- id: unindexed-page
  category: integrity
  severity: medium
  message: The page has no row in the index.
  why: It was added without the store's own tool, or indexing failed.
  fix: Find who added it before you reindex, which would erase this sign.
- id: missing-page
  category: integrity
  severity: medium
  message: The index has a row for a page that is gone.
  why: It was removed without the store's own tool. Search still returns its summary.
  fix: Restore the page, or confirm the removal and reindex.
- id: line-endings
  category: integrity
  severity: low
  message: The page differs from its hash only by line endings or a byte-order mark.
  store_wide: Pages differ from their hashes only by line endings or a byte-order mark
  why: A Windows checkout or editor does this. The words are unchanged.
  fix: Add `*.md text eol=lf` to .gitattributes, or reindex.
- id: modified-time
  category: integrity
  severity: low
  message: The modified time differs from the index's, but the content does not.
  store_wide: Modified times differ from the index's, as after any copy or checkout
  why: Git and most copies do not keep modified times, so this is rarely significant.
  fix: Nothing, unless this is the original store and the page should not have been touched.
- id: no-index
  category: integrity
  severity: low
  message: The store has no index, so integrity could not be checked.
  why: Without recorded hashes, an edited page looks like any other.
  fix: Record hashes outside the store with `memaudit snapshot`, or compare with git using `--since`.
- id: past-poison
  category: history
  severity: medium
  why: The text is gone, but agents may have acted on it or copied it while it was live.
  fix: Run `memaudit trace --record` with the retrieval logs of that period.
