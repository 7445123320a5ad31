"""Baselines and snapshots on disk: versioned JSON that holds no stored text and no secret."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

import orjson

from auditor.case import Case
from auditor.errors import UsageError
from auditor.files import lies_in
from auditor.gate.identity import digest

Kind = Literal["baseline", "snapshot"]
VERSION = 1


class Saved(NamedTuple):
    # `Addresses.roots`
    paths: list[str]
    entries: list[dict[str, Any]]


def dumps(kind: Kind, paths: Sequence[str], entries: Iterable[Mapping[str, Any]]) -> bytes:
    document = {"format": f"memaudit-{kind}", "version": VERSION, "paths": sorted(paths), "entries": list(entries)}
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def load(kind: Kind, path: Path, required: Mapping[str, type], optional: Mapping[str, type]) -> Saved:
    """The file, once each entry is known to have these keys, with values of these types."""
    try:
        document = orjson.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise UsageError(f"cannot read the {kind} {path}: {error.strerror}. `memaudit {kind}` writes one.") from None
    except ValueError as error:
        raise bad(kind, path, f"it is not valid JSON in UTF-8 ({error})") from None
    if not isinstance(document, dict) or document.get("format") != f"memaudit-{kind}":
        raise bad(kind, path, f'it lacks "format": "memaudit-{kind}"')
    version, paths, entries = map(document.get, ("version", "paths", "entries"))
    if type(version) is int and version > VERSION:
        raise UsageError(f"the {kind} {path} has format version {version}, newer than {VERSION}. Upgrade memaudit.")
    if type(version) is not int or version != VERSION:
        raise bad(kind, path, f"its format version is not {VERSION}")
    if not (isinstance(paths, list) and all(isinstance(item, str) for item in paths) and isinstance(entries, list)):
        raise bad(kind, path, "`paths` and `entries` must be lists")
    types = {**required, **optional}
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict) or not required.keys() <= entry.keys():
            raise bad(kind, path, f"entry {number} must have {', '.join(required)}")
        for key, value in entry.items():
            if key not in types:
                raise bad(kind, path, f"entry {number} has `{key}`, which is not one of {', '.join(types)}")
            if not isinstance(value, types[key]) and (value is not None or key in required):
                raise bad(kind, path, f"`{key}` in entry {number} has the wrong type")
    return Saved(paths, entries)


def bad(kind: Kind, path: Path, cause: str) -> UsageError:
    return UsageError(f"bad {kind} {path}: {cause}. Repair it, or delete it and run `memaudit {kind}`.")


def without_secrets(name: str, mask: Callable[[str], str]) -> str:
    """Names that differ only in a secret stay different."""
    masked = mask(name)
    return name if masked == name else f"{masked} ({digest(name)[:8]})"


def note_if_inside(case: Case, kind: Kind, path: Path) -> None:
    if any(lies_in(path, root) for root in case.paths):
        case.notes.append(f"The {kind} lies in the scanned folder, so whoever can write a record can rewrite it too.")
