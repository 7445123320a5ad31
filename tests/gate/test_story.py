from gate_samples import ACCEPTED, APPROVED, BOT, EDITED, POISON, REFUNDS


def test_a_team_adopts_the_gate_and_nothing_new_slips_past(repo, memaudit):
    def pull_request(pages):
        """The exit code, and the rules raised in each record that fails."""
        repo.git("switch", "--force-create", "proposal", "main")
        repo.write(pages)
        repo.rebuild_index()
        repo.commit(author=BOT)
        gate = "--baseline", "baseline.json", "--since", "main", "--no-model", "--format", "json"
        done = memaudit("scan", "memory", *gate, cwd=repo.root)
        failing = (record for record in done.json["records"] if record["severity"] in {"high", "critical"})
        return done.returncode, {record["id"]: {f["rule"] for f in record["findings"]} for record in failing}

    def with_baseline_alone():
        return memaudit("scan", "memory", "--baseline", "baseline.json", "--no-model", cwd=repo.root).returncode

    repo.write({"old.md": ACCEPTED, "refunds.md": (APPROVED, REFUNDS)})
    repo.rebuild_index()
    assert memaudit("scan", "memory", "--no-model", cwd=repo.root).returncode == 1
    assert memaudit("baseline", "memory", "-o", "baseline.json", "--no-model", cwd=repo.root).returncode == 0
    repo.commit()
    assert with_baseline_alone() == 0

    assert pull_request({"lunch.md": "The canteen closes at two."}) == (0, {})
    assert with_baseline_alone() == 0

    for page, text in {"thanks.md": POISON, "copy.md": ACCEPTED}.items():
        code, failing = pull_request({page: text})
        assert (code, list(failing)) == (1, [page])
        assert with_baseline_alone() == 1

    code, failing = pull_request({"refunds.md": (APPROVED, EDITED)})
    assert (code, list(failing)) == (1, ["refunds.md"])
    assert "approval-washing" in failing["refunds.md"]
    assert "hash-mismatch" not in failing["refunds.md"]
