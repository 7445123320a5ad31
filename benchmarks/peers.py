"""The commands under comparison. The peers are installed in a virtual environment of their own."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

PEERS = ("memwall==0.6.1", "bastionmemory==0.2.0")
MEMAUDIT = Path(sys.executable).parent / "memaudit"
FOLDER = Path(tempfile.gettempdir(), "memaudit-peers")


def install(folder: Path) -> Path:
    """The folder that holds the peers' commands."""
    commands = folder / "bin"
    if not (commands / "memwall").exists():
        venv.create(folder, with_pip=True)
        subprocess.run([commands / "pip", "install", "-q", *PEERS], check=True)
    return commands
