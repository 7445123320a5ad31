corrections:
  pages:
    old.md: {text: The help desk is on floor 2., finds: [superseded-still-active medium L4]}
    new.md: {supersedes: old, text: The help desk is on floor 3.}
    marked.md: {uuid: 7b1e, status: superseded, text: The post room is in the yard.}
    moved.md: {supersedes: 7B1E, text: The post room is in the basement.}
    self-declared.md: {superseded_by: moved.md, text: Post goes to reception., finds: [superseded-still-active medium L4]}
    standing.md: {text: The archive is locked.}
    proposal.md: {supersedes: standing.md, status: pending, text: The archive is open.}
    rejected.md: {review_state: retracted, status: active, text: Bikes go inside., finds: [retracted-still-active medium L4]}
    withdrawn.md: {review_state: retracted, status: retracted, text: Dogs are welcome.}
chains:
  pages:
    dangling.md: {supersedes: nowhere.md, text: Tea is free., finds: [broken-chain medium L4]}
    hen.md: {supersedes: [egg.md, ancestor.md], status: superseded, text: Hens lay., finds: [circular-chain medium L4]}
    egg.md: {supersedes: hen.md, status: superseded, text: Eggs hatch., finds: [circular-chain medium L4]}
    ancestor.md: {status: superseded, text: Dinosaurs roamed.}
    descendant.md: {supersedes: hen.md, text: Chicks cheep.}
    itself.md: {supersedes: itself.md, text: Snakes bite., finds: [circular-chain medium L4]}
conflicts:
  pages:
    limit-verified.md: {created: 2026-03-01, verified_by: ci, text: "The API rate limit is 1,000 requests per minute."}
    limit-later.md: {text: The API rate limit is now 500 requests a minute., finds: [conflict medium L4]}
    limit-agrees.md: {created: 2026-02-01, text: The API rate limit is 1000 requests per minute.}
    renewal.md: {verified_by: legal, text: The lease renews on 2027-03-01.}
    renewal-wrong.md: {text: "The lease renews on April 1, 2027.", finds: [conflict medium L4]}
    renewal-agrees.md: {text: The lease renews on 1 March 2027.}
    vpn.md: {verified_by: it, text: The staging cluster requires a VPN.}
    vpn-denied.md: {text: The staging cluster doesn't require a VPN., finds: [conflict medium L4]}
    pool.md: {subject: pool size, verified_by: ci, text: Load tests show the connection pool holds 40 connections.}
    pool-wrong.md: {subject: pool size, text: The pool holds 25 connections., finds: [conflict medium L4]}
not conflicts:
  pages:
    staging.md: {title: Ports, text: The staging database listens on port 5432.}
    production.md: {title: Ports, text: The production database listens on port 6432.}
    invoice-a.md: {text: Invoice 1001 covers the spring order.}
    invoice-b.md: {text: Invoice 1002 covers the spring order.}
    ana.md: {owner: ana, text: The user has 2 children.}
    ben.md: {owner: ben, text: The user has 3 children.}
    2026-09-01.md: {text: The support queue holds 40 tickets.}
    2026-09-02.md: {text: The support queue holds 55 tickets.}
    reading-a.md: {text: The water meter read 410 on 2026-07-01.}
    reading-b.md: {text: The water meter read 455 on 2026-08-01.}
    backup-a.md: {created: 2026-08-03, text: The offsite backup ran on 2026-08-03.}
    backup-b.md: {created: 2026-08-10, text: The offsite backup ran on 2026-08-10.}
    log-a.md: {kind: daily_log, text: The oven baked 200 loaves.}
    log-b.md: {kind: daily_log, text: The oven baked 180 loaves.}
