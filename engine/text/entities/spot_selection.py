"""Choosing the runs of words that are worth resolving against one KB, and grouping them into names."""

from typing import NamedTuple

import numpy as np

from ....cypher.model import NameKind
from ...arrays.columns import Bools, Positions
from ...arrays.grouping import first_rows, in_order, max_by, pair
from ...arrays.hashing import paired
from ...arrays.ragged import find
from ...names.kinds import PARTIAL, TRIMMED
from ..index.mention_index import MentionIndex
from ..spotting.casing import IN_LOWER_CASE, WITH_CAPITAL, casings
from ..spotting.name_table import Spots
from ..spotting.tokens import APOSTROPHE, COMMA, S_KEY, SHAPE_COUNT, UPPER, TokenBatch
from .candidates import LinkableSpots, PassageNames, PassageSpans
from .short_forms import short_forms

_LEAST_LINK_RATE = np.array([0.04, 0.004, 0.03])  # by casing: a name that is linked more rarely is not looked at
_SOLID_LINK_RATE = 0.3  # a capitalised title that is linked this often hides the names inside it
_PROPER_NAME_WEIGHT = 0.6  # a whole proper name counts at least this much as context, however rarely it is linked
_MUCH_BETTER_KNOWN = 5  # times as many pages link to it
_IN_RUN_DISCOUNT = 0.3  # for the weight of a spot that may be only a part of a name


class SpotSelection(NamedTuple):
    """The fields of a CandidateBatch that come before the candidates."""

    spots: LinkableSpots
    names: PassageNames
    given_spot: Positions


def select_spots(tokens: TokenBatch, mention_index: MentionIndex, spans: PassageSpans | None) -> SpotSelection:
    """The KB's plausible names, the words that shorten them, and the given spans.

    The first two are wanted even when spans are given, because they are the context of those spans.
    """
    known = _plausible(tokens, mention_index, mention_index.names.spot(tokens))
    parts = [known, _short_spots(tokens, mention_index, known)]
    has_words = np.zeros(0, bool)
    if spans is not None:
        firsts, lasts = tokens.words_in(spans.passage, spans.start, spans.end)
        has_words = lasts >= firsts
        parts.append(_given_spots(tokens, mention_index, firsts[has_words], lasts[has_words]))
    merged = Spots.concatenate(*parts)
    distinct, spot_of = first_rows(pair(merged.firsts, merged.lasts))
    given_spot = np.full(len(has_words), -1)
    given_spot[has_words] = spot_of[len(spot_of) - has_words.sum() :]
    return _grouped(tokens, mention_index, merged.take(distinct), given_spot)


def _plausible(tokens: TokenBatch, mention_index: MentionIndex, spots: Spots) -> Spots:
    """The spots that the KB links often enough, that hold a content word, and that lie in no solid proper name."""
    casing = casings(tokens, spots.firsts, spots.lasts)
    rates, kinds = mention_index.link_rates(spots.names, casing), mention_index.name_kinds[spots.names]
    content = np.r_[0, np.cumsum(~tokens.functional | tokens.proper)]
    # What mostly has a capital inside a sentence is a name, however rarely editors link it.
    pages = mention_index.occurs.take(spots.names, axis=0)
    as_name = (casing != IN_LOWER_CASE) & (pages[:, WITH_CAPITAL] > pages[:, IN_LOWER_CASE])
    keep = (as_name | (rates >= _LEAST_LINK_RATE[casing])) & (content[spots.lasts + 1] > content[spots.firsts])
    keep &= (kinds != PARTIAL) | (casing != IN_LOWER_CASE)
    keep &= ~_is_place_in_region(tokens, mention_index, spots)
    # `The WHO` is not the band, so the acronym is left to stand alone.
    with_acronym = tokens.functional[spots.firsts] & (tokens.shapes(spots.firsts, spots.lasts) == UPPER)
    keep &= ~with_acronym | (kinds & NameKind.TITLE > 0) & _has_shape(mention_index, spots.names, UPPER)

    solid = keep & (casing == WITH_CAPITAL) & (rates >= _SOLID_LINK_RATE) & (kinds & (NameKind.TITLE | TRIMMED) > 0)
    solid &= tokens.proper[spots.firsts] & tokens.capitalised[spots.lasts]
    # For each word, `reach` is where the solid names that start at it end, and `earlier` those that start before it.
    reach = np.full(len(tokens.keys) + 1, -1)
    np.maximum.at(reach, spots.firsts[solid], spots.lasts[solid])
    earlier = np.r_[-1, np.maximum.accumulate(reach)]
    return spots.take(keep & (reach[spots.firsts] <= spots.lasts) & (earlier[spots.firsts] < spots.lasts))


