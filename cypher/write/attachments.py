"""What others have attached to a KB's nodes: finding it, and moving it to the KB's next version."""

from dataclasses import dataclass

import polars as pl

from ..bulk import NODE, answers, gather, send
from ..model import RELATIONSHIP_OF_KIND
from ..schema import INNER_RELATIONSHIPS, LABELS, PROPERTIES, RELATIONSHIP_PROPERTIES
from ..turns import SharedGraph

_SUCCESSION = {"node": pl.Int64, "successor": pl.Int64}
_RELATIONSHIP = {
    **dict.fromkeys(["relationship", "source", "target"], pl.Int64),
    **dict.fromkeys(["derived", "annotated"], pl.Boolean),
}


@dataclass(frozen=True)
class Attached:
    nodes: pl.DataFrame  # those with a user's labels or properties
    # Kilolink made those that are `derived` (links from other KBs) or `annotated` (with a user's properties).
    relationships: pl.DataFrame


def find_attached(graph: SharedGraph, nodes: pl.DataFrame, load: str) -> Attached:
    nodes = nodes.select("node")
    types = {"inner": INNER_RELATIONSHIPS, "cross": list(RELATIONSHIP_OF_KIND.values()), "own": RELATIONSHIP_PROPERTIES}
    relationships = gather(graph.run, "switch/attached_relationships", nodes, _RELATIONSHIP, load=load, **types)
    return Attached(_annotated(graph, nodes), relationships.unique("relationship", maintain_order=True))


def _annotated(graph: SharedGraph, nodes: pl.DataFrame) -> pl.DataFrame:
    return gather(graph.run, "switch/attached_nodes", nodes, NODE, properties=PROPERTIES)


def linking_kbs(graph: SharedGraph, relationships: pl.DataFrame) -> list[str]:
    records = answers(graph.run, "kb/linked_from", relationships.select("relationship"))
    return sorted({kb for record in records for kb in record["kbs"] if isinstance(kb, str)})


def carry_over(graph: SharedGraph, old: pl.DataFrame, new: pl.DataFrame, old_load: str, new_load: str) -> None:
    """Move all that is attached to old nodes to their successors. Both frames have node, label, id and kept.

    A successor has the same id, or is where a page that has become a redirect leads. Failing that, a node is kept.
    """
    attached = find_attached(graph, old, old_load)
    relationships = attached.relationships
    graph.run("kb/touch", content=[], attached=linking_kbs(graph, relationships))
    old = old.filter(_among("node", attached.nodes["node"], relationships["source"], relationships["target"]))
    new = new.filter(pl.col("id").is_in(old["id"].implode()))
    same = old.join(new.filter(~pl.col("kept")).select("label", "id", successor="node"), ["label", "id"])
    same = same.select("node", "successor").unique("node")
    gone = old.join(same, "node", "anti")
    redirects = new.filter(label="Redirect", kept=False).select("id", redirect="node")
    redirects = gone.filter(label="Entity").join(redirects, "id").select("node", "redirect")
    succession = pl.concat([same, gather(graph.run, "switch/redirect_targets", redirects, _SUCCESSION)])

    # Other KBs' links to an entity that is gone are made again, wherever they then lead.
    outdated = pl.col("derived") & _among("target", gone["node"])
    relationships = relationships.filter(pl.col("annotated") | ~outdated)

    _move_properties(graph, succession.filter(_among("node", attached.nodes["node"])))
    left = _annotated(graph, attached.nodes)["node"]
    ends = _among("node", relationships["source"], relationships["target"]) & ~_among("node", succession["node"])
    kept = _keep(graph, old.filter(ends | _among("node", left)), new.filter("kept"), new_load)
    _move_properties(graph, kept.filter(_among("node", left)))

    succession = pl.concat([succession, kept]).unique("node", keep="first")
    moved = relationships.select(
        "relationship",
        pl.col("source", "target").replace(succession["node"], succession["successor"]),
        as_it_is=~pl.col("annotated") | (pl.col("derived") & ~outdated),
    )
    send(graph.run, "switch/move_relationships", moved.filter("as_it_is").drop("as_it_is"))
    send(graph.run, "switch/move_annotated", moved.filter(~pl.col("as_it_is")).drop("as_it_is"))


def _among(column: str, *nodes: pl.Series) -> pl.Expr:
    return pl.col(column).is_in(pl.concat(nodes).implode())


def _move_properties(graph: SharedGraph, succession: pl.DataFrame) -> None:
    send(graph.run, "switch/move_properties", succession, properties=PROPERTIES, labels=LABELS)


def _keep(graph: SharedGraph, nodes: pl.DataFrame, present: pl.DataFrame, load: str) -> pl.DataFrame:
    """A kept successor for each node. Those that an interrupted switch has made are `present`."""
    nodes = nodes.join(present.select("label", "id", successor="node"), ["label", "id"], "left")
    made = [
        gather(graph.run, "switch/keep", missing.select("node"), _SUCCESSION, label=label, load=load)
        for (label,), missing in nodes.filter(pl.col("successor").is_null()).group_by("label")
    ]
    return pl.concat([nodes.select("node", "successor").drop_nulls(), *made])
