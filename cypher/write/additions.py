"""Adding small new KBs several at a time, since taking turns and committing cost more than their nodes do."""

from collections.abc import Sequence

from ...common.batching import by_weight
from ..catalog import Catalog
from ..content import Content
from ..model import KB
from ..turns import SharedGraph
from .stage import NODE_WEIGHT, count_relationships, stage
from .versions import publish, publish_at_once, staging

_MOST_WEIGHT = 200_000  # It is counted in relationships, and bounds the heap that one transaction needs.
_TEXT_BYTES_A_WEIGHT = 100


def add(graph: SharedGraph, additions: Sequence[tuple[KB, Content]]) -> list[str]:
    """Write those of the KBs whose names are free, each all or nothing, and return their names."""
    with graph.writing():
        taken = Catalog(graph).named([kb.name for kb, _ in additions])
        new = [(kb, content) for kb, content in additions if kb.name not in taken]
        for batch in by_weight(new, _weight, _MOST_WEIGHT):
            with staging(graph):
                if len(batch) == 1:  # It may be too large for one transaction.
                    stage(graph, *batch[0])
                    publish(graph, *batch[0])
                    continue
                with graph.atomically():
                    for kb, content in batch:
                        stage(graph, kb, content)
                publish_at_once(graph, batch)
    return [kb.name for kb, _ in new]


def _weight(addition: tuple[KB, Content]) -> float:
    _, content = addition
    rows = count_relationships(content) + len(content.names) + len(content.literals)
    text = int(content.entities["text"].str.len_bytes().sum())
    return content.nodes * NODE_WEIGHT + rows + text / _TEXT_BYTES_A_WEIGHT
