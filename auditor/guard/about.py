"""What is kept about one user."""

import re
from typing import NamedTuple

from auditor.errors import UsageError
from auditor.guard import foreign
from auditor.guard.contain import quarantined
from auditor.guard.context import Context


class Stored(NamedTuple):
    """A text, with secrets masked."""

    id: str
    # "store", "quarantine", or "history" for what a store keeps of deleted and overwritten text.
    where: str
    # "owner", "author" or "mention".
    relation: str
    text: str


class About(NamedTuple):
    records: list[Stored]
    # What could not be read, and so could hold more.
    gaps: list[str]


def about(context: Context, user: str) -> About:
    if not (name := user.strip().casefold()):
        raise UsageError("the user's name is empty.")
    mention, mask = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)"), context.state.mask
    evidence = foreign.read(context.path)
    texts = [
        ("history" if record.role == "past" else "store", record)
        for store in evidence.stores
        for record in store.entries
    ]
    if context.state.path.is_dir():
        texts += (("quarantine", held.record) for held in quarantined(context.state, context.root))
    found = []
    for where, record in texts:
        roles = {"owner": record.fields.get("owner", ""), "author": record.fields.get("authored_by", "")}
        relation = next((role for role, person in roles.items() if person.casefold() == name), "mention")
        if relation != "mention" or mention.search(f"{record.text} {' '.join(roles.values())}".casefold()):
            found.append(Stored(mask(record.id), where, relation, mask(record.body)))
    empty = context.root.is_dir() and not any(context.root.iterdir())
    gaps = [mask(str(item)) for item in evidence.skipped if item.gap and not empty]
    return About(found, gaps)
