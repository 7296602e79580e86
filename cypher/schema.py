"""Creating the schema, and checking the graph's format version."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ..common.errors import GraphError

if TYPE_CHECKING:
    from .graph import Graph

FORMAT = 1
_ENTITY_INDEXES = ["kilolink_entity", "kilolink_title", "kilolink_uri", "kilolink_names"]
LABELS = ["Entity", "Redirect", "Type", "Property"]
INNER_RELATIONSHIPS = ["LINKS_TO", "FACT", "HAS_TYPE", "SUBTYPE_OF", "REDIRECTS_TO"]
# What a load sets on those labels. Any other property is a user's.
PROPERTIES = [
    *("kb", "load", "id", "title", "uri", "description", "hasPage", "names", "nameCounts", "nameKinds"),
    *("factProperties", "factValues", "text", "linkStarts", "linkEnds", "linkTargets", "externalLinks"),
]


def check_format(graph: Graph) -> bool:
    """Whether the graph has the schema. One of a later format is refused before anything touches it."""
    found = graph.run("store/state")[0]["format"]
    if found not in (None, FORMAT):
        raise GraphError(f"the graph has format {found} and this Kilolink reads format {FORMAT}: upgrade Kilolink")
    return found is not None


def prepare(graph: Graph) -> None:
    """Create the schema if it is missing. Its last statement records the format, so it can be interrupted."""
    if not check_format(graph):
        _run(graph, _statements())


def drop_entity_indexes(graph: Graph) -> None:
    """Neo4j builds an index several times as fast as it updates one, which pays when many entities are added."""
    _run(graph, [f"DROP INDEX {name} IF EXISTS" for name in _ENTITY_INDEXES])


def restore_entity_indexes(graph: Graph) -> None:
    """Only the index of ids is waited for. Neo4j completes the others in the background."""
    present = graph.run("store/indexes")[0]["names"]
    for name in _ENTITY_INDEXES:
        if name not in present:
            _run(graph, [text for text in _statements() if f"INDEX {name} " in text])
        if name == _ENTITY_INDEXES[0]:
            graph.run("store/await_index", name=name)


def _statements() -> list[str]:
    return list(filter(str.strip, Path(__file__).with_name("schema.cypher").read_text(encoding="utf-8").split(";\n")))


def _run(graph: Graph, statements: list[str]) -> None:
    with graph.session(write=True) as session:
        for text in statements:
            # A managed transaction is tried again if it meets another command that is doing the same.
            session.execute_write(lambda transaction, text=text: transaction.run(text, format=FORMAT).consume())  # pyright: ignore[reportArgumentType]
