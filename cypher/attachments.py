"""What others have attached to a KB's nodes: finding it, and moving it to the KB's next version."""

from dataclasses import dataclass

import polars as pl

from .bulk import answers, gather, send
from .graph import Graph
from .model import RELATIONSHIP_OF_KIND
from .schema import INNER_RELATIONSHIPS, PROPERTIES

_NODE = {"node": pl.Int64}
_SUCCESSION = {"node": pl.Int64, "successor": pl.Int64}
_RELATIONSHIP = {"relationship": pl.Int64, "source": pl.Int64, "target": pl.Int64, "derived": pl.Boolean}


@dataclass(frozen=True)
class Attached:
    nodes: pl.DataFrame  # those with a user's labels or properties
    relationships: pl.DataFrame  # `derived` for Kilolink's own links from other KBs


def find_attached(graph: Graph, nodes: pl.DataFrame, load: str) -> Attached:
    nodes = nodes.select("node")
    types = {"inner": INNER_RELATIONSHIPS, "cross": list(RELATIONSHIP_OF_KIND.values())}
    relationships = gather(graph.run, "switch/attached_relationships", nodes, _RELATIONSHIP, load=load, **types)
    return Attached(
        gather(graph.run, "switch/attached_nodes", nodes, _NODE, properties=PROPERTIES),
        relationships.unique("relationship", maintain_order=True),
    )


def linking_kbs(graph: Graph, relationships: pl.DataFrame) -> list[str]:
    records = answers(graph.run, "kb/linked_from", relationships.select("relationship"))
    return sorted({kb for record in records for kb in record["kbs"] if isinstance(kb, str)})


def carry_over(graph: Graph, old: pl.DataFrame, new: pl.DataFrame, old_load: str, new_load: str) -> None:
    """Move all that is attached to old nodes to their successors. Both frames have node, label and id."""
    attached = find_attached(graph, old, old_load)
    graph.run("kb/touch", content=[], attached=linking_kbs(graph, attached.relationships))
    old = old.join(new.select("label", "id", successor="node"), ["label", "id"], "left")

    # Other KBs' links to a page that has become a redirect are made again, to the redirect's target.
    moved = old.filter(pl.col("successor").is_null()).join(new.filter(label="Redirect"), "id", "semi")
    relationships = attached.relationships.filter(
        ~(pl.col("derived") & pl.col("target").is_in(moved["node"].implode()))
    )

    needed = pl.concat([attached.nodes["node"], relationships["source"], relationships["target"]])
    old = old.filter(pl.col("node").is_in(needed.implode()))
    kept = [
        gather(graph.run, "switch/keep", gone.select("node"), _SUCCESSION, label=label, load=new_load)
        for (label,), gone in old.filter(pl.col("successor").is_null()).group_by("label")
    ]
    succession = pl.concat([old.select("node", "successor").drop_nulls(), *kept])

    send(graph.run, "switch/move_properties", succession.join(attached.nodes, "node", "semi"), properties=PROPERTIES)
    ends = pl.col("source", "target").replace(succession["node"], succession["successor"])
    send(graph.run, "switch/move_relationships", relationships.select("relationship", ends))
