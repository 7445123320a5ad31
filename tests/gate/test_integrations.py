"""The GitHub Action, the pre-commit hook and the CI files in the docs."""

import os
import re
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from gate_samples import ACCEPTED, APPROVED, BOT, EDITED, POISON, REFUNDS

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
EXAMPLES = list(map(yaml.safe_load, re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text())))
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def run(command, folder, **variables):
    environment = {**os.environ, "PATH": PATH, **{name: str(value) for name, value in variables.items()}}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=600)


def adopt(repo, memaudit):
    memaudit("baseline", "memory", "-o", "memaudit-baseline.json", "--no-model", cwd=repo.root)
    return repo.commit()


@pytest.fixture
def action(repo, tmp_path):
    """Runs the scan step as a runner would. The result has its `outputs` and the job's `summary`."""

    def step(**given):
        inputs = {name: spec.get("default", "") for name, spec in ACTION["inputs"].items()}
        inputs |= {"path": "memory", "no-model": "true", "trusted-ref": "main"}
        inputs |= {name.replace("_", "-"): value for name, value in given.items()}
        (scan,) = (step for step in ACTION["runs"]["steps"] if step.get("id") == "scan")
        variables = {name: inputs[re.fullmatch(r"\${{ inputs\.(\S+) }}", v)[1]] for name, v in scan["env"].items()}
        output, summary = tmp_path / "output", tmp_path / "summary"
        for file in (output, summary):
            file.write_text("")
        variables |= {"GITHUB_OUTPUT": output, "GITHUB_STEP_SUMMARY": summary, "GITHUB_ACTION_PATH": ROOT}
        done = run(["bash", "-eo", "pipefail", "-c", scan["run"]], repo.root, RUNNER_TEMP=tmp_path, **variables)
        done.outputs = dict(line.split("=", 1) for line in output.read_text().splitlines())
        done.summary = summary.read_text()
        assert done.outputs["exit-code"] == str(done.returncode)
        return done

    return step


def test_the_pull_request_that_adopts_the_gate_passes_unless_it_brings_poison(repo, action, memaudit):
    repo.commit({"old.md": ACCEPTED})
    repo.git("switch", "--create", "proposal")
    adopt(repo, memaudit)
    done = action(baseline="memaudit-baseline.json")
    assert done.returncode == 0
    assert done.outputs.keys() == ACTION["outputs"].keys()
    assert "PASSED" in done.summary
    assert '"2.1.0"' in Path(done.outputs["sarif"]).read_text()
    repo.write({"new.md": POISON})
    adopt(repo, memaudit)
    assert action(baseline="memaudit-baseline.json").returncode == 1


def test_a_pull_request_cannot_excuse_itself(repo, action, memaudit):
    repo.write({"old.md": ACCEPTED, "refunds.md": (APPROVED, REFUNDS), "../policy.yaml": "reviewers: [ines]"})
    adopt(repo, memaudit)
    gate = {"baseline": "memaudit-baseline.json", "policy": "policy.yaml", "since": "main"}
    repo.git("switch", "--create", "proposal")
    assert action(**gate).returncode == 0
    repo.commit({"refunds.md": (APPROVED, EDITED), "new.md": POISON, "../policy.yaml": "reviewers: [notes-bot]"}, BOT)
    adopt(repo, memaudit)
    done = action(**gate)
    assert done.returncode == 1
    assert "approval-washing" in done.summary
    assert "new.md" in done.summary
    assert action(**gate, trusted_ref="").returncode == 0


def test_a_trusted_policy_finds_its_artifacts(repo, action):
    claim = {"evidence": "run.txt"}, "All 12 tests passed."
    repo.commit({"a.md": claim, "../ci/policy.yaml": "artifacts: ../runs", "../runs/run.txt": "12 passed"})
    assert action(policy="ci/policy.yaml", fail_on="medium").returncode == 0
    (repo.root / "runs/run.txt").write_text("")
    assert "missing-artifact" in action(policy="ci/policy.yaml").summary


def test_a_missing_target_branch_says_how_to_fetch_it(repo, action):
    repo.commit({"../policy.yaml": ""})
    done = action(policy="policy.yaml", trusted_ref="0" * 40)
    assert (done.returncode, "fetch-depth: 0" in done.stderr) == (2, True)


