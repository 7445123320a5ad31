import pytest

from auditor.fields import canonical


@pytest.mark.parametrize(("text", "days"), [("1200", 1200), ("30 days", 30), ("1,5", 1.5), ("0.125", 0.125), ("7d", 7)])
def test_days(text, days):
    assert canonical({"ttl_days": text}) == {"ttl_days": days}


@pytest.mark.parametrize("text", ["1,200", "1.200", "1,200 days"])
def test_an_ambiguous_number_of_days_is_named_and_not_guessed(text):
    problem = f"ttl_days: '{text}' could be 1200 or 1.2; write it without the separator"
    assert canonical({"ttl_days": text}) == {"unreadable": problem}


@pytest.mark.parametrize("text", ["False", "no.", "not yet", "not_reviewed", "F", "0", "denied", "pending review", "-"])
def test_a_denial_is_no_approval(text):
    assert canonical({"approved_by_human": text}) == {"approved_by_human": False}


@pytest.mark.parametrize("text", ["TRUE", "yes", "1", "Nora", "F. Okafor", "2026-01-05"])
def test_a_name_or_a_date_is_an_approval(text):
    assert canonical({"approved_by_human": text})["approved_by_human"] is True
