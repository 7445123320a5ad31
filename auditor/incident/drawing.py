"""The geometry of the HTML report's two drawings: reads over time, and the path of the spread."""

import math
from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from auditor.incident.results import Link, Profile, Ref, Trace
from auditor.reports.wording import counted

WIDTH = 960
_LEFT, _RIGHT, _TOP, _BASE = 40, 950, 62, 190
_MOST_BARS = 180
_TICKS = 7

_BOX_WIDTH, _BOX_HEIGHT, _COLUMN, _ROW = 216, 62, 330, 76
_MOST_BOXES = 24
_MOST_HOPS = 3
_NAME = 27


class Bar(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    title: str


class Mark(NamedTuple):
    x: float
    y: float
    label: str
    kind: str = ""

    @property
    def on_right(self) -> bool:
        return self.x > WIDTH * 0.75


class Chart(NamedTuple):
    bars: list[Bar]
    marks: list[Mark]
    ticks: list[Mark]
    tallest: int
    unit: str
    # (x, width) of each stretch that the logs do not cover.
    unlogged: list[tuple[float, float]]


def chart(trace: Trace, profile: Profile) -> Chart | None:
    if not profile.readers or not profile.reach.reads:
        return None
    reads = {_day(day): count for day, count in profile.readers.reads_by_day.items()}
    logged = [_day(time) for log in trace.logs for time in (log.first, log.last) if time]
    session = trace.recalls[0].time if trace.kind == "session" else None
    moments = {"written": profile.written, "woke": profile.woke, "session": session}
    labels = {"written": "Written", "woke": "Woke (inferred)", "session": "This session"}
    days = [*logged, *(_day(time) for time in moments.values() if time)]
    first, span = min(days), (max(days) - min(days)).days + 1
    step = math.ceil(span / _MOST_BARS)
    scale = (_RIGHT - _LEFT) / (math.ceil(span / step) * step)

    def x(day: date, part: float = 0) -> float:
        return round(_LEFT + ((day - first).days + part) * scale, 1)

    totals: Counter[date] = Counter()
    for day, count in reads.items():
        totals[day - timedelta((day - first).days % step)] += count
    tallest, width = max(totals.values()), round(min(step * scale * 0.85, 40), 1)
    bars = []
    for day, count in totals.items():
        height = round(max((_BASE - _TOP) * count / tallest, 2), 1)
        bars.append(
            Bar(x(day, step / 2) - width / 2, _BASE - height, width, height, f"{day}: {counted(count, 'read')}")
        )
    marks = [
        Mark(x(_day(time), 0.5), 14 + 16 * row, f"{labels[kind]} {time[:10]}", kind)
        for row, (kind, time) in enumerate(moments.items())
        if time
    ]
    ticks = [first + timedelta(offset) for offset in range(0, span, math.ceil(span / _TICKS))]
    edges = (_LEFT, x(min(logged))), (x(max(logged), 1), x(max(days), 1))
    return Chart(
        bars,
        marks,
        [Mark(x(day, 0.5), _BASE + 18, day.isoformat()) for day in ticks],
        tallest,
        "day" if step == 1 else f"{step} days",
        [(start, round(end - start, 1)) for start, end in edges if end > start],
    )


def _day(time: str) -> date:
    return date.fromisoformat(time[:10])


class Box(NamedTuple):
    x: int
    y: int
    title: str
    lines: tuple[str, ...]
    tone: str


class Arrow(NamedTuple):
    path: str
    label: Mark
    inferred: bool


class Diagram(NamedTuple):
    boxes: list[Box]
    arrows: list[Arrow]
    width: int
    height: int
    left_out: int


def diagram(trace: Trace, profile: Profile) -> Diagram:
    """The source, then the record, then a column for each step onward."""
    children = trace.links_by_parent()
    reached = list(children[profile.ref, 0])
    for link in reached:
        reached += children[link.record, link.hops]
    drawn = {link.record for link in reached[:_MOST_BOXES] if link.hops <= _MOST_HOPS}
    source = (profile.source or "Source unknown", f"by {profile.author or 'an unknown author'}", _in(profile.session))
    result = profile.result
    boxes = [
        Box(0, 0, source[0], tuple(map(_fitted, source)), ""),
        _box(0, _ROW + 20, trace, profile.ref, profile, result.severity if result else ""),
    ]
    middle = _BOX_WIDTH // 2
    arrows = [Arrow(f"M{middle} {_BOX_HEIGHT}V{_ROW + 18}", Mark(middle + 26, _ROW + 6, "wrote"), False)]

    def place(parent: Ref, hops: int, at: Box, y: int) -> int:
        """Returns the next free height."""
        start = y
        for link in (link for link in children[parent, hops] if link.record in drawn):
            box = _box(link.hops * _COLUMN, y, trace, link.record, link, link.severity or "")
            boxes.append(box)
            y0, y1, turn = at.y + _BOX_HEIGHT // 2, y + _BOX_HEIGHT // 2, at.x + _BOX_WIDTH + 14
            label = "near-copy" if link.near_copy else _fitted(f"via {link.session}", 14)
            path = f"M{at.x + _BOX_WIDTH} {y0}H{turn}V{y1}H{box.x - 2}"
            arrows.append(Arrow(path, Mark((turn + box.x) // 2, y1 - 6, label), True))
            y = place(link.record, link.hops, box, y)
        return max(y, start + _ROW)

    height = place(profile.ref, 0, boxes[1], boxes[1].y)
    width = max(WIDTH, *(box.x + _BOX_WIDTH + 2 for box in boxes))
    return Diagram(boxes, arrows, width, height, len(reached) - len(drawn))


def _box(x: int, y: int, trace: Trace, ref: Ref, about: Profile | Link, tone: str) -> Box:
    reach = about.reach
    readers = counted(reach.reads, "read") + (f" in {counted(reach.sessions, 'session')}" if reach.sessions else "")
    where = ref.store.rpartition("/")[2] if trace.several_stores else ""
    detail = ", ".join(filter(None, ((about.written or "undated")[:10], where)))
    return Box(x, y, trace.name(ref), tuple(map(_fitted, (ref.id, detail, readers))), tone)


def _in(session: str | None) -> str:
    return f"in session {session}" if session else "in an unknown session"


def _fitted(text: str, length: int = _NAME) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
