"""A forensic auditor for AI agents' memory stores. `scan` is the way in."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from auditor.audit import scan, show
    from auditor.errors import UsageError
    from auditor.model import Finding, Record, Report, Result, Severity, Store
    from auditor.options import Options

__version__ = "0.1.0"
__all__ = ["Finding", "Options", "Record", "Report", "Result", "Severity", "Store", "UsageError", "scan", "show"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `memaudit --help` does not wait for the pipeline.
    if name in __all__:
        return getattr(import_module("auditor.audit"), name)
    raise AttributeError(name)
