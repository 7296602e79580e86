"""Names that a KB gives only as facts, such as a `formerName` or an `iataLocationIdentifier`."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...common.names import is_label_property
from ..arrays.columns import Positions
from ..arrays.shards import ranges
from ..index.index import Index


class FactNames(NamedTuple):
    """One row for each such fact, by entity."""

    texts: list[str]
    entities: Positions


def fact_names(index: Index) -> Iterator[FactNames]:
    """In at least one batch."""
    naming = np.array(list(map(is_label_property, index.property_terms.titles.all())), bool)
    for rows in ranges(len(index.literals.values)):
        facts = rows[naming[index.literals.values[rows]]]
        yield FactNames(index.literal_values.take(facts), index.literals.owners_at(facts))
