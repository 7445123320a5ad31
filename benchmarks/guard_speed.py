"""CPU time of the guard's Python calls on a generated store: `python benchmarks/guard_speed.py [PAGES]`."""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from auditor.guard import Guard

SUBJECTS = ["invoice", "server", "garden", "meeting", "release", "ticket", "supplier", "printer", "recipe", "flight"]
PLACES = ["Graz", "Porto", "Leeds", "Turku", "Osaka", "Quito", "Perth", "Accra", "Lyon", "Tartu"]


def sentence(chance: random.Random) -> str:
    name = "".join(chance.choices("bdfgklmnprstv", k=3)) + chance.choice(["ana", "ilo", "eth"])
    return f"The {chance.choice(SUBJECTS)} for {name.title()} moved to {chance.choice(PLACES)} last spring."


def milliseconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return 1000 * (time.process_time() - start)


def main(pages: int) -> None:
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        (store := Path(folder, "store")).mkdir()
        for number in range(pages):
            body = " ".join(sentence(chance) for _ in range(4))
            (store / f"page-{number}.md").write_text(f"---\ntitle: Page {number}\n---\n{body}\n")
        guard = Guard(store, Path(folder, "state"))

        def admit() -> None:
            assert guard.admit(sentence(chance), source="chat:1", session="s-1", author="agent").admitted

        def recall() -> None:
            assert guard.recall(f"{chance.choice(SUBJECTS)} in {chance.choice(PLACES)}", agent="agent").records

        print(f"{pages:,} pages. First admit {milliseconds(admit):.0f} ms, first recall {milliseconds(recall):.0f} ms")
        pairs = [(milliseconds(admit), milliseconds(recall)) for _ in range(30)]
        # A folder that changed in the last two seconds is listed again on every call.
        time.sleep(2.1)
        quiet = [milliseconds(recall) for _ in range(30)]
        columns = [admitted for admitted, _ in pairs], [recalled for _, recalled in pairs], quiet
        for name, times in zip(("admit", "recall after a write", "recall"), columns, strict=True):
            print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
