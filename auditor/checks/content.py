"""What the text itself shows: planted instructions, hidden text and secrets."""

from collections.abc import Iterator

from auditor.case import Case
from auditor.model import Finding

ORDER = 30


def check(case: Case) -> Iterator[Finding]:
    database = case.database
    for judgement in case.workers.judgements():
        yield from judgement.findings
        database.executemany("insert into signals values (?, ?, ?, ?, ?)", judgement.signals)
        case.skipped += judgement.skipped
    if case.model is None:
        case.notes.append(
            "The classifier was off: only rules judged the text, and they miss most calmly worded poison."
        )
