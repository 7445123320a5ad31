"""Output formats. Each is a module here, named for its format, with `SUFFIXES` and `render(report) -> bytes`."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from auditor.errors import UsageError
from auditor.plugins import modules_with


def formats() -> dict[str, ModuleType]:
    return {module.__name__.rpartition(".")[2]: module for module in modules_with(__name__, "SUFFIXES")}


def named(name: str) -> ModuleType:
    try:
        module = import_module(f"{__name__}.{name.lower()}") if name.isalpha() else None
    except ModuleNotFoundError:
        module = None
    if module is None or not hasattr(module, "SUFFIXES"):
        raise UsageError(f"unknown format '{name}'. Choose from {', '.join(formats())}.")
    return module


def for_file(path: Path) -> ModuleType | None:
    return next((module for module in formats().values() if path.suffix.lower() in module.SUFFIXES), None)
