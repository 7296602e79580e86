"""Dumps as the source of KBs, which gives a snapshot without Neo4j, Java or the database driver."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import polars as pl
from xxhash import xxh3_128_hexdigest

from ..common.progress import Progress
from ..cypher.external_links import editorial_links, kb_at
from ..cypher.model import KB
from ..engine.index.cache import IndexCache
from ..engine.index.index import Index
from ..engine.index.snapshot import Snapshot
from ..engine.index.source import GraphlessSource
from ..engine.text.index.text_indexes import TextIndexes
from ..loaders.frames import DumpOrFrame
from ..loaders.reading import read_kb
from ..loaders.records import ReadOptions

_CROSS_LINK = {
    **dict.fromkeys(["id", "target_kb", "target_id", "kind", "origin"], pl.String),
    "count": pl.Int64,
    "confidence": pl.Float64,
}


def no_cross_links() -> pl.DataFrame:
    return pl.DataFrame(schema=_CROSS_LINK)


@dataclass(frozen=True)
class Dumps:
    """The files, folders or URLs that together are one KB, and how they are read."""

    sources: Sequence[DumpOrFrame]
    options: ReadOptions
    rank: int | None = None


@dataclass
class _CompiledKB:
    dumps: Dumps
    external: pl.DataFrame  # Its links to other sites: id, site, kind and target, which is a title.
    cross_links: pl.DataFrame = field(default_factory=no_cross_links)


class DumpSource(GraphlessSource):
    """KBs that are read from dumps."""

    def __init__(self, cache: IndexCache, progress: Progress) -> None:
        super().__init__(cache)
        self._progress = progress
        self._kbs: dict[str, _CompiledKB] = {}

    def add(self, dumps: Dumps) -> KB:
        """Read and index a KB. It has no links to other KBs before `connect`."""
        kb, content = read_kb(dumps.sources, dumps.options, self.cache.home, self._progress)
        with self.cache.locked(kb.name), self._progress.task(f"Indexing {kb.name}"):
            folder = self.cache.write(kb.name, content)
            kb = replace(kb, rank=dumps.rank or kb.rank, revision=folder.name)
            self.cache.point(kb, folder)
        ids = pl.lit(content.entities["id"]).gather("entity").alias("id")
        self._kbs[kb.name] = _CompiledKB(dumps, content.external.select(ids, "site", "kind", "target"))
        return kb

    def connect(self, kb: KB, snapshot: Snapshot) -> KB:
        """Make the KB's editorial links to the snapshot's KBs, whatever their sources, and return its new version."""
        for (site,), stated in self._kbs[kb.name].external.group_by("site", maintain_order=True):
            target = kb_at(site, snapshot.kbs.values())
            if target and target.name != kb.name:
                index = snapshot.index(target.name)
                links = editorial_links(stated.rename({"id": "source"}), lambda titles, to=index: _ids(to, titles))
                kb = self.attach(kb, links.rename({"source": "id", "target": "target_id"}), target.name, "editorial")
        return kb

    def attach(self, kb: KB, links: pl.DataFrame, target_kb: str, origin: str) -> KB:
        """Add links with id, target_id, kind, count and confidence, and return the KB's new version."""
        compiled = self._kbs[kb.name]
        links = links.with_columns(target_kb=pl.lit(target_kb), origin=pl.lit(origin))
        links = links.select(pl.col(name).cast(dtype) for name, dtype in _CROSS_LINK.items())
        compiled.cross_links = pl.concat([compiled.cross_links, links]).sort(pl.all())
        return replace(kb, attached=xxh3_128_hexdigest(compiled.cross_links.write_csv().encode()))

    def compile(self, kb: KB) -> Path:
        """The index has been deleted since `add`, so the dumps are read again."""
        dumps = self._kbs[kb.name].dumps
        _, content = read_kb(dumps.sources, dumps.options, self.cache.home, self._progress)
        with self.cache.locked(kb.name):
            folder = self.cache.write(kb.name, content)
            self.cache.point(replace(kb, revision=folder.name), folder)
        return folder

    def cross_links(self, kb: KB) -> pl.DataFrame:
        return self._kbs[kb.name].cross_links


def _ids(index: Index, titles: pl.Series) -> pl.Series:
    """The id of the entity that each title stands for, or null."""
    entities = index.find(titles.to_list()).tolist()
    return pl.Series([index.ids[entity] if entity >= 0 else None for entity in entities], dtype=pl.String)


def snapshot_of_dumps(
    kbs: Iterable[Dumps], home: Path, *, autolink: bool = True, progress: Progress | None = None
) -> Snapshot:
    """Compile dumps into indexes under `home`, with the links between them that a store would have."""
    source = DumpSource(IndexCache(home), progress or Progress())

    def snapshot_of(versions: Iterable[KB]) -> Snapshot:
        return Snapshot(dict.fromkeys(versions, source), source, progress)

    unconnected = snapshot_of([source.add(dumps) for dumps in kbs])
    snapshot = snapshot_of([source.connect(kb, unconnected) for kb in unconnected.kbs.values()])
    if not (autolink and snapshot.background):
        return snapshot
    from ..engine.pairs.automatic import automatic_links, targets_of

    indexes, versions = TextIndexes(snapshot), dict(snapshot.kbs)
    if indexes.collections:
        indexes.prepare_background()
    for name, links in automatic_links(indexes, [name for name in snapshot.kbs if targets_of(snapshot, name)]):
        for target, found in links.items():
            versions[name] = source.attach(versions[name], found, target, "automatic")
    return snapshot_of(versions.values())
