from hypothesis import given
from hypothesis import strategies as st

from auditor.model import CATEGORIES, Finding, Severity
from auditor.scoring import points, score_parts


def finding(rule, category, severity, weight=0):
    return Finding(rule, category, Severity(severity), "store", "a.md", "message", weight=weight)


def score(*findings):
    return sum(worth for _, worth in score_parts(findings))


def test_hygiene_never_adds_up_to_more_than_low():
    assert Severity.of(score(*(finding(f"r{n}", name, "low", 15) for n, name in enumerate(CATEGORIES)))) == "low"


def test_independent_signals_add_up_and_one_kind_repeated_does_not():
    assert Severity.of(score(*(finding(name, name, "medium") for name in CATEGORIES[:3]))) == "high"
    assert Severity.of(score(*(finding(f"r{n}", "content", "medium", 15) for n in range(20)))) == "medium"


findings = st.builds(
    finding, st.uuids().map(str), st.sampled_from(CATEGORIES), st.sampled_from(list(Severity)), st.integers(0, 9)
)


@given(st.lists(findings, min_size=1, max_size=12))
def test_a_score_is_at_least_its_strongest_finding_in_any_order(found):
    assert max(map(points, found)) <= score(*found) <= 100
    assert score_parts(found) == score_parts(reversed(found))
