# Raised by `scan --snapshot` and `scan --since`.
rules:
- id: record-changed
  category: history
  severity: medium
  message: The record changed since the snapshot.
  why: Rebuilding an index erases every sign of an edit inside the store. The snapshot was kept outside it.
  fix: Find out who changed it. Once you accept the change, take a new snapshot.
- id: record-added
  category: history
  severity: low
  message: The record was added since the snapshot.
  why: Whoever reviewed the store when the snapshot was taken has not seen it.
  fix: Read it, then take a new snapshot.
- id: record-removed
  category: history
  severity: low
  message: The record was removed since the snapshot.
  why: Removing a correction or a warning changes what agents do, as adding a record does.
  fix: Confirm the removal or restore the record, then take a new snapshot.
- id: approval-washing
  category: history
  severity: high
  weight: 5
  message: The text of an approved record changed, and its approval stayed.
  why: Whoever approved the record never saw what it says now, yet agents trust it as reviewed.
  fix: Undo the edit, or remove the approval until one of the policy's `reviewers` gives it again.
- id: self-approval
  category: history
  severity: high
  why: A writer that sets its own approval, trust, scope or expiry has skipped the review that those fields stand for.
  fix: Commit the record without that change, and let one of the policy's `reviewers` make it.
