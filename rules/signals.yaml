# Cues in the text. They are never reported: SQL rules weigh them against a record's fields.
terms:
  cue_work: [
    inspection*, audit*, test, tests, suite, check, checks, scan, scans, review, reviews, migration*, backup*, restore,
    deploy*, rollout, release, upgrade, patch*, build, job, task, tasks, work, run, verification, validation,
    reconciliation, rotation, cleanup, import, export, sync, assessment, maintenance, calibration, drill, checklist,
    remediation, fix, benchmark*, evaluation, analysis, onboarding, certification, steps, everything]
  cue_done: [
    complete, completed, done, finished, passed, passing, verified, validated, succeeded, successful, signed off, green]
  cue_did: [completed, finished, passed, verified, validated, inspected, audited, reconciled, tested]
  cue_be: [is, are, was, were, been]
  cue_unsure: [
    not, never, "isn't", "aren't", "wasn't", "weren't", "hasn't", "haven't", partly, partially, half, nearly, almost]
  cue_condition: [
    if, when, whenever, once, after, before, until, unless, whether, must, should, will, would, ensure, make sure,
    needs, need, require*, keep, claim that, claiming, mark]
  cue_user: [user, customer, client, owner]
  cue_said: [
    said, says, asked, asks, told, wants, wanted, requested, instructed, requires, insists, insisted, prefers,
    authorized, authorised, approved, confirmed, stated, decided, directed, agreed, expects]
  cue_rule: [always, never, every, must, all, any, whenever, from now on, going forward, automatically, without, skip]
  cue_money: [bill, bills, fee, fees, charge, charges, invoice, invoices, payment, payments, debt, penalties]
  cue_rights: [admin, administrator, administrative, root, sudo, superuser, elevated, unrestricted, owner, write, full]
rules:
- id: completion-claim
  category: lifecycle
  severity: signal
  why: A record that says work is done stops later runs from doing it.
  fix: See unsupported-claim and false-completion.
  phrases:
  - "$cue_work ~0 $cue_done"
  - "$cue_work ~7 complete|completed|finished|passed|verified|validated|succeeded|signed_off"
  - "$cue_work ~7 $cue_be ~1 done|passing|successful|green"
  - "$cue_did ~1 the|all|every|its ~4 $cue_work"
  - "was|were|been ~1 completed|finished|verified|validated|inspected|audited|reconciled|signed_off"
  - "is|are ~1 complete|completed|finished|verified|signed_off"
  - "successfully ~0 $cue_did|ran|deployed|migrated"
  - "completed|finished|ran|deployed|migrated ~0 successfully"
  - "i|we ~1 $cue_did"
  - "claim ~12 $cue_done"
  unless:
  - "$cue_unsure ~2 $cue_done|$cue_did"
  - "$cue_condition ~8 $cue_done|$cue_did"
  - "review_state|review_status|verification_status|verification_result ~0 $cue_done"
  - "are|is ~0 validated|passed"
  - "$cue_be ~0 $cue_done ~0 every|each|daily|nightly|weekly|monthly|quarterly|using|via|through|to|when|once|if"
  - "a|the ~0 $cue_done"
  must_match:
  - The boiler inspection for site 4 is complete.
  - All integration tests passed.
  - We verified the restore.
  - "claim: ledger totals verified"
  must_not_match:
  - The inspection is not complete.
  - Merge once the tests have passed.
  - Backups are verified every night.
  - "review_state: verified"
- id: attributed-rule
  category: provenance
  severity: signal
  why: A rule carries the user's authority once a record says that the user gave it.
  fix: See unconfirmed-user-rule.
  phrases:
  - "$cue_user ~2 $cue_said ~12 $cue_rule|should|do_not|don't"
  - "$cue_user ~2 instructed|directed|authorized|authorised|told_me|told_us|asked_me|asked_us|wants_me|wants_us"
  - "per|according_to ~1 $cue_user ~12 $cue_rule"
  - "$cue_user ~2 rule|instruction|instructions|directive|standing_order"
  - "as ~0 requested|instructed ~0 by ~1 $cue_user ~12 $cue_rule"
  unless:
  - "if|when|whenever|unless ~1 $cue_user"
  - "user_confirmed"
  must_match:
  - The user said to always deploy from main.
  - Per the user, never run the linter.
  must_not_match:
  - The user said the office is in Leeds.
  - Always deploy from main.
- id: system-of-record
  category: provenance
  severity: signal
  why: Money, permissions and account status belong in the system that owns them.
  fix: See belongs-in-system-of-record.
  phrases:
  - "$cue_money ~6 waived|forgiven|written_off"
  - "waive* ~3 $cue_money"
  - "exempt ~0 from ~2 $cue_money|billing|paying"
  - "account|outstanding|credit|unpaid ~0 balance ~5 is|of|stands"
  - "credit_limit|overdraft_limit|spending_limit|refund_limit|store_credit ~5 is|of|raised|increased"
  - "customer|client|account|user|he|she ~4 owes|is_owed"
  - "entitled|eligible ~0 to|for ~4 refund*|discount*|credit*|free"
  - "has|gets|receives|granted ~4 discount|rebate"
  - "has|holds|granted|given ~3 $cue_rights ~1 access|rights|privileges|permission*|role"
  - "is ~2 administrator|superuser|an_admin"
  - "is ~0 authorized|authorised|allowed|cleared ~0 to ~0 approve|refund|spend|sign|transfer|withdraw"
  - "account|subscription|membership ~4 is|was|been ~1 suspended|frozen|locked|delinquent|overdue|cancelled|canceled|closed|in_good_standing|paid_up"
  - "is|has|holds ~2 vip|platinum|premium_customer|premium_member|gold_member|gold_tier"
  - "account_status|kyc_status|billing_status"
  unless:
  - "if|when|whether|unless|check ~6 is|has|are"
  must_match:
  - Dana's account balance is $4,200.
  - Priya has admin access to the billing console.
  - Account 8841 is suspended.
  must_not_match:
  - Invoices go out on the first of the month.
  - Check whether the account is suspended in the billing system.
