"""Reading a pickle as data. Nothing that it names is imported, looked up or called."""

import io
import pickletools
import re
import struct
import uuid
import warnings
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, timezone
from typing import Any

from auditor import limits
from auditor.errors import Unreadable

# Opcodes whose argument is the value to push.
_LITERALS = {
    "INT", "BININT", "BININT1", "BININT2", "LONG", "LONG1", "LONG4", "FLOAT", "STRING", "BINSTRING", "SHORT_BINSTRING",
    "BINBYTES", "SHORT_BINBYTES", "BINBYTES8", "BYTEARRAY8", "UNICODE", "SHORT_BINUNICODE", "BINUNICODE", "BINUNICODE8",
}  # fmt: skip
_CONSTANTS = {"NONE": None, "NEWTRUE": True, "NEWFALSE": False}
_SHORT_TUPLES = {"EMPTY_TUPLE": 0, "TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}
# A vector is a long run of floats, and most of the pickle.
_FLOATS = re.compile(rb"(?:G.{8}){1,4096}", re.DOTALL)
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


@dataclass(eq=False)
class Instance:
    """What stands for a class, or for the object that calling it would make."""

    name: str
    arguments: Any = ()
    state: Any = None


class Pickle:
    """`value` is made of scalars, lists, dicts and `Instance`s. `names` are the classes and functions referred to."""

    def __init__(self, data: bytes) -> None:
        self.names: set[str] = set()
        self._stack: list[Any] = []
        self._below_marks: list[list[Any]] = []
        self._memo: dict[int, Any] = {}
        # A pickle can refer to one value many times over.
        self._allowance = limits.DECODING_EXPANSION * len(data)
        stream = io.BytesIO(data)
        try:
            # The oldest protocol's strings are Python literals, whose bad escapes are warned about.
            with warnings.catch_warnings(action="ignore"):
                for opcode, argument, position in pickletools.genops(stream):
                    if opcode.name == "BINFLOAT" and (run := _FLOATS.match(data, position or 0)):
                        self._stack += struct.unpack(">" + "xd" * (len(run[0]) // 9), run[0])
                        stream.seek(run.end())
                    else:
                        self._step(opcode.name, argument)
            self.value = self._stack.pop()
        except _MALFORMED:
            raise Unreadable("a damaged pickle; restore it from a backup") from None

    def plain(self, value: Any, depth: int = 0) -> Any:
        """A part of `value` as JSON would hold it."""
        self._allowance -= 1 + (len(value) if isinstance(value, str | bytes | bytearray) else 0)
        if self._allowance < 0:
            raise Unreadable(f"a pickle that expands past the limit of {limits.DECODING_EXPANSION} times its size")
        if depth > limits.NESTING:
            raise Unreadable(f"a pickle nested past the limit of {limits.NESTING} levels")
        if isinstance(value, str):
            return value if value.isascii() else value.encode(errors="replace").decode()
        if isinstance(value, dict):
            return {self.plain(key): self.plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [self.plain(item, depth + 1) for item in value]
        if isinstance(value, Instance):
            return _spelled(value) or self.plain(_contents(value), depth + 1)
        if isinstance(value, bytes | bytearray):
            return value.decode(errors="replace")
        return _printable(value)

    def _step(self, opcode: str, argument: Any) -> None:
        stack = self._stack
        if opcode in _LITERALS:
            stack.append(argument)
        elif opcode in {"MEMOIZE", "PUT", "BINPUT", "LONG_BINPUT"}:
            self._memo[len(self._memo) if argument is None else argument & 0xFFFFFFFF] = stack[-1]
        elif opcode in {"GET", "BINGET", "LONG_BINGET"}:
            stack.append(self._memo[argument])
        elif opcode in _CONSTANTS:
            stack.append(_CONSTANTS[opcode])
        elif opcode == "MARK":
            self._below_marks.append(stack)
            self._stack = []
        elif opcode in {"EMPTY_DICT", "EMPTY_LIST", "EMPTY_SET"}:
            stack.append({} if opcode == "EMPTY_DICT" else [])
        elif opcode in _SHORT_TUPLES:
            stack.append(self._pop(_SHORT_TUPLES[opcode]))
        elif opcode in {"TUPLE", "LIST", "FROZENSET", "DICT"}:
            items = self._since_mark()
            self._stack.append(_mapping(items) if opcode == "DICT" else items)
        elif opcode in {"APPEND", "APPENDS", "ADDITEMS"}:
            items = self._pop(1) if opcode == "APPEND" else self._since_mark()
            self._container(list).extend(items)
        elif opcode in {"SETITEM", "SETITEMS"}:
            items = self._pop(2) if opcode == "SETITEM" else self._since_mark()
            self._container(dict).update(_mapping(items))
        elif opcode in {"GLOBAL", "STACK_GLOBAL"}:
            name = ".".join(part[:100] for part in (argument.split(" ", 1) if argument else self._pop(2)))
            self.names.add(name := name.encode(errors="replace").decode())
            stack.append(Instance(name))
        elif opcode in {"REDUCE", "NEWOBJ"}:
            maker, arguments = self._pop(2)
            stack.append(Instance(maker.name, arguments))
        elif opcode == "BUILD":
            stack[-1].state = stack.pop()
        elif opcode == "POP":
            stack.pop()
        elif opcode not in {"PROTO", "FRAME", "STOP"}:
            raise Unreadable(f"a pickle with the opcode {opcode}, which plain data never needs; do not load it")

    def _pop(self, count: int) -> list[Any]:
        return [self._stack.pop() for _ in range(count)][::-1]

    def _since_mark(self) -> list[Any]:
        items, self._stack = self._stack, self._below_marks.pop()
        return items

    def _container(self, kind: type) -> Any:
        """What items go into. Those of an object, such as an OrderedDict, become its state."""
        if not isinstance(top := self._stack[-1], Instance):
            return top
        top.state = top.state or kind()
        return top.state


def _mapping(items: list[Any]) -> dict[str, Any]:
    """Keys become text at once: hashing a crafted tuple or many crafted numbers can take for ever."""
    keys = (
        key if isinstance(key, str) else str(_printable(key)) if isinstance(key, int | float) else f"key {id}"
        for id, key in enumerate(items[::2])
    )
    return dict(zip(keys, items[1::2], strict=True))


def _printable(value: Any) -> Any:
    return "a huge number" if isinstance(value, int) and value.bit_length() > 256 else value


def _contents(instance: Instance) -> Any:
    parts = [part for part in (instance.arguments, instance.state) if part]
    return parts[0] if len(parts) == 1 else parts


def _spelled(instance: Instance) -> str:
    """The standard library's times and uuids, as text."""
    try:
        match instance.name, instance.arguments:
            case "datetime.datetime", [bytes(packed), *zone] if len(packed) == 10:
                day = date(int.from_bytes(packed[:2]), packed[2] & 0x7F, packed[3])
                return datetime.combine(day, time(*packed[4:7]), _zone(zone)).isoformat()
            case "datetime.date", [bytes(packed)] if len(packed) == 4:
                return date(int.from_bytes(packed[:2]), packed[2], packed[3]).isoformat()
            case "uuid.UUID", _:
                return str(uuid.UUID(int=instance.state["int"]))
    except _MALFORMED:
        pass
    return ""


def _zone(zone: list[Any]) -> timezone | None:
    match zone:
        case [Instance("datetime.timezone", [Instance("datetime.timedelta", [int(days), int(seconds), _]), *_])]:
            return timezone(timedelta(days, seconds))
    return None
