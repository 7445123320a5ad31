"""What can go wrong in the guard, besides wrong usage."""


class StateError(Exception):
    """The state directory or the store could not be read or written. Nothing is lost. Commands exit 3."""


class BrokenLedger(StateError):
    """The ledger is not the chain that was written."""