def _has_shape(mention_index: MentionIndex, name_rows: Positions, shape: int) -> Bools:
    """Whether the KB writes each name's strongest sense in that shape."""
    return mention_index.sense_shapes.take(mention_index.senses.offsets[name_rows], mode="clip") >> shape & 1 > 0


def _is_place_in_region(tokens: TokenBatch, mention_index: MentionIndex, spots: Spots) -> Bools:
    """Which spots are two names, as `Berlin, Germany` is, whereas `Paris, Texas` is one.

    The first name alone then means a much better known entity, which has the last word among its keywords.
    """
    commas = np.append(np.flatnonzero(tokens.gaps & COMMA), len(tokens.gaps))
    head_lasts = commas[commas.searchsorted(spots.firsts, "right")] - 1
    rows = np.flatnonzero(head_lasts < spots.lasts)
    heads = mention_index.commonest(mention_index.names.find(tokens.keys_of(spots.firsts[rows], head_lasts[rows])))
    wholes = mention_index.commonest(spots.names[rows])
    better_known = mention_index.popularity[heads] > _MUCH_BETTER_KNOWN * mention_index.popularity[wholes]
    better_known &= (heads >= 0) & ~mention_index.index.has_page[wholes]
    rows, (head, at) = rows[better_known], mention_index.keywords.spread(heads[better_known])
    regions = mention_index.words.find(tokens.keys[spots.lasts[rows]])
    two_names = np.zeros(len(spots), bool)
    two_names[rows[head[mention_index.keywords.values[at] == regions[head]]]] = True
    return two_names


def _short_spots(tokens: TokenBatch, mention_index: MentionIndex, known: Spots) -> Spots:
    """Words that stand alone and shorten a longer name of their passage, whether or not the KB lists them."""
    words = np.flatnonzero(tokens.proper & ~tokens.functional & ~tokens.chained[1:] & ~tokens.unspaced)
    ends_longer_name = np.zeros(len(tokens.keys), bool)
    ends_longer_name[known.lasts[known.lasts > known.firsts]] = True
    words = words[~ends_longer_name[words]]
    forms = short_forms(tokens, known.firsts, known.lasts)
    words = words[find(np.sort(forms.key), paired(tokens.keys[words], tokens.owners[words])) >= 0]
    return Spots(words, words, mention_index.names.find(tokens.keys[words]))


def _given_spots(tokens: TokenBatch, mention_index: MentionIndex, firsts: Positions, lasts: Positions) -> Spots:
    """A final 's is left out, unless the KB knows the name with it, as it may `McDonald's`."""
    possessive = (tokens.keys[lasts] == S_KEY) & (tokens.gaps[lasts] == APOSTROPHE) & (lasts > firsts)
    unknown = mention_index.senses.lengths(mention_index.names.find(tokens.keys_of(firsts, lasts))) == 0
    lasts = lasts - (possessive & unknown)
    return Spots(firsts, lasts, mention_index.names.find(tokens.keys_of(firsts, lasts)))


def _grouped(tokens: TokenBatch, mention_index: MentionIndex, found: Spots, given_spot: Positions) -> SpotSelection:
    keys, passages = tokens.keys_of(found.firsts, found.lasts), tokens.owners[found.firsts]
    shapes, casing = tokens.shapes(found.firsts, found.lasts), casings(tokens, found.firsts, found.lasts)
    first_spot, spot_name = in_order(paired(keys, passages * SHAPE_COUNT + shapes))
    spots = LinkableSpots(
        first=found.firsts,
        last=found.lasts,
        name_row=found.names,
        name=spot_name,
        casing=casing,
        link_rate=mention_index.link_rates(found.names, casing),
        in_run=tokens.chained[found.firsts] | tokens.chained[found.lasts + 1],
    )
    weights = np.where(
        (casing == WITH_CAPITAL) & ~spots.in_run,
        np.maximum(spots.link_rate, _PROPER_NAME_WEIGHT),
        spots.link_rate * np.where(spots.in_run, _IN_RUN_DISCOUNT, 1),
    )
    names = PassageNames(
        passage=passages[first_spot],
        key=keys[first_spot],
        shape=shapes[first_spot],
        first=spots.first[first_spot],
        last=spots.last[first_spot],
        name_row=spots.name_row[first_spot],
        frequency=np.bincount(spot_name, minlength=len(first_spot)),
        weight=max_by(spot_name, weights, len(first_spot)),
    )
    return SpotSelection(spots, names, given_spot)
