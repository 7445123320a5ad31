"""Taking apart the names that a view gives to files. A folder is "" or ends in "/"."""

from collections.abc import Iterator


def folder_of(name: str) -> str:
    return name[: name.rstrip("/").rfind("/") + 1]


def file_of(name: str) -> str:
    return name.rpartition("/")[2]


def folders_above(name: str) -> Iterator[str]:
    """From the innermost up to the view's root."""
    while name:
        yield (name := folder_of(name))


def shared_folder(*names: str) -> str:
    """The innermost folder that holds them all."""
    return next(folder for folder in folders_above(names[0] + "*") if all(name.startswith(folder) for name in names))
