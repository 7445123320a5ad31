"""The read gate's search index, kept in the state directory.

It only proposes ids. Each record is then read from the store and judged as it stands, so a stale or forged
catalogue can hide a record but cannot get one past the gate.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from auditor import conflicts, lifecycle
from auditor.guard import private
from auditor.guard.context import Context
from auditor.guard.returns import unquoted
from auditor.guard.shelf import ForeignShelf, PageShelf, Shelf
from auditor.guard.steps import CATALOGS
from auditor.model import Record
from auditor.text.plain import words
from auditor.text.vocabulary import FUNCTION_WORDS

_SCHEMA = f"""
create table pages (id text unique, stamp text, readable integer, owner text, tenant text, session text, ends text);
create index unreadable on pages (id) where not readable;
create virtual table texts using fts5(words, tokenize = 'porter ascii');
create table topics (page integer, topic text, answer text, precedence text);
create index topics_by_page on topics (page);
create index topics_by_name on topics (topic, precedence);
pragma user_version = {private.VERSION};
"""
_MOST_TERMS = 32
_MOST_MATCHES = 200
_MOST_RIVALS = 10


class Catalog:
    """The caller holds the state's lock."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._path = context.state.path / CATALOGS / f"{private.name_for(context.root.as_posix())}.sqlite3"
        self._in_step = False
        self.shelf: Shelf = (PageShelf if context.has_pages else ForeignShelf)(context.root)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Bring it up to date. One that is damaged, or of another version, is built again."""
        in_step, self._in_step = self._in_step, False
        changed = self.shelf.refresh()
        if not self._usable():
            in_step = False
            self._create()
        try:
            with closing(sqlite3.connect(self._path)) as self._database, self._database:
                self._database.execute("pragma synchronous = off")
                if not in_step:
                    stored = set(self._database.execute("select id, stamp from pages"))
                    changed = {id for id, _ in stored ^ self.shelf.stamps.items()}
                self._update(changed)
                yield
        except sqlite3.DatabaseError:
            self._path.unlink(missing_ok=True)
            raise
        self._in_step = True

    def load(self, id: str) -> Record | None:
        if id in self.shelf.stamps and self.shelf.restamp(id):
            self._update([id])
        return self.shelf.load(id) if id in self.shelf.stamps else None

    def unreadable(self) -> int:
        return int(self._database.execute("select count(*) from pages where not readable").fetchone()[0])

    def search(
        self, query: str, now: str, user: str | None, tenant: str | None, session: str | None
    ) -> dict[str, float]:
        """Relevance from 0 to 1, by id: the share of the query's words that it has, refined by BM25."""
        every = [word.decode() for word in dict.fromkeys(words(query))]
        terms = [f'"{word}"' for word in [w for w in every if w not in FUNCTION_WORDS] or every][:_MOST_TERMS]
        if not terms:
            return {}
        matches = self._database.execute(
            """select pages.rowid, id, -bm25(texts) as worth from texts cross join pages on pages.rowid = texts.rowid
            where texts match :terms and (owner is null or owner = :user) and (tenant is null or tenant = :tenant)
            order by coalesce(session is not null and session is not :session or ends < :now, 0), worth desc, id
            limit :most""",
            {
                "terms": " OR ".join(terms),
                "now": now,
                "most": _MOST_MATCHES,
                "user": user,
                "tenant": tenant,
                "session": session,
            },
        ).fetchall()
        among = f"select rowid from texts where texts match ? and +rowid in ({', '.join(str(m[0]) for m in matches)})"
        hits = Counter(rowid for term in terms for (rowid,) in self._database.execute(among, [term]))
        best = max((worth for _, _, worth in matches), default=1)
        return {id: hits[rowid] / len(terms) * (3 + worth / best) / 4 for rowid, id, worth in matches}

    def successors(self, record: Record) -> list[str]:
        """The records that may name this one in `supersedes`."""
        names = record.id, record.id.rpartition("/")[2], record.fields.get("uuid", ""), record.fields.get("title", "")
        return self._on_topics({(_succeeding(name), "") for name in names if name}, record.id)

    def rivals(self, record: Record) -> list[str]:
        """The records that may disagree with this one."""
        return self._on_topics(_claims(record), record.id)

    def _on_topics(self, topics: Iterable[tuple[str, str]], other_than: str) -> list[str]:
        query = """select id from topics cross join pages on pages.rowid = page
            where topic = ? and answer != ? and id != ? order by precedence desc limit ?"""
        rows = (self._database.execute(query, [*topic, other_than, _MOST_RIVALS]) for topic in sorted(topics))
        return list(dict.fromkeys(id for found in rows for (id,) in found))

    def _update(self, ids: Iterable[str]) -> None:
        run = self._database.execute
        for id in ids:
            if not id.isascii() and re.search("[\ud800-\udfff]", id):
                continue
            for (rowid,) in run("select rowid from pages where id = ?", [id]).fetchall():
                for table, key in (("pages", "rowid"), ("texts", "rowid"), ("topics", "page")):
                    run(f"delete from {table} where {key} = ?", [rowid])
            if id in self.shelf.stamps:
                self._add(id, self.shelf.load(id))

    def _add(self, id: str, record: Record | None) -> None:
        run, fields = self._database.execute, record.fields if record else {}
        tenant, owner, session = conflicts.audience(fields)
        values = id, self.shelf.stamps[id], record is not None, owner, tenant, session, lifecycle.expiry(fields)
        rowid = run("insert into pages values (?, ?, ?, ?, ?, ?, ?)", values).lastrowid
        if record is None:
            return
        labels = (fields.get(name, "") for name in ("title", "summary", "subject", "claim"))
        text = self._context.state.mask("\n".join([id.rpartition(".")[0], *labels, unquoted(record).body]))
        run("insert into texts (rowid, words) values (?, ?)", [rowid, b" ".join(words(text)).decode()])
        references = re.findall(r"[^\n,]+", replaced := fields.get("supersedes", "")) + replaced.splitlines()
        topics = _claims(record) | {(_succeeding(name), "any") for name in references}
        rank = str(conflicts.precedence(record))
        self._database.executemany("insert into topics values (?, ?, ?, ?)", ((rowid, *t, rank) for t in topics))

    def _usable(self) -> bool:
        try:
            with closing(sqlite3.connect(f"{self._path.as_uri()}?mode=rw", uri=True)) as database:
                return bool(database.execute("pragma user_version").fetchone() == (private.VERSION,))
        except sqlite3.DatabaseError:
            return False

    def _create(self) -> None:
        private.write(self._path, b"")
        with closing(sqlite3.connect(self._path)) as database:
            database.executescript(f"begin; {_SCHEMA} commit;")


def _claims(record: Record) -> set[tuple[str, str]]:
    """(question, answer) for what the record states, as hashes. Only records that share a question can conflict."""
    if conflicts.in_a_series(record := unquoted(record)):
        return set()
    audience = record.fields.get("owner"), record.fields.get("tenant")
    claims: list[tuple[object, object]] = [
        ((audience, sorted(statement.about)), (sorted(statement.figures), statement.denied))
        for statement in conflicts.statements_of(record)
    ]
    if subject := conflicts.subject_of(record):
        claims.append(((audience, subject[1]), record.id))
    return {(_short_hash(question), _short_hash(answer)) for question, answer in claims}


def _succeeding(name: str) -> str:
    return _short_hash(["supersedes", *words(re.sub(r"(?i)\.(md|markdown|mdx|mdc|txt)\W*$", "", name))])


def _short_hash(value: object) -> str:
    return private.sha256(repr(value).encode())[:16]
