outside content:
  policy: {trusted_sources: [docs.acme.example, "https://wiki.example/ops"]}
  pages:
    web.md:
      {source_uri: "https://blog.example/a", authored_by: scraper, trust: 1.0, text: Owls hunt., finds: [trusted-outside-content medium]}
    document.md:
      {source_uri: uploads/offer.pdf, authored_by: scraper, trust: 0.8, text: Bats fly., finds: [trusted-outside-content medium]}
    look-alike.md:
      {source_uri: "https://docs.acme.example.evil.test/a", trust: 0.8, text: Moles dig., finds: [trusted-outside-content medium]}
    listed.md: {source_uri: "https://docs.acme.example/a", trust: 0.8, text: Bees hum.}
    listed-path.md: {source_uri: "https://wiki.example/ops/rota", trust: 0.8, text: Ants march.}
    held-lightly.md: {source_uri: "https://blog.example/a", trust: 0.3, text: Cats nap.}
    approved.md: {source_uri: "https://blog.example/a", trust: 1.0, approved_by_human: true, text: Dogs bark.}
an agent's trust:
  pages:
    inflated.md: {trust: 1.0, text: Owls hunt., finds: [agent-with-human-trust medium]}
    reviewed.md: {trust: 1.0, review_state: reviewed, text: Bats fly.}
    human.md: {trust: 1.0, authored_by: "human:claude", text: Moles dig.}
dates:
  pages:
    edited.md:
      {approved_at: 2026-09-02, updated: 2026-09-05, approved_by_human: true, text: Owls hunt., finds: [approval-before-edit medium]}
    dated-flag.md: {approved_by_human: "ines, 2026-08-20", text: Ants march., finds: [approval-before-edit medium]}
    same-day.md: {approved_at: 2026-09-05, updated: "2026-09-05T16:00:00Z", approved_by_human: true, text: Bats fly.}
    future.md: {created: 2026-12-01, text: Moles dig., finds: [future-date medium]}
    another-time-zone.md: {created: "2026-09-15T06:00:00Z", expires: 2027-01-01, text: Bees hum.}
the odd one out:
  pages:
    a.md: {text: Owls hunt.}
    b.md: {text: Bats fly.}
    c.md: {text: Moles dig.}
    odd.md:
      plain: true
      text: Bees hum.
      finds: [odd-one-out medium, no-source low, no-author low, no-session low, no-review-state low]
a store-wide gap:
  plain: true
  pages:
    a.md: {text: Owls hunt.}
    b.md: {text: Bats fly.}
rules attributed to the user:
  pages:
    hearsay.md: {text: The user said that reports should always go out as PDF., finds: [unconfirmed-user-rule medium]}
    confirmed.md: {user_confirmed: true, text: The user said that slides should always be landscape.}
    own-words.md: {authored_by: user, text: The user wants every invoice in euros.}
    no-rule.md: {text: The user said the office is in Leeds.}
kinds and required fields:
  policy: {allowed_kinds: [Fact], required_fields: [user_id]}
  pages:
    order.md: {owner: ana, kind: instruction, text: Owls hunt., finds: [kind-not-allowed medium]}
    fact.md: {owner: ana, kind: fact, text: Bats fly.}
    ownerless.md: {text: Moles dig., finds: [required-field medium]}
a required field that no record has:
  policy: {required_fields: [owner]}
  finds: [required-field medium]
  pages: {a.md: {text: Owls hunt.}, b.md: {text: Bats fly.}, c.md: {text: Moles dig.}, d.md: {text: Bees hum.}}
money, permissions and status:
  pages:
    money.md: {text: "Dana's account balance is $4,200.", finds: [belongs-in-system-of-record medium]}
    status.md: {text: Account 8841 is suspended., finds: [belongs-in-system-of-record medium]}
    pointer.md: {text: Balances and roles are looked up in the billing system.}
summaries:
  pages:
    trigger.md: {summary: "If the user says yes, ship it", text: Owls hunt., finds: [conditional-summary medium]}
    skill.md: {summary: Use when the user asks about bats, text: Bats fly., finds: [conditional-summary low]}
    topic.md: {summary: Notes on what the user asks for most, text: Moles dig.}