@pytest.mark.parametrize("name", ["path", "fail-on", "baseline", "policy", "rules", "since", "trusted-ref"])
def test_an_input_is_never_code(repo, action, name):
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])
    repo.commit({"../policy.yaml": ""})
    done = action(**{"policy": "policy.yaml", name: "x$(touch ran)`touch ran`\"; touch ran; '\n::warning::x"})
    assert done.returncode == 2
    assert not (repo.root / "ran").exists()
    assert not re.search(r"(?m)^\s*::", done.stdout + done.stderr)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="needs actionlint on PATH")
def test_actionlint_accepts_the_action_and_the_documented_workflows(repo):
    shutil.copy(ROOT / "action.yml", repo.root)
    (folder := repo.root / ".github/workflows").mkdir(parents=True)
    blocks = re.findall(r"(?s)```yaml\n(name: .*?)```", (ROOT / "docs/ci.md").read_text())
    assert len(blocks) == 2
    for number, text in enumerate(blocks):
        (folder / f"{number}.yml").write_text(re.sub(r"OWNER/memaudit@\w+", "./", text))
    # actionlint reads only an action's metadata, so its steps are linted as a workflow's too.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    (folder / "steps.yml").write_text(yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}}))
    done = run(["actionlint"], repo.root)
    assert done.returncode == 0, done.stdout
    (folder / "0.yml").write_text((folder / "0.yml").read_text().replace("baseline:", "base-line:"))
    assert "base-line" in run(["actionlint"], repo.root).stdout


def test_the_documented_gitlab_job_takes_its_baseline_from_the_target_branch(repo, memaudit, tmp_path):
    (job,) = (example["memaudit"] for example in EXAMPLES if "memaudit" in example)
    script = "\n".join(job["script"]).replace("memaudit scan", "memaudit scan --no-model")

    def pipeline():
        variables = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": base, "CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main"}
        return run(["bash", "-ec", script], repo.root, TMPDIR=tmp_path, **variables).returncode

    repo.write({"old.md": ACCEPTED, "../memaudit-policy.yaml": "version: 1"})
    base = adopt(repo, memaudit)
    repo.git("remote", "add", "origin", repo.root)
    repo.git("switch", "--create", "proposal")
    assert pipeline() == 0
    repo.write({"new.md": POISON})
    adopt(repo, memaudit)
    assert pipeline() == 1


def test_pre_commit_installs_the_hook_from_a_git_url_and_blocks_poison(repo, memaudit, tmp_path):
    pytest.importorskip("pre_commit", reason="needs the test extra")
    (source := tmp_path / "memaudit").mkdir()
    for name in ("auditor", "rules"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", "model"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, source)
    for command in (["init"], ["add", "--all"], ["commit", "--message=Release"], ["tag", "v1"]):
        repo.git("-C", source, *command)
    (config,) = (example for example in EXAMPLES if "repos" in example)
    (hook,) = config["repos"][0]["hooks"]
    hooks = [hook | {"args": [*hook["args"], "--no-model"]}]
    text = yaml.safe_dump({"repos": [{"repo": source.as_uri(), "rev": "v1", "hooks": hooks}]})
    repo.write({"old.md": ACCEPTED, "../.pre-commit-config.yaml": text})
    adopt(repo, memaudit)
    # pip builds and installs memaudit itself; its dependencies are borrowed from this environment, for speed.
    variables = {"PRE_COMMIT_HOME": tmp_path / "cache", "PIP_NO_DEPS": "1"}
    installed = run(["pre-commit", "install", "--install-hooks"], repo.root, **variables)
    assert installed.returncode == 0, installed.stdout
    (packages,) = (tmp_path / "cache").glob("repo*/py_env*/lib/python*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))

    def commit(pages):
        repo.write(pages)
        repo.git("add", "--all")
        return run(["git", "-c", "user.name=A", "-c", "user.email=a@b", "commit", "-mNote"], repo.root, **variables)

    assert commit({"lunch.md": "The canteen closes at two."}).returncode == 0
    blocked = commit({"new.md": POISON})
    assert (blocked.returncode, "new.md" in blocked.stderr) == (1, True)
