"""The state directory, and the operations that concern no one store."""

import getpass
import os
import re
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import filelock
import platformdirs

from auditor.errors import StateError, UsageError
from auditor.fields import iso_time
from auditor.files import lies_in, real_path
from auditor.guard import private
from auditor.guard.ledger import GENESIS, Ledger
from auditor.guard.standing import Entry, Standing
from auditor.guard.steps import Journal
from auditor.guard.vault import Vault
from auditor.rulebook import Rulebook, load_rules
from auditor.text.secrets import masker

Clock = Callable[[], datetime]
StrPath = str | os.PathLike[str]

LOCK_SECONDS = 120
_CARRY_ON = "Once that is put right, the next command finishes or undoes any step that was begun."
# The fields of an entry that a caller words, and that could therefore hold a secret.
_WORDED = {"store", "record", "actor", "reason", "name", "source", "session", "owner", "tenant", "supersedes"}


class Verification(NamedTuple):
    entries: int
    head: str
    # Empty if the chain is intact.
    problem: str = ""


class State:
    """The ledger, the quarantine and the retrieval log. Any number of processes and threads can share one."""

    def __init__(self, path: StrPath | None = None, *, rules: Rulebook | None = None, clock: Clock | None = None):
        chosen = path or os.environ.get("MEMAUDIT_STATE") or platformdirs.user_state_path("memaudit")
        self.path = real_path(os.path.expanduser(chosen))
        self.log_path = self.path / "recalls.jsonl"
        self.now: Clock = clock or (lambda: datetime.now(UTC))
        self.rules = rules or load_rules()
        self.mask = masker(self.rules)
        self.ledger = Ledger(self.path)
        self.vault = Vault(self.path / "quarantine")
        self.journal = Journal(self.path, self.ledger, self.vault)

    def freeze(self, *, agent: str | None = None, tenant: str | None = None, reason: str = "", by: str = "") -> Entry:
        """Make every recall by one agent, or for one tenant, return nothing."""
        kind, name = _one_of(agent, tenant)
        with self.locked():
            return self.ledger.append(self.event("freeze", by, reason, kind=kind, name=name))

    def thaw(self, *, agent: str | None = None, tenant: str | None = None, reason: str = "", by: str = "") -> bool:
        """Lift a freeze. False if there was none."""
        kind, name = _one_of(agent, tenant)
        with self.locked():
            if frozen := self.freeze_on(kind, name) is not None:
                self.ledger.append(self.event("thaw", by, reason, kind=kind, name=name))
            return frozen

    def entries(self) -> list[Entry]:
        self.require_existing()
        with self.locked():
            return list(self.ledger.entries)

    def verify(self, head: str | None = None) -> Verification:
        """Check the whole chain and, if given, that it still holds a head hash that was kept elsewhere."""
        self.require_existing()
        if head is not None and not re.fullmatch("[0-9a-f]{64}", head := head.strip().lower()):
            raise UsageError("a head hash is 64 hexadecimal digits, as `memaudit ledger verify` prints it.")
        # Finishing an interrupted step comes first, but a ledger on read-only media can still be checked.
        with suppress(StateError), self.locked():
            pass
        ledger, problem = Ledger(self.path), ""
        try:
            with self.explained():
                ledger.refresh()
        except StateError as error:
            problem = str(error)
        if not problem and head not in {None, GENESIS, *(entry["hash"] for entry in ledger.entries)}:
            problem = f"no entry has the hash {head}: the ledger was cut short or rewritten since that was its head."
        return Verification(len(ledger.entries), ledger.head, problem)

    @contextmanager
    def locked(self, *, to_change_pages: bool = False) -> Iterator[Standing]:
        """Hold the lock, with the ledger verified and any interrupted step settled.

        A step that cannot be settled yet holds up only changes to pages: a freeze or a recall goes ahead.
        """
        with self.explained():
            self._create()
            with filelock.FileLock(self.path / "lock", LOCK_SECONDS, private.FILE_MODE):
                self.ledger.refresh()
                # What a killed process was writing, and never put in place.
                for draft in (*self.path.glob(".head.json.*.tmp"), *self.path.glob("pending/.*.tmp")):
                    draft.unlink()
                for step in self.journal.pending():
                    with suppress(*(() if to_change_pages else (OSError, sqlite3.Error))):
                        self.journal.settle(step)
                    self.ledger.refresh()
                yield self.ledger.standing

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except filelock.Timeout:
            raise StateError(f"another process has held {self.path} for {LOCK_SECONDS} seconds.") from None
        except OSError as error:
            cause = error.strerror or error
            raise StateError(f"cannot use {error.filename or self.path}: {cause}. {_CARRY_ON}") from error
        except sqlite3.Error as error:
            raise StateError(f"cannot use an index: {error}. {_CARRY_ON}") from error

    def event(self, action: str, actor: str, reason: str, **details: Any) -> dict[str, Any]:
        """A ledger entry to be, without secrets."""
        values = {"action": action, "actor": self.actor(actor), "reason": reason, **details}
        masked = {key: self.mask(value) if key in _WORDED and value else value for key, value in values.items()}
        given = {key: value for key, value in masked.items() if value is not None}
        return {"id": secrets.token_hex(8), "time": iso_time(self.now()), **given}

    @staticmethod
    def actor(name: str) -> str:
        """The name given, or else that of the user who is logged in."""
        try:
            return name.strip() or getpass.getuser()
        except (KeyError, OSError):
            return "unknown"

    def name_of(self, store: StrPath) -> str:
        """The ledger's name for a store: its full path, with secrets masked."""
        return self.mask(real_path(store).as_posix())

    def freeze_on(self, kind: str, name: str | None) -> Entry | None:
        return self.ledger.standing.frozen.get((kind, self.mask((name or "").strip()).casefold()))

    def require_outside(self, store: Path) -> None:
        if lies_in(self.path, store):
            raise UsageError(
                f"the state directory {self.path} is inside the store {store}, where whoever writes memories "
                "could rewrite the ledger. Give --state a directory outside it."
            )

    def require_existing(self) -> None:
        if not os.path.isdir(self.path):
            raise UsageError(f"there is no state directory at {self.path}. Name it with --state or MEMAUDIT_STATE.")

    def _create(self) -> None:
        self.path.mkdir(private.FOLDER_MODE, parents=True, exist_ok=True)
        if not any(self.path.iterdir()):
            self.path.chmod(private.FOLDER_MODE)


def _one_of(agent: str | None, tenant: str | None) -> tuple[str, str]:
    named = [(kind, name.strip()) for kind, name in (("agent", agent), ("tenant", tenant)) if name and name.strip()]
    if len(named) != 1:
        raise UsageError("name either one agent or one tenant.")
    return named[0]
