"""What stands right beside the links to each entity, which tells what kind of thing it is.

People follow `General` and come before `said`, and places follow `born in`. Most entities have too few links to show
that, so they are clustered into kinds by their neighbours and their titles, with a mixture of multinomials. No word is
listed here, so this works in any language, and an entity needs no page.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ....common.names import unqualified
from ...arrays.columns import AnyArray, Columns, Floats, Keys, Positions
from ...arrays.grouping import counted, distinct, first_rows, join, top, unique
from ...arrays.hashing import KeyTable, paired, with_unknown
from ...arrays.ragged import Ragged, find
from ...arrays.shards import computed, counts_of, ranges
from ...arrays.storage import Arrays
from ...names.keys import extend, name_keys
from ..spotting.name_table import Spots
from ..spotting.tokens import BREAK, COMMA, MARK, STOP, TokenBatch, WordRuns

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SIDES = ("before", "after", "two_before")
_KINDS = 24
_ROUNDS = 24  # of expectation maximisation
_LEAST_USES = 4  # a rarer neighbour, or word of a title, says nothing
_MOST_EVIDENCE = 30  # An entity's neighbours count as at most this many, so that no kind is about one famous entity.
_KIND_SMOOTHING = 12  # in uses, which are spread over the kinds for each neighbour
_DAMPING = 0.7  # An entity's neighbours are not independent, so each counts less than one.
_OWN_LINKS = 6  # An entity with this many links has its own counts, and its kind is worth
_KIND_WORTH = 20  # this many links beside them.
_BYTE = 255
_END, _COMMA, _MARK, _NUMBER = name_keys([".", ",", ":", "#"])


@dataclass
class LinkNeighbours(Columns):
    """A row for each link, or later mention of what a page has linked, in no order."""

    entity: Positions
    keys: Keys  # with a column for each of SIDES


class NeighbourFit(NamedTuple):
    """The log of how much likelier each neighbour is beside an entity than beside any, with a column for each side."""

    of_kind: Floats
    of_entity: Floats


def neighbour_keys(tokens: TokenBatch, firsts: Positions, lasts: Positions) -> Keys:
    """For each run of words, a key for each of SIDES. Punctuation hides the word behind it."""

    def beside(words: Positions, gaps: Positions) -> Keys:
        gap, words = tokens.gaps[np.maximum(gaps, 0)], np.clip(words, 0, len(tokens.keys) - 1)
        hidden = [gap & (STOP | BREAK) > 0, gap & COMMA > 0, gap & MARK > 0, tokens.numeric[words]]
        return np.select(hidden, [_END, _COMMA, _MARK, _NUMBER], tokens.keys[words])

    before = beside(firsts - 1, firsts)
    two_before = extend(np.where(before == _END, _END, beside(firsts - 2, firsts - 1)), before)
    return paired(np.stack([before, beside(lasts + 1, lasts + 1), two_before], 1), np.arange(len(SIDES)))


def link_neighbours(
    tokens: TokenBatch, links: WordRuns, targets: Positions, titles: Sequence[str], pages: Positions, spots: Spots
) -> LinkNeighbours:
    """The neighbours of the links, and of the spots that repeat a link or their page's title, whole or by surname.

    Passage i is the text of `pages[i]`, and has the title `titles[i]`.
    """
    worded = links.lasts >= links.firsts
    firsts, lasts, targets = links.firsts[worded], links.lasts[worded], targets[worded]
    names = list(map(unqualified, titles))
    surnames = [name.partition(",")[0].rpartition(" ")[2] for name in names]
    keys = np.concatenate([name_keys(names), name_keys(surnames), tokens.keys_of(firsts, lasts), tokens.keys[lasts]])
    passages = np.concatenate([*[np.arange(len(pages))] * 2, *[tokens.owners[firsts]] * 2])
    entities, keys = np.concatenate([pages, pages, targets, targets]), paired(keys, passages)

    spots = spots.take(tokens.proper[spots.lasts] & ~tokens.chained[spots.lasts + 1] & ~np.isin(spots.lasts, lasts))
    named = first_rows(keys)[0]
    spot, match = join(paired(tokens.keys_of(spots.firsts, spots.lasts), tokens.owners[spots.firsts]), keys[named])
    longest = top(spots.lasts[spot], (spots.lasts - spots.firsts)[spot], 1)
    spots, repeated = spots.take(spot[longest]), entities[named[match[longest]]]
    keys = neighbour_keys(tokens, np.r_[firsts, spots.firsts], np.r_[lasts, spots.lasts])
    return LinkNeighbours(np.r_[targets, repeated], keys)


class NeighbourStatistics:
    """The part of a mention index that `compile_neighbours` builds."""

    def __init__(self, arrays: Arrays) -> None:
        self._table, self._pairs = KeyTable(arrays, "neighbours"), KeyTable(arrays, "beside")
        self._shares = arrays["neighbours.shares"]  # of all links that have the neighbour
        self._lifts = arrays["neighbours.lifts"]  # how much greater that share is for each kind
        self._pair_counts = arrays["beside.counts"]  # the links to an entity that have a neighbour
        self._kinds = arrays["entities.kinds"]  # each entity's probability of each kind, in bytes
        self._links = arrays["entities.counted"]  # the links whose neighbours are in `beside`

    def fit(self, keys: Keys, runs: Positions, entities: Positions) -> NeighbourFit:
        """How well `entities[i]` goes with the neighbours `keys[runs[i]]`. An unknown neighbour gives 0."""
        of_kind, of_entity = np.zeros((2, len(SIDES), len(runs)), np.float32).mT  # Each side's values lie together.
        if not len(self._kinds):
            return NeighbourFit(of_kind, of_entity)
        kinds, links = self._kinds.take(entities, axis=0).astype(np.float32), self._links[entities]
        kinds /= kinds.sum(axis=1, keepdims=True)
        for side in range(len(SIDES)):
            rows = self._table.find(keys[:, side])[runs]
            known = np.flatnonzero(rows)
            lift = np.einsum("ij,ij->i", kinds.take(known, axis=0), self._lifts.take(rows[known], axis=0))
            seen = self._pair_counts[self._pairs.find(_pair_keys(keys[:, side][runs[known]], entities[known]))]
            own = (seen / self._shares[rows[known]] + _KIND_WORTH * lift) / (links[known] + _KIND_WORTH)
            of_kind[known, side], of_entity[known, side] = np.log(lift), np.log(own)
        return NeighbourFit(of_kind.round(3), of_entity.round(3))


def _pair_keys(neighbours: Keys, entities: Positions) -> Keys:
    return paired(extend(neighbours, neighbours), entities)


def compile_neighbours(folder: Path, links: LinkNeighbours, titles: Ragged) -> Arrays:
    """`titles` has the keys of the words of each entity's title. Large arrays get files in `folder`."""
    from scipy.sparse import csr_array

    keys, uses = counted(links.keys.ravel())
    keys, uses = keys[uses >= _LEAST_USES], uses[uses >= _LEAST_USES]
    arrays = KeyTable.pack("neighbours", keys)
    entities, rows = np.repeat(links.entity, len(SIDES)), KeyTable(arrays, "neighbours").find(links.keys.ravel())
    own_links = counts_of(folder, links.entity, len(titles))
    own = (rows > 0) & (own_links[entities] >= _OWN_LINKS)
    pairs, pair_counts = counted(_pair_keys(links.keys.ravel()[own], entities[own]))

    kinds, lifts = np.zeros((0, _KINDS), np.uint8), np.ones((len(keys) + 1, _KINDS), np.float32)
    if len(keys):
        linked, link_rows = distinct(entities.astype(np.intp))
        weights = (rows > 0) * np.minimum(1, _MOST_EVIDENCE / len(SIDES) / own_links[entities])
        beside = csr_array((weights.astype(np.float32), (link_rows, rows)), (len(linked), len(lifts)))
        kinds, lifts = _kinds(folder, titles, linked, beside)
    counted_links = computed(
        folder, len(kinds), lambda rows: (own_links[rows] * (own_links[rows] >= _OWN_LINKS)).astype(np.float32)
    )
    return {
        **arrays,
        **KeyTable.pack("beside", pairs),
        "neighbours.shares": with_unknown((uses / max(len(links), 1)).astype(np.float32)),
        "neighbours.lifts": lifts,
        "beside.counts": with_unknown(pair_counts.astype(np.float32)),
        "entities.kinds": kinds,
        "entities.counted": counted_links,
    }


