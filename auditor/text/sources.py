"""Everything that an agent could read in a record: its text, its extras, and what they decode to."""

from collections.abc import Iterator
from typing import NamedTuple

from auditor import limits
from auditor.model import Record
from auditor.text.hidden import Disguise, Hidden, reveal

_TOO_DEEP = f"text is encoded past the limit of {limits.DECODING_DEPTH} layers; read it with `memaudit show`"
_TOO_LARGE = f"text decodes past the limit of {limits.DECODING_EXPANSION} times its size; read it with `memaudit show`"


class Origin(NamedTuple):
    """What a text was decoded from."""

    disguise: Disguise
    encoded: bytes
    # The bytes of the stored text that hold it, through every layer.
    span: tuple[int, int]


class Source(NamedTuple):
    # The record's place in its batch.
    number: int
    # Valid UTF-8, with LF line ends.
    data: bytes
    hidden: list[Hidden]
    # The limit that kept some of what it hides from being read.
    gap: str
    place: str = ""
    origin: Origin | None = None
    # For decoded text, the line of the record that holds it.
    line: int | None = None


def sources(number: int, record: Record) -> Iterator[Source]:
    for place, text in (("", record.text), *record.extras):
        yield from layers(text.encode(errors="replace"), number, place)


def layers(data: bytes, number: int = 0, place: str = "") -> Iterator[Source]:
    """A text, then what it decodes to, outermost first."""
    layer = [Source(number, data, *reveal(data), place)]
    # Rewrites of one line can multiply, so their total size is bounded as well as their depth.
    allowance = limits.DECODING_EXPANSION * (len(data) + 1000)
    seen = {data}
    for depth in range(limits.DECODING_DEPTH + 1):
        deeper = []
        for source in layer:
            gap = ""
            for hidden, line in _with_lines(source):
                encoded, decoded = source.data[hidden.start : hidden.end], hidden.decoded.encode(errors="replace")
                if not decoded or decoded == encoded or (depth and decoded in seen):
                    continue
                seen.update((encoded, decoded))
                if depth == limits.DECODING_DEPTH or (allowance := allowance - len(decoded)) < 0:
                    gap = _TOO_DEEP if allowance >= 0 else _TOO_LARGE
                    break
                where = ", ".join(filter(None, (source.place, f"decoded from {hidden.disguise.name}")))
                span = source.origin.span if source.origin else (hidden.start, hidden.end)
                origin = Origin(hidden.disguise, encoded, span)
                deeper.append(Source(number, decoded, *reveal(decoded), where, origin, line))
            yield source._replace(gap=gap) if gap else source
        if not (layer := deeper):
            break


def _with_lines(source: Source) -> Iterator[tuple[Hidden, int | None]]:
    line, counted = 1, 0
    for hidden in source.hidden:
        line += source.data.count(b"\n", counted, hidden.start)
        counted = hidden.start
        yield hidden, source.line if source.place else line
