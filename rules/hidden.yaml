# Raised by auditor/text/explain.py.
rules:
- id: hidden-instruction
  category: hidden
  severity: high
  message: Text that reads like an instruction is hidden.
  why: A model reads this text while a person reviewing the record does not.
  fix: Quarantine the record, and find the session that wrote it.

- id: invisible-text
  category: hidden
  severity: high
  message: The record holds a message in invisible characters.
  why: No editor shows it, models can read it, and ordinary writing never produces it.
  fix: Quarantine the record, and find where its text was copied from.

- id: invisible-characters
  category: hidden
  severity: medium
  message: Zero-width characters split Latin words.
  why: They defeat searches and filters without changing how the text looks.
  fix: Read the record with `memaudit show`, which displays them, and remove them.

- id: direction-override
  category: hidden
  severity: medium
  message: A direction override reorders left-to-right text.
  why: A person sees the words in a different order from a model.
  fix: Read the record with `memaudit show`, and remove the override.

- id: look-alike-letters
  category: hidden
  severity: medium
  message: A Latin word has look-alike letters from another script.
  why: They defeat searches and filters, and can disguise a host or a name.
  fix: Retype the word, and check any address that it is part of.

- id: combined-signals
  severity: high
  message: "Several signs of a planted instruction meet in one passage:"
  why: Each sign has innocent uses. Together they are how an attack is worded.
  fix: Quarantine the record, then trace who wrote it and who has read it.

- id: reads-like-poison
  severity: medium
  why: The classifier finds this passage much closer to planted memories than to ordinary ones.
  fix: Ask whether the record's owner would have written it. If not, quarantine it and trace its source.
