"""Reading a whole KB out of the graph. Large tables are spilled to the folder that is given."""

from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

import neo4j
import numpy as np
import polars as pl

from ..common.errors import NotFoundError
from ..common.numbering import Numbering
from ..common.spill import Pile, Rows, Spill, batches
from .bulk import Run, Schema, answers, frame_of, nodes_of, within
from .catalog import kb_of
from .content import Content
from .external_links import split_external
from .model import KB, NameKind

_S, _I = pl.String, pl.Int32
_TERM = {"node": pl.Int64, "id": _S, "title": _S, "uri": _S}
_ENTITY = _TERM | {"description": _S, "has_page": pl.Boolean, "text": _S}
_EDGE = {"source": pl.Int64, "target": pl.Int64, "property": _S}
# For each table, its columns: the list that the statement returns, the type, and what a too short list is filled with.
_LISTS = {
    "names": {"name": ("names", _S, None), "count": ("name_counts", _I, 0), "kind": ("name_kinds", _I, NameKind.ALIAS)},
    "literals": {"property": ("fact_properties", _S, None), "value": ("fact_values", _S, None)},
    "spans": {"start": ("link_starts", _I, None), "end": ("link_ends", _I, None), "id": ("link_targets", _S, None)},
    "external": {"link": ("external", _S, None)},
}
_NODES_A_QUERY = 20_000


def export(transaction: neo4j.Transaction, name: str, folder: Path) -> tuple[KB, Content]:
    """As linking sees the KB: with users' own entities, and without what is only kept for its attachments."""
    return _export(within(transaction), name, Spill(folder), as_loaded=False)


def export_loaded(run: Run, name: str, folder: Path) -> Content:
    """All that the KB's latest load wrote, and no other node, so that it can be written again."""
    return _export(run, name, Spill(folder), as_loaded=True)[1]


def _export(run: Run, name: str, spill: Spill, *, as_loaded: bool) -> tuple[KB, Content]:
    found = run("kb/get", kbs=[name])
    if not found:
        raise NotFoundError(f"the KB {name!r} has been dropped")
    nodes = nodes_of(run, name, users=not as_loaded)
    tables = _entities(run, nodes["Entity"], spill, as_loaded)

    def ordered(terms: Rows) -> pl.DataFrame:
        return spill.keep(_ordered(shard) for (shard,) in spill.shards(terms, on="id"))

    entities = ordered(tables["entities"])
    type_terms, properties, redirects = (
        ordered(_frames(run, "export/terms", nodes[label], _TERM)) for label in ("Type", "Property", "Redirect")
    )
    edges = spill.keep(_frames(run, "export/relationships", pl.concat(nodes.values()), _EDGE))
    by_node, by_id = Numbering(spill, entities["node"]), Numbering(spill, entities["id"].hash())

    def listed(table: str) -> Iterator[pl.DataFrame]:
        numbered = by_node.rows(tables[table], *_LISTS[table], entity="entity")
        return (rows.select("entity", *_LISTS[table]).drop_nulls() for rows in numbered)

    def joined(numbering: Numbering, rows: pl.DataFrame, *columns: str, **found: str) -> pl.DataFrame:
        return spill.keep(numbering.rows(rows, *columns, **found))

    inner = joined(by_node, edges, "property", entity="source", target="target").select("entity", "property", "target")
    by_type = Numbering(spill, type_terms["node"])
    typed = joined(by_type, edges, "source", type="target")
    redirected = spill.shards(
        redirects.select("id", source="node"), joined(by_node, edges, "source", entity="target"), on="source"
    )
    spans = (rows.with_columns(pl.col("id").hash()) for rows in listed("spans"))
    return kb_of(found[0]["kb"]), Content(
        entities=entities.drop("node"),
        names=spill.keep(listed("names")),
        redirects=spill.keep(ids.join(ends, "source").select("id", "entity") for ids, ends in redirected),
        type_terms=type_terms.drop("node"),
        types=joined(by_node, typed, "type", entity="source").select("entity", "type"),
        supertypes=joined(by_type, typed.rename({"type": "parent"}), "parent", type="source").select("type", "parent"),
        property_terms=properties.drop("node"),
        facts=spill.keep(rows.filter(pl.col("property") != "") for rows in batches(inner)),
        literals=spill.keep(listed("literals")),
        links=spill.keep(rows.filter(property="").drop("property") for rows in batches(inner)),
        spans=spill.keep(by_id.rows(spans, "entity", "start", "end", target="id")),
        external=spill.keep(map(split_external, listed("external"))),
    )


def _frames(run: Run, statement: str, nodes: pl.DataFrame, schema: Schema) -> Iterator[pl.DataFrame]:
    yield pl.DataFrame(schema=schema)
    yield from (frame_of(record, schema) for record in answers(run, statement, nodes, size=_NODES_A_QUERY))


def _ordered(terms: pl.DataFrame) -> pl.DataFrame:
    """Sorted by id, so that the same content gives the same index. Nodes that users made may lack a title or URI."""
    filled = (pl.when(pl.col(column) == "").then("id").otherwise(column).alias(column) for column in ("title", "uri"))
    return terms.with_columns(filled).sort("id", "node").filter(pl.col("id").ne_missing(pl.col("id").shift()))


def _entities(run: Run, nodes: pl.DataFrame, spill: Spill, as_loaded: bool) -> dict[str, pl.DataFrame]:
    """The table `entities`, and those of `_LISTS`, in which `entity` is a node."""
    with ExitStack() as stack:
        piles = {name: stack.enter_context(Pile(spill.folder)) for name in ("entities", *_LISTS)}
        records = answers(run, "export/entities", nodes, size=_NODES_A_QUERY // 4, as_loaded=as_loaded)
        for record in records if len(nodes) else run("export/entities", node=[], as_loaded=as_loaded):
            piles["entities"].add(frame_of(record, _ENTITY))
            for name, columns in _LISTS.items():
                piles[name].add(_unnest(record, columns))
        return {name: pile.whole() for name, pile in piles.items()}


def _unnest(record: neo4j.Record, columns: dict[str, tuple]) -> pl.DataFrame:
    """One row for each element of parallel lists. Where a user has added to only the first, the others are filled."""
    lengths = list(map(len, record[next(iter(columns.values()))[0]]))
    series = [pl.Series("entity", np.repeat(np.array(record["node"], np.int64), lengths))]
    for column, (source, dtype, filler) in columns.items():
        lists = record[source]
        if list(map(len, lists)) != lengths:
            lists = [(values + [filler] * n)[:n] for values, n in zip(lists, lengths, strict=True)]
        series.append(pl.Series(column, list(chain.from_iterable(lists)), dtype, strict=False))
    return pl.DataFrame(series)
