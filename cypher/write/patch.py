"""Writing only the difference between a KB and its new content. It gives the graph that staging all of it would.

The difference may be too large for one transaction. So new nodes are staged, and all other changes are first written
down as *steps*: nodes with the label `KilolinkPatch`, which hold a batch of rows as JSON. The switch takes the steps in
order and deletes each, so that the next writer can go on where an interrupted one has stopped.
"""

from collections.abc import Callable
from contextlib import nullcontext
from itertools import count
from typing import Any

import orjson
import polars as pl

from ...common.spill import Spill
from ..bulk import IDENTITY, ROWS, frame_of, gather, node_rows, send
from ..content import Content
from ..model import KB
from ..schema import RELATIONSHIP_PROPERTIES
from ..turns import SharedGraph
from .attachments import carry_over
from .deletion import delete_nodes, discard_staged
from .difference import Difference, NoPatchError
from .stage import create_nodes, create_relationships

type Columns = dict[str, list[Any]]

_RELATIONSHIP = dict.fromkeys(["relationship", "source", "target"], pl.Int64)
_NAMESAKE = {"node": pl.Int64, "label": pl.String, "id": pl.String, "kept": pl.Boolean}


def stage_patch(graph: SharedGraph, kb: KB, content: Content, old: pl.DataFrame, spill: Spill) -> bool:
    """If the difference from `old`, the KB's `loaded_nodes`, is large, nothing is left staged and the result is False.

    The nodes stay those of one load, so `kb.load` is the earlier version's.
    """
    places = count()

    def add_steps(kind: str, *frames: pl.DataFrame) -> None:
        for rows in filter(len, frames):
            graph.run("patch/add_step", place=next(places), kind=kind, rows=orjson.dumps(rows.to_dict(as_series=False)))

    try:
        with graph.progress.task(
            f"Comparing {kb.name} with its earlier version", 2 * content.nodes, "steps"
        ) as advance:
            difference = Difference(graph, kb, old, content, spill)
            for label, rows in difference.changed_nodes(advance):
                add_steps("entities" if label == "Entity" else "terms", rows.drop_nulls("node").drop("row", "id"))
                new = rows.filter(pl.col("node").is_null())
                difference.assign(new["row"], create_nodes(graph, kb, label, new.drop("row", "node")))
            for missing, surplus in difference.changed_relationships(advance):
                add_steps("missing", *missing.iter_slices(ROWS))
                add_steps("surplus", *surplus.iter_slices(ROWS))
            for (departed,) in spill.shards(difference.departed, on="id"):  # Those with one id must leave together.
                add_steps("departed", departed.select("node", "label"))
    except NoPatchError:
        discard_staged(graph, "Preparing to write all of it")
        return False
    return True


def take_steps(graph: SharedGraph, kb: KB) -> None:
    """Call this within the switch, once the staged nodes are promoted."""
    steps = graph.run("patch/steps")[0]["steps"]
    with graph.progress.task(f"Writing what has changed in {kb.name}", len(steps), "steps") as advance:
        for step in steps:
            kind, rows = graph.run("patch/step", step=step)[0]
            # Departed nodes may have too much attached for one transaction, but their step can be taken again.
            with nullcontext() if kind == "departed" else graph.atomically():
                _STEPS[kind](graph, kb, orjson.loads(rows))
                graph.run("patch/delete_step", step=step)
            advance(1)


def _set_entities(graph: SharedGraph, kb: KB, rows: Columns) -> None:
    graph.run("patch/entities", load=kb.load, **rows)


def _set_terms(graph: SharedGraph, kb: KB, rows: Columns) -> None:
    graph.run("patch/terms", load=kb.load, **rows)


def _make_missing(graph: SharedGraph, kb: KB, rows: Columns) -> None:
    own = _still_own(graph, kb, rows["source"] + rows["target"])["node"].implode()
    missing = pl.DataFrame(rows).filter(pl.col("source").is_in(own), pl.col("target").is_in(own))
    for (type,), of_type in missing.group_by("type"):
        create_relationships(graph, type, of_type)


def _release_surplus(graph: SharedGraph, kb: KB, rows: Columns) -> None:
    [annotated] = graph.run("patch/release", own=RELATIONSHIP_PROPERTIES, **rows)
    send(graph.run, "switch/move_annotated", frame_of(annotated, _RELATIONSHIP))


def _remove_departed(graph: SharedGraph, kb: KB, rows: Columns) -> None:
    departed = _still_own(graph, kb, rows["node"]).join(pl.DataFrame(rows), "node")
    namesakes = gather(
        graph.run, "patch/namesakes", departed.select("id").unique(), _NAMESAKE, kb=kb.name, load=kb.load
    )
    carry_over(graph, departed, namesakes.join(departed, "node", "anti"), kb.load, kb.load)
    delete_nodes(graph, departed.select("node"), f"Deleting what has left {kb.name}")


def _still_own(graph: SharedGraph, kb: KB, nodes: list[int]) -> pl.DataFrame:
    """After an interruption, Neo4j may have given the number of a deleted node to another."""
    return gather(graph.run, "kb/identities", node_rows(list(set(nodes))), IDENTITY).filter(load=kb.load)


_STEPS: dict[str, Callable[[SharedGraph, KB, Columns], None]] = {
    "entities": _set_entities,
    "terms": _set_terms,
    "missing": _make_missing,
    "surplus": _release_surplus,
    "departed": _remove_departed,
}
