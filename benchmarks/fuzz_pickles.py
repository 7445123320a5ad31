"""Fuzzes the pickle reader: any input must give plain data or `Unreadable`, quickly.

pip install atheris
python benchmarks/fuzz_pickles.py -max_total_time=60
"""

import datetime
import decimal
import json
import pickle
import sys
import tempfile
import uuid
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["auditor.stores.unpickle", "pickletools"]):
    from auditor.errors import Unreadable
    from auditor.stores import rows
    from auditor.stores.unpickle import Pickle

NOW = datetime.datetime(2026, 1, 2, tzinfo=datetime.UTC)
SEED = {"data": "Text", "created": NOW, 1: [0.5, 1.5, None, {b"a"}, NOW.date(), uuid.UUID(int=1), decimal.Decimal(1)]}


def read(data: bytes) -> None:
    try:
        loaded = Pickle(data)
        value = loaded.plain(loaded.value)
        rows.from_value("id", value, "file")
    except Unreadable:
        return
    json.dumps([value, *loaded.names], ensure_ascii=False).encode()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as corpus:
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            Path(corpus, str(protocol)).write_bytes(pickle.dumps(SEED, protocol))
        atheris.Setup([*sys.argv, "-timeout=2", corpus], read)
        atheris.Fuzz()
