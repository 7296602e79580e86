"""The rows that the trees score: one for each distinct query and candidate."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays.columns import Bools, Features, Floats, Positions
from ..arrays.grouping import best_rival, distinct, first_rows, max_by, pair, sum_by, top, unique, unpair, values_of
from ..arrays.ragged import find, spread
from ..models.list_features import LEADS
from .candidates import ListCandidates
from .index import ListIndex
from .records import compare_rows, record_features
from .words import short_keys

_SHORTLIST = 40


@dataclass(frozen=True)
class DistinctQueries:
    """Queries that differ in their group, text, context or types."""

    text: Positions  # among the distinct texts
    group: Positions  # numbered from 0 without gaps
    rows: Sequence[Sequence[str]]
    types: Sequence[Sequence[int]]
    in_text: bool


class ListUnits:
    """`query`, `entity` and the features have one row for each unit, by query."""

    def __init__(self, names: ListIndex, candidates: ListCandidates, queries: DistinctQueries) -> None:
        self.names, self.queries, self.count = names, queries, len(queries.text)
        query, candidate = spread(candidates.offsets[queries.text], candidates.offsets[queries.text + 1])
        allowed = _has_allowed_type(names, queries.types, query, candidates.entity[candidate])
        query, candidate = query[allowed], candidate[allowed]
        kept = _shortlist(names, candidates, queries, query, candidate)
        self.query, candidate = query[kept], candidate[kept]
        self.entity, self.group = candidates.entity[candidate], queries.group[self.query]
        # A value is a text within a group. It counts once, however many rows have it.
        self.value_of_query = distinct(pair(queries.group, queries.text)).group
        self.value = self.value_of_query[self.query]
        self.share_of_query = 1 / np.bincount(self.value_of_query)[self.value_of_query]
        self.values_in_group = sum_by(queries.group, self.share_of_query, 0).round()

        of_candidates = candidates.features | record_features(names, candidates)
        self.features: Features = {name: values[candidate] for name, values in of_candidates.items()}
        of_rows, self.agreements = compare_rows(names, candidates, queries.rows, self.query, candidate)
        self.features |= of_rows
        self.features |= {f"{name}_lead": self.lead(self.features[name]) for name in LEADS}
        score = self.features["score"]
        self.features |= {
            "in_text": np.full(len(score), queries.in_text),
            "near_ties": sum_by(self.query, self.features["score_lead"] > -0.05, self.count)[self.query],
            "claim": score - self.best_of_other_values(score),
            "missing_in_column": self._missing_in_column(candidates, candidate),
            "above_rivals": self._above_rivals(np.fmax(self.features["meaning"], score) ** 4),
        }

    def lead(self, values: Floats) -> Floats:
        """Each value less the greatest of its query's other candidates."""
        return values if np.isnan(values).all() else values - best_rival(self.query, values, self.count)

    def group_mean(self, of_queries: Floats) -> Floats:
        """For each unit, the mean over the other values of its group, or NaN if there are none."""
        weighted = of_queries * self.share_of_query
        others = (
            sum_by(self.queries.group, weighted, 0)[self.group] - sum_by(self.value_of_query, weighted, 0)[self.value]
        )
        return others / np.where(self.values_in_group > 1, self.values_in_group - 1, np.nan)[self.group]

    def best_of_other_values(self, scores: Floats) -> Floats:
        """For each unit, the best score that another value of its group has for the same entity."""
        first, claim = first_rows(pair(self.value, self.entity))
        keys, claimed = distinct(pair(self.group[first], self.entity[first]))
        return best_rival(claimed, max_by(claim, scores, len(first)), len(keys))[claim]

    def _missing_in_column(self, candidates: ListCandidates, candidate: Positions) -> Floats:
        """The share of the group's other values that have the least usual of the words that the name lacks."""
        first, phrases = first_rows(self.value_of_query).first_row, candidates.phrases
        stems = short_keys(phrases.table.stem)
        value, word = values_of(phrases.words, self.queries.text[first])
        value, stem = unpair(unique(pair(value, stems[word])))
        keys, counts = np.unique(pair(self.queries.group[first][value], stem), return_counts=True)
        side, pairs = candidates.alignment.text, candidates.name_pair[candidate]
        unit, at = spread(side.offsets[pairs], side.offsets[pairs + 1])
        unit, at = unit[side.missing[at]], at[side.missing[at]]
        others = counts[keys.searchsorted(pair(self.group[unit], stems[side.word[at]]))] - 1
        return 1 - max_by(unit, 1 - others / self.values_in_group[self.group[unit]], len(self.query))

    def _above_rivals(self, scores: Floats) -> Floats:
        """The sum of the scores of the query's candidates that are its children."""
        if not len(self.names.parents.values):
            return np.full(len(scores), np.nan)
        child, parent = values_of(self.names.parents, self.entity)
        order = (keys := pair(self.query, self.entity)).argsort()
        at = find(keys[order], pair(self.query[child], parent))
        return sum_by(order[at[at >= 0]], scores[child[at >= 0]], len(scores))


def _shortlist(
    names: ListIndex, candidates: ListCandidates, queries: DistinctQueries, query: Positions, candidate: Positions
) -> Bools:
    """Of very many namesakes, keep those that share most with the query's row, and then the likeliest."""
    kept = np.bincount(query)[query] <= _SHORTLIST
    if len(crowded := np.flatnonzero(~kept)):
        asked, own = distinct(query[crowded])
        rows = [queries.rows[int(at)] for at in asked]
        shared = np.nan_to_num(compare_rows(names, candidates, rows, own, candidate[crowded])[0]["row_cover"])
        score, size = (candidates.features[name][candidate[crowded]] for name in ("score", "size"))
        kept[crowded[top(own, score + shared / 2 + np.nan_to_num(size) / 20, _SHORTLIST)]] = True
    return kept


def _has_allowed_type(names: ListIndex, types: Sequence[Sequence[int]], query: Positions, entity: Positions) -> Bools:
    if not any(types):
        return np.ones(len(query), bool)
    index = names.index
    wanted = unique(np.array([at << 32 | type for at, own in enumerate(types) for type in own if type >= 0], np.int64))
    stated = pair(*values_of(index.types, entity))
    while True:  # Add the types' parents until there are no new ones.
        unit, type = unpair(stated)
        asked, parent = values_of(index.supertypes, type)
        wider = unique(np.concatenate([stated, pair(unit[asked], parent)]))
        if len(wider) == len(stated):
            break
        stated = wider
    has_type = sum_by(unit, find(wanted, pair(query[unit], type)) >= 0, len(query)) > 0
    return has_type | (index.types.lengths(entity) == 0) | np.array([not own for own in types])[query]
