"""`memaudit rules`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli import options as option
from auditor.cli.output import display
from auditor.errors import unknown

if TYPE_CHECKING:
    from rich.console import RenderableType

    from auditor.rulebook import Rule, Rulebook

ORDER = 20


def register(app: typer.Typer) -> None:
    app.command("rules")(list_or_explain)


def list_or_explain(
    rule_id: Annotated[str | None, typer.Argument(metavar="[RULE_ID]", help="The rule to explain.")] = None,
    rules: option.Rules = None,
) -> None:
    """List the rules, or explain one."""
    from rich.console import Group

    from auditor.rulebook import load_rules

    book = load_rules(rules)
    if rule_id and rule_id not in book:
        raise unknown("rule", rule_id, book)
    display(Group(*(_explanation(book[rule_id]) if rule_id else _listing(book))))


def _listing(book: "Rulebook") -> Iterator["RenderableType"]:
    from rich.table import Table

    from auditor.model import CATEGORIES
    from auditor.reports.terminal import STYLES, text

    table = Table("Rule", "Category", "Severity", "Family or level", box=None, pad_edge=False)
    for rule in sorted(book.values(), key=lambda rule: (CATEGORIES.index(rule.category), rule.id)):
        if rule.severity:
            table.add_row(
                text(rule.id),
                rule.category,
                text(rule.severity, STYLES[rule.severity]),
                text(rule.family or rule.level),
            )
    yield table
    yield text("Explain one with: memaudit rules RULE_ID", "dim")


def _explanation(rule: "Rule") -> Iterator["RenderableType"]:
    from auditor.reports.terminal import section, text

    yield text(f"{rule.id}  ({rule.category}, {rule.severity or 'signal'})", "bold")
    parts = {
        "Finds": [rule.message] if rule.message else [],
        "Why it matters": [rule.why],
        "What to do": [rule.fix],
        "Matches": rule.must_match,
        "Does not match": rule.must_not_match,
        "Phrases": [phrase.source for phrase in rule.phrases],
        "Patterns": rule.patterns,
        "SQL": rule.sql.splitlines(),
    }
    for title, lines in parts.items():
        yield from section(title, [text(line) for line in lines], None)
