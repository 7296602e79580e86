"""Measuring how well a name fits a text: by shared words, by edit distance and by initials."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from ...cypher.model import NameKind
from ..arrays.columns import Bools, Columns, Floats, Ints, Positions
from ..arrays.grouping import FirstRows, distinct, first_rows, max_by, pair, run_starts, sum_by, top, unpair
from ..arrays.ragged import find
from ..names.spelling import Reading, fit_by_initials
from .name_queries import NameHits, NameQueries

# A name is found in one of six ways: it equals one of the four kinds of Reading, the text is its initials, or neither.
INITIALS, INEXACT = len(Reading), len(Reading) + 1

# A score is the greatest of three estimates, from the way, the shared words and the edit distance, less penalties.
_SCORE_OF_WAY = np.array([1.0, 0.95, 0.85, 0.75, 0.7, 0.0])
_RESPELLING_PENALTY = 0.1  # times the edit distance, since an exact match may still differ in `and` or `the`
_TEXT_COVER_WEIGHT, _NAME_COVER_WEIGHT = 0.55, 0.35
_RATIO_WEIGHT = 0.95  # of the squared ratio
_STRAY_NUMBER_PENALTY = 0.05
_QUALIFIER_PENALTY = 0.03  # for a qualified name that lacks some of the text
_ALIAS_PENALTY = 0.08  # for a name that is neither a title nor a redirect
_VERBATIM_BONUS = 0.001  # It only breaks ties between the names of one entity.
_POPULARITY_WEIGHT = 0.02  # of its logarithm, when choosing the inexact hits that are worth measuring in full

_ABBREVIATION_DISCOUNT = 0.9
_ABBREVIATION_TRIES = 6  # names for each text
_ABBREVIATION_OVERLAP = 0.1  # the least that a name must share with the text to be tried


@dataclass
class Matches(Columns):
    """Entities for texts, each with the best fitting of its names. They are sorted by text and then by entity."""

    text: Positions
    entity: Positions
    name: Positions  # in the FuzzyNameIndex
    way: Ints  # the Reading that equals the name or its core, or else INITIALS or INEXACT
    text_cover: Floats  # the share of the text's words that are in the name, weighted by rarity
    name_cover: Floats  # the share of the words of the name's core that are in the text, weighted likewise
    stray_numbers: Floats  # how many numbers only one of the two has
    ratio: Floats  # the similarity by edit distance, from 0 to 1
    verbatim: Bools  # whether the text is the name's core, even in case and accents
    count: Floats  # how often the KB's pages link this text to the entity
    score: Floats  # the fit in one number, which is 1 for a title that equals the text


@dataclass
class _Cover(Columns):
    """The words that a text and a name share, for each of some hits. The columns are those of Matches."""

    text_cover: Floats
    name_cover: Floats
    stray_numbers: Floats


def measure_hits(queries: NameQueries, hits: NameHits, limit: int) -> Matches:
    """Score the hits, and keep each entity's best name. Only the `limit` likeliest inexact hits of a text count.

    If a name was found for a text in several ways, the first of those hits stands.
    """
    fuzzy_names = queries.fuzzy_names
    keys = pair(hits.text, hits.name)
    order = keys.argsort(kind="stable")
    hits = hits.take(order[run_starts(keys[order])])

    # Shared words are cheap to count, so they decide which inexact hits are compared letter by letter.
    firsts, spelling = _spellings(queries, hits)
    cover = _cover(queries, hits.take(firsts)).take(spelling)
    overlap = _TEXT_COVER_WEIGHT * cover.text_cover + _NAME_COVER_WEIGHT * cover.name_cover
    inexact = np.flatnonzero(hits.way == INEXACT)
    popularity = queries.index.popularity[fuzzy_names.entities[hits.name[inexact]]]
    promise = overlap[inexact] + _POPULARITY_WEIGHT * np.log1p(popularity)
    kept = np.concatenate([np.flatnonzero(hits.way != INEXACT), inexact[top(hits.text[inexact], promise, limit)]])
    hits, cover, overlap = hits.take(kept), cover.take(kept), overlap[kept]
    texts, names, ways, strays = hits.text, hits.name, hits.way, cover.stray_numbers
    firsts, spelling = first_rows(spelling[kept])
    ratio = _ratios(queries, hits.take(firsts))[spelling]

    # An abbreviation shares few words and letters with its name, so its fit is a floor under the other measures.
    abbreviated = _ABBREVIATION_DISCOUNT * _abbreviation_fits(queries, hits, overlap)
    text_cover, name_cover, ratio = np.maximum([cover.text_cover, cover.name_cover, ratio], abbreviated)
    overlap = np.maximum(overlap, (_TEXT_COVER_WEIGHT + _NAME_COVER_WEIGHT) * abbreviated)

    by_way = _SCORE_OF_WAY[ways] - _RESPELLING_PENALTY * (1 - ratio)
    by_likeness = np.maximum(overlap, _RATIO_WEIGHT * ratio**2) - _STRAY_NUMBER_PENALTY * (strays > 0)
    qualified = fuzzy_names.qualifiers[names] > 0
    alias = fuzzy_names.kinds[names] & (NameKind.TITLE | NameKind.REDIRECT) == 0
    score = np.maximum(by_way, by_likeness) - (
        _QUALIFIER_PENALTY * qualified * (text_cover < 1) + _ALIAS_PENALTY * alias
    )

    verbatim = (fuzzy_names.verbatim[names] == queries.verbatim_keys[texts]) & (ways == Reading.WHOLE)
    entities = fuzzy_names.entities[names].astype(np.intp)
    pairs, pair_of = distinct(pair(texts, entities))
    counts = sum_by(pair_of, fuzzy_names.counts[names] * (ways <= Reading.TIDIED), len(pairs))[pair_of]
    found = Matches(texts, entities, names, ways, text_cover, name_cover, strays, ratio, verbatim, counts, score)
    return found.take(top(pair_of, score + _VERBATIM_BONUS * verbatim, 1))


def _spellings(queries: NameQueries, hits: NameHits) -> FirstRows:
    """Group a text's hits whose names are written alike, so that one of many namesakes is measured for all.

    The index only has a key of a name's core, so each qualified name stays alone.
    """
    fuzzy_names = queries.fuzzy_names
    is_qualified = fuzzy_names.qualifiers[hits.name] > 0
    keys = np.where(is_qualified, hits.name, fuzzy_names.verbatim[hits.name])
    return first_rows(pair(2 * hits.text + is_qualified, keys))


def _cover(queries: NameQueries, hits: NameHits) -> _Cover:
    fuzzy_names, count = queries.fuzzy_names, len(hits)

    # There is one row here for each word of each hit's name. The words of a qualifier have no weight.
    owners, at = fuzzy_names.words.spread(hits.name)
    words = fuzzy_names.words.values[at]
    in_core = at < (fuzzy_names.words.offsets[hits.name] + fuzzy_names.core_words[hits.name])[owners]
    weights, numeric = fuzzy_names.rarity[words] * in_core, fuzzy_names.numeric[words]

    # Of those rows, the shared ones are terms of the hit's text too.
    terms = find(queries.term_keys, pair(hits.text[owners], words))
    shared = np.flatnonzero(terms >= 0)
    terms, sharers = terms[shared], owners[shared]
    closeness = queries.term_closeness[terms]
    name_cover = sum_by(sharers, closeness * weights[shared], count) / np.maximum(sum_by(owners, weights, count), 1e-9)

    # A token counts once for a hit, by its closest term, even if the name has several of its repairs.
    slots, slot_of = distinct(pair(sharers, queries.term_tokens[terms]))
    slot_hits, tokens = unpair(slots)
    covered = sum_by(slot_hits, max_by(slot_of, closeness, len(slots)) * queries.token_weights[tokens], count)

    # A shared number accounts for one of the text's, and for one of the name's if it is in the core.
    numbers = queries.number_counts[hits.text] + sum_by(owners, numeric & in_core, count)
    strays = numbers - sum_by(sharers, numeric[shared] * (1.0 + in_core[shared]), count)
    return _Cover(covered / queries.text_weights[hits.text], name_cover, np.maximum(strays, 0))


def _abbreviation_fits(queries: NameQueries, hits: NameHits, overlap: Floats) -> Floats:
    """How well `KL Tower` fits `Kuala Lumpur Tower`. Only texts of several words without an exact name are tried."""
    named = sum_by(hits.text, hits.way <= Reading.TIDIED, len(queries.texts)) > 0
    tried = np.flatnonzero((overlap > _ABBREVIATION_OVERLAP) & (~named & (queries.lengths > 1))[hits.text])
    tried = tried[top(hits.text[tried], overlap[tried], _ABBREVIATION_TRIES)]
    fits, folded = np.zeros(len(hits)), queries.phrases.folded
    texts = [folded[at] for at in hits.text[tried].tolist()]
    fits[tried] = list(map(fit_by_initials, texts, queries.fuzzy_names.folded.take(hits.name[tried])))
    return fits


def _ratios(queries: NameQueries, hits: NameHits) -> Floats:
    """The similarity of the whole text to the whole name, or of the tidied text to the core if that is greater."""
    fuzzy_names, folded = queries.fuzzy_names, queries.phrases.folded
    names = fuzzy_names.folded.take(hits.name)
    ratios = process.cpdist([folded[at] for at in hits.text.tolist()], names, scorer=fuzz.ratio, dtype=np.float64)

    tidied = queries.tidied_reading[hits.text]
    trimmed = np.flatnonzero((fuzzy_names.qualifiers[hits.name] > 0) | (tidied != hits.text))
    lengths = fuzzy_names.core_lengths[hits.name[trimmed]].tolist()
    cores = [names[at][:length] for at, length in zip(trimmed.tolist(), lengths, strict=True)]
    texts = [folded[at] for at in tidied[trimmed].tolist()]
    ratios[trimmed] = np.maximum(ratios[trimmed], process.cpdist(texts, cores, scorer=fuzz.ratio, dtype=np.float64))
    return ratios / 100
