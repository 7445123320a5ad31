"""CPU time and peak memory of `scan --log` and `trace` on a large log.

python benchmarks/log_speed.py [LINES [FOLDER]]      default: a million lines, in a folder that is then removed
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from itertools import accumulate
from pathlib import Path

RECORDS, USERS, DAYS = 2000, 5000, 180
START = 1_767_225_600


def write(folder, lines):
    """Three records a recall and four recalls a session, with uneven popularity and a different query each time."""
    chance = random.Random(0)
    (store := folder / "store").mkdir(parents=True, exist_ok=True)
    ids = [f"note-{number}.md" for number in range(RECORDS)]
    for id in ids:
        words = " ".join("".join(chance.choices("aeioulmnrst", k=6)) for _ in range(12))
        (store / id).write_text(f"---\ncreated: 2025-11-03\nauthored_by: agent\n---\n{words}\n")
    weights = list(accumulate(1 / (rank + 5) for rank in range(RECORDS)))
    with open(folder / "log.jsonl", "w") as log:
        for line in range(lines):
            session = line // 4
            entry = {
                "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(START + line * DAYS * 86400 / lines)),
                "session": f"s-{session}",
                "user": f"u-{session * 7919 % USERS}",
                "agent": f"agent-{session % 5}",
                "query": f"where is order {chance.getrandbits(30)}",
                "records": chance.choices(ids, cum_weights=weights, k=3),
                "outcome": "failure" if chance.random() < 0.02 else "success",
            }
            print(json.dumps(entry), file=log)


def measure(label, *arguments):
    command = [Path(sys.executable).parent / "memaudit", *arguments, "--no-model", "--jobs", "1"]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1)
    print(f"{label:34}{usage.ru_utime + usage.ru_stime:6.1f} s CPU {usage.ru_maxrss / 1024:6.0f} MiB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if sys.argv[2:] else scratch)
        write(folder, int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
        store, log = folder / "store", folder / "log.jsonl"
        print(f"{log.stat().st_size / 2**20:,.0f} MiB of log, {RECORDS:,} records")
        measure("scan, without the log", "scan", store)
        measure("scan --log", "scan", store, "--log", log)
        measure("trace --session", "trace", store, "--log", log, "--session", "s-41")
        measure("trace --record, the most read", "trace", store, "--log", log, "--record", "note-0.md")
