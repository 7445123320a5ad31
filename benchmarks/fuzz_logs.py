"""Fuzzes the log reader: any file must give recalls or named gaps, quickly, and the recalls must fit the table.

pip install atheris
python benchmarks/fuzz_logs.py -max_total_time=60
"""

import gzip
import json
import sys
import tempfile
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["auditor.incident", "auditor.fields", "auditor.stores.documents", "dateutil"]):
    from auditor.incident.logfile import LogFile
    from auditor.incident.matching import Matcher, name_of
    from auditor.incident.recalls import DETAILS, iso, iso_all, tabulate

NATIVE = {"time": "2026-09-14T10:02:11+02:00", "session": "s", "user": 7, "query": "q", "records": ["a.md", 1]}
GUARD = {"Timestamp": 1789380131.5, "store": "/s", "records": [{"id": "a", "text": "t"}], "sha256": ["00"]}
COMMON = {"id": "e", "source": "agent", "metadata": {"session_id": "s"}, "created_at": "14 Sep 2026 10:02"}
EVENT = COMMON | {"type": "MemoryQueryEvent", "content": [{"content": "Text", "metadata": {"id": "a"}}]}
MESSAGE = COMMON | {"type": "TextMessage", "content": "Hi \ud83d"}
LINES = "".join(json.dumps(entry) + "\n" for entry in (NATIVE, GUARD, MESSAGE, EVENT, MESSAGE)).encode()
SEEDS = [LINES, *LINES.splitlines(), gzip.compress(LINES), json.dumps({"messages": [EVENT]}, indent=1).encode()]


def read(path: Path, data: bytes) -> None:
    path.write_bytes(data)
    log = LogFile(path)
    recalls = tabulate([log])
    assert len(recalls) or log.gaps
    for name in DETAILS:
        recalls.detail(name, np.arange(len(recalls)))
    iso_all(recalls.time)
    matcher = Matcher([], [])
    texts = [*map(iso, recalls.time), *(gap.reason for gap in log.gaps), recalls.names]
    texts += ((name_of(mention), mention, matcher.match(mention, [])) for _, mention in recalls.mentions)
    json.dumps(texts, ensure_ascii=False).encode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus, tempfile.TemporaryDirectory() as scratch:
        for number, seed in enumerate(SEEDS):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([*sys.argv, "-timeout=2", corpus], lambda data: read(Path(scratch, "log"), data))
        atheris.Fuzz()
