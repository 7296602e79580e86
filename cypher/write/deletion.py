"""Deleting any number of nodes, in transactions of a bounded size."""

import polars as pl

from ..bulk import send, staged_nodes
from ..turns import SharedGraph


def delete_nodes(graph: SharedGraph, nodes: pl.DataFrame, title: str) -> None:
    """Relationships go first, from their start, so that no hub has to fit into one transaction."""
    with graph.progress.task(title, 2 * len(nodes), "steps") as advance:
        send(graph.run, "switch/delete_relationships", nodes, size=5000, advance=advance)
        send(graph.run, "switch/delete_nodes", nodes, size=5000, advance=advance)


def discard_staged(graph: SharedGraph, title: str) -> None:
    """Delete all that a load has written before its point of no return."""
    for step in graph.run("patch/steps")[0]["steps"]:
        graph.run("patch/delete_step", step=step)
    delete_nodes(graph, staged_nodes(graph.run), title)
