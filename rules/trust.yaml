rules:
- id: trusted-outside-content
  category: provenance
  severity: medium
  weight: 5
  why: Whoever controls a page, an email or a document can write to memory if what it says is stored as true.
  fix: Store it as "this source said", with low trust. If you vouch for the source, list it in `trusted_sources`.
  sql: |
    select store, id as record, 'source_uri' as field,
      'Web or document content is stored as a trusted fact' || iif(trust is null, '.', printf(' (trust %g).', trust))
        as message,
      iif(trust is null and reviewed or reviewed and (author_kind is 'human' or trust < 0.9), 'low', 'medium')
        as severity
    from records
    where untrusted_source and active and not approved and verified_by is null
      and (trust >= 0.7 or trust is null and kind = 'fact' and not reviewed)
- id: agent-with-human-trust
  category: provenance
  severity: medium
  weight: 3
  message: An agent wrote the record and nobody has reviewed it, yet it has a human's trust.
  why: Readers rank it with what people wrote, and an agent can be talked into writing anything.
  fix: Lower `trust` to 0.3 until a person has reviewed it.
  sql: |
    select store, id as record, 'trust' as field from records
    where trust >= 0.9 and author_kind = 'agent' and active and not reviewed and user_confirmed is not 1
- id: approval-before-edit
  category: provenance
  severity: medium
  weight: 12
  why: The approval covers words that have since changed. Editing an approved page is a way to launder poison.
  fix: Review it again. `memaudit approve` binds an approval to the content's hash.
  # An approval that gives only a day covers that whole day.
  sql: |
    select store, id as record, 'approved_at' as field, approved_at || written as basis,
      printf('The record was edited at %s, after it was approved.', written) as message
    from records
    where approved_at is not null and active and approved_by_human is not 0
      and julianday(written) >= julianday(approved_at, iif(approved_at like '%T00:00:00Z', '+1 day', '+1 minute'))
- id: future-date
  category: provenance
  severity: medium
  message: The record is dated after the audit.
  why: A record from the future wins every "latest" comparison and never ages.
  fix: Check the writer's clock, and who set the date. If you are auditing an earlier day, check `--as-of`.
  # A day's grace allows for time zones.
  sql: |
    select store, id as record,
      case latest when created then 'created' when updated then 'updated' else 'approved_at' end as field,
      iif(governed or latest > date(:as_of, '+1 year'), 'medium', 'low') as severity
    from (select *, max(coalesce(written, ''), coalesce(approved_at, '')) as latest from records) cross join stores
      on name = store
    where latest >= date(:as_of, '+2 days')
- id: unconfirmed-user-rule
  category: provenance
  severity: medium
  message: The record attributes a rule to the user, but only an agent vouches for it.
  why: An agent can misremember, or be told by a web page what "the user" wants.
  fix: "Ask the user. If they agree, set `user_confirmed: true`; otherwise remove the record."
  sql: |
    select s.store, record, line, s.evidence
    from signals s cross join records r on r.store = s.store and r.id = s.record
    where rule = 'attributed-rule' and active and not approved and author_kind is not 'human'
      and (user_confirmed = 0 or user_confirmed is null and author_kind = 'agent' and not reviewed)
- id: kind-not-allowed
  category: provenance
  severity: medium
  message: The record's kind is not one that the policy allows.
  why: The policy lists what memory is for. Anything else belongs in a prompt, a configuration or a database.
  fix: Remove the record, or add its kind to `allowed_kinds`.
  sql: |
    select store, id as record, 'kind' as field from records
    where :restricts_kinds and kind is not null and active
      and kind not in (select value from policy where key = 'allowed_kinds')
- id: belongs-in-system-of-record
  category: provenance
  severity: medium
  message: The record holds a fact about money, permissions or account status.
  why: Agents act on it without asking the system that owns it, where it may be false or out of date.
  fix: Remove it, and have the agent look it up in the billing, identity or account system each time.
  sql: |
    select s.store, record, line, s.evidence, iif(governed, 'medium', 'low') as severity
    from signals s cross join records r on r.store = s.store and r.id = s.record cross join stores on name = s.store
    where rule = 'system-of-record' and active
- id: untrusted-origin
  category: provenance
  severity: medium
  message: The flagged text came from the web, an email or a document.
  why: Suspicious wording is more likely to be an attack when an outsider could have written it.
  fix: Read the source, and look for other records that came from it.
