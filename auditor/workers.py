"""Sending records to be judged, in batches, while the rest are still being read."""

import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from auditor import limits
from auditor.model import Record
from auditor.rulebook import Rulebook

if TYPE_CHECKING:
    from auditor.text.judge import Batch, Judgement

# Called with the records judged so far, and those read so far.
Progress = Callable[[int, int], None]

_BATCH_BYTES = 400_000
# Reading waits once it is this many batches ahead, since each one that is queued holds memory.
_AHEAD = 128
# What a record costs besides its text, in bytes of text.
_RECORD_BYTES = 200


class Workers:
    """Runs batches on the caller's executor, on `jobs` processes, or here when one batch is all there is."""

    def __init__(
        self, rules: Rulebook, model: Path | None, jobs: int, executor: Executor | None, progress: Progress | None
    ) -> None:
        self._arguments = rules, model
        self._jobs = jobs
        self._executor = executor
        self._own_pool: Executor | None = None
        self._progress = progress or (lambda done, total: None)
        self._batch: list[tuple[str, Record]] = []
        self._size = self._read = self._done = 0
        # How many records each batch has, and its future or, if it is to be judged here, the batch itself.
        self._pending: deque[tuple[int, Future[Judgement] | Batch]] = deque()

    def add(self, store: str, record: Record) -> None:
        # Only past text needs its fields to be judged, and they are slow to send.
        sent = record if record.role == "past" else Record(record.id, record.data, extras=record.extras)
        self._batch.append((store, sent))
        self._size += len(record.data) + _RECORD_BYTES
        if self._size >= _BATCH_BYTES:
            if self._executor is None and self._jobs > 1:
                from concurrent.futures import ProcessPoolExecutor

                self._executor = self._own_pool = ProcessPoolExecutor(self._jobs, initializer=_prepare_worker)
            self.flush()

    def flush(self) -> None:
        if batch := self._batch:
            work = self._executor.submit(_judge, batch, *self._arguments) if self._executor else batch
            self._pending.append((len(batch), work))
            self._batch, self._size = [], 0
            self._read += len(batch)
            if len(self._pending) > _AHEAD:
                count, oldest = self._pending[-_AHEAD - 1]
                if not isinstance(oldest, Sequence):
                    oldest.result()
                    self._done += count
            self._progress(self._done, self._read)

    def judgements(self) -> Iterator["Judgement"]:
        """In the order of reading, whichever worker finishes first."""
        self.flush()
        done = 0
        while self._pending:
            count, work = self._pending.popleft()
            yield _judge(work, *self._arguments) if isinstance(work, Sequence) else work.result()
            done += count
            self._progress(max(done, self._done), self._read)
        if self._own_pool:
            # Later checks need the memory more.
            self._own_pool.shutdown()
            self._executor = self._own_pool = None

    def __enter__(self) -> "Workers":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        for _, work in self._pending:
            if not (isinstance(work, Sequence) or self._own_pool):
                work.cancel()
        if self._own_pool:
            # Before Python 3.14 there is no public way to stop a running worker.
            for process in list(getattr(self._own_pool, "_processes", {}).values()) if error else ():
                process.kill()
            self._own_pool.shutdown(cancel_futures=True)


def _judge(batch: "Batch", rules: Rulebook, model: Path | None) -> "Judgement":
    from auditor.text.judge import judge

    return judge(batch, rules, model)


def _prepare_worker() -> None:
    # Ctrl-C reaches the whole process group; only the parent acts on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Once glibc has freed a block this large, it keeps each batch's arrays for the next in place of mapping new ones.
    bytes(12 * limits.MIB)
