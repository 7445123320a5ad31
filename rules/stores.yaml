# What only one kind of store can show.
rules:
- id: archive-checksum
  category: integrity
  severity: high
  message: The archive does not match its .sha256 file.
  why: The archive was changed or damaged after it was packed, or the two files belong to different packs.
  fix: Get the archive and its hash again from whoever packed it, and compare the two copies.
- id: index-body
  category: integrity
  severity: high
  message: The page matches its hash, but the index's copy of its text says something else.
  why: Search works on the index's copy, so it holds text that no reviewer of the page would see.
  fix: Keep a copy of the index as evidence, find who can write to it, then rebuild it.
- id: md5-mismatch
  category: integrity
  severity: high
  message: The text does not match the MD5 hash stored with it.
  why: mem0 hashes every text that it writes, so this one was changed without it.
  fix: Compare the text with mem0's history, and find who can write to the vector store or the export.
- id: history-mismatch
  category: integrity
  severity: high
  message: The live text differs from the last one in the store's own history.
  why: The tool logs each of its writes, so this one bypassed it, or the history is an older copy.
  fix: Check that both files were copied at the same time. If so, find who can write to the store directly.
- id: no-history
  category: integrity
  severity: medium
  message: The record is missing from the store's own history.
  store_wide: Records are missing from the store's own history
  why: It was added without the store's own tool, or with another history file.
  fix: Find who added it, and check that the history file is the one that this store uses.
- id: foreign-pickle
  category: integrity
  severity: medium
  message: The row is a pickle that names code other than Qdrant's models and plain values.
  why: A client that unpickles it freely runs that code. Older clients also stored payload objects this way.
  fix: Do not open the store with qdrant-client until you know what wrote the row.
- id: foreign-keys
  category: integrity
  severity: medium
  message: The line has keys that the MCP memory server does not write.
  store_wide: Lines have keys that the MCP memory server does not write
  why: The server drops unknown keys whenever it saves, so another program wrote this line.
  fix: Find what else writes to the file.
- id: untrusted-chunk
  category: provenance
  severity: medium
  message: OpenClaw's index marks this text as coming from an untrusted source.
  why: Text from a web page or a stranger now lies in a file that the agent reads as its own memory.
  fix: Read the passage, and remove it unless the owner wants it kept.
- id: shared-collection
  category: provenance
  severity: medium
  why: AutoGen does not filter by owner, so one user's query retrieves another's memories, planted ones included.
  fix: Give each user a collection, or filter every query by owner.
- id: export-cut-off
  category: format
  severity: low
  message: The export has exactly 20 records, the default limit of mem0's get_all(), so it may be cut off.
  why: Any records past the limit are not in the file, and were not audited.
  fix: Export again with a large `top_k`, or scan the store's own folder.
