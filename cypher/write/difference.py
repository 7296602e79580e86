"""How a KB in the graph differs from its new content.

The content is compared with the nodes themselves and not with stored digests, so that edits made with other tools are
found too. Here a node's `row` is its position among all nodes of the content, in the order of `node_tables`.
"""

from collections.abc import Iterator
from typing import NamedTuple, cast

import numpy as np
import polars as pl

from ...common.numbering import numbered
from ...common.paged import zeros
from ...common.progress import Advance
from ...common.spill import Spill, batches
from ..bulk import NODE, gather
from ..content import Content
from ..model import KB
from ..turns import SharedGraph
from .stage import NODE_WEIGHT, count_relationships, node_rows_of, node_tables, relationship_tables

_LARGEST_SHARE = 0.2  # of a KB's weight; beyond it, writing all of it anew is about as quick
_DEPARTED, _FOREIGN = -1, -2  # in place of the row of a node that the content lacks
_SAME = ["from", "to", "type", "property"]
_PRESENT = {
    **dict.fromkeys(["relationship", "source", "target"], pl.Int64),
    **dict.fromkeys(["type", "property"], pl.String),
    "kept": pl.Boolean,
}


class NoPatchError(Exception):
    """The KB is to be written anew."""


class Relationships(NamedTuple):
    """How those from some nodes differ. `source` and `target` are nodes."""

    missing: pl.DataFrame  # source, target, type, property
    surplus: pl.DataFrame  # those that are not made, or were only kept: relationship, source, target, type


class Difference:
    """It is found a batch at a time, and ends in a NoPatchError as soon as it is known to be large.

    `old` has the KB's `loaded_nodes`. Each of two steps advances by the number of the content's nodes.
    """

    departed: pl.DataFrame  # as `loaded_nodes` gives them; it includes those that were only kept

    def __init__(self, graph: SharedGraph, kb: KB, old: pl.DataFrame, content: Content, spill: Spill) -> None:
        self._graph, self._content, self._spill = graph, content, spill
        self._allowance = _LARGEST_SHARE * (content.nodes * NODE_WEIGHT + count_relationships(content))
        self._nodes = zeros(spill.folder, content.nodes, np.int64)  # of each row, or -1 if there is none yet
        self.departed = spill.keep(self._match(kb, old))

    def changed_nodes(self, advance: Advance) -> Iterator[tuple[str, pl.DataFrame]]:
        """A label, and the row, node and properties of those that say something else. A new one's node is null."""
        start = 0
        for label, rows in node_rows_of(self._content):
            nodes = pl.Series(self._nodes[start : start + len(rows)]).replace(-1, None)
            rows = rows.with_columns(node=nodes).with_row_index("row", start)
            statement = "patch/changed_entities" if label == "Entity" else "patch/changed_terms"
            changed = gather(self._graph.run, statement, rows.drop_nulls("node").drop("row", "id"), NODE)["node"]
            self._spend(len(changed) * NODE_WEIGHT)
            yield label, rows.filter(pl.col("node").is_null() | pl.col("node").is_in(changed.implode()))
            start += len(rows)
            advance(len(rows))

    def assign(self, rows: pl.Series, nodes: pl.Series) -> None:
        """Give these rows their nodes. Each needs one before relationships are compared."""
        self._nodes[rows.to_numpy()] = nodes.to_numpy()

    def changed_relationships(self, advance: Advance) -> Iterator[Relationships]:
        """Those that lead to nodes which no load of this KB made are users', and do not count."""
        row_of = self._rows_by_node()
        wanted = (batch for table in relationship_tables(self._content) for batch in batches(table.numbered()))
        for sources, made in self._spill.shards(self._numbered(), wanted, on="from"):
            present = gather(self._graph.run, "patch/relationships", sources.select("node"), _PRESENT)
            present = present.with_columns(
                pl.Series(row, row_of.take(present[node].to_numpy(), mode="clip"))
                for row, node in {"from": "source", "to": "target"}.items()
            ).filter(pl.col("to") != _FOREIGN)
            live = present.filter(~pl.col("kept"))
            missing = made.join(live, _SAME, "anti")
            repeated = live.filter(~pl.struct(_SAME).is_first_distinct()).join(made, _SAME, "semi")
            surplus = pl.concat([live.join(made, _SAME, "anti"), repeated, present.filter("kept")])
            self._spend(len(missing) + len(surplus))
            source, target = (self._nodes[missing[end].to_numpy()] for end in ("from", "to"))
            yield Relationships(
                missing.select("type", "property").with_columns(source=source, target=target),
                surplus.select("relationship", "source", "target", "type"),
            )
            advance(len(sources))

    def _spend(self, weight: int) -> None:
        self._allowance -= weight
        if self._allowance < 0:
            raise NoPatchError

    def _match(self, kb: KB, old: pl.DataFrame) -> Iterator[pl.DataFrame]:
        """Assign the nodes that stay to their rows, and yield the others."""

        def identities() -> Iterator[pl.DataFrame]:
            start = 0
            for label, table in node_tables(self._content).items():
                for batch in batches(table):
                    yield batch.select("id").with_row_index("row", start).with_columns(label=pl.lit(label))
                    start += len(batch)

        for rows, present in self._spill.shards(identities(), old, on="id"):
            present = present.filter(load=kb.load)
            if present["node"].n_unique() < len(present):  # A user has given one node two of Kilolink's labels.
                raise NoPatchError
            live = present.filter(~pl.col("kept")).select("label", "id", "node").unique(["label", "id"])
            rows = rows.join(live, ["label", "id"], "left").select("row", "node")
            gone = present.join(rows, "node", "anti")
            self._spend((len(gone) + rows["node"].null_count()) * NODE_WEIGHT)
            self.assign(rows["row"], rows["node"].fill_null(-1))
            yield gone

    def _numbered(self) -> Iterator[pl.DataFrame]:
        """Each `node`, with its row as `from`."""
        return numbered(pl.DataFrame({"node": self._nodes}), "from")

    def _rows_by_node(self) -> np.ndarray:
        """Its last element stands for all later nodes."""
        departed = self.departed["node"]
        row_of = zeros(self._spill.folder, max(int(self._nodes.max()), cast(int, departed.max() or 0)) + 2, np.int32)
        row_of[:] = _FOREIGN
        for known in self._numbered():
            row_of[known["node"].to_numpy()] = known["from"].to_numpy()
        row_of[departed.to_numpy()] = _DEPARTED
        return row_of
