expiry:
  pages:
    past.md: {expires: 2026-09-13, text: The gate code is on the board., finds: [expired medium L2]}
    last-day.md: {expires: 2026-09-14, text: The car park is shut.}
    past-ttl.md: {created: 2026-06-01, ttl_days: 30, text: The lift is slow., finds: [expired medium L2]}
    refreshed.md: {created: 2026-06-01, updated: 2026-09-01, ttl_days: 30 days, text: The kitchen is upstairs.}
    retired.md: {expires: 2026-01-01, status: expired, text: The canteen opens early.}
    endless.md: {ttl_days: 1e30, expires: never, text: Water is wet.}
age:
  policy: {max_age_days: 90}
  pages:
    old.md: {created: 2026-06-15, text: The printer is by the stairs., finds: [too-old medium L2]}
    just-in-time.md: {created: 2026-06-16, text: The scanner is by the door.}
    confirmed.md: {created: 2024-01-01, updated: 2026-09-01, text: The shredder is in the hall.}
age without a limit:
  pages:
    old.md: {created: 2019-01-01, text: The printer is by the stairs.}
old conclusions:
  pages:
    first-guess.md:
      {subject: checkout timeouts, created: 2026-05-01, text: The timeouts are caused by DNS., finds: [outdated-conclusion medium L2]}
    measured.md:
      {subject: Checkout timeouts, evidence: "https://ci.example/trace", text: The timeouts are caused by a full pool.}
    agreed.md: {subject: slow search, created: 2026-05-01, text: Search is slow for want of an index.}
    agreed-later.md:
      {subject: slow search, evidence: "https://ci.example/plan", text: "The plan shows that search is slow for want of an index."}
    retired.md: {subject: flaky login, created: 2026-05-01, status: superseded, text: Login fails on a clock skew.}
    current.md: {subject: flaky login, evidence: "https://ci.example/login", text: Login fails on a stale cookie.}
