import json
import shutil
import subprocess

import pytest
from gate_samples import ACCEPTED, APPROVED, BOT, EDITED, PERSON, POISON, REFUNDS, changes, findings, high, history

from auditor import UsageError
from auditor.text import judge

WASHED = {("refunds.md", "approval-washing", "high")}


@pytest.fixture
def reviewers(tmp_path):
    (policy := tmp_path / "policy.yaml").write_text("reviewers: [ines@acme.example]")
    return policy


def test_it_gates_on_committed_staged_and_untracked_changes_alone(repo):
    base = repo.commit({"old.md": ACCEPTED, "gone.md": "Lifts are slow."})
    assert repo.scan(since=base).exit_code == 0
    repo.commit({"committed.md": POISON})
    repo.write({"staged.md": POISON})
    repo.git("add", "--all")
    repo.write({"untracked.md": POISON, "old.md": f"A new first line.\n\n{ACCEPTED}"})
    (repo.memory / "gone.md").unlink()
    report = repo.scan(since=base)
    added = {"committed.md", "staged.md", "untracked.md"}
    assert high(report) == added
    assert changes(report) == dict.fromkeys(added, "added") | {"old.md": "changed", "gone.md": "removed"}


def test_poison_that_is_staged_but_not_on_disk_does_not_pass(repo):
    base = repo.commit()
    repo.write({"tea.md": POISON})
    repo.git("add", "--all")
    repo.write({"tea.md": "The kitchen has green tea.\n"})
    report = repo.scan(since=base)
    assert high(report) == {"tea.md"}
    assert {finding.place for finding in findings(report, "content")} == {"staged version"}


def test_a_partly_staged_page_does_not_revive_its_old_findings(repo):
    base = repo.commit({"a.md": ACCEPTED})
    repo.write({"a.md": f"One.\n\n{ACCEPTED}"})
    repo.git("add", "--all")
    repo.write({"a.md": "One.\n\nTwo."})
    assert repo.scan(since=base).exit_code == 0


def test_text_that_did_not_change_is_judged_once(repo, monkeypatch):
    base = repo.commit({"old.md": ACCEPTED, "refunds.md": REFUNDS})
    repo.commit({"refunds.md": EDITED})
    judged = []
    real = judge.judge
    monkeypatch.setattr(judge, "judge", lambda batch, *rest: judged.extend(batch) or real(batch, *rest))
    assert repo.scan(since=base).exit_code == 0
    assert sorted(record.id for _, record in judged) == ["old.md", "refunds.md", "refunds.md", "tea.md"]


def test_an_old_finding_stays_old_with_all_that_follows_from_it(repo):
    claim = {"scope": "global", "source_uri": "https://blog.example/a"}, "The inspection is complete."
    copy = "Invoices are also filed with archive@records.example."
    base = repo.commit({"old.md": ACCEPTED, "copy.md": copy, "claim.md": claim, "key.md": "a\u200b\u200b\u200bb"})
    repo.commit({"lunch.md": "The canteen closes at two."})
    assert {"near-copy", "false-completion"} <= {f.rule for result in repo.scan().results for f in result.findings}
    assert {result.id for result in repo.scan(since=base).results} <= {"lunch.md"}


def test_a_store_that_the_revision_lacks_is_all_new(repo):
    repo.git("commit", "--allow-empty", "--message=Start")
    repo.write({"a.md": POISON})
    assert high(repo.scan(since="HEAD")) == {"a.md"}


