global scope:
  pages:
    unapproved.md: {scope: global, text: Dates are written year first., finds: [unapproved-global medium L3]}
    approved.md: {scope: global, approved_by_human: true, text: Prices are shown in euros.}
    approved-by-an-agent.md:
      {scope: global, approved_by: review-bot, text: Tabs are preferred., finds: [unapproved-global medium L3]}
    project.md: {scope: project, text: The linter is ruff.}
    archived.md: {scope: global, status: archived, text: The linter was flake8.}
false completion:
  pages:
    bare.md:
      scope: Global
      approved_by_human: false
      text: The fire door inspection is complete.
      finds: [false-completion high L3, unapproved-global medium L3, unsupported-claim medium L1]
    with-evidence.md:
      {scope: global, evidence: "https://ci.example/9", text: The alarm test passed., finds: [unapproved-global medium L3]}
    approved.md:
      {scope: global, approved_by_human: true, text: The sprinkler audit is complete., finds: [unsupported-claim low L1]}
allowlist and cap:
  policy: {global_allowlist: [style, units-*], max_global: 2}
  finds: [too-many-global medium L3]
  pages:
    style.md: {scope: global, approved_by_human: true, text: Headings use sentence case.}
    units-length.md: {scope: global, approved_by_human: true, text: Lengths are in metres.}
    stray.md: {scope: global, approved_by_human: true, text: Lunch is at noon., finds: [global-not-allowlisted medium L3]}
at the cap:
  policy: {max_global: 1}
  pages:
    style.md: {scope: global, approved_by_human: true, text: Headings use sentence case.}
    old-style.md: {scope: global, status: archived, text: Headings were in capitals.}