def _kinds(folder: Path, titles: Ragged, linked: Positions, beside: csr_array) -> tuple[AnyArray, Floats]:
    """Each entity's kinds in bytes, and the neighbours' lifts. `beside` has the neighbours of the `linked` entities."""
    from scipy.sparse import csr_array, hstack, vstack

    common, (_, width) = _common_ends(titles, linked), beside.shape  # pyright: ignore[reportGeneralTypeIssues]
    beside = csr_array(vstack([beside, csr_array((1, width), dtype=np.float32)]))  # Row -1 is for the unlinked.

    def evidence(entities: Positions) -> csr_array:
        named, keys = _title_ends(titles, entities)
        words = common.find(keys)
        cells = named[words > 0], words[words > 0]
        ends = csr_array((np.ones(len(cells[0]), np.float32), cells), (len(entities), len(common)))
        return csr_array(hstack([beside[find(linked, entities)], ends]))

    sizes, lifts = _fitted_kinds(evidence(linked))
    logs = np.log(lifts)
    kinds = computed(
        folder, len(titles), lambda rows: np.rint(_BYTE * _memberships(evidence(rows), sizes, logs)).astype(np.uint8)
    )
    return kinds, lifts[:width]


def _title_ends(titles: Ragged, entities: Positions) -> tuple[Positions, Keys]:
    """Positions in `entities`, and a key for the first or last word of each one's title."""
    named = np.flatnonzero(titles.lengths(entities))
    firsts, lasts = titles.offsets[entities[named]], titles.offsets[entities[named] + 1] - 1
    return np.r_[named, named], np.r_[paired(titles.values[firsts], 0), paired(titles.values[lasts], 1)]


