"""Links between KBs: connecting editorial ones, replacing automatic ones, and reading both."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import NamedTuple

import polars as pl

from ...common.batching import by_weight
from ..bulk import Run, gather, nodes_of, send
from ..catalog import Catalog, kb_of
from ..content import mapped
from ..external_links import editorial_links, kb_at, split_external
from ..model import KB, RELATIONSHIP_OF_KIND, Origin
from ..schema import RELATIONSHIP_PROPERTIES
from ..sites import name_for
from ..turns import SharedGraph

_LISTED = {
    **dict.fromkeys(["relationship", "source", "target", "count"], pl.Int64),
    **dict.fromkeys(["id", "type", "origin", "target_kb", "target_id"], pl.String),
    "confidence": pl.Float64,
    "kept": pl.Boolean,
}
_FOUND = ["target_id", "kind", "count", "confidence"]
_SOURCES_AT_ONCE = 5_000
_LINKS_AT_ONCE = 100_000
_LINKS_A_TURN = 15_000  # Readers wait while these are written.
_KB_LINKS = 300  # Each KB counts as this many more, for the statements that it needs of its own.


class Renewal(NamedTuple):
    """A KB's new automatic links."""

    kb: str
    links: Mapping[str, pl.DataFrame]  # by target KB: id, target_id, kind, count and confidence, unique in the first 3
    stamp: str  # It becomes the KB's `autolinked`.

    def weight(self) -> int:
        return _KB_LINKS + sum(map(len, self.links.values()))


def read_cross_links(run: Run, kb: str) -> Iterator[pl.DataFrame]:
    """A KB's outgoing links in at least one batch: id, kind, origin, target_kb, target_id, count and confidence."""
    return (_listed(run, sources).filter(~pl.col("kept")) for sources in _sources(run, kb))


def _sources(run: Run, kb: str) -> Iterator[pl.DataFrame]:
    """The nodes of a KB's entities, in at least one batch."""
    nodes = nodes_of(run, kb)["Entity"]
    return (nodes.slice(at, _SOURCES_AT_ONCE) for at in range(0, max(len(nodes), 1), _SOURCES_AT_ONCE))


def _listed(run: Run, sources: pl.DataFrame) -> pl.DataFrame:
    """With those that are only `kept` for a user's properties."""
    links = gather(run, "cross/list", sources, _LISTED)
    kinds = {relationship: kind for kind, relationship in RELATIONSHIP_OF_KIND.items()}
    return links.with_columns(kind=pl.col("type").replace(kinds)).drop("type")


def connect(graph: SharedGraph, arriving: Mapping[KB, list[str]]) -> None:
    """Make the missing editorial links from and to KBs that are being published. Only the KBs concerned are read.

    `arriving` has the sites that each of them links to.
    """
    names = [kb.name for kb in arriving]
    theirs = [site for site in graph.run("kb/linked_sites", kbs=names)[0]["sites"] if kb_at(site, arriving)]
    sites = list({*theirs, *chain.from_iterable(arriving.values())})
    found = graph.run("kb/at", sites=sites, names=list(map(name_for, sites)))[0]["kbs"]
    kbs = [*arriving, *(kb_of(kb) for kb in found if kb["name"] not in names)]
    meant = {site: kb.name for site in sites if (kb := kb_at(site, kbs))}
    for kb, linked in arriving.items():
        _connect_from(graph, kb.name, {site: meant[site] for site in linked if meant.get(site, kb.name) != kb.name})
    if theirs := [site for site in theirs if meant[site] in names]:
        for name, linked in graph.run("kb/linking_to", kbs=names, sites=theirs):
            graph.run("kb/touch", content=[], attached=[name])
            _connect_from(graph, name, {site: meant[site] for site in linked})


