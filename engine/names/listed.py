"""The names that a KB lists for its entities, a batch at a time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...common.names import is_label_property
from ...cypher.model import NameKind
from ..arrays.columns import Flags, Ints, Positions
from ..arrays.shards import ranges
from ..index.index import Index


class Spellings(NamedTuple):
    """A row for each way in which an entity's name is written, in no order."""

    texts: list[str]
    entities: Positions
    kinds: Flags  # of NameKind
    counts: Ints  # how many links have it as their anchor

    @classmethod
    def aliases(cls, texts: list[str], entities: Positions) -> "Spellings":
        return cls(texts, entities, np.full(len(texts), NameKind.ALIAS), np.zeros(len(texts), int))


def fact_names(index: Index) -> Iterator[Spellings]:
    """The names that are only given as facts, such as a `formerName` or an `iataLocationIdentifier`."""
    naming = np.array(list(map(is_label_property, index.property_terms.titles.all())), bool)
    for rows in ranges(len(index.literals.values)):
        facts = rows[naming[index.literals.values[rows]]]
        yield Spellings.aliases(index.literal_values.take(facts), index.literals.owners_at(facts))


def all_names(index: Index) -> Iterator[Spellings]:
    """The index's own names, and then those that facts state."""
    names = index.names
    for rows in ranges(len(names.entities)):
        yield Spellings(names.texts.take(rows), names.entities[rows], names.kinds[rows], names.counts[rows])
    yield from fact_names(index)