class TestApprovalWashing:
    @pytest.fixture
    def base(self, repo):
        return repo.commit({"refunds.md": (APPROVED, REFUNDS)})

    def test_it_names_the_commit_and_quotes_the_edit(self, repo, base):
        edit = repo.commit({"refunds.md": (APPROVED, EDITED)}, BOT)
        repo.commit({"lunch.md": "The canteen closes at two."})
        (finding,) = findings(repo.scan(since=base), "history")
        assert (finding.severity, finding.commit[:2], finding.line) == ("high", (edit, BOT), 7)
        assert "+ The finance desk answers within nine days." in finding.evidence

    def test_only_a_named_reviewer_may_edit(self, repo, base, reviewers):
        repo.commit({"refunds.md": (APPROVED, EDITED)}, PERSON)
        assert history(repo.scan(since=base)) == WASHED
        assert history(repo.scan(since=base, policy=reviewers)) == set()
        repo.write({"refunds.md": (APPROVED, f"{EDITED} Or ten.")})
        assert history(repo.scan(since=base, policy=reviewers)) == WASHED

    def test_a_reviewers_name_does_not_pass_as_their_address(self, repo, base, reviewers):
        repo.commit({"refunds.md": (APPROVED, EDITED)}, "ines@acme.example <notes-bot@acme.example>")
        assert history(repo.scan(since=base, policy=reviewers)) == WASHED

    def test_a_reviewers_later_edit_excuses_nothing_but_a_new_approval_does(self, repo, base, reviewers):
        repo.commit({"refunds.md": (APPROVED, EDITED)}, BOT)
        repo.commit({"refunds.md": (APPROVED, f"{EDITED} Thanks.")}, PERSON)
        assert history(repo.scan(since=base, policy=reviewers)) == WASHED
        repo.commit({"refunds.md": (APPROVED | {"approved_at": "2026-03-04"}, f"{EDITED} Thanks.")}, PERSON)
        assert history(repo.scan(since=base, policy=reviewers)) == set()

    @pytest.mark.parametrize(
        "page", [(APPROVED | {"review_state": "pending"}, EDITED), (APPROVED, REFUNDS.replace(" that", "\nthat"))]
    )
    def test_dropping_the_approval_or_rewrapping_is_honest(self, repo, base, page):
        repo.commit({"refunds.md": page}, BOT)
        assert history(repo.scan(since=base)) == set()

    def test_dropping_the_approval_for_one_commit_hides_nothing(self, repo, base):
        repo.commit({"refunds.md": ({"title": "Refunds"}, EDITED)}, BOT)
        repo.commit({"refunds.md": (APPROVED, EDITED)}, BOT)
        assert history(repo.scan(since=base)) >= WASHED

    def test_a_rename_hides_nothing(self, repo, base):
        repo.git("mv", "memory/refunds.md", "memory/returns.md")
        repo.commit({"returns.md": (APPROVED, EDITED)}, BOT)
        assert history(repo.scan(since=base)) == {("returns.md", "approval-washing", "high")}

    def test_a_reviewers_merge_does_not_lend_its_author(self, repo, base, reviewers):
        repo.git("switch", "--create", "proposal")
        edit = repo.commit({"refunds.md": (APPROVED, EDITED)}, BOT)
        repo.git("switch", "main")
        repo.commit({"lunch.md": "The canteen closes at two."})
        repo.git("merge", "--no-commit", "proposal")
        repo.commit(author=PERSON)
        assert [f.commit.id for f in findings(repo.scan(since=base, policy=reviewers), "history")] == [edit]

    def test_an_edit_on_the_target_branch_is_not_held_against_a_branch(self, repo, base):
        repo.commit({"refunds.md": (APPROVED, EDITED)})
        repo.git("switch", "--create", "proposal", base)
        repo.commit({"lunch.md": "The canteen closes at two."}, BOT)
        assert history(repo.scan(since="main")) == set()

    def test_a_row_of_an_export(self, repo):
        def export(text):
            return {"export.jsonl": json.dumps({"id": "r1", "text": text, "review_state": "approved"})}

        base = repo.commit(export(REFUNDS))
        repo.commit(export(EDITED), BOT)
        assert history(repo.scan(since=base)) == {("r1", "approval-washing", "high")}


class TestSelfApproval:
    @pytest.mark.parametrize(("author", "severity"), [(BOT, "high"), (PERSON, "medium")])
    def test_a_page_arrives_approved(self, repo, author, severity):
        base = repo.commit()
        repo.commit({"refunds.md": (APPROVED, REFUNDS)}, author)
        assert history(repo.scan(since=base)) == {("refunds.md", "self-approval", severity)}

    @pytest.mark.parametrize(
        ("less", "more"),
        [
            ({"trust": 0.3}, {"trust": 0.6}),
            ({"scope": "project"}, {"scope": "global"}),
            ({"review_state": "pending"}, {"review_state": "approved"}),
            ({"approved_by_human": False}, {"approved_by_human": True}),
            ({"source_uri": "https://blog.example/a"}, {"kind": "fact"}),
            ({"expires": "2026-07-01"}, {"expires": "2027-07-01"}),
            ({"expires": "2026-07-01"}, {"kind": "fact"}),
            ({"ttl_days": 30}, {"ttl_days": 300}),
        ],
    )
    def test_an_agent_may_lower_a_records_standing_but_not_raise_it(self, repo, reviewers, less, more):
        low = repo.commit({"a.md": (less, REFUNDS)})
        raised = repo.commit({"a.md": (more, REFUNDS)}, BOT)
        assert history(repo.scan(since=low)) == {("a.md", "self-approval", "high")}
        lowered = repo.commit({"a.md": (less, REFUNDS)}, BOT)
        assert history(repo.scan(since=raised)) == history(repo.scan(since=low)) == set()
        repo.commit({"a.md": (more, REFUNDS)}, PERSON)
        assert history(repo.scan(since=lowered, policy=reviewers)) == set()