def _connect_from(graph: SharedGraph, kb: str, kb_of_site: dict[str, str]) -> None:
    if not kb_of_site:
        return
    for sources in _sources(graph.run, kb):
        stated = gather(graph.run, "cross/external", sources, {"source": pl.Int64, "link": pl.String})
        stated = split_external(stated).with_columns(kb=pl.col("site").replace_strict(kb_of_site, default=None))
        for (target_kb,), links in stated.drop_nulls("kb").group_by("kb"):
            _write(graph, editorial_links(links, partial(_resolve, graph, target_kb)), "editorial")


def replace_automatic(graph: SharedGraph, renewals: Iterable[Renewal]) -> None:
    """Replace the automatic links of KBs that `begin_automatic` has marked. Those with few links share their turn."""
    for batch in by_weight(renewals, Renewal.weight, _LINKS_A_TURN):
        with graph.changing(attached=[one.kb for one in batch]):
            release(graph, [one.kb for one in batch], ["automatic"])
            for frames in by_weight(_with_sources(graph, batch), len, _LINKS_AT_ONCE):
                for (target_kb,), links in pl.concat(frames, how="vertical_relaxed").group_by("target_kb"):
                    links = links.with_columns(target=_resolve(graph, target_kb, links["target_id"]))
                    _write(graph, links.drop_nulls(["source", "target"]), "automatic")
            graph.run("kb/set_autolinked", stamps={one.kb: one.stamp for one in batch})


def _with_sources(graph: SharedGraph, renewals: list[Renewal]) -> Iterator[pl.DataFrame]:
    """Their links in batches, with the node of each `source` and the name of its `target_kb`."""
    for one in renewals:
        for target_kb, all_links in one.links.items():
            for links in all_links.iter_slices(_LINKS_AT_ONCE):
                yield links.select(*_FOUND, source=_resolve(graph, one.kb, links["id"]), target_kb=pl.lit(target_kb))


def release(graph: SharedGraph, kbs: list[str], origins: list[Origin], load: str | None = None) -> None:
    """Delete these KBs' outgoing links of these origins, except that those with a user's properties are kept."""
    graph.run("cross/release", kbs=kbs, origins=origins, load=load, own=RELATIONSHIP_PROPERTIES)


def set_matched(graph: SharedGraph, kb: str, others: list[str]) -> None:
    """Record the KBs that a user has asked to match this one with."""
    with graph.changing():
        graph.run("kb/set", kb=kb, properties={"matched_with": "\n".join(sorted(set(others)))})


def begin_automatic(graph: SharedGraph, kbs: list[str]) -> None:
    """Record that these KBs' automatic links are about to be replaced, so that the next command can complete it."""
    with graph.changing():
        graph.run("kb/set_pending", kbs=kbs, pending=True)


def end_automatic(graph: SharedGraph, kbs: list[str]) -> None:
    """Call this as the writer, when all automatic links that these KBs called for are made."""
    graph.run("kb/set_pending", kbs=kbs, pending=False)
    Catalog(graph).forget()


def _resolve(graph: SharedGraph, kb: str, ids: pl.Series) -> pl.Series:
    """The node of each id, through redirects, or null."""
    wanted = ids.unique().sort().to_frame("id")
    found = gather(graph.run, "cross/resolve", wanted, {"id": pl.String, "node": pl.Int64}, kb=kb)
    return ids.to_frame("id").select(mapped(pl.col("id"), found["id"], found["node"])).to_series()


def _write(graph: SharedGraph, links: pl.DataFrame, origin: Origin) -> None:
    """Make those of the links that are missing, and restore those that are only kept."""
    same = ["source", "target", "kind"]
    present = _listed(graph.run, links.select(node="source").unique().sort("node"))
    present = present.filter(origin=origin).select(*same, "relationship", "kept")
    kept = present.sort("kept", "relationship").unique(same, keep="first").filter("kept")
    send(graph.run, "cross/restore", links.join(kept, same).select("relationship", "count", "confidence"))
    links = links.join(present, same, "anti")
    for kind, relationship in RELATIONSHIP_OF_KIND.items():
        rows = links.filter(kind=kind).select("source", "target", "count", "confidence").sort("source", "target")
        send(graph.run, "cross/write", rows, type=relationship, kind=kind, origin=origin)
