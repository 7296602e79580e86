"""Which differences between names matter, learned from the list itself, as in AutoFJ (Li et al., 2021).

Two names that differ in one word show what that word does. If they belong to different entities, as `Fund II` and
`Fund III` do, it tells entities apart. If they belong to one, it can be dropped, or the two words are synonyms.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...common.paged import zeros
from ..arrays.columns import Ints, Keys, Positions
from ..arrays.grouping import join
from ..arrays.ragged import Ragged
from ..arrays.sharded_grouping import census, list_batches
from ..arrays.shards import Shards, computed, gathered, ranges, taken
from ..arrays.storage import Arrays
from .words import mixed

_MOST_ALTERNATIVES = 8  # Synonyms are taken from slots that one entity fills in at most so many ways.
_LEAST_SYNONYMS = 2


def synonym_keys(first: Keys, second: Keys) -> Keys:
    """One key for two stems, in either order."""
    return mixed(first) + mixed(second)


def distinction_arrays(folder: Path, stems: Ragged, entities: Positions, vocabulary: Keys) -> Arrays:
    """`stems` and `entities` have a row for each name. `vocabulary` holds the distinct stems, ascending."""
    slots, words = gathered(folder, _slots(stems, entities)), len(stems.values)
    ways, own_ways = (_ways_to_fill(folder, slots[key], slots["filling"]) for key in ("slot", "own_slot"))
    rivals = computed(folder, len(ways), lambda rows: np.minimum(ways[rows] - own_ways[rows], 255).astype(np.uint8))
    optional, telling = (zeros(folder, len(vocabulary), np.float32) for _ in range(2))

    def of_words(rows: Positions) -> Arrays:
        """Count what these words do, and return their siblings and those of them that may have synonyms."""
        has_others, stem = stems.lengths(stems.owners_at(rows)) > 1, vocabulary.searchsorted(stems.values[rows])
        siblings, is_optional = rivals[rows] * has_others, (own_ways[rows] > 1) & has_others
        np.add.at(optional, stem[is_optional], np.float32(1))
        np.add.at(telling, stem[siblings > 0], np.float32(1))
        rows = rows[is_optional & (own_ways[rows] <= _MOST_ALTERNATIVES)]
        owners = entities[stems.owners_at(rows)].astype(np.uint64)
        return {"siblings": siblings, "own_slot": slots["own_slot"][rows], "stem": stems.values[rows], "entity": owners}

    found = gathered(folder, map(of_words, ranges(words)))
    return {
        "siblings": found.pop("siblings"),  # for each word of each name
        "extensions": rivals[words:],  # for each name
        "stems.optional": optional,
        "stems.telling": telling,
        "synonyms": _synonyms(folder, found),
    }


def _slots(stems: Ragged, entities: Positions) -> Iterator[Arrays]:
    """A slot is what remains of a name without one of its words, or else the whole name. Those of words come first.

    An `own_slot` is the same only within one entity.
    """
    for whole_names in (False, True):
        for rows, names in list_batches(stems):
            owner, fillings, whole = names.owners(), mixed(names.values), np.zeros(len(rows), np.uint64)
            np.add.at(whole, owner, fillings)
            if whole_names:
                owner, fillings = np.arange(len(rows)), np.zeros(len(rows), np.uint64)
            slots = whole[owner] - fillings
            yield {
                "slot": slots,
                "own_slot": mixed(slots) + entities[rows[owner]].astype(np.uint64),
                "filling": fillings,
            }


def _ways_to_fill(folder: Path, slots: Keys, fillings: Keys) -> Ints:
    """For each row, how many different fillings its slot has."""
    filled = census(folder, computed(folder, len(slots), lambda rows: mixed(slots[rows]) + fillings[rows]))
    ways = census(folder, taken(folder, slots, filled.first_row))
    return computed(folder, len(slots), lambda rows: ways.counts[ways.places(slots[rows])])


def _synonyms(folder: Path, alternatives: Arrays) -> Keys:
    """The pairs of stems that fill the same slot in the names of several entities."""

    def pairs(own_slot: Keys, stem: Keys, entity: Keys) -> Arrays:
        left, right = join(own_slot, own_slot)
        differ = mixed(stem[left]) < mixed(stem[right])
        keys = synonym_keys(stem[left[differ]], stem[right[differ]])
        _, once_an_entity = np.unique(keys + entity[left[differ]], return_index=True)
        return {"key": keys[once_an_entity]}

    shards = Shards(folder, alternatives, on="entity")
    keys, counts, _ = census(folder, gathered(folder, (pairs(**shard) for (shard,) in shards))["key"])
    return computed(folder, len(keys), lambda rows: keys[rows[counts[rows] >= _LEAST_SYNONYMS]])
