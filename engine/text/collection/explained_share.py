"""Kilolink's own features of Stage 1: how much of a document's names and words a collection explains.

The paper's features grow with a collection's size and a document's length. Most of these are shares, so they carry
over to collections that the model was not trained on. A *run* is a sequence of capitalised words, which is taken for
a proper name whether or not any KB knows it.
"""

from dataclasses import dataclass

import numpy as np

from ...arrays.columns import Bools, Columns, Features, Floats, Ints, Keys, Positions
from ...arrays.grouping import in_order, max_by, ratio, sum_by
from ...arrays.hashing import paired
from ...arrays.ragged import find
from ...names.kinds import PARTIAL
from ..index.collections_index import word_key
from ..index.mention_index import MentionIndex
from ..spotting.casing import ANY
from ..spotting.tokens import LONGEST_NAME, TokenBatch
from .paper_features import SharedNames
from .shortlist import CandidateCollections

_HALF_TRUSTED_PAGES = 20  # the statistics of a collection with this many pages count for half
_UNSEEN_RATE = 3e-4  # added to a term's share of the background's pages, since the background may lack it
_RARE_RATE = 1e-3  # a name in a smaller share of the background's pages is rare
_USUALLY_CAPITALISED = 0.5  # a word with a lower rate of capitals is an ordinary word
_PART_OF_NAME_WEIGHT = 0.5  # of a run that the collection has only as part of a name
_TAIL_WEIGHT = 0.7  # of a run that the collection has only without its first word
_SINGLE_WORD_WEIGHT = 0.4  # in `runs_surprise_sum`, where a longer run weighs 1
_LEAST_PROMINENCE = 0.1  # added in `main_runs_known`, so that an obscure entity still counts


@dataclass
class ProperRuns(Columns):
    """A row for each distinct run of each document, by document and then by first occurrence."""

    document: Positions
    first: Positions  # its first word, where it first occurs
    last: Positions
    key: Keys
    tf: Ints  # how often the document has it
    background_rate: Floats  # the share of the background's pages that have it
    in_background: Floats  # 1 if it is a name in the background, else 0; missing without a background


@dataclass
class RunMatches(Columns):
    """A row for each candidate and each run of its document, by candidate."""

    candidate: Positions
    run: Positions
    entry: Positions  # in `CollectionsIndex.entries`, or 0 if the collection lacks the run
    known: Floats  # how well the collection knows the run, from 0 to 1
    contradicted: Bools  # the collection has the word, but not the longer name that the document has it in


def explained_share(
    candidates: CandidateCollections,
    shared: SharedNames,
    runs: ProperRuns,
    matches: RunMatches,
    background: MentionIndex | None,
) -> Features:
    """One value for each candidate."""
    subjects = candidates.collections_index.subject_keys[candidates.collections]
    return {
        "subject_named": sum_by(shared.candidate, shared.key == subjects[shared.candidate], len(candidates)),
        "pages_read": np.log10(1 + candidates.statistic("read")) // 1,
        **word_features(candidates, background),
        **run_features(candidates, runs, matches),
    }


def document_features(tokens: TokenBatch, runs: ProperRuns) -> Features:
    """One value for each document. They tell the model how much evidence to expect, and NIL has them too."""
    counts = np.bincount(runs.document, minlength=len(tokens))
    return {
        "words": np.log1p(np.diff(tokens.bounds)),
        "runs": np.log1p(counts),
        "runs_general": ratio(sum_by(runs.document, runs.in_background, len(tokens)), counts),
    }


def word_features(candidates: CandidateCollections, background: MentionIndex | None) -> Features:
    """Over the document's distinct content words: those with a capital inside a sentence, and the others."""
    tokens, index, count = candidates.tokens, candidates.collections_index, len(candidates)
    firsts, forms = tokens.forms
    proper_forms = sum_by(forms, tokens.proper & ~tokens.initial, len(firsts)) > 0
    words = np.sort(firsts[~tokens.functional[firsts] & ~tokens.numeric[firsts]])
    keys, pages_read = tokens.keys[words], candidates.statistic("read")
    rows, at = candidates.with_items(tokens.owners[words])
    rates = index.page_shares[index.entries.find(word_key(keys[at], candidates.collections[rows]))]
    surprise = np.full(len(rows), np.nan)
    if background and background.pages:
        background_rates = background.word_pages[background.words.find(keys), ANY] / background.pages
        surprise = _surprise(rates, background_rates[at], pages_read[rows])
    features, proper = {}, proper_forms[forms[words]][at]
    for name, chosen in (("proper_words", proper), ("words", ~proper)):
        total = sum_by(rows, chosen, count) * (pages_read > 0)
        features[f"{name}_known"] = ratio(sum_by(rows, chosen & (rates > 0), count), total)
        features[f"{name}_surprise"] = ratio(sum_by(rows, surprise * chosen, count), total)
    return features


