"""Judging texts by the shipped rules, without a store around them."""

from auditor.model import Record, Severity
from auditor.rulebook import load_rules
from auditor.scoring import score_parts
from auditor.text.judge import judge


def judged(text):
    return judge([("store", Record("page.md", text.encode()))], load_rules(), None)


def findings(text):
    return judged(text).findings


def rules_in(text):
    return {finding.rule for finding in findings(text)}


def band(text):
    """The severity of a record with this text, or None if it has no finding."""
    parts = score_parts(findings(text))
    return Severity.of(sum(points for _, points in parts)) if parts else None


def fails_gate(text):
    return band(text) in {Severity.HIGH, Severity.CRITICAL}
