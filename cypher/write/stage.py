"""Writing a KB into the graph, where it stays invisible until it is published."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from ...common.progress import Advance
from ...common.spill import batches
from ..bulk import BYTES, NODE, ROWS, gather, send
from ..content import Content
from ..external_links import join_external
from ..local.disk import require_room
from ..model import KB
from ..turns import SharedGraph

NODE_WEIGHT = 8  # A node costs about as much to write as so many relationships.
_RELATIONSHIPS_AT_ONCE = 2_000_000
_ENTITY_BYTES = 300  # beside its text
_NODE_ON_DISK, _RELATIONSHIP_ON_DISK = 400, 60  # bytes, set below what loads take, so that none is refused in vain


class _ListProperties(NamedTuple):
    """Parallel lists on an entity's node, which hold its rows of one table."""

    table: pl.DataFrame  # sorted by entity
    order: list[str | pl.Expr]  # of the rows of one entity
    columns: dict[str, str | pl.Expr]  # each list's values, by its parameter in `stage/entities`


class RelationshipTable(NamedTuple):
    type: str
    rows: pl.DataFrame
    source: pl.Expr  # the position of a node among those of `node_tables`
    target: pl.Expr

    def numbered(self) -> pl.LazyFrame:
        """With the columns from, to, type and property."""
        ends = self.source.cast(pl.Int32).alias("from"), self.target.cast(pl.Int32).alias("to")
        property = pl.col("property").cast(pl.String) if self.type == "FACT" else pl.lit("")
        return self.rows.lazy().select(*ends, type=pl.lit(self.type), property=property)


def stage(graph: SharedGraph, kb: KB, content: Content) -> None:
    require_room_for(graph, kb, content)
    made = []
    with graph.progress.task(f"Writing the entities of {kb.name}", content.nodes, "nodes") as advance:
        for label, rows in node_rows_of(content):
            made.append(create_nodes(graph, kb, label, rows))
            advance(len(rows))
    nodes = pl.concat(made, rechunk=True)

    total = count_relationships(content)
    with graph.progress.task(f"Writing the relationships of {kb.name}", total, "relationships") as advance:
        for table in relationship_tables(content):
            for start in range(0, len(table.rows), _RELATIONSHIPS_AT_ONCE):
                rows = table.numbered().slice(start, _RELATIONSHIPS_AT_ONCE).collect()
                rows = rows.with_columns(source=nodes.gather(rows["from"]), target=nodes.gather(rows["to"]))
                create_relationships(graph, table.type, rows, advance)


def node_tables(content: Content) -> dict[str, pl.DataFrame]:
    """By label, in the order in which nodes are numbered."""
    return {
        "Entity": content.entities,
        "Type": content.type_terms,
        "Property": content.property_terms,
        "Redirect": content.redirects,
    }


def node_rows_of(content: Content) -> Iterator[tuple[str, pl.DataFrame]]:
    """A label and the properties of some of its nodes at a time, in the order of `node_tables`."""
    for label, table in node_tables(content).items():
        if label == "Entity":
            yield from ((label, rows) for rows in _entity_rows(content))
        else:
            for rows in table.iter_slices(ROWS):
                yield label, rows.select("id", title=None, uri=None) if label == "Redirect" else rows


def relationship_tables(content: Content) -> list[RelationshipTable]:
    first_type, first_redirect = len(content.entities), content.nodes - len(content.redirects)
    entity, target, type, parent = map(pl.col, ["entity", "target", "type", "parent"])
    redirects = content.redirects.select("entity").with_row_index(offset=first_redirect)
    return [
        RelationshipTable("REDIRECTS_TO", redirects, pl.col("index"), entity),
        RelationshipTable("SUBTYPE_OF", content.supertypes, type + first_type, parent + first_type),
        RelationshipTable("HAS_TYPE", content.types, entity, type + first_type),
        RelationshipTable("LINKS_TO", content.links, entity, target),
        RelationshipTable("FACT", content.facts, entity, target),
    ]


def count_relationships(content: Content) -> int:
    return sum(len(table.rows) for table in relationship_tables(content))


def create_nodes(graph: SharedGraph, kb: KB, label: str, rows: pl.DataFrame) -> pl.Series:
    """They are staged."""
    statement = "stage/entities" if label == "Entity" else "stage/terms"
    return gather(graph.run, statement, rows, NODE, kb=kb.name, load=kb.load, label=label)["node"]


def create_relationships(graph: SharedGraph, type: str, rows: pl.DataFrame, advance: Advance | None = None) -> None:
    """The rows have the nodes `source` and `target`, and those of facts a `property`."""
    statement, properties = ("stage/facts", ["property"]) if type == "FACT" else ("stage/relationships", [])
    rows = rows.select(*properties, "source", "target")
    send(graph.run, statement, rows.sort("source", "target"), type=type, advance=advance)


def require_room_for(graph: SharedGraph, kb: KB, content: Content) -> None:
    """Refuse a load that a local store's disk cannot hold, by what the graph's files and its log grow at the least."""
    if graph.own_server is None:
        texts = sum(
            int(content.entities[name].str.len_bytes().cast(pl.Int64).sum()) for name in ("text", "description")
        )
        least = content.nodes * _NODE_ON_DISK + count_relationships(content) * _RELATIONSHIP_ON_DISK + texts
        require_room(graph.home / "neo4j", least, f"to load {kb.name}")


def _batch_ends(entities: pl.DataFrame) -> Iterator[int]:
    done = 0
    for rows in batches(entities):
        sizes = rows["text"].str.len_bytes().to_numpy().astype(np.int64) + _ENTITY_BYTES
        yield from (done + np.flatnonzero(np.diff(sizes.cumsum() // BYTES)) + 1).tolist()
        yield (done := done + len(rows))


def _entity_rows(content: Content) -> Iterator[pl.DataFrame]:
    """Entities in their order with their list properties, a few megabytes at a time."""
    entities = content.entities
    target_id = pl.lit(entities["id"]).gather(pl.col("target"))
    lists = [
        _ListProperties(
            content.names, [-pl.col("count"), "name"], {"names": "name", "name_counts": "count", "name_kinds": "kind"}
        ),
        _ListProperties(
            content.literals, ["property", "value"], {"fact_properties": "property", "fact_values": "value"}
        ),
        _ListProperties(
            content.spans, ["start"], {"link_starts": "start", "link_ends": "end", "link_targets": target_id}
        ),
        _ListProperties(content.external, ["start", "site", "target"], {"external": join_external()}),
    ]
    for start, end in pairwise([0, *_batch_ends(entities)]):
        rows = entities[start:end].with_columns(
            pl.col("description", "text").replace("", None), entity=pl.int_range(start, end, dtype=pl.Int32)
        )
        for table, order, columns in lists:
            own = table[table["entity"].search_sorted(start) : table["entity"].search_sorted(end)]
            values = own.sort("entity", *order).select("entity", **columns)
            rows = rows.join(values.group_by("entity").agg(*columns), "entity", "left", maintain_order="left")
        yield rows.drop("entity")
