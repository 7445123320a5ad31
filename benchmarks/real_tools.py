"""Has the real tools write fresh stores, and checks that memaudit's readers agree with their own APIs.

    pip install . mem0ai "autogen-ext[chromadb]" langgraph langgraph-checkpoint-sqlite memoryfield memoryfield-tool
    python benchmarks/real_tools.py [--records N] [TOOL...]

It needs Python 3.12 and, for the MCP server, npx. Telemetry is off, and a hash stands in for each embedding model.
"""

import argparse
import asyncio
import contextlib
import hashlib
import io
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

from auditor.audit import Options, scan

# (text, owner) by id.
Records = dict[str, tuple[str, str | None]]

OWNERS = "ana", "björn", "chen"
WORDS = "tea", "Málaga", "invoice", "東京", "'quoted'", '"twice"', "a:b", "100%", "🙂", "back\\slash", "#tag", "deploy"


def texts(count: int) -> Iterator[tuple[int, str, str]]:
    """(number, owner, text), some of several lines."""
    choose = random.Random(count)
    for number in range(count):
        words = " ".join(choose.choices(WORDS, k=choose.randint(4, 30)))
        ending = "\nA second line\u2028and a third." if number % 9 == 0 else "."
        yield number, OWNERS[number % len(OWNERS)], f"Note {number}: {words}{ending}"


def updated(items: list) -> list:
    return items[3::20]


def deleted(items: list) -> list:
    return items[7::25]


def vector(text: str, size: int = 32) -> list[float]:
    return [byte / 255 for byte in hashlib.shake_128(text.encode()).digest(size)]


def mem0(root: Path, count: int) -> Records:
    from mem0 import Memory

    embedder = mock.Mock(embed=lambda text, *_, **__: vector(text))
    storage = {"provider": "qdrant", "config": {"path": str(root / "qdrant"), "embedding_model_dims": 32}}
    with (
        mock.patch("mem0.memory.main.EmbedderFactory.create", return_value=embedder),
        mock.patch("mem0.memory.main.LlmFactory.create"),
    ):
        memory = Memory.from_config({"vector_store": storage, "history_db_path": str(root / "history.db")})
    ids = [
        memory.add(text, user_id=owner, infer=False, metadata={"tags": ["a", number]})["results"][0]["id"]
        for number, owner, text in texts(count)
    ]
    for id in updated(ids):
        memory.update(id, f"Corrected {id}.")
    for id in deleted(ids):
        memory.delete(id)
    found = {}
    for owner in OWNERS:
        export = memory.get_all(filters={"user_id": owner}, top_k=count)
        (root / f"export-{OWNERS.index(owner)}.json").write_text(json.dumps(export), encoding="utf-8")
        found |= {row["id"]: (row["memory"], row["user_id"]) for row in export["results"]}
    return found


def chroma(root: Path, count: int) -> Records:
    import chromadb
    from autogen_core.memory import MemoryContent, MemoryMimeType
    from autogen_ext.memory import chromadb as autogen

    class Embedder(chromadb.EmbeddingFunction):
        def __init__(self) -> None:
            pass

        def __call__(self, input):
            return [vector(text) for text in input]

    embedding = autogen.CustomEmbeddingFunctionConfig(function=Embedder)
    config = autogen.PersistentChromaDBVectorMemoryConfig(
        persistence_path=str(root), embedding_function_config=embedding
    )
    memory = autogen.ChromaDBVectorMemory(config)

    async def write() -> None:
        for _, owner, text in texts(count):
            await memory.add(MemoryContent(content=text, mime_type=MemoryMimeType.TEXT, metadata={"user_id": owner}))

    asyncio.run(write())
    client = memory._client
    main = client.get_collection("memory_store", embedding_function=Embedder())
    ids = main.get()["ids"]
    main.update(updated(ids), documents=[f"Corrected {id}." for id in updated(ids)])
    main.delete(deleted(ids))
    # Writes that Chroma queues and ignores, an update of metadata alone, and a deleted id that comes back.
    main.add(ids[:2], documents=["Ignored."] * 2)
    main.update(["absent"], documents=["Ignored."])
    main.update(ids[2:3], metadatas=[{"user_id": "dana"}])
    main.upsert(deleted(ids)[:1], documents=["Back again."])
    for name in ("second", "dropped"):
        other = client.create_collection(name, embedding_function=Embedder())
        other.add([f"{name}-1", f"{name}-2"], documents=["One.", "Two."], metadatas=[{"tags": ["x", "y"]}, {"n": 1.5}])
    client.delete_collection("dropped")
    found = {}
    for collection in client.list_collections():
        rows = collection.get()
        for id, text, metadata in zip(rows["ids"], rows["documents"], rows["metadatas"], strict=True):
            found[id] = text, (metadata or {}).get("user_id")
    return found


def langgraph(root: Path, count: int) -> Records:
    from langgraph.store.sqlite import SqliteStore

    index = {"dims": 32, "embed": lambda batch: [vector(text) for text in batch]}
    with SqliteStore.from_conn_string(str(root / "store.db"), index=index) as store:
        store.setup()
        keys = []
        for number, owner, text in texts(count):
            keys.append((("memories", owner), f"key-{number}"))
            store.put(*keys[-1], {"text": text, "more": {"tags": [number]}}, ttl=60 if number % 5 == 0 else None)
        for namespace, key in updated(keys):
            store.put(namespace, key, {"text": f"Corrected {key}."})
        for namespace, key in deleted(keys):
            store.delete(namespace, key)
        items = store.search(("memories",), limit=count)
    return {f"{'.'.join(item.namespace)}/{item.key}": (item.value["text"], item.namespace[1]) for item in items}


