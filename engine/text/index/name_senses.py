"""Compiling the candidates of a KB's surface forms, a range of their keys at a time."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....common.paged import zeros
from ....cypher.model import NameKind
from ...arrays.columns import Bools, Flags, Floats, Ints, Keys, Positions
from ...arrays.grouping import first_rows, join, sum_by, top, union_by, unique
from ...arrays.hashing import KeyTable, paired, with_unknown
from ...arrays.ragged import offsets_by
from ...arrays.shards import Shards, computed, gathered, ranges
from ...arrays.storage import Arrays
from ...names.kinds import INFLECTED, TRIMMED
from ..spotting.name_table import PREFIX
from ..spotting.tokens import LOWER, MARK
from .page_mask import PageMask
from .surface_forms import SurfaceForms, surface_forms

_CANDIDATES = 48  # entities that are kept for one name
_WORTH_IN_LINKS = {
    int(NameKind.TITLE | NameKind.REDIRECT): 1.0,
    int(NameKind.ALIAS | NameKind.DISAMBIGUATION | TRIMMED): 0.4,
    INFLECTED: 0.2,
}
_LEAST_WORTH = 0.05


def compile_surface_forms(mask: PageMask) -> Arrays:
    """The arrays named `names.*` and `senses.*` of a MentionIndex, and what they tell of each entity."""
    folder = mask.index.folder
    columns = gathered(folder, surface_forms(mask))
    beginnings = {"keys": columns.pop("beginnings")}
    arrays = gathered(folder, _parts(mask, Shards(folder, columns, beginnings, on="keys")))
    return gathered(folder, KeyTable.parts("names", arrays.pop("keys"))) | arrays


def _parts(mask: PageMask, shards: Shards) -> Iterator[Arrays]:
    canonical_entity = _unrecorded_redirects(mask, shards)
    entity_links, entity_lower = (zeros(mask.index.folder, len(mask.index), np.float32) for _ in range(2))
    for number, (columns, beginnings) in enumerate(shards):
        forms = SurfaceForms(**columns)
        renamed = (canonical_entity[forms.entities] != forms.entities) & (forms.kinds & NameKind.TITLE > 0)
        kinds = np.where(renamed, forms.kinds ^ NameKind.TITLE | NameKind.REDIRECT, forms.kinds)
        forms = replace(forms, entities=canonical_entity[forms.entities], kinds=kinds.astype(np.uint8))
        keys = unique(np.concatenate([forms.keys, beginnings["keys"]]))
        of_names, of_senses = _senses(mask, forms, keys, beginnings["keys"])
        if not number:  # Row 0 stands for the unknown names.
            yield {name: with_unknown(values[:0]) for name, values in of_names.items()}
            yield {"senses.offsets": np.zeros(2, np.int64)}
        yield {"keys": keys, **of_names, **of_senses}
        links = (forms.counts * (forms.kinds != INFLECTED)).astype(np.float32)
        np.add.at(entity_links, forms.entities, links)
        np.add.at(entity_lower, forms.entities, links * (forms.shapes == LOWER))
    yield {"entities.meant": canonical_entity, "entities.links": entity_links, "entities.lower": entity_lower}


def _senses(mask: PageMask, forms: SurfaceForms, keys: Keys, beginnings: Keys) -> tuple[Arrays, Arrays]:
    """The arrays with a row for each of one shard's keys, and those with a row for each of their senses."""
    names, size = keys.searchsorted(forms.keys), len(keys)
    flags = union_by(names, forms.flags, size)
    flags[keys.searchsorted(beginnings)] |= PREFIX

    firsts, senses = first_rows(paired(forms.keys, forms.entities))
    owners, entities = names[firsts], forms.entities[firsts]
    kinds = union_by(senses, forms.kinds, len(firsts))
    counts = sum_by(senses * 3 + forms.shapes, forms.counts, 3 * len(firsts)).reshape(-1, 3).astype(np.float32)
    strengths = counts.sum(axis=1) + _presumed_links(kinds, mask.popularity[entities])
    kept = top(owners, strengths, _CANDIDATES)

    commonest = top(names, forms.counts + 2.0 * (forms.kinds & (NameKind.TITLE | TRIMMED) > 0), 1)
    return {
        "names.flags": flags,
        "names.endings": union_by(names[commonest], forms.endings[commonest], size),
        "names.kinds": union_by(names, forms.kinds, size),
        "names.links": sum_by(names, forms.counts, size).astype(np.float32),
    }, {
        "senses.offsets": offsets_by(owners[kept], size),
        "senses": entities[kept],
        "senses.kinds": kinds[kept],
        "senses.counts": counts[kept],
        "senses.strengths": strengths[kept].astype(np.float32),
        "senses.shapes": union_by(senses, (1 << forms.shapes).astype(np.uint8), len(firsts))[kept],
    }


def _unrecorded_redirects(mask: PageMask, shards: Shards) -> Positions:
    """For each entity, itself or the one that it is another title of.

    A partial dump lacks many redirects, so `First World War` is a link target without a page. It is taken for a much
    more linked entity that has the same name, or that editors often link by this name. A collection's are left alone.
    """
    folder, size = mask.index.folder, len(mask.index)
    canonical_entity = zeros(folder, size, np.int32)
    for rows in ranges(size):
        canonical_entity[rows] = rows
    if mask.index.kb.role == "collection":
        return canonical_entity
    plain = zeros(folder, size, bool)
    for columns, _ in shards:
        titles = columns["kinds"] & NameKind.TITLE > 0
        plain[columns["entities"][titles]] = columns["flags"][titles] & MARK == 0
    for columns, _ in shards:
        sources, targets = _other_titles(mask, SurfaceForms(**columns), plain)
        canonical_entity[sources] = targets
    return computed(folder, size, lambda rows: canonical_entity[canonical_entity[rows]])


def _other_titles(mask: PageMask, forms: SurfaceForms, plain: Bools) -> tuple[Positions, Positions]:
    """The entities whose title is among the forms and is taken for another's, and those others."""
    index, popularity, titles = mask.index, mask.popularity, np.flatnonzero(forms.kinds & NameKind.TITLE)
    titles = titles[plain[forms.entities[titles]] & ~index.has_page[forms.entities[titles]]]
    firsts, senses = first_rows(paired(forms.keys, forms.entities))
    links, kinds = sum_by(senses, forms.counts, len(firsts)), union_by(senses, forms.kinds, len(firsts))
    own, others = join(forms.keys[titles], forms.keys[firsts])
    source, target, own_links = forms.entities[titles[own]], forms.entities[firsts[others]], links[senses[titles[own]]]
    same_name = (kinds[others] & (NameKind.TITLE | INFLECTED) > 0) & (popularity[target] > popularity[source])
    linked_so = (links[others] >= np.maximum(own_links / 4, 1)) | (kinds[others] & TRIMMED > 0) & (links[others] > 0)
    linked_so &= popularity[target] >= 2 * popularity[source]
    likely = np.flatnonzero(plain[target] & (source != target) & (same_name | linked_so))
    likely = likely[top(source[likely], (links[others] + same_name)[likely], 1)]
    return source[likely], target[likely]


def _presumed_links(kinds: Flags, popularity: Ints) -> Floats:
    """What a name's source is worth in links. It orders candidates and seeds coherence; the model weighs the rest."""
    worth = np.select([kinds & source > 0 for source in _WORTH_IN_LINKS], list(_WORTH_IN_LINKS.values()), _LEAST_WORTH)
    return worth * np.sqrt(1 + popularity)
