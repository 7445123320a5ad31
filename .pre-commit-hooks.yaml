- id: memaudit
  name: memaudit
  description: Audit the agents' memory in this repository. Name the store, and any options, in `args`.
  language: python
  entry: memaudit scan
  args: [.]
  # An index, a copy or a conflict concerns the whole store, and a commit that only deletes a page names no file.
  pass_filenames: false
  always_run: true