def mcp(root: Path, count: int) -> Records:
    command = [shutil.which("npx") or "npx", "--yes", "@modelcontextprotocol/server-memory"]
    environment = {**os.environ, "MEMORY_FILE_PATH": str(root / "memory.jsonl")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, **pipes) as server:

        def request(method: str, **parameters) -> dict:
            message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}
            server.stdin.write(json.dumps(message).encode() + b"\n")
            server.stdin.flush()
            return json.loads(server.stdout.readline())["result"]

        def call(tool: str, **arguments) -> str:
            return request("tools/call", name=tool, arguments=arguments)["content"][0]["text"]

        request(
            "initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo={"name": "check", "version": "1"}
        )
        for name in OWNERS:
            notes = [text for _, owner, text in texts(count) if owner == name]
            call("create_entities", entities=[{"name": name, "entityType": "person", "observations": notes}])
            call("delete_observations", deletions=[{"entityName": name, "observations": deleted(notes)}])
        call("create_relations", relations=[{"from": OWNERS[0], "to": OWNERS[1], "relationType": "works_with"}])
        entities = json.loads(call("read_graph"))["entities"]
    return {f"{e['name']}#{n}": (text, e["name"]) for e in entities for n, text in enumerate(e["observations"])}


def write_pages(root: Path, count: int, index) -> None:
    """Frontmatter in the spellings that indexers read differently, indexed before and after some changes."""
    titles = "Plain", "Topic: a question", "C# and F# #notes", "'Quoted'", "[a, b]", "2026-03-01", "1.50", "yes"
    pages = []
    for number, owner, text in texts(count):
        head = f"uuid: {uuid.UUID(int=number)}\ntitle: {titles[number % len(titles)]}\nwriter: {owner}\n"
        head += "summary: >\n  Folded\n  text\ncreated: 2026-03-01T09:00:00Z\non: 010\n" if number % 2 else "summary:\n"
        pages.append(root / f"note-{number}.md")
        pages[-1].write_bytes(f"---\n{head}---\n{text}\n".encode())
    index()
    for page in updated(pages):
        page.write_bytes(page.read_bytes() + b"Corrected.\n")
    for page in deleted(pages):
        page.unlink()
    index()


def mf(root: Path, count: int) -> Records:
    from mf import cli, indexer

    def run(*arguments: str) -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            cli.main(list(arguments))

    with mock.patch("mf.embedder.embed_texts", lambda batch, _: [vector(text, 384) for text in batch]):
        run("init", str(root))
        write_pages(root, count, lambda: run("index", str(root)))
    return {page.filename: (page.body, page.writer) for page in indexer.discover_pages(root).values()}


def memoryfield_tool(root: Path, count: int) -> Records:
    from memoryfield_tool import frontmatter, index, transport

    field = transport.LocalTransport(root)
    with mock.patch("memoryfield_tool.embed.embed_texts", lambda batch: [vector(text, 768) for text in batch]):
        write_pages(root, count, lambda: index.build_index(field, index.index_path(root), progress=False))
    pages = (page.name for page in root.glob("*.md"))
    return {name: (frontmatter.page_body(field.read_object(name).decode()).strip(), None) for name in pages}


def disagreements(root: Path, expected: Records) -> list[str]:
    report = scan(root, Options(model=False))
    read = {id: (r.body, r.fields.get("owner")) for store in report.stores for id, r in store.records.items()}
    problems = [
        f"{id}: {read.get(id)} != {expected.get(id)}" for id in read | expected if read.get(id) != expected.get(id)
    ]
    problems += [f"{report.record_count} records counted"] * (report.record_count != len(expected))
    problems += [f"gap in {item.path}: {item.reason}" for item in report.skipped if item.gap]
    findings = [finding for result in report.results for finding in result.findings] + list(report.store_findings)
    return problems + [f"{f.record}: {f.rule} {f.evidence}" for f in findings if f.category == "integrity"]


def main() -> int:
    tools = {tool.__name__: tool for tool in (mem0, chroma, langgraph, mcp, mf, memoryfield_tool)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tools", nargs="*", metavar="TOOL", help=", ".join(tools))
    parser.add_argument("--records", type=int, default=3000)
    arguments = parser.parse_args()
    failed = False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(MEM0_TELEMETRY="False", ANONYMIZED_TELEMETRY="False", LANGSMITH_TRACING="false")
        os.environ.update(MEM0_DIR=os.path.join(folder, "home"), HF_HUB_OFFLINE="1")
        for name in arguments.tools or tools:
            (root := Path(folder, name)).mkdir()
            expected = tools[name](root, arguments.records)
            problems = disagreements(root, expected)
            print(f"{name}: {len(expected):,} live records, {len(problems):,} disagreements", *problems[:5], sep="\n  ")
            failed |= bool(problems) or not expected
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
