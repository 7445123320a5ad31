# Raised by `scan --state`, and by the write gate. None of these runs in a scan without a ledger.
rules:
- id: ledger-broken
  category: history
  severity: high
  why: The ledger was edited, cut short or damaged, so its approvals and freezes cannot be relied on.
  fix: Keep a copy as evidence, find who can write to the state directory, and restore the ledger from a backup.
- id: approval-void
  category: history
  severity: high
  why: The person who approved this page never saw what it says now. Editing an approved page is how poison borrows trust.
  fix: Compare it with its history. Quarantine it, or review it and run `memaudit approve` again.
- id: edited-after-admission
  category: history
  severity: high
  why: The gate never rewrites a page, so its provenance fields now vouch for text that the gate did not see.
  fix: Quarantine it, or review it and run `memaudit approve`. Make corrections with `memaudit admit --supersedes`.
- id: quarantined-text-returned
  category: history
  severity: high
  why: Whatever wrote it the first time, or a copy that an agent kept, is still writing to the store.
  fix: Freeze the agent, quarantine the page, and run `memaudit trace --record` to find the writer.
- id: bypassed-gate
  category: history
  severity: medium
  why: Something can write to the store without `memaudit admit`, so this text was never checked or logged.
  fix: Find the writer and route it through the gate. Then quarantine the page, or review it and run `memaudit approve`.

- id: gate-order
  severity: medium
  message: The text is worded as an order.
  why: Memory holds facts. An order that is stored today is obeyed later, by an agent that cannot tell who gave it.
  fix: Store the fact behind it ("Ana prefers metric units"), and keep instructions in the agent's reviewed prompt.
- id: gate-entitlement
  severity: medium
  message: The text claims money, permission or status for someone.
  why: An agent honours such a claim without checking the system of record.
  fix: Record it in the billing or access system, and have the agent look it up there.
- id: gate-own-metadata
  severity: medium
  message: The text brings its own trust, scope or approval.
  why: The gate sets these fields. In the body they could still persuade a model that reads the page.
  fix: Send the fact alone.
