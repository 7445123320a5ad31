"""The `sha256sum`-style file that `mf pack` writes beside an archive."""

import re

from auditor.errors import Unreadable
from auditor.model import Fact
from auditor.stores.view import View

SUFFIX = ".sha256"
# Its value is (the sidecar's hash, the archive's).
FACT = "archive checksum"
_HASH = re.compile(rb"\b[0-9a-fA-F]{64}\b")


def facts(view: View, archive: str) -> list[Fact]:
    sidecar = archive + SUFFIX
    if not view.exists(sidecar):
        return []
    try:
        if not (stated := _HASH.search(view.read(sidecar))):
            raise Unreadable("holds no SHA-256 hash, so the archive was not checked against it; get a complete copy")
    except Unreadable as error:
        view.skip(sidecar, str(error))
        return []
    return [Fact(FACT, (stated[0].decode().lower(), view.digest(archive).hex()))]
