"""The native retrieval log, which `scan --log` and `trace` read."""

import json
import os
import re
import secrets
from collections.abc import Mapping
from typing import Any, Literal

from auditor.errors import UsageError, unknown
from auditor.fields import iso_time, parse_time
from auditor.guard import private
from auditor.guard.draft import LIFE
from auditor.guard.state import State

Outcome = Literal["success", "failure"]

# Each line ends with room for its outcome. A second line would count as a second read.
_NO_OUTCOME = b', "outcome": null     }\n'


def append(state: State, store: str, asked: Mapping[str, str | None], pages: Mapping[str, str]) -> str:
    """Log one recall of `pages`, which are hashes by id. Returns its id, which says where its line is."""
    with private.open_log(state.log_path) as file:
        start = file.seek(0, os.SEEK_END)
        file.seek(max(start - 1, 0))
        # After a line that a killed process left unfinished, start a new one.
        lead = b"" if file.read(1) in {b"", b"\n"} else b"\n"
        id = f"{start + len(lead)}-{secrets.token_hex(4)}"
        values = {"version": private.VERSION, "id": id, "time": iso_time(state.now())}
        values |= {name: state.mask(value) for name, value in asked.items() if value}
        line = json.dumps(values | {"store": store, "records": list(pages), "sha256": list(pages.values())})
        try:
            file.write(lead + line[:-1].encode() + _NO_OUTCOME)
            file.flush()
        except OSError:
            os.truncate(state.log_path, start)
            raise
    return id


def report(state: State, recall_id: str, outcome: Outcome, by: str) -> dict[str, str]:
    if outcome not in ("success", "failure"):
        raise unknown("outcome", outcome, ("success", "failure"))
    state.require_existing()
    with state.locked(), private.open_log(state.log_path) as file:
        file.seek(int(found[1]) if (found := re.fullmatch(r"([0-9]{1,15})-\w{8}", recall_id)) else 0)
        line = file.readline()
        if not (recall := _parsed(line)) or recall.get("id") != recall_id:
            raise UsageError(f"{state.log_path} has no recall '{recall_id}'. Give the id that `recall` returned.")
        if not line.endswith(_NO_OUTCOME):
            raise UsageError(f"recall {recall_id} was already reported as a {recall['outcome']}.")
        pages = dict(zip(recall["records"], recall["sha256"], strict=True)) if outcome == "success" else {}
        # Counted from the recall, so that reporting late revives nothing.
        until = iso_time(parse_time(recall["time"]) + LIFE)
        if pages:
            why = f"recall {recall_id} led to success"
            state.ledger.append(state.event("extend", by, why, store=recall["store"], pages=pages, until=until))
        file.seek(-len(_NO_OUTCOME), os.SEEK_CUR)
        file.write(f', "outcome": "{outcome}"}}\n'.encode())
    return dict.fromkeys(pages, until)


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        values = json.loads(line)
    except ValueError:
        return {}
    return values if isinstance(values, dict) else {}
