"""How a KB in the graph differs from its new content.

The content is compared with the nodes themselves and not with stored digests, so that edits made with other tools are
found too. Here a node's `row` is its position among all nodes of the content, in the order of `node_tables`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np
import polars as pl

from ...common.spill import Pile, Spill, batches
from ..bulk import NODE, gather
from ..content import Content
from ..model import KB
from ..turns import SharedGraph
from .stage import node_rows_of, node_tables, relationship_tables

_LARGEST_SHARE = 0.2  # of a KB's nodes and relationships; beyond it, writing them all anew is about as quick
_MOST_BYTES = 192 << 20  # that one transaction may need of Neo4j's heap
_NODE_BYTES, _RELATIONSHIP_BYTES = 2000, 400  # of the heap, beside their values
_DEPARTED, _FOREIGN = -1, -2  # in place of the row of a node that the content lacks
_SAME = ["from", "to", "type", "property"]
_PRESENT = {
    **dict.fromkeys(["relationship", "source", "target"], pl.Int64),
    **dict.fromkeys(["type", "property"], pl.String),
    "kept": pl.Boolean,
}


@dataclass(frozen=True)
class Difference:
    nodes: pl.Series  # the node of each row, or null if there is none yet
    departed: pl.DataFrame  # as `loaded_nodes` gives them; it includes those that were only kept
    written: list[tuple[str, pl.DataFrame]]  # a label, and the row, node and properties of new and changed nodes
    missing: pl.DataFrame  # relationships to make: from and to (both rows), type, property
    surplus: pl.DataFrame  # those that are not made, or were only kept: relationship, source, target, type


class _NoPatchError(Exception):
    """The KB is to be written anew."""


class _Allowance:
    """Ends the comparison as soon as the difference is known to be large."""

    def __init__(self, content: Content) -> None:
        relationships = sum(len(table.rows) for table in relationship_tables(content))
        self._rows, self._bytes = _LARGEST_SHARE * (content.nodes + relationships), _MOST_BYTES

    def spend(self, rows: int, size: float) -> None:
        self._rows -= rows
        self._bytes -= size
        if self._rows < 0 or self._bytes < 0:
            raise _NoPatchError


def small_difference(
    graph: SharedGraph, kb: KB, old: pl.DataFrame, content: Content, spill: Spill
) -> Difference | None:
    """None if it is too large for one transaction, or to be worth it. `old` has the KB's `loaded_nodes`."""
    allowance, steps = _Allowance(content), 2 * content.nodes
    try:
        with graph.progress.task(f"Comparing {kb.name} with its earlier version", steps, "steps") as advance:
            nodes, departed = _match(kb, old, content, spill, allowance)
            written = []
            start = 0
            for label, rows in node_rows_of(content):
                rows = rows.with_columns(node=nodes.slice(start, len(rows))).with_row_index("row", start)
                if len(changed := _changed(graph, label, rows)):
                    allowance.spend(changed["node"].count(), len(changed) * _NODE_BYTES + 2 * _bytes(changed))
                    written.append((label, changed))
                start += len(rows)
                advance(len(rows))
            row_of = _rows_by_node(nodes, departed["node"])
            parts = []
            for sources, wanted in spill.shards(_numbered(nodes), _wanted(content), on="from"):
                parts.append(_compare_relationships(graph, sources["node"], wanted, row_of, allowance))
                advance(len(sources))
    except _NoPatchError:
        return None
    missing, surplus = map(pl.concat, zip(*parts, strict=True))
    return Difference(nodes, departed, written, missing, surplus)


def _match(
    kb: KB, old: pl.DataFrame, content: Content, spill: Spill, allowance: _Allowance
) -> tuple[pl.Series, pl.DataFrame]:
    """The node of each row or null, and the departed nodes."""

    def identities() -> Iterator[pl.DataFrame]:
        start = 0
        for label, table in node_tables(content).items():
            for batch in batches(table):
                yield batch.select("id").with_row_index("row", start).with_columns(label=pl.lit(label))
                start += len(batch)

    departed = []
    with Pile(spill.folder) as pile:
        for rows, present in spill.shards(identities(), old, on="id"):
            present = present.filter(load=kb.load)
            if present["node"].n_unique() < len(present):  # A user has given one node two of Kilolink's labels.
                raise _NoPatchError
            live = present.filter(~pl.col("kept")).select("label", "id", "node").unique(["label", "id"])
            rows = rows.join(live, ["label", "id"], "left").select("row", "node")
            departed.append(gone := present.join(rows, "node", "anti"))
            allowance.spend(len(gone) + rows["node"].null_count(), len(gone) * _NODE_BYTES)
            pile.add(rows)
        return spill.sort(pile.whole(), ["row"])["node"], pl.concat(departed)


def _changed(graph: SharedGraph, label: str, rows: pl.DataFrame) -> pl.DataFrame:
    """Those of the rows that have no node, or whose node says something else."""
    statement = "patch/changed_entities" if label == "Entity" else "patch/changed_terms"
    changed = gather(graph.run, statement, rows.drop_nulls("node").drop("row", "id"), NODE)["node"]
    return rows.filter(pl.col("node").is_null() | pl.col("node").is_in(changed.implode()))


def _bytes(rows: pl.DataFrame) -> int:
    """`estimated_size` would count the strings that these rows share a buffer with."""
    return len(rows.write_ndjson())


def _numbered(nodes: pl.Series) -> Iterator[pl.DataFrame]:
    """Each `node`, with its row as `from`."""
    start = 0
    for batch in batches(nodes.to_frame()):
        yield batch.with_row_index("from", start).cast({"from": pl.Int32})
        start += len(batch)


def _rows_by_node(nodes: pl.Series, departed: pl.Series) -> np.ndarray:
    """Its last element stands for all later nodes."""
    last = pl.concat([nodes, departed]).max()
    row_of = np.full(cast(int, last or 0) + 2, _FOREIGN, np.int32)
    for known in map(pl.DataFrame.drop_nulls, _numbered(nodes)):
        row_of[known["node"].to_numpy()] = known["from"].to_numpy()
    row_of[departed.to_numpy()] = _DEPARTED
    return row_of


def _wanted(content: Content) -> Iterator[pl.DataFrame]:
    """The relationships that the content has."""
    return (batch for table in relationship_tables(content) for batch in batches(table.numbered()))


def _compare_relationships(
    graph: SharedGraph, sources: pl.Series, wanted: pl.DataFrame, row_of: np.ndarray, allowance: _Allowance
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The missing and the surplus ones. Those to departed nodes go with their nodes, and those to others are users'."""
    present = gather(graph.run, "patch/relationships", sources.drop_nulls().to_frame(), _PRESENT)
    ends = {"from": "source", "to": "target"}
    present = present.with_columns(
        pl.Series(row, row_of.take(present[node].to_numpy(), mode="clip")) for row, node in ends.items()
    )
    leaving = int((present["to"] == _DEPARTED).sum())
    present = present.filter(pl.col("to") >= 0)
    live = present.filter(~pl.col("kept"))
    missing = wanted.join(live, _SAME, "anti")
    repeated = live.filter(~pl.struct(_SAME).is_first_distinct()).join(wanted, _SAME, "semi")
    surplus = pl.concat([live.join(wanted, _SAME, "anti"), repeated, present.filter("kept")])
    count = len(missing) + len(surplus) + leaving
    allowance.spend(count, count * _RELATIONSHIP_BYTES)
    return missing, surplus.select("relationship", "source", "target", "type")
