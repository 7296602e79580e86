"""Comparing two versions of a KB, entity by entity."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from ...common.paged import zeros
from ...cypher.model import NameKind
from ..arrays.columns import AnyArray, Keys, Positions
from ..arrays.grouping import SCATTER, join
from ..arrays.ragged import Ragged
from ..arrays.shards import Shards, computed, ranges
from ..arrays.strings import Strings
from .index import Index


def count_changed(old: Index, new: Index) -> int:
    """How many entities are in both, with a page in both or neither, and say something else than they did."""
    if old.folder == new.folder:
        return 0
    changed = 0
    for before, after in Shards(new.folder, _summary(old, new.folder), _summary(new, new.folder), on="identity"):
        both = join(before["identity"], after["identity"])
        changed += int(np.count_nonzero(before["digest"][both.left] != after["digest"][both.right]))
    return changed


def _summary(index: Index, folder: Path) -> dict[str, AnyArray]:
    """For each entity, a key of its id and whether it has a page, and a key of all that it states."""
    ids, types, properties = (
        computed(folder, len(strings), partial(_keys, strings))
        for strings in (index.ids, index.type_terms.ids, index.property_terms.ids)
    )
    names, literals = _stated_names(index, folder), index.literals

    def digests(rows: Positions) -> Keys:
        return _mixed(
            *(_keys(strings, rows) for strings in (index.titles, index.uris, index.descriptions, index.texts)),
            names[rows],
            _summed(index.types, rows, lambda at: [types[index.types.values[at]]]),
            _summed(index.facts, rows, lambda at: [properties[index.fact_properties[at]], ids[index.facts.values[at]]]),
            _summed(literals, rows, lambda at: [properties[literals.values[at]], _keys(index.literal_values, at)]),
            _summed(index.links, rows, lambda at: [ids[index.links.values[at]]]),
        )

    identities = computed(folder, len(index), lambda rows: ids[rows] ^ index.has_page[rows])
    return {"identity": identities, "digest": computed(folder, len(index), digests)}


def _stated_names(index: Index, folder: Path) -> Keys:
    """A key for each entity. Anchors are left out, as they belong to the pages they stand in."""
    names, sums = index.names, zeros(folder, len(index), np.uint64)
    for rows in ranges(len(names.keys)):
        stated = (names.kinds[rows] & ~np.uint8(NameKind.ANCHOR)) != 0
        np.add.at(sums, names.entities[rows[stated]], _mixed(_keys(names.texts, rows)[stated]))
    return sums


def _summed(lists: Ragged, rows: Positions, keys_at: Callable[[Positions], list[Keys]]) -> Keys:
    """A key for each of these lists, whatever the order of its values."""
    (owners, at), sums = lists.spread(rows), np.zeros(len(rows), np.uint64)
    np.add.at(sums, owners, _mixed(*keys_at(at)))
    return sums


def _keys(strings: Strings, rows: Positions) -> Keys:
    """The rows are consecutive."""
    return strings.hashes(int(rows[0]), int(rows[-1]) + 1) if len(rows) else np.zeros(0, np.uint64)


def _mixed(*columns: Keys) -> Keys:
    """One key for each row of parallel keys. It is not linear in them, so two facts cannot swap values unnoticed."""
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed = (mixed ^ column) * SCATTER
        mixed ^= mixed >> np.uint64(32)
    return mixed
