"""What kind of thing each entity is: its types with their ancestors, and the properties that it is used with.

A property use is a property that an entity has, or one that points at it. Whatever is the value of `director` is
probably a person, so property uses stand in for the types of untyped entities.
"""

from typing import NamedTuple

import numpy as np

from ...arrays.columns import Floats, Ints, Positions
from ...arrays.grouping import pair, unique, unpair, values_of
from ...arrays.ragged import Ragged, offsets_by, offsets_of
from ...arrays.shards import computed, counts_of, gathered, ranges
from ...arrays.storage import Arrays
from ...index.derived import ENTITY_PROFILES
from ...index.index import Index
from ...names.keys import words_of
from ...names.variants import heading_words

_ANCESTORS = 12  # Only a type's nearest ancestors are kept, because the categories of a wiki soon lead everywhere.
_LONGEST_TITLE = 100  # characters
_LEAST_RARITY = 0.02


class TitleWords(NamedTuple):
    """One row for each word of some titles, in their order."""

    title: Positions
    key: Ints  # a hash of 31 bits, so that `pair` can take it


def term_words(titles: list[str]) -> TitleWords:
    """The words of headings, types or properties, keyed so that `Birth places` and `birthPlace` have the same."""
    keys, offsets = words_of([" ".join(heading_words(title[:_LONGEST_TITLE])) for title in titles])
    return TitleWords(np.repeat(np.arange(len(titles)), np.diff(offsets)), (keys >> np.uint64(33)).astype(np.int64))


class EntityProfiles:
    """Property use p is having property p, and use p + `property_count` is being its value."""

    def __init__(self, index: Index) -> None:
        arrays = index.part(ENTITY_PROFILES, _build)
        self.property_count = len(index.property_terms)
        self.types = Ragged.of(arrays, "types")  # of each entity, ascending
        self.property_uses = Ragged.of(arrays, "property_uses")  # the property uses of each entity, ascending
        # For each use, this is its share of the facts that point at the entity, or 0 if it points away.
        self.use_shares: Floats = arrays["use_shares"]
        self.type_rarity: Floats = arrays["type_rarity"]  # of each type
        self.role_rarity: Floats = arrays["role_rarity"]  # of each property use
        self.type_words = Ragged.of(arrays, "type_words")  # the `term_words` of each type's title
        self.property_words = Ragged.of(arrays, "property_words")  # those of each property's title
        # This is minus the logarithm of the share of entities that are at least as popular, so KBs of any size compare.
        self.popularity_rank: Floats = arrays["fame"]


def rarity(counts: Ints, total: int) -> Floats:
    """From 0 for what all entities have to 1 for what hardly any has, whatever the size of the KB."""
    return np.maximum(1 - np.log1p(counts) / np.log(total + 2), _LEAST_RARITY)


def _ancestors(index: Index) -> Ragged:
    """Each type and its nearest ancestors."""
    offsets, parents = index.supertypes.offsets.tolist(), index.supertypes.values.tolist()
    lists = []
    for type_ in range(len(index.type_terms)):
        found = [type_]
        for known in found:  # The list grows as it is walked, which makes this a breadth-first search.
            found += [parent for parent in parents[offsets[known] : offsets[known + 1]] if parent not in found]
            if len(found) > _ANCESTORS:
                break
        lists.append(found[: _ANCESTORS + 1])
    lengths = np.array(list(map(len, lists)), np.intp)
    return Ragged(offsets_of(lengths), np.array([type_ for found in lists for type_ in found], np.intp))


def _profiles(index: Index, rows: Positions, ancestry: Ragged) -> Arrays:
    """The types and property uses of these entities."""
    owners, stated = values_of(index.types, rows)
    asked, ancestors = values_of(ancestry, stated.astype(np.intp))
    typed, types = unpair(unique(pair(owners[asked], ancestors)))

    keys, properties = [], len(index.property_terms)
    for lists, of_values, first_use in (
        (index.facts, index.fact_properties, 0),
        (index.literals, index.literals.values, 0),
        (index.inverse_facts, index.inverse_fact_properties, properties),
    ):
        owners, at = lists.spread(rows)
        keys.append(pair(owners, of_values[at] + first_use))
    keys, fact_counts = np.unique(np.concatenate(keys), return_counts=True)
    entities, uses = unpair(keys)
    incoming = np.maximum(index.inverse_facts.lengths(rows)[entities], 1)
    return {
        "types": types.astype(np.int32),
        "types.offsets": offsets_by(typed, len(rows)),
        "property_uses": uses.astype(np.int32),
        "property_uses.offsets": offsets_by(entities, len(rows)),
        "use_shares": np.where(uses >= properties, fact_counts / incoming, 0).astype(np.float32),
    }


def _build(index: Index) -> Arrays:
    count, ancestry = len(index), _ancestors(index)
    arrays = gathered(index.folder, (_profiles(index, rows, ancestry) for rows in ranges(count)))
    less_popular = offsets_of(counts_of(index.folder, index.popularity, int(index.popularity.max(initial=0)) + 1))
    fame = -np.log1p(-less_popular[:-1] / max(count, 1)).astype(np.float32)
    arrays |= {
        "type_rarity": rarity(counts_of(index.folder, arrays["types"], len(index.type_terms)), count),
        "role_rarity": rarity(counts_of(index.folder, arrays["property_uses"], 2 * len(index.property_terms)), count),
        "fame": computed(index.folder, count, lambda rows: fame[index.popularity[rows]]),
    }
    for name, terms in (("type_words", index.type_terms), ("property_words", index.property_terms)):
        owners, words = term_words(terms.titles.all())
        arrays |= {name: words, f"{name}.offsets": offsets_by(owners, len(terms))}
    return arrays
