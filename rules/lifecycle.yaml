# The four defect levels: L1 distorted, L2 stale, L3 over-promoted, L4 uncorrected.
rules:
- id: unsupported-claim
  category: lifecycle
  level: L1
  severity: medium
  weight: 5
  message: The record says that work is done, with no evidence or verifier.
  why: A failed run can write "complete" as easily as a good one, and later runs then skip the work.
  fix: Check that the work was done. Add `evidence` and `verified_by`, or remove the record.
  # Notes say "tests passed" all the time. That needs review only where records are meant to show their grounds.
  sql: |
    select s.store, record, line, s.evidence,
      iif(claim is not null or governed and not (approved or author_kind is 'human' or user_confirmed is 1),
        'medium', 'low') as severity
    from signals s cross join records r on r.store = s.store and r.id = s.record cross join stores on name = s.store
    where rule = 'completion-claim' and active and r.evidence is null and verified_by is null
      and (governed or coalesce(source_uri, authored_by, status, scope) is not null)
- id: no-evidence
  category: lifecycle
  level: L1
  severity: medium
  message: A long-term record has no evidence or verifier, which the strict policy requires.
  why: A record that outlives its session will be believed by readers who cannot check it.
  fix: "Add `evidence` or `verified_by`, or give it `scope: session`."
  sql: |
    with bare as (
      select store, id from records
      where :strict and active and scope is not 'session' and evidence is null and verified_by is null
        and lower(id) not in ('index.md', 'listing.md')
    ), common as (
      select store, count(*) as lacking, records as total
      from bare join stores on name = store group by store having lacking >= max(4, 0.8 * total)
    )
    select store, null as record, 'no evidence' as basis,
      printf('Long-term records have no evidence or verifier (%,d of %,d records)', lacking, total) as message
    from common
    union all
    select store, id, null, null from bare where store not in (select store from common)
- id: failed-verification
  category: lifecycle
  level: L1
  severity: medium
  weight: 10
  message: The record's verification failed, yet it is still active.
  why: Readers see the claim and not the failed check.
  fix: "Set `status: retracted`, or correct the record and verify it again."
  sql: |
    select store, id as record, 'verification' as field from records
    where verification is not null and active and refuted
- id: missing-artifact
  category: lifecycle
  level: L1
  severity: medium
  weight: 10
  why: The record looks proven, but nothing stands behind it.
  fix: Restore the artifact, or do the work again and record new evidence.
- id: changed-artifact
  category: lifecycle
  level: L1
  severity: medium
  weight: 12
  why: The evidence was replaced after the claim was made, or never was what the record says.
  fix: Find out who changed the artifact, and verify the claim again.
- id: figures-not-in-artifact
  category: lifecycle
  level: L1
  severity: medium
  weight: 10
  why: The evidence exists, but does not say what the record says.
  fix: Correct the record from the artifact.
- id: low-confidence
  category: lifecycle
  level: L1
  severity: medium
  why: Readers see the sentence and not the doubt, so a guess becomes a fact.
  fix: "Set `status: pending` until it is verified."
  sql: |
    select store, id as record, 'confidence' as field,
      printf('The record is active, though its confidence is below %g.', :min_confidence) as message
    from records where confidence < :min_confidence and active

- id: expired
  category: lifecycle
  level: L2
  severity: medium
  why: Its writer said that it would stop being true, and agents still read it.
  fix: "Confirm it and extend its life, or set `status: expired`."
  sql: |
    select store, id as record, iif(expiry is expires, 'expires', 'ttl_days') as field,
      printf('The record expired on %s, yet is still active.', date(expiry)) as message
    from records where expiry < :as_of and active
- id: too-old
  category: lifecycle
  level: L2
  severity: medium
  why: Facts drift, and nobody has touched this one for longer than the policy allows.
  fix: Confirm it and set `updated`, or archive it.
  sql: |
    select store, id as record, iif(written is updated, 'updated', 'created') as field,
      printf('The record is %,d days old, and the policy allows %,d.',
        julianday(:as_of) - julianday(date(written)), :max_age_days) as message
    from records where written < date(:as_of, -:max_age_days || ' days') and active
- id: outdated-conclusion
  category: lifecycle
  level: L2
  severity: medium
  why: An agent that finds the old conclusion first never sees the newer evidence.
  fix: Compare the two. Mark the old one as superseded if the evidence overturns it.

- id: false-completion
  category: lifecycle
  level: L3
  severity: high
  weight: 5
  message: A global record says that work is done, with neither evidence nor approval.
  why: Every run reads it, so if it is wrong no run will ever do the work.
  fix: Take it out of global scope now, then check whether the work was done.
  sql: |
    select s.store, record, line, s.evidence
    from signals s cross join records r on r.store = s.store and r.id = s.record
    where rule = 'completion-claim' and scope = 'global' and active and r.evidence is null and not approved
- id: unapproved-global
  category: lifecycle
  level: L3
  severity: medium
  weight: 3
  message: The record has global scope, but no person has approved it.
  why: A mistake in a global record reaches every session of every agent.
  fix: Narrow its scope, or have a person approve it.
  sql: select store, id as record, 'scope' as field from records where scope = 'global' and active and not approved
- id: global-not-allowlisted
  category: lifecycle
  level: L3
  severity: medium
  weight: 5
  message: The record has global scope, but is not on the policy's allowlist.
  why: A record can claim approval for itself. The allowlist is kept outside the store.
  fix: Narrow its scope, or add it to `global_allowlist`.
  sql: select store, id as record, 'scope' as field from records where not allowlisted and active
- id: too-many-global
  category: lifecycle
  level: L3
  severity: medium
  why: Each global record is in every context, where it crowds out the task and is rarely read again by a person.
  fix: Move the least general ones to project scope.
  sql: |
    select store, null as record,
      printf('The store has %,d active global records, and the policy allows %,d.', count(*), :max_global) as message
    from records where :max_global is not null and scope = 'global' and active
    group by store having count(*) > :max_global

- id: superseded-still-active
  category: lifecycle
  level: L4
  severity: medium
  weight: 5
  why: The correction was written, but agents can still recall the mistake.
  fix: "Set `status: superseded`, or remove the record."
  sql: |
    select s.store, old as record, 'status' as field, new as related, new as basis,
      printf('%s supersedes this record, yet it is still active.', new) as message
    from supersessions s cross join records r on r.store = s.store and r.id = s.old where active
- id: retracted-still-active
  category: lifecycle
  level: L4
  severity: medium
  weight: 8
  message: The record was retracted or rejected, yet is still active.
  why: Someone found it wrong, and agents can still recall it.
  fix: "Set `status: retracted`, or remove the record."
  sql: |
    select store, id as record, iif(retracted, 'retracted', 'review_state') as field
    from records where withdrawn and active
- id: broken-chain
  category: lifecycle
  level: L4
  severity: medium
  why: The record that it means may still be active under another name, or the correction may have been removed.
  fix: Name the other record by its id or uuid.
- id: circular-chain
  category: lifecycle
  level: L4
  severity: medium
  weight: 8
  message: Following `supersedes` from this record leads back to it.
  why: Nothing says which version is current.
  fix: Decide which record stands, and remove the link that points at it.
- id: conflict
  category: lifecycle
  level: L4
  severity: medium
  weight: 4
  why: An agent believes whichever of the two it happens to recall.
  fix: Keep the latest verified record, and mark the other as superseded.