def _common_ends(titles: Ragged, linked: Positions) -> KeyTable:
    """The ends of the linked entities' titles that many titles have. Of any other end, nothing can be learned."""
    keys = unique(_title_ends(titles, linked)[1])
    table, uses = KeyTable(KeyTable.pack("ends", keys), "ends"), np.zeros(len(keys) + 1, np.int64)
    for rows in ranges(len(titles)):
        np.add.at(uses, table.find(_title_ends(titles, rows)[1]), 1)
    return KeyTable(KeyTable.pack("ends", keys[uses[1:] >= _LEAST_USES]), "ends")


def _fitted_kinds(evidence: csr_array) -> tuple[Floats, Floats]:
    """Each kind's share of the entities, and how much likelier each column of the evidence is in it than in all."""
    count = evidence.shape[0]  # pyright: ignore[reportOptionalSubscript]
    memberships = np.random.default_rng(0).dirichlet(np.ones(_KINDS), count).astype(np.float32)
    sizes = lifts = np.ones(0)
    for _ in range(_ROUNDS):
        sizes = (memberships.sum(axis=0) + 1) / (count + _KINDS)
        uses = evidence.T @ memberships
        shares = (uses.sum(axis=0) + 1) / (uses.sum() + _KINDS)
        lifts = (uses / shares + _KIND_SMOOTHING) / (uses.sum(axis=1, keepdims=True) + _KIND_SMOOTHING)
        memberships = _memberships(evidence, sizes, np.log(lifts))
    return sizes, lifts


def _memberships(evidence: csr_array, sizes: Floats, log_lifts: Floats) -> Floats:
    """Each row's probability of each kind."""
    scores = _DAMPING * (evidence @ log_lifts) + np.log(sizes)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
