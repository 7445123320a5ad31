"""Containing what an audit found, and gating new writes and reads. The only code that writes to a store."""

from auditor.errors import StateError
from auditor.guard.about import About, Stored
from auditor.guard.admit import Admission
from auditor.guard.api import Guard
from auditor.guard.approve import Approval
from auditor.guard.contain import Move, Quarantined
from auditor.guard.recall import Note, Recollection, Retrieved
from auditor.guard.state import State, Verification
from auditor.guard.write_gate import Reason

__all__ = [
    "About", "Admission", "Approval", "Guard", "Move", "Note", "Quarantined", "Reason", "Recollection", "Retrieved",
    "State", "StateError", "Stored", "Verification",
]  # fmt: skip
