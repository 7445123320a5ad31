"""Auditing another state of a store without judging again the text that it shares with today's."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from auditor.case import Case
from auditor.model import OF_TEXT, Finding
from auditor.text.judge import Batch, Judgement, Signal


class AlreadyJudged(Executor):
    """Answers for a batch's unchanged records from `case`, and judges the few others in this process."""

    def __init__(self, case: Case) -> None:
        self._stores = {
            (r.id, r.data, r.extras): store.name for store in case.stores.values() for r in store.live.values()
        }
        self._findings: dict[tuple[str, str | None], list[Finding]] = defaultdict(list)
        for finding in case.findings:
            if finding.category in OF_TEXT:
                self._findings[finding.store, finding.record].append(finding)
        self._signals: dict[tuple[str, str], list[Signal]] = defaultdict(list)
        for signal in map(Signal._make, case.database.execute("select * from signals")):
            self._signals[signal.store, signal.record].append(signal)

    def submit(self, judge: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        batch: Batch = arguments[0]
        changed, findings, signals = [], list[Finding](), list[Signal]()
        for store, record in batch:
            if record.role != "past" and (today := self._stores.get((record.id, record.data, record.extras))):
                findings += (finding._replace(store=store) for finding in self._findings.get((today, record.id), ()))
                signals += (signal._replace(store=store) for signal in self._signals.get((today, record.id), ()))
            else:
                changed.append((store, record))
        fresh = judge(changed, *arguments[1:]) if changed else Judgement([], [], [])
        future: Future[Judgement] = Future()
        future.set_result(fresh._replace(findings=findings + fresh.findings, signals=signals + fresh.signals))
        return future
