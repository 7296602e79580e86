"""Completing names and reading facts from one KB's index, with no database."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...common.paged import writable
from ...cypher.model import NameKind
from ..arrays.columns import Positions
from ..arrays.ragged import find
from ..arrays.shards import counts_of, ranges
from ..arrays.storage import Pieces
from ..index.derived import ALPHABETICAL_NAMES
from ..index.index import Entity, Index
from ..names.keys import fold, name_keys
from .vocabulary import Vocabulary, VocabularyTerm, letters_of

_ROWS_PER_ENTITY = 20  # an entity can have many names that begin alike
_SAMPLE = 5000  # entities of a type whose properties are counted
_SUGGESTIONS = 5
_LEAST, _PART = 70, 0.9  # the closeness, of 100, that a suggestion needs; the worth of fitting only a name's beginning


def similar_names(name: str, known: Sequence[str], limit: int = _SUGGESTIONS) -> list[str]:
    """The known names that the name may be a misspelling or a part of. Of equally close ones, the earlier is first."""
    from rapidfuzz import fuzz

    wanted = letters_of(name)

    def closeness(other: str) -> float:
        letters = letters_of(other)
        return max(
            fuzz.ratio(wanted, letters),
            _PART * fuzz.ratio(wanted, letters[: len(wanted)]),
            _LEAST * (wanted in letters),
        )

    scores = {other: closeness(other) for other in known}
    return sorted((other for other, score in scores.items() if score >= _LEAST), key=lambda other: -scores[other])[
        :limit
    ]


def did_you_mean(name: str, known: Sequence[str]) -> str:
    """The end of an error message, or nothing if no name is close."""
    similar = similar_names(name, known)
    return f": did you mean {', '.join(map(repr, similar))}?" if similar else ""


class Lookup:
    def __init__(self, index: Index) -> None:
        self.index = index

    @cached_property
    def types(self) -> Vocabulary:
        index = self.index
        return Vocabulary(index.type_terms, counts_of(index.folder, index.types.values, len(index.type_terms)))

    @cached_property
    def properties(self) -> Vocabulary:
        index = self.index
        facts, literals = (
            counts_of(index.folder, used, len(index.property_terms))
            for used in (index.fact_properties, index.literals.values)
        )
        return Vocabulary(index.property_terms, facts + literals)

    def find(self, id: str) -> int | None:
        """By id, redirect or URI."""
        number = int(self.index.find([id])[0])
        return number if number >= 0 else None

    def complete(self, typed: str, limit: int) -> list[int]:
        """Entities with this id or name, then those with a name that begins so; the most linked first."""
        index, names, prefix = self.index, self.index.names, fold(typed)
        order = index.part(ALPHABETICAL_NAMES, _alphabetical)["rows"]
        first, last = (
            bisect_left(order, bound, key=lambda row: fold(names.texts[row]))
            for bound in (prefix, f"{prefix}\U0010ffff")
        )
        found = [number for number in [self.find(typed)] if number is not None]
        for rows in (names.find(name_keys([typed]))[1], order[first : last if prefix else first]):
            entities = names.entities[rows]
            # One stray link's anchor does not make a name.
            weights = np.where(names.kinds[rows] == NameKind.ANCHOR, names.counts[rows], index.popularity[entities] + 1)
            merits = -weights.astype(np.int64)
            most = limit * _ROWS_PER_ENTITY
            best = np.argpartition(merits, most)[:most] if len(rows) > most else np.arange(len(rows))
            found += entities[best[np.argsort(merits[best], kind="stable")]].tolist()
        return list(dict.fromkeys(found))[:limit]

    def types_of(self, entity: int) -> list[VocabularyTerm]:
        terms = self.index.type_terms
        return [VocabularyTerm(terms.ids[number], terms.titles[number]) for number in self.index.types[entity].tolist()]

    def facts_of(self, entity: int, property: int | None = None) -> list[tuple[int, Entity | str]]:
        """The property and value of each of its facts, or of those with one property."""
        index, row = self.index, np.array([entity])
        facts: list[tuple[int, Entity | str]] = []
        for at in index.facts.spread(row)[1].tolist():
            if property in (None, number := int(index.fact_properties[at])):
                facts.append((number, index.entity(index.facts.values[at])))
        for at in index.literals.spread(row)[1].tolist():
            if property in (None, number := int(index.literals.values[at])):
                facts.append((number, index.literal_values[at]))
        return facts

    def usual_properties(self, type: int | None, limit: int) -> Sequence[VocabularyTerm]:
        """The properties that entities of a type and its subtypes have most often."""
        index, uses = self.index, self.properties.uses
        if type is not None:
            family, types = self._with_subtypes(type), index.types.values
            typed = np.concatenate([rows[find(family, types[rows]) >= 0] for rows in ranges(len(types))])
            entities = index.types.offsets.searchsorted(typed[:: len(typed) // _SAMPLE + 1], "right") - 1
            facts = index.fact_properties[index.facts.spread(entities)[1]]
            literals = index.literals.values[index.literals.spread(entities)[1]]
            uses = np.bincount(np.concatenate([facts, literals]), minlength=len(uses))
        best = np.argsort(-uses, kind="stable")[:limit]
        return [self.properties[number] for number in best[uses[best] > 0].tolist()]

    def _with_subtypes(self, type: int) -> Positions:
        parents = self.index.supertypes
        children, family = parents.owners(), np.array([type])
        while len(grown := np.union1d(family, children[find(family, parents.values) >= 0])) > len(family):
            family = grown
        return family


def _alphabetical(index: Index) -> Pieces:
    import polars as pl

    from ...common.spill import Spill

    texts, schema = index.names.texts, {"name": pl.String, "row": pl.UInt32}
    names = (
        pl.DataFrame([list(map(fold, texts.take(rows))), rows], schema, orient="col") for rows in ranges(len(texts))
    )
    for (shard,) in Spill(writable(index.folder)).shards(names, on="name"):
        yield "rows", shard.sort("name", "row")["row"].to_numpy()
