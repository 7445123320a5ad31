from datetime import date

import pytest

from auditor.audit import Options, Severity, UsageError, scan
from auditor.policy import Policy, load_policy


@pytest.fixture
def policy_file(tmp_path):
    def write(text):
        (path := tmp_path / "policy.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("max_agedays: 3", "max_agedays"),
        ("max_age_days: soon", "max_age_days"),
        ("max_age_days: -1", "max_age_days"),
        ("max_global: true", "max_global"),
        ("max_global: 1\nmax_global: 9", "max_global"),
        ("min_confidence: 80", "min_confidence"),
        ("min_confidence: .nan", "min_confidence"),
        ("allowed_kinds: fact", "allowed_kinds"),
        ("trusted_sources: [[a]]", "trusted_sources"),
        ("required_fields: [colour]", "required_fields"),
        ("severity: {expired: urgent}", "severity.expired"),
        ("artifacts: nowhere", "artifacts"),
        ("version: 2", "version"),
        ("- strict", "expected keys"),
        ("a: [", "bad policy"),
        ("strict: !!python/object/apply:os.getcwd []", "bad policy"),
        (b"allowed_kinds: [caf\xe9]", "bad policy"),
    ],
)
def test_a_bad_policy_names_its_fault(policy_file, text, named):
    with pytest.raises(UsageError, match=named):
        load_policy(policy_file(text))


def test_the_command_exits_2_on_a_bad_policy(memaudit, make_store, policy_file):
    store = make_store({"a.md": "Owls hunt."})
    for text, named in (("max_agedays: 3", "max_age_days"), ("severity: {expird: low}", "expird")):
        outcome = memaudit("scan", store, "--no-model", "--policy", policy_file(text))
        assert outcome.returncode == 2
        assert named in outcome.stderr


def test_an_empty_policy_is_the_default(policy_file):
    assert load_policy(policy_file("# Nothing yet.\n")) == Policy()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_policy_saved_on_windows(policy_file, encoding):
    assert load_policy(policy_file("max_global: 3\r\n".encode(encoding))).max_global == 3


def test_a_file_can_build_on_strict(policy_file):
    policy = load_policy(policy_file("strict: true\nmax_age_days: 30\nseverity: {expired: off}"))
    assert (policy.max_age_days, policy.required_fields) == (30, load_policy("strict").required_fields)
    assert policy.severity == {"unapproved-global": Severity.HIGH, "expired": None}


def test_severities_can_be_raised_or_turned_off(make_store, policy_file):
    store = make_store({"a.md": ({"expires": "2020-01-01", "confidence": 0.1}, "Owls hunt.")})
    policy = policy_file("severity: {expired: High, low-confidence: off, no-source: off}")
    report = scan(store, Options(model=False, policy=policy))
    assert [(f.rule, f.severity) for f in report.results[0].findings] == [("expired", Severity.HIGH)]
    assert "no-source" not in {finding.rule for finding in report.store_findings}


def test_strict_demands_what_the_default_does_not(make_store):
    store = make_store({"a.md": ({"created": "2026-03-17"}, "Owls hunt.")})
    default, strict = (scan(store, Options(model=False, policy=p, as_of=date(2026, 9, 14))) for p in (None, "strict"))
    assert not default.results
    assert {finding.rule for finding in strict.results[0].findings} == {"required-field", "no-evidence", "too-old"}