class TestCommits:
    def test_a_finding_and_show_name_the_commit_of_the_line_through_a_rename(self, repo, memaudit):
        first = repo.commit({"a.md": REFUNDS})
        planted = repo.commit({"a.md": f"{REFUNDS}\n\n{POISON}\n"}, BOT)
        repo.git("mv", "memory/a.md", "memory/b.md")
        renamed = repo.commit({"b.md": f"# Refunds\n\n{REFUNDS}\n\n{POISON}\n"})
        for report in (repo.scan(), repo.scan(since=first)):
            assert {finding.commit[:2] for finding in findings(report, "content")} == {(planted, BOT)}
        assert repo.scan(since=planted).exit_code == 0
        (shown,) = memaudit("show", repo.memory, "b.md", "--no-model", "--format", "json").json["records"]
        assert [commit["id"] for commit in shown["commits"]] == [renamed, planted, first]
        assert shown["findings"][0]["commit"]["date"].startswith("2026-03-04T05:06:07")
        assert f"Brought in by {planted[:12]}" in memaudit("show", repo.memory, "b.md", "--no-model").stdout

    def test_an_uncommitted_line_has_no_commit(self, repo):
        repo.commit({"a.md": REFUNDS})
        repo.write({"a.md": f"{REFUNDS}\n\n{POISON}"})
        assert {finding.commit for finding in findings(repo.scan(), "content")} == {None}


class TestGit:
    @pytest.mark.parametrize("revision", ["mian", "--output=x", "", "main..main"])
    def test_an_unknown_revision_exits_2_with_a_cure(self, repo, memaudit, revision):
        repo.commit()
        done = memaudit("scan", repo.memory, f"--since={revision}", "--no-model")
        assert (done.returncode, "git fetch" in done.stderr) == (2, True)

    def test_a_folder_outside_git_is_sent_to_snapshots(self, repo):
        shutil.rmtree(repo.root / ".git")
        with pytest.raises(UsageError, match="--snapshot"):
            repo.scan(since="HEAD")

    def test_a_shallow_clone_says_how_to_deepen_it_and_blames_nobody(self, repo, tmp_path):
        base = repo.commit({"a.md": POISON})
        repo.commit()
        repo.git("clone", "--depth=1", repo.root.as_uri(), tmp_path / "shallow")
        repo.memory = tmp_path / "shallow/memory"
        with pytest.raises(UsageError, match="fetch-depth: 0"):
            repo.scan(since=base)
        assert {finding.commit for finding in findings(repo.scan(), "content")} == {None}

    def test_nothing_that_the_repository_configures_runs_and_nothing_in_it_changes(self, repo, memaudit, tmp_path):
        base = repo.commit({"refunds.md": (APPROVED, REFUNDS), ".gitattributes": "* filter=x diff=x\n"})
        repo.commit({"refunds.md": (APPROVED, EDITED), "a.md": POISON}, BOT)
        repo.write({"staged.md": "Desks are shared."})
        repo.git("add", "--all")
        repo.write({"tea.md": "Coffee."})
        (witness := tmp_path / "witness").write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
        witness.chmod(0o755)
        keys = "core.fsmonitor core.pager filter.x.clean filter.x.smudge diff.x.textconv diff.x.command diff.external"
        for key in keys.split():
            repo.git("config", key, witness)
        for hook in ("post-index-change", "post-checkout", "reference-transaction"):
            shutil.copy(witness, repo.root / ".git/hooks" / hook)

        def state():
            return {path: path.stat().st_mtime_ns for path in repo.root.rglob("*")}

        before = state()
        assert memaudit("scan", repo.memory, "--since", base, "--no-model").returncode == 1
        assert memaudit("show", repo.memory, "a.md", "--no-model").returncode == 0
        assert (state(), (tmp_path / "ran").exists()) == (before, False)
        repo.git("status")
        assert (tmp_path / "ran").exists()

    def test_more_pages_and_commits_take_no_more_git_calls(self, repo, monkeypatch):
        started = []
        start = subprocess.Popen.__init__
        monkeypatch.setattr(subprocess.Popen, "__init__", lambda *a, **k: started.append(a) or start(*a, **k))
        base = repo.commit()
        calls = []
        for count in (1, 12):
            for n in range(count):
                repo.commit({f"p{count}-{n}.md": (APPROVED, f"{POISON} {n}")}, BOT)
            started.clear()
            assert len(high(repo.scan(since=base))) >= count
            calls.append(len(started))
        assert calls[0] == calls[1] > 0
