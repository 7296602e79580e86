"""Replacing and dropping a KB, all or nothing.

A load writes its nodes under the label `KilolinkStaged`. Recording `incoming` on the store's node is the point of no
return: before it, the next writer discards what was staged, and after it, the next writer completes the switch. Every
step of the switch can be run again.

Of a small difference, only the new nodes are staged. The switch makes its other changes from the steps of `patch.py`.
"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace

import polars as pl

from ...common.errors import GraphError
from ...common.spill import Spill, batches
from ..bulk import IDENTITY, gather, nodes_of, send, staged_nodes
from ..catalog import Catalog, kb_of
from ..content import Content
from ..local.home import private_folder
from ..model import KB
from ..schema import LABELS, PROPERTIES, drop_entity_indexes, restore_entity_indexes
from ..turns import SharedGraph
from .attachments import carry_over, find_attached, linking_kbs
from .cross_links import connect, release
from .deletion import delete_nodes, discard_staged
from .patch import stage_patch, take_steps

_MANY_NODES = 100_000


@contextmanager
def staging(graph: SharedGraph) -> Iterator[None]:
    """Write staged nodes in this block, and end it with `publish`. Or call `patch` in it."""
    with graph.writing():
        for name, label in graph.run("store/clashing_constraints", labels=LABELS, properties=PROPERTIES):
            raise GraphError(f"the constraint {name} on :{label} does not allow KBs side by side: use another database")
        graph.run("store/set", state={"staging": True})
        yield


def node_properties(kb: KB, content: Content) -> dict:
    """Those of the KB's own node, which `incoming` holds as JSON until the switch is complete."""
    return asdict(kb) | {"linkedSites": content.external["site"].unique().sort().to_list()}


def publish(graph: SharedGraph, kb: KB, content: Content) -> None:
    """Make the staged nodes the KB."""
    properties = node_properties(kb, content)
    with graph.changing():
        graph.run("store/set", state={"incoming": json.dumps(properties)})
        _switch(graph, properties)


def publish_at_once(graph: SharedGraph, arriving: list[tuple[KB, Content]]) -> None:
    """Make a few staged nodes these new KBs. It is one transaction, and so needs no `incoming`."""
    with graph.changing(), graph.atomically():
        send(graph.run, "switch/promote", staged_nodes(graph.run))
        _finish(graph, [node_properties(kb, content) for kb, content in arriving])


def patch(graph: SharedGraph, kb: KB, content: Content, old: pl.DataFrame, spill: Spill) -> bool:
    """Make the content the KB by writing only what differs from `old`, its `loaded_nodes`.

    If the difference is large, nothing is changed and the result is False.
    """
    if (earlier := Catalog(graph).get(kb.name)) is None:
        return False
    kb = replace(kb, load=earlier.load)
    if is_small := stage_patch(graph, kb, content, old, spill):
        publish(graph, kb, content)
    return is_small


def drop(graph: SharedGraph, name: str) -> None:
    with graph.changing():
        graph.run("store/set", state={"dropping": name})
        _drop(graph, name)


def finish_interrupted(graph: SharedGraph) -> None:
    """Call this as the writer."""
    state = graph.run("store/state")[0]
    if state["changing"]:
        with graph.changing():
            if state["incoming"]:
                if state["staging"]:  # An import stages nothing, and always leaves its end to the next writer.
                    graph.progress.note("Finishing an interrupted load")
                _switch(graph, json.loads(state["incoming"]))
            elif state["dropping"]:
                graph.progress.note(f"Finishing the interrupted drop of {state['dropping']}")
                _drop(graph, state["dropping"])
    if state["staging"] and not state["incoming"]:
        discard_staged(graph, "Clearing away an interrupted load")
        graph.run("store/set", state={"staging": None})


def loaded_nodes(graph: SharedGraph, name: str) -> Iterator[pl.DataFrame]:
    """The node, id, load, label and has_page of all nodes that loads of this KB made, and whether each is only kept."""
    for label, nodes in nodes_of(graph.run, name, kept=True, users=False).items():
        for batch in batches(nodes):
            yield gather(graph.run, "kb/identities", batch, IDENTITY, size=100_000).with_columns(label=pl.lit(label))


def nodes_of_load(graph: SharedGraph, kb: KB) -> pl.DataFrame:
    """Only the column `node`, so that a KB can be dropped without room for a temporary file."""
    return pl.concat(batch.filter(load=kb.load).select("node") for batch in loaded_nodes(graph, kb.name))


def count_nodes(graph: SharedGraph, names: list[str]) -> Counter[str]:
    """For each of these KBs, the number of the nodes that linking uses."""
    return Counter(dict(graph.run("kb/count_nodes", kbs=names)))


def _switch(graph: SharedGraph, properties: dict) -> None:
    kb = kb_of(properties)
    staged = staged_nodes(graph.run)
    with graph.progress.task(f"Publishing {kb.name}", len(staged), "nodes") as advance:
        if len(staged) > max(_MANY_NODES, graph.run("store/count")[0]["entities"] // 2):
            drop_entity_indexes(graph)
        send(graph.run, "switch/promote", staged, advance=advance)
        restore_entity_indexes(graph)
    earlier = Catalog(graph).get(kb.name)
    if earlier and earlier.load == kb.load:  # it is patched
        take_steps(graph, kb)
        release(graph, [kb.name], ["editorial", "automatic"], kb.load)
    elif earlier:
        spill = Spill(private_folder(graph.home, "scratch"))
        nodes = spill.keep(loaded_nodes(graph, kb.name))
        old, new = (spill.keep(batch.filter(load=one.load) for batch in batches(nodes)) for one in (earlier, kb))
        with graph.progress.task("Keeping what is attached to the earlier version"):
            carry_over(graph, old, new, earlier.load, kb.load)
        delete_nodes(graph, old.select("node"), "Deleting the earlier version")
    with graph.progress.task("Connecting it to other KBs"):
        _finish(graph, [properties])


def _finish(graph: SharedGraph, arriving: list[dict]) -> None:
    """`arriving` has the `node_properties` of each KB."""
    connect(graph, {kb_of(properties): properties["linkedSites"] for properties in arriving})
    graph.run("switch/finish", kbs=arriving)


def _drop(graph: SharedGraph, name: str) -> None:
    if kb := Catalog(graph).get(name):
        nodes = nodes_of_load(graph, kb)
        linking = linking_kbs(graph, find_attached(graph, nodes, kb.load).relationships)
        graph.run("kb/touch", content=[], attached=linking)
        delete_nodes(graph, nodes, f"Dropping {name}")
        graph.run("kb/delete", kb=name)
    graph.run("store/set", state={"dropping": None})
