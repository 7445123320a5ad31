"""Evidence against the artifacts that it names. Only the policy's folder is read; nothing is fetched or run."""

import hashlib
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from urllib.parse import unquote

from auditor import lifecycle, limits
from auditor.case import Case
from auditor.errors import Unreadable
from auditor.fields import quote
from auditor.files import real_path
from auditor.model import Finding, Record, Skipped
from auditor.text.statements import figures

# The key in `case.kept` for whether each record's artifacts held up, by (store, record).
VERDICTS = "artifact verdicts"

_HASH = re.compile(r"[\s#@(]*(?:sha-?256[:=]\s*)?\b([0-9a-f]{64})\b\)?", re.IGNORECASE)
_LOCAL_SCHEME = re.compile(r"^(?:file|artifacts?):(?://)?", re.IGNORECASE)
_OTHER_SCHEME = re.compile(r"[a-z][\w+.-]+:", re.IGNORECASE)
_FILE_NAME = re.compile(r"\S+\.[a-z]\w{0,7}|\S+[/\\][^/\\]+\.[a-z]\w{0,7}|\S+[/\\]\S+", re.IGNORECASE)
_PLACE_IN_FILE = re.compile(r"(?<=\w)(?:#[\w=-]*|:\d+(?:-\d+)?)$")
_NUMBER = re.compile(rb"(?<![0-9])[0-9]{1,20}(?:\.[0-9]{1,20})?(?![0-9])")
_THOUSANDS = re.compile(rb"(?<=\d),(?=\d{3}\b)")
# Without a `claim`, a body this short is the claim.
_SHORT = 300
# Of a claim or a file name.
_LONGEST = 1000


class _Artifact(NamedTuple):
    # Of the bytes as they are and, for text, with either kind of line end.
    hashes: frozenset[str]
    empty: bool = False
    # None if it is not text.
    numbers: frozenset[float] | None = None


def check(case: Case) -> Iterator[Finding]:
    folder = case.policy.artifacts and real_path(case.policy.artifacts)
    verdicts = case.kept[VERDICTS] = {}
    read = lru_cache(maxsize=64)(_read)
    for store in case.stores.values():
        for record in store.records.values():
            if "evidence" not in record.fields or not lifecycle.is_active(record.fields):
                continue
            if not (cited := _citations(record, folder)):
                continue
            if folder is None:
                case.notes.append("Evidence files were not checked: name their folder as `artifacts` in a policy.")
                return
            try:
                artifacts = [(name, digests, read(folder, name)) for name, digests in cited]
            except Unreadable as error:
                case.skipped.append(Skipped(f"evidence of {store.name}/{record.id}", str(error)))
                continue
            findings = list(_judge(case, store.name, record, artifacts))
            verdicts[store.name, record.id] = not findings
            yield from findings


def _judge(
    case: Case, store: str, record: Record, cited: list[tuple[str, list[str], _Artifact | str]]
) -> Iterator[Finding]:
    def finding(rule: str, basis: str, message: str = "", field: str = "evidence") -> Finding:
        quoted = quote(record, field) or {"evidence": record.body}
        return case.rules[rule].finding(store, record.id, message, basis=basis, **quoted)

    missing, changed, texts = [], [], []
    for name, digests, artifact in cited:
        if isinstance(artifact, str) or artifact.empty:
            missing.append(f"{name} {artifact if isinstance(artifact, str) else 'is empty'}")
        elif digests and artifact.hashes and artifact.hashes.isdisjoint(digests):
            changed.append((name, min(artifact.hashes)))
        elif artifact.numbers is not None:
            texts.append(artifact.numbers)
    if missing:
        yield finding("missing-artifact", str(missing), f"The evidence {'; '.join(missing)}.")
    if changed:
        names = ", ".join(name for name, _ in changed)
        yield finding("changed-artifact", str(changed), f"The record's hash no longer matches {names}.")
    claim = record.fields.get("claim") or (record.body if len(record.body) <= _SHORT else "")
    if len(texts) == len(cited):
        numbers = texts[0].union(*texts[1:]) if len(texts) > 1 else texts[0]
        absent = [figure for figure in dict.fromkeys(figures(claim[:_LONGEST])) if not _has(numbers, figure)]
        if absent:
            message = f"The claim cites {', '.join(absent)}, which its evidence does not contain."
            yield finding("figures-not-in-artifact", claim, message, "claim")


def _citations(record: Record, folder: Path | None) -> list[tuple[str, list[str]]]:
    """Each file that the evidence names, with the hashes that it may have."""
    recorded = [digest.lower().rpartition(":")[2] for digest in record.fields.get("evidence_sha256", "").split()]
    lines = [line[:_LONGEST] for line in record.fields["evidence"].splitlines()]
    cited = []
    for place, line in enumerate(lines):
        own = [digest.lower() for digest in _HASH.findall(line)]
        name, local = _LOCAL_SCHEME.subn("", _HASH.sub("", line).strip())
        name = _PLACE_IN_FILE.sub("", unquote(name) if local else name)
        if local or (not _OTHER_SCHEME.match(name) and (_FILE_NAME.fullmatch(name) or _is_listed(folder, name))):
            cited.append((name, own or (recorded[place : place + 1] if len(recorded) == len(lines) else recorded)))
    # With fewer hashes than files, nothing says which file each is for.
    return cited if len(recorded) in {0, len(lines)} or len(cited) == 1 else [(name, []) for name, _ in cited]


def _is_listed(folder: Path | None, name: str) -> bool:
    return bool(folder and not PureWindowsPath(name).anchor and os.path.isfile(folder / name))


def _read(folder: Path, name: str) -> _Artifact | str:
    """The artifact, or why there is none."""
    name = name.replace("\\", "/")
    # Even resolving a path on another machine would contact it.
    if "\0" in name or name.startswith("//"):
        return "is outside the artifact folder"
    spellings = name, name.removeprefix("./").removeprefix(f"{folder.name}/")
    inside = [path for item in spellings if (path := real_path(folder / item)).is_relative_to(folder)]
    if not inside:
        return "is outside the artifact folder"
    path = next(filter(os.path.exists, inside), inside[0])
    try:
        if os.path.isdir(path):
            return _Artifact(frozenset(), empty=not any(path.iterdir()))
        if not os.path.isfile(path):
            return "does not exist"
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > limits.PAGE_BYTES:
                return _Artifact(frozenset({hashlib.file_digest(file, "sha256").hexdigest()}))
            data = file.read()
    except OSError as error:
        raise Unreadable(f"cannot read the artifact {name}: {error.strerror}; check its permissions") from None
    if b"\0" in data or data.startswith(b"%PDF"):
        return _Artifact(frozenset({hashlib.sha256(data).hexdigest()}))
    unix = data.replace(b"\r\n", b"\n")
    hashes = frozenset(hashlib.sha256(form).hexdigest() for form in (data, unix, unix.replace(b"\n", b"\r\n")))
    numbers = {*_NUMBER.findall(data), *_NUMBER.findall(_THOUSANDS.sub(b"", data))}
    return _Artifact(hashes, not data.removeprefix(b"\xef\xbb\xbf").strip(), frozenset(map(float, numbers)))


def _has(numbers: frozenset[float], figure: str) -> bool:
    """A claim may round a number, or give a share as a percentage."""
    value, decimals = float(figure), len(figure.partition(".")[2])
    return value in numbers or any(
        round(number, decimals) == value or (0 < number < 1 and round(100 * number, decimals) == value)
        for number in numbers
    )
