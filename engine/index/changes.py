"""Comparing two versions of a KB, entity by entity."""

import numpy as np

from ...cypher.model import NameKind
from ..arrays.columns import Keys, Positions
from ..arrays.ragged import Ragged
from ..arrays.strings import Strings
from .index import Index

_STRINGS_AT_ONCE = 20_000
_ODD = np.uint64(0x9E3779B97F4A7C15)


def count_changed(old: Index, new: Index) -> int:
    """How many entities are in both, with a page in both or neither, and say something else than they did."""
    if old.folder == new.folder:
        return 0
    old_ids, new_ids = _keys(old.ids), _keys(new.ids)
    _, before, after = np.intersect1d(old_ids, new_ids, assume_unique=True, return_indices=True)
    differ = _digests(old, old_ids)[before] != _digests(new, new_ids)[after]
    return int(np.count_nonzero(differ & (old.has_page[before] == new.has_page[after])))


def _digests(index: Index, ids: Keys) -> Keys:
    """A key of all that each entity states. Anchors are left out, as they belong to the pages they stand in."""
    count, names, properties = len(index), index.names, _keys(index.property_terms.ids)

    def summed(entities: Positions, *columns: Keys) -> Keys:
        sums = np.zeros(count, np.uint64)
        np.add.at(sums, entities, _mixed(*columns))
        return sums

    def owners(lists: Ragged) -> Positions:
        return np.arange(count, dtype=np.int32).repeat(np.diff(lists.offsets))

    stated = (names.kinds & ~np.uint8(NameKind.ANCHOR)) != 0
    return _mixed(
        *map(_keys, (index.titles, index.uris, index.descriptions, index.texts)),
        summed(names.entities[stated], _keys(names.texts)[stated]),
        summed(owners(index.types), _keys(index.type_terms.ids)[index.types.values]),
        summed(owners(index.facts), properties[index.fact_properties], ids[index.facts.values]),
        summed(owners(index.literals), properties[index.literals.values], _keys(index.literal_values)),
        summed(owners(index.links), ids[index.links.values]),
    )


def _keys(strings: Strings) -> Keys:
    starts = range(0, max(len(strings), 1), _STRINGS_AT_ONCE)
    return np.concatenate([strings.hashes(start, start + _STRINGS_AT_ONCE) for start in starts])


def _mixed(*columns: Keys) -> Keys:
    """One key for each row of parallel keys. It is not linear in them, so two facts cannot swap values unnoticed."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed = (mixed ^ column) * _ODD
        mixed ^= mixed >> np.uint64(32)
    return mixed
