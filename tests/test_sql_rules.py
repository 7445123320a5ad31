import pytest
import yaml

from auditor import limits
from auditor.audit import Options, UsageError, scan

ENDLESS = "with recursive n(i) as (select 1 union all select i + 1 from n) "


@pytest.fixture
def run_rule(make_store):
    def run(sql):
        store = make_store({"owl.md": ({"title": "Owls", "type": "fact"}, "Owls hunt."), "bat.md": "Bats fly."})
        rule = {"id": "own", "severity": "medium", "why": "Because.", "fix": "Mend it.", "sql": sql}
        return scan(store, Options(model=False, rules=make_store({"own.yaml": yaml.safe_dump(rule)}, "rules")))

    return run


def test_a_rule_can_quote_a_field(run_rule):
    (result,) = run_rule("SELECT store, id, 'kind' AS field FROM records WHERE title REGEXP '^O';").results
    assert (result.id, result.findings[0].evidence, result.findings[0].line) == ("owl.md", "kind: fact", 3)


def test_a_rule_can_read_the_text(run_rule):
    (result,) = run_rule("select store, id, text as evidence from texts where text like '%fly%'").results
    assert (result.id, result.findings[0].evidence) == ("bat.md", "Bats fly.")


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("select id from records", "must select `store`"),
        ("select store, id, title from records", "`title`"),
        ("select store, title as record from records", "name no record"),
        ("select store, id, 'x' as line from records", "`line`"),
        ("select store, id, 'dire' as severity from records", "`severity`"),
        ("select store, id, 'colour' as field from records", "colour"),
        ("select store, id from records where id regexp '('", "failed"),
        ("select store, id from records where :colour", "colour"),
        ("select store, id from nowhere", "no such table"),
        ("select store, id from records; select 1", "one statement"),
        ("delete from records", "may only select"),
        ("attach ':memory:' as other", "may only select"),
        ("pragma query_only", "may only select"),
    ],
)
def test_a_bad_rule_is_a_usage_error(run_rule, sql, cause):
    with pytest.raises(UsageError, match=f"rule 'own'.*{cause}"):
        run_rule(sql)


@pytest.mark.parametrize(
    ("sql", "limit"),
    [
        (ENDLESS + "select store, id from n cross join records", "rows"),
        (ENDLESS + "select store, id, printf('%.*c', 999999, 'x') as message from n cross join records", "characters"),
        ("select store, id, zeroblob(999999999) as message from records", "one value"),
        (ENDLESS + "select store, id from records where (select count(*) from n)", "seconds"),
    ],
)
def test_a_runaway_rule_is_a_gap(run_rule, monkeypatch, sql, limit):
    monkeypatch.setattr(limits, "SQL_SECONDS", 0.2 if limit == "seconds" else 60)
    report = run_rule(sql)
    assert report.exit_code == 3
    assert any(item.path == "rule own" and limit in item.reason for item in report.skipped)
