"""Matching names with a list, for cells, reconciliation and mentions alike.

Candidates are found by spelling and meaning, and described by their words and their record. The first trees judge each
query by itself. The second see what the rest of its column or document is believed to be.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from ...common.progress import Progress
from ...cypher.model import KB
from ..arrays.columns import Columns, Floats, Positions
from ..arrays.grouping import distinct, look_up, max_by, sum_by, top
from ..arrays.ragged import offsets_by, spread
from ..index.index import Index
from ..models.list_model import ListModel, shipped_list_model
from ..names.addresses import resolve_addresses
from .candidates import Meanings, find_candidates
from .coherence import coherence_features
from .encoder import DEFAULT_ENCODER, Encoder, encoder_named, meanings_of
from .index import ListIndex
from .kinds import is_vocabulary
from .structure import code_keys, could_be_code
from .units import DistinctQueries, ListUnits

RANKED = 8  # candidates for each query
_SECOND_PASS, _HOPELESS = 12, 0.002  # The second trees see only a query's best candidates, unless they are hopeless.


@dataclass(frozen=True)
class ListQueries:
    """One row for each name that is to be matched."""

    texts: Sequence[str]
    group: Positions  # its column or document; an answer depends only on the queries of the same group
    context: Sequence[Sequence[str]] | None = None  # its row's other cells, or the words around it as one cell
    in_text: bool = False
    allowed_types: Sequence[Sequence[int]] | None = None  # of which a typed candidate must have one, if there are any


@dataclass
class ListRanking(Columns):
    """One row for each query and candidate, by query and then best first."""

    query: Positions
    entity: Positions
    confidence: Floats


class ListMatcher:
    """Thread-safe. `encoder` is a folder, a hub's name or `none`. By default only a vocabulary is given one."""

    def __init__(self, index: Index, encoder: str | None = None, model: ListModel | None = None) -> None:
        self.index, self._encoder_name, self.model = index, encoder, model

    @cached_property
    def names(self) -> ListIndex:
        return ListIndex(self.index)

    @cached_property
    def encoder(self) -> Encoder | None:
        name = self._encoder_name or (DEFAULT_ENCODER if is_vocabulary(self.index) else "none")
        return None if name == "none" else encoder_named(name)

    def prepare(self, progress: Progress) -> None:
        """Build what is missing, so that no worker has to."""
        if not all(map(self.index.has_part, ListIndex.PARTS)):
            with progress.task(f"Indexing {self.index.kb.name}"):
                _ = self.names.records
        if self.encoder:
            meanings_of(self.names, self.encoder, progress)

    def match(self, queries: ListQueries) -> ListRanking:
        if not len(queries.texts) or not len(self.index):
            return ListRanking(np.empty(0, np.intp), np.empty(0, np.intp), np.empty(0))
        units, asked = self.units(queries)
        ranking = ListRanking(units.query, units.entity, self.confidences(units))
        ranking = ranking.take(top(ranking.query, ranking.confidence, RANKED))
        offsets = offsets_by(ranking.query, units.count)
        query, rows = spread(offsets[asked], offsets[asked + 1])
        ranking = ListRanking(query, ranking.entity[rows], ranking.confidence[rows])

        is_name = max_by(units.query, units.features["exact"], units.count)[asked] > 0
        entities = np.where(is_name, -1, self._by_code(queries.texts))
        coded = np.flatnonzero(entities >= 0)
        ranking = ListRanking.concatenate(
            ranking.take(entities[query] < 0), ListRanking(coded, entities[coded], np.ones(len(coded)))
        )
        return ranking.take(ranking.query.argsort(kind="stable"))

    def units(self, queries: ListQueries) -> tuple[ListUnits, Positions]:
        """The candidates of the distinct queries with their features, and which of those each query is."""
        texts: dict[str, int] = {}
        numbers: dict[tuple, int] = {}
        nothing = [()] * len(queries.texts)
        keys = zip(
            [texts.setdefault(text, len(texts)) for text in queries.texts],
            distinct(np.asarray(queries.group)).group.tolist(),
            map(tuple, queries.context or nothing),
            map(tuple, queries.allowed_types or nothing),
            strict=True,
        )
        asked = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
        text, group, rows, types = zip(*numbers, strict=True)
        encoder = self.encoder
        meanings = encoder and Meanings(encoder.encode(list(texts)), meanings_of(self.names, encoder, Progress()))
        candidates = find_candidates(self.names, list(texts), meanings)
        distinct_queries = DistinctQueries(np.array(text), np.array(group), rows, types, queries.in_text)
        return ListUnits(self.names, candidates, distinct_queries), asked

    def confidences(self, units: ListUnits) -> Floats:
        """For each unit. Those of one query sum to at most 1."""
        model = self.model or shipped_list_model()
        beliefs = shared_out(units, model.first.probabilities(units.features))
        features, rows = units.features | coherence_features(units, beliefs), contenders(units, beliefs)
        confidences = np.minimum(beliefs, _HOPELESS)
        confidences[rows] = model.second.probabilities({name: features[name][rows] for name in model.second.features})
        # Trees give near candidates equal values, so the name's score breaks ties.
        return shared_out(units, confidences * (1 - 0.001 * (1 - units.features["score"])))

    def _by_code(self, texts: Sequence[str]) -> Positions:
        """The entity that each text is the URI, id or code of, or -1. A small number is more likely something else."""
        texts, arrays = [text.strip() for text in texts], self.names.arrays
        entities = resolve_addresses(self.index, texts)
        words = [at for at, text in enumerate(texts) if " " not in text]
        rows = np.array([at for at in words if not texts[at].isdigit()], np.intp)
        entities[rows] = np.maximum(entities[rows], self.index.find([texts[at] for at in rows.tolist()]))
        rows = np.array([at for at in words if could_be_code(texts[at])], np.intp)
        rows = rows[entities[rows] < 0]
        if len(rows):
            keys = code_keys([texts[at] for at in rows.tolist()])
            entities[rows] = look_up(arrays["codes.keys"], arrays["codes.entities"] + 1, keys) - 1
        return entities


def shared_out(units: ListUnits, probabilities: Floats) -> Floats:
    return probabilities / np.maximum(sum_by(units.query, probabilities, units.count), 1)[units.query]


def contenders(units: ListUnits, beliefs: Floats) -> Positions:
    """The units that the second trees see."""
    rows = top(units.query, beliefs, _SECOND_PASS)
    return rows[(beliefs >= np.minimum(max_by(units.query, beliefs, units.count), _HOPELESS)[units.query])[rows]]


@lru_cache(maxsize=32)
def list_matcher(kb: KB, folder: Path, encoder: str | None) -> ListMatcher:
    """Open a list's index once in each process."""
    return ListMatcher(Index(kb, folder), encoder)
