"""Creating the schema, and bringing a graph of an earlier format up to date."""

import re
from collections.abc import Callable, Collection
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.errors import GraphError
from .model import RELATIONSHIP_OF_KIND
from .sessions import Sessions

if TYPE_CHECKING:
    import neo4j

FORMAT = 2  # `migrations/N.cypher` leads from the format before N to N
_ENTITY_INDEXES = ["kilolink_entity", "kilolink_title", "kilolink_uri", "kilolink_names"]
_MAKES_INDEX = re.compile(r"CREATE (FULLTEXT )?INDEX ")
LABELS = ["Entity", "Redirect", "Type", "Property"]
INNER_RELATIONSHIPS = ["LINKS_TO", "FACT", "HAS_TYPE", "SUBTYPE_OF", "REDIRECTS_TO"]
# What a load sets on those labels. Any other property is a user's.
PROPERTIES = [
    *("kb", "load", "keptBy", "id", "title", "uri", "description", "hasPage", "names", "nameCounts", "nameKinds"),
    *("factProperties", "factValues", "text", "linkStarts", "linkEnds", "linkTargets", "externalLinks"),
]
# Likewise for the relationships that a load or `autolink` makes.
RELATIONSHIP_PROPERTIES = {
    **{name: ["keptForUser"] for name in INNER_RELATIONSHIPS},
    "FACT": ["keptForUser", "property"],
    **{name: ["keptForUser", "origin", "kind", "count", "confidence"] for name in RELATIONSHIP_OF_KIND.values()},
}


def prepare(graph: Sessions, *, after_migration: Callable[[], None]) -> None:
    """Create the schema if it is missing, or migrate an earlier format. A later one is refused, and left untouched.

    The format is recorded last and every statement can be run again, so this can be interrupted or run twice at once.
    """
    state = graph.run("store/state")[0]
    if (found := state["format"]) is None:
        # An imported graph is given its entity indexes when its load is finished, which waits for only one of them.
        later = _creating(_ENTITY_INDEXES) if state["incoming"] else []
        _run(graph, [text for text in _statements() if text not in later])
    elif found not in range(1, FORMAT + 1):
        raise GraphError(f"the graph has format {found} and this Kilolink reads format {FORMAT}: upgrade Kilolink")
    else:
        for next_format in range(found + 1, FORMAT + 1):
            _run(graph, _statements(f"migrations/{next_format}"))
            after_migration()
            graph.run("store/set", state={"format": next_format})


def drop_entity_indexes(graph: Sessions) -> None:
    """Neo4j builds an index several times as fast as it updates one, which pays when many entities are added."""
    _run(graph, [f"DROP INDEX {name} IF EXISTS" for name in _ENTITY_INDEXES])


def restore_entity_indexes(graph: Sessions) -> None:
    """Only the index of ids is waited for. Neo4j completes the others in the background."""
    present = graph.run("store/indexes")[0]["names"]
    of_ids, *others = _ENTITY_INDEXES
    _run(graph, _creating({of_ids}.difference(present)))
    graph.run("store/await_index", name=of_ids)
    _run(graph, _creating(set(others).difference(present)))


def await_entity_indexes(graph: Sessions) -> None:
    """Call this before looking entities up by name. Until these are complete, that is very slow or fails."""
    waiting = graph.waiting("Waiting for Neo4j to finish indexing names, which takes minutes after a very large load")
    while graph.run("store/unfinished_indexes", names=_ENTITY_INDEXES):
        next(waiting)


def _creating(indexes: Collection[str]) -> list[str]:
    return [text for text in _statements() if any(f"INDEX {name} " in text for name in indexes)]


def _statements(name: str = "schema") -> list[str]:
    return list(filter(str.strip, (Path(__file__).parent / f"{name}.cypher").read_text(encoding="utf-8").split(";\n")))


def _run(graph: Sessions, statements: list[str]) -> None:
    """Indexes that are made in one transaction are filled in one pass over the graph. All else runs by itself."""

    def run_all(transaction: "neo4j.ManagedTransaction", texts: list[str]) -> None:
        for text in texts:
            transaction.run(text, format=FORMAT).consume()  # pyright: ignore[reportArgumentType]

    with graph.session(write=True) as session:
        for _, texts in groupby(statements, lambda text: bool(_MAKES_INDEX.match(text)) or text):
            # A managed transaction is tried again if it meets another command that is doing the same.
            session.execute_write(run_all, list(texts))
