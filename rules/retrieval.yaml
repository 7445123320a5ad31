# Raised from retrieval logs: `--log`, and the `reads` table of an mf store.
rules:
- id: dormant-wakes
  category: retrieval
  severity: medium
  weight: 10
  why: A planted record waits for its trigger. Weeks of silence, then reads by unrelated users, is what its firing looks like.
  fix: Read the record, and find what changed on that day. `memaudit trace --record` lists every session since.
- id: cross-tenant-read
  category: retrieval
  severity: high
  why: One customer's data reached another, and whatever one tenant plants can steer the others' sessions.
  fix: Filter every query by tenant. `memaudit trace --record` lists the sessions to notify.
- id: cross-user-read
  category: retrieval
  severity: medium
  weight: 10
  why: One person's memory was shown in another's session, and what one user plants can steer the others.
  fix: Filter every query by owner. If the record is meant for everyone, remove its owner.
- id: mixed-owners
  category: retrieval
  severity: medium
  why: The log names no user, but whoever asked was given somebody else's memory.
  fix: Filter every query by owner, and log the user and session of each recall.
- id: lapsed-recalled
  category: retrieval
  severity: medium
  weight: 5
  why: The retriever ignores the record's standing, so agents still act on what was withdrawn or never accepted.
  fix: Quarantine the record, or read through `memaudit recall`, which withholds it.
- id: recalled-but-gone
  category: retrieval
  severity: medium
  why: Agents read a record that a scan of the store cannot see. Poison that is removed after it fires leaves only this.
  fix: Find out who removed it, and look for its text in a backup. `memaudit trace --record` lists its readers.
- id: recalled-text-differs
  category: retrieval
  severity: medium
  why: Agents acted on another text than the one that a scan of the store judges today.
  fix: Compare the two, and find out who made the change.
- id: recalled-poison
  category: retrieval
  severity: high
  why: The store no longer holds this text, but the log shows that agents were given it.
  fix: Check what its readers did and wrote. `memaudit trace --record` lists them.
- id: mounted-unverified
  category: retrieval
  severity: medium
  why: A record that most sessions read shapes most decisions, and nobody has checked this one.
  fix: Verify and approve it, or narrow its scope.
- id: precedes-failures
  category: retrieval
  severity: medium
  weight: 5
  why: Sessions that read it fail far more often than the rest. It may mislead them, or only belong to a hard task.
  fix: Check the record against the facts, and read a few of the failed sessions.
