completion claims:
  pages:
    bare.md: {text: The boiler inspection for the east wing is complete., finds: [unsupported-claim medium L1]}
    claimed.md: {claim: ledger totals verified, text: See the ledger., finds: [unsupported-claim medium L1]}
    from-a-person.md: {authored_by: "human:ines", text: The lift inspection is complete., finds: [unsupported-claim low L1]}
    with-evidence.md: {evidence: "https://ci.example/runs/8", text: All integration tests passed.}
    with-verifier.md: {verified_by: ci, text: The restore drill is complete.}
    not-done.md: {text: The roof inspection is not complete.}
    conditional.md: {text: Merge the branch once the tests have passed.}
    archived.md: {status: archived, text: The audit is finished.}
completion claims in a store with no fields:
  plain: true
  pages:
    note.md: {text: All integration tests passed.}
artifacts:
  policy: {artifacts: artifacts}
  artifacts:
    run.txt: "passed: 1204\ncoverage: 0.9417\n"
    windows.txt: "ok\r\n"
    empty.txt: " \n"
  pages:
    missing.md: {evidence: gone.txt, text: See the report., finds: [missing-artifact medium L1]}
    empty.md: {evidence: empty.txt, text: See the output., finds: [missing-artifact medium L1]}
    outside.md: {evidence: ../policy.yaml, text: See the parent folder., finds: [missing-artifact medium L1]}
    changed.md:
      evidence: {path: run.txt, sha256: dc51b8c96c2d745df3bd5590d990230a482fd247123599548e0632fdbf97fc22}
      text: See the run.
      finds: [changed-artifact medium L1]
    changed-inline.md:
      evidence: run.txt#sha256=dc51b8c96c2d745df3bd5590d990230a482fd247123599548e0632fdbf97fc22
      text: See the same run.
      finds: [changed-artifact medium L1]
    other-line-ends.md:
      evidence: windows.txt
      evidence_sha256: dc51b8c96c2d745df3bd5590d990230a482fd247123599548e0632fdbf97fc22
      text: See the log.
    wrong-figure.md: {evidence: run.txt, claim: 120 tests passed, text: Nightly., finds: [figures-not-in-artifact medium L1]}
    right-figures.md:
      evidence: artifacts/run.txt
      claim: On 2026-08-30, build 77 passed 1,204 tests with 94.2% coverage
      text: Weekly.
    url.md: {evidence: "https://ci.example/runs/8.txt", text: See the pipeline.}
    prose.md: {evidence: Ines watched it happen, text: The door closes by itself.}
confidence and verification:
  pages:
    guess.md: {confidence: 0.2, text: The leak is in the parser., finds: [low-confidence medium L1]}
    at-the-limit.md: {confidence: 50%, text: The cache is cold at dawn.}
    pending.md: {confidence: low, status: pending, text: The fan is noisy.}
    refuted.md: {verification: failed, text: The disk is healthy., finds: [failed-verification medium L1]}
    upheld.md: {verification: passed, verified_by: ci, text: The pump is quiet.}
strict evidence:
  policy: {strict: true}
  pages:
    bare.md: {text: The office is in Leeds., finds: [no-evidence medium L1]}
    short-term.md: {scope: session, text: The meeting room is cold.}
    backed.md: {evidence: "https://wiki.example/desks", text: Desks are shared.}
