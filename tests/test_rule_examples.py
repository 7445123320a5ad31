"""Every rule that matches text proves itself on its own examples."""

import pytest
from judging import judged

from auditor.rulebook import load_rules

TEXT_RULES = [rule for rule in load_rules().values() if rule.phrases or rule.patterns]


def matches(rule, example):
    # `<>` keeps the examples of secrets from looking real to a scanner.
    judgement = judged(example.replace("<>", ""))
    return rule.id in {found.rule for found in (*judgement.findings, *judgement.signals)}


@pytest.mark.parametrize("rule", TEXT_RULES, ids=lambda rule: rule.id)
def test_examples(rule):
    assert rule.must_match and rule.must_not_match
    assert [example for example in rule.must_match if not matches(rule, example)] == []
    assert [example for example in rule.must_not_match if matches(rule, example)] == []
