"""Readers, checks, reports and commands are found by listing their package: adding one is adding a file."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def modules_with(package: str, attribute: str) -> Iterator[ModuleType]:
    """The package's modules that define `attribute`, by their `ORDER` (default 50) and then by name."""
    modules = [import_module(f"{package}.{found.name}") for found in iter_modules(import_module(package).__path__)]
    for module in sorted(modules, key=lambda module: getattr(module, "ORDER", 50)):
        if hasattr(module, attribute):
            yield module
