"""Loading many small new KBs: all cores read and index them, and they are written to the graph in batches."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..common.batching import by_weight
from ..common.errors import KilolinkError
from ..common.parallel import run_in_order
from ..common.progress import Progress
from ..cypher.content import Content
from ..cypher.graph import Graph
from ..cypher.model import KB
from ..cypher.write.additions import add
from ..cypher.write.versions import count_nodes
from ..engine.index.cache import IndexCache
from ..loaders.load import fingerprint_of
from ..loaders.manifest import Entry
from ..loaders.reading import check_name, fetch_all, read_kb
from ..loaders.records import ReadOptions
from ..loaders.remote.origins import is_remote
from ..loaders.scratch import scratch_folder
from .indexing import adopt, build_parts

_BYTES_A_JOB = 4 << 20  # of dumps
_KB_BYTES = 100_000  # Each KB counts as this many more, for the work that does not depend on its size.


class Request(NamedTuple):
    entry: Entry
    options: ReadOptions


@dataclass(frozen=True)
class _Read:
    kb: KB
    content: Content
    index: Path
    notes: list[str]


class _Notes(Progress):
    def __init__(self) -> None:
        self.messages: list[str] = []

    def note(self, message: str) -> None:
        self.messages.append(message)


def load_small(graph: Graph, requests: Sequence[Request], *, autolink: bool) -> Iterator[KB | None]:
    """Yield for each request in turn its new KB, or None if it is left to an ordinary load.

    That is so for reloads and for large or remote dumps, and also for bad ones, whose faults that load then reports.
    """
    loaded = graph.catalog.read()
    sizes = {entry.name: math.inf if entry.name in loaded else _size(entry) for entry, _ in requests}
    batches = list(by_weight(requests, lambda request: sizes[request.entry.name], _BYTES_A_JOB))
    results = run_in_order(partial(_read_all, batch, graph.home) for batch in batches if len(batch) > 1)
    for batch in batches:
        added = _write(graph, next(results), autolink) if len(batch) > 1 else {}
        yield from (added.get(entry.name) for entry, _ in batch)


def _size(entry: Entry) -> float:
    with suppress(OSError, ValueError):
        if all(Path(source).is_file() and not is_remote(source) for source in entry.sources):
            return _KB_BYTES + sum(Path(source).stat().st_size for source in entry.sources)
    return math.inf


def _read_all(requests: list[Request], home: Path) -> list[_Read]:
    found = []
    for request in requests:
        with suppress(KilolinkError, OSError):
            found.append(_read(*request, home))
    return found


def _read(entry: Entry, options: ReadOptions, home: Path) -> _Read:
    cache, notes = IndexCache(home), _Notes()
    check_name(entry.name)
    with scratch_folder(home) as scratch:
        source = fingerprint_of(fetch_all(entry.sources, scratch, Progress()), options, (), entry.rank, append=False)
    kb, content = read_kb(entry.sources, replace(options, page_cache=cache.page_cache(entry.name)), home, notes)
    kb = replace(kb, source=source, rank=kb.rank if entry.rank is None else entry.rank)
    with cache.locked(kb.name):
        index = cache.write(kb.name, content)
    build_parts(kb, index)
    return _Read(kb, content, index, notes.messages)


def _write(graph: Graph, batch: list[_Read], autolink: bool) -> dict[str, KB]:
    """The KBs that were added, by name. Another command may have taken a name in the meantime."""
    with graph.writing():
        names = add(graph, [(replace(one.kb, pending=autolink), one.content) for one in batch])
        added, nodes = graph.catalog.named(names), count_nodes(graph, names)
        for one in batch:
            if kb := added.get(one.kb.name):
                if nodes[kb.name] == one.content.nodes:
                    adopt(IndexCache(graph.home), kb, one.index)
                for message in one.notes:
                    graph.progress.note(message)
    return added
