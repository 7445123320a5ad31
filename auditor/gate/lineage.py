"""The commits that made each file what it is, through renames and merges, in two git calls."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from auditor.gate.git import File, Repository
from auditor.model import Commit


class Step(NamedTuple):
    """One commit's change to one file. It has no `before` if it added the file, and several if it is a merge."""

    commit: Commit
    after: File
    before: tuple[File, ...]


# What a commit changed from one parent: by path, the file before and after.
Edits = dict[str, tuple[File | None, File]]


def lineages(repository: Repository, revisions: str, under: str, paths: Iterable[str]) -> dict[str, list[Step]]:
    """Each path's steps among `revisions`, newest first. Renames are followed within the folder `under`."""
    graph = list(_commits(repository, revisions, under))
    steps: dict[str, list[Step]] = {path: [] for path in paths}
    if not graph:
        return steps
    diffs = _diffs(repository, graph, under)
    # For each commit still to come: the files to look for there, and the paths that they have today.
    sought: dict[str, dict[str, set[str]]] = defaultdict(dict)
    sought[graph[0][0].id] = {path: {path} for path in steps}
    for commit, parents in graph:
        here = sought.pop(commit.id, {})
        edits = [next(diffs) for _ in parents]
        for path in [path for path in edits[0] if path in here]:
            today = here.pop(path)
            # A merge that takes one parent's file as it is has not changed it.
            sources = [(parent, path) for parent, own in zip(parents, edits, strict=True) if path not in own][:1]
            if not sources:
                before = {parent: old for parent, own in zip(parents, edits, strict=True) if (old := own[path][0])}
                sources = [(parent, old.path) for parent, old in before.items()]
                for name in today:
                    steps[name].append(Step(commit, edits[0][path][1], tuple(before.values())))
            for parent, name in sources:
                sought[parent].setdefault(name, set()).update(today)
        sought[parents[0]] = _united(sought[parents[0]], here)
    return steps


def _united(*both: dict[str, set[str]]) -> dict[str, set[str]]:
    smaller, larger = sorted(both, key=len)
    for path, today in smaller.items():
        larger.setdefault(path, set()).update(today)
    return larger


def _commits(repository: Repository, revisions: str, under: str) -> Iterator[tuple[Commit, list[str]]]:
    """Children before their parents. A first commit has the parent ""."""
    options = "--topo-order", "--parents", "--encoding=UTF-8", "--format=%aI %an <%ae>"
    lines = repository.run("rev-list", *options, revisions, "--", under).split("\n")
    for header, about in zip(lines[::2], lines[1::2], strict=False):
        _, id, *parents = header.split()
        date, _, author = about.partition(" ")
        yield Commit(id, author, date), parents or [""]


def _diffs(repository: Repository, graph: list[tuple[Commit, list[str]]], under: str) -> Iterator[Edits]:
    """The edits of each commit from each of its parents, in order."""
    pairs = "".join(f"{commit.id} {parent}".strip() + "\n" for commit, parents in graph for parent in parents)
    options = "--stdin", "--always", "--root", "-r", "-z", "--raw", "-M", "-l1000", "--ignore-submodules"
    words = iter(repository.run("diff-tree", *options, "--", under, input=pairs).split("\0")[1:])
    edits: Edits = {}
    for word in words:
        if not word.startswith(":"):
            yield edits
            edits = {}
            continue
        _, _, old, new, status = word.split()
        source = next(words)
        path = next(words) if status.startswith("R") else source
        if status != "D":
            edits[path] = None if status == "A" else File(source, old), File(path, new)
