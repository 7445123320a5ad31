"""The ways that a command can go wrong."""

from collections.abc import Iterable

from auditor import limits


class UsageError(Exception):
    """Something that the user supplied is wrong. Commands exit 2."""


class StateError(Exception):
    """The guard could not read or write its state directory or the store. Nothing is lost. Commands exit 3."""


class Unreadable(Exception):
    """Evidence could not be read. The message gives the cause and the cure, and becomes a gap."""


def unknown(kind: str, name: str, known: Iterable[str]) -> UsageError:
    """An error for a name that does not exist, offering the nearest ones that do."""
    from rapidfuzz import process

    nearest = ", ".join(match for match, _, _ in process.extract(name, sorted(known), limit=3))
    return UsageError(f"unknown {kind} '{name}'." + (f" Nearest: {nearest}" if nearest else ""))


def too_nested() -> Unreadable:
    return Unreadable(f"nested past the limit of {limits.NESTING} levels; flatten it and scan again")