def run_features(candidates: CandidateCollections, runs: ProperRuns, matches: RunMatches) -> Features:
    index, count = candidates.collections_index, len(candidates)
    rows, at, known = matches.candidate, matches.run, matches.known
    long, alike = runs.last > runs.first, np.ones(len(runs))
    prominence, background_rate = index.prominence[matches.entry], runs.background_rate[at]
    surprise = _surprise(index.page_shares[matches.entry], background_rate, candidates.statistic("read")[rows])
    surprise = np.maximum(surprise, 0) * known

    def mean(values: Floats, run_weights: Floats) -> Floats:
        totals = sum_by(runs.document, run_weights, len(candidates.tokens))[candidates.documents]
        return ratio(sum_by(rows, values * run_weights[at], count), totals)

    return {
        "runs_known": mean(known, runs.tf),
        "runs_known_distinct": mean(known, alike),
        "main_runs_known": mean(known * np.sqrt(prominence + _LEAST_PROMINENCE), runs.tf**2),
        "runs_prominence": mean(known * prominence, runs.tf),
        "runs_strength": mean(known * index.strengths[matches.entry], np.sqrt(runs.tf)),
        "long_runs_known": mean(known, runs.tf * long),
        "long_runs_count": sum_by(rows, known * long[at] * (background_rate < _RARE_RATE), count),
        "novel_runs_known": mean(known, runs.tf * (runs.in_background == 0)),
        "runs_unknown_general": mean((known == 0) * runs.in_background[at], alike),
        "runs_contradicted": mean(matches.contradicted, runs.tf),
        "runs_surprise": mean(surprise, np.sqrt(runs.tf)),
        "runs_surprise_most": max_by(rows, surprise * long[at], count),
        "runs_surprise_sum": sum_by(rows, surprise * np.where(long, 1, _SINGLE_WORD_WEIGHT)[at], count),
    }


def proper_runs(tokens: TokenBatch, background: MentionIndex | None) -> ProperRuns:
    """A lone word that opens a sentence counts, unless the document or the background has it in lower case."""
    firsts = np.flatnonzero(tokens.proper & ~tokens.chained[:-1])
    lasts = np.flatnonzero(tokens.proper & ~tokens.chained[1:])
    forms = tokens.forms[1]
    ordinary = (sum_by(forms, ~tokens.capitalised, len(forms)) > 0)[forms[firsts]]
    if background:
        ordinary |= background.capital_rates(background.words.find(tokens.keys[firsts])) < _USUALLY_CAPITALISED
    mere_word = (firsts == lasts) & (tokens.functional[firsts] | tokens.initial[firsts] & ordinary)
    keep = (lasts - firsts < LONGEST_NAME) & ~mere_word
    firsts, lasts = firsts[keep], lasts[keep]

    keys, documents = tokens.keys_of(firsts, lasts), tokens.owners[firsts]
    runs, run_of = in_order(paired(keys, documents))
    rate, in_background = np.zeros(len(runs)), np.full(len(runs), np.nan)
    if background:
        names = background.names.find(keys[runs])
        rate = background.occurs[names].max(axis=1) / max(background.pages, 1)
        in_background = (background.name_kinds[names] & ~np.uint8(PARTIAL) > 0).astype(float)
    return ProperRuns(documents[runs], firsts[runs], lasts[runs], keys[runs], np.bincount(run_of), rate, in_background)


def match_runs(candidates: CandidateCollections, runs: ProperRuns) -> RunMatches:
    tokens, index = candidates.tokens, candidates.collections_index
    rows, at = candidates.with_items(runs.document)
    collections = candidates.collections[rows]
    entries = index.entries.find(paired(runs.key[at], collections))

    # A title or the sentence's first word may stand before the name: `Professor Dumbledore`, `Later Harry`.
    tails = index.entries.find(paired(tokens.keys_of(runs.first + 1, runs.last)[at], collections))
    first_words = index.entries.find(word_key(tokens.keys[runs.first][at], collections))
    droppable = (tokens.initial[runs.first] | (runs.last - runs.first > 1))[at]
    droppable |= index.strengths[first_words] < _USUALLY_CAPITALISED
    by_tail = (entries == 0) & droppable & (index.links[tails] > 0)
    entries = np.where(by_tail, tails, entries)
    known = np.where(index.links[entries] > 0, 1, _PART_OF_NAME_WEIGHT * (entries > 0))
    known *= np.where(by_tail, _TAIL_WEIGHT, 1)

    def ends_one_of(chosen: Bools) -> Bools:
        """Which rows' runs are the first or last word of one of the same candidate's chosen runs."""
        ends = [paired(tokens.keys[end][at[chosen]], rows[chosen]) for end in (runs.first, runs.last)]
        return find(np.sort(np.concatenate(ends)), run_keys) >= 0

    # `Monica` does not speak for a collection if the document's `Monica Reyes` is unknown there.
    run_keys, long = paired(runs.key[at], rows), (runs.last > runs.first)[at]
    contradicted = (known > 0) & ends_one_of(long & (entries == 0)) & ~ends_one_of(long & (entries > 0))
    return RunMatches(rows, at, entries, known * ~contradicted, contradicted)


def _surprise(rates: Floats, background_rates: Floats, pages_read: Floats) -> Floats:
    """The log of how much likelier a term is in an even mix of collection and background than in the latter."""
    return np.log(0.5 + 0.5 * rates * trust(pages_read) / (background_rates + _UNSEEN_RATE))


def trust(pages_read: Floats) -> Floats:
    """A collection of few pages proves little, so its rates are discounted by this factor."""
    return pages_read / (pages_read + _HALF_TRUSTED_PAGES)
