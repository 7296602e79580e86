"""Matching with a list that has labels: the labelled texts near a query add candidates, and all are judged again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...common.progress import Progress
from ...cypher.model import KB
from ..arrays.columns import Bools, Columns, Features, Floats, Positions
from ..arrays.grouping import best_rival, distinct, first_rows, join, max_by, pair, sum_by, top, unique, unpair
from ..index.index import Index
from ..names.keys import name_keys
from .encoder import nearest
from .index import ListIndex
from .lessons import Lesson, lesson_of, lesson_part, log_odds
from .matcher import RANKED, ListMatcher, ListQueries, ListRanking, list_matcher
from .vectors import KINDS, matrix_of, terms_of, weights_of
from .words import read_phrases

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix

_NEIGHBOURS = 12
_LEAST_SPELLING, _LEAST_MEANING = 0.25, 0.6  # A labelled text that is less near by both cosines says nothing.
# What the labels of the very same text add to the log odds. Among namesakes, the row or the context has more to say.
_LABEL_WEIGHT, _LABEL_WEIGHT_OF_NAMESAKE = 14, 2


@dataclass
class Neighbours(Columns):
    """One row for each query and labelled text that is near it."""

    query: Positions
    text: Positions
    spelling: Floats
    meaning: Floats
    is_same: Bools


class Candidates(NamedTuple):
    query: Positions
    entity: Positions
    features: Features


class LabelledTexts:
    """The search among labelled texts. Their terms weigh as they do in the list's own names."""

    def __init__(self, matcher: ListMatcher, texts: Sequence[str], meanings: Floats | None) -> None:
        self.texts, self._matcher, self._meanings = texts, matcher, meanings
        self._vectors, self._keys = _vectors(matcher.names, texts)
        self._postings = self._vectors.T.tocsr()

    def near(self, queries: Sequence[str]) -> Neighbours:
        from sparse_dot_topn import sp_matmul_topn

        numbers: dict[str, int] = {}
        asked = np.array([numbers.setdefault(text, len(numbers)) for text in queries])
        vectors, keys = _vectors(self._matcher.names, list(numbers))
        pairs = [pair(*sp_matmul_topn(vectors, self._postings, _NEIGHBOURS).nonzero()), pair(*join(keys, self._keys))]
        encoder, meanings = self._matcher.encoder, None
        if encoder and self._meanings is not None:
            meanings = encoder.encode(list(numbers))
            pairs.append(pair(*nearest(meanings, self._meanings, _NEIGHBOURS)))
        own, text = unpair(unique(np.concatenate(pairs)))
        spelling = meaning = np.asarray(vectors[own].multiply(self._vectors[text]).sum(axis=1)).ravel() / len(KINDS)
        if meanings is not None and self._meanings is not None:
            slices = np.array_split(np.arange(len(own)), 1 + len(own) // 2000)
            meaning = np.concatenate([(meanings[own[at]] * self._meanings[text[at]]).sum(axis=1) for at in slices])
        near = Neighbours(own, text, spelling, meaning, keys[own] == self._keys[text])
        near = near.take(near.is_same | (spelling >= _LEAST_SPELLING) | (meaning >= _LEAST_MEANING))
        query, rows = join(asked, near.query)
        return Neighbours(query, near.text[rows], near.spelling[rows], near.meaning[rows], near.is_same[rows])


def _vectors(names: ListIndex, texts: Sequence[str]) -> tuple["csr_matrix", np.ndarray]:
    phrases = read_phrases(texts, names.lexicon)
    terms = terms_of(phrases.words, phrases.table, phrases.squashed(), names.bits)
    weights = weights_of(terms, names.arrays["name_counts"], len(names), names.bits)
    return matrix_of(terms, weights, len(KINDS) << names.bits), phrases.exact


@dataclass
class Senses(Columns):
    """One row for each labelled text and label. The entity is -1 for the label that there is none."""

    text: Positions
    entity: Positions
    count: Floats

    @staticmethod
    def of(index: Index, texts: Sequence[str], names: Mapping[str, Mapping[str, int]]) -> "Senses":
        """Ids that the list no longer has are left out."""
        rows = [(at, id, count) for at, text in enumerate(texts) for id, count in names.get(text, {}).items()]
        ids = [id for _, id, _ in rows]
        senses = Senses(np.array([row[0] for row in rows], int), index.find(ids), np.array([row[2] for row in rows]))
        return senses.take((senses.entity >= 0) | np.array([not id for id in ids], bool))


def candidates_of(
    index: Index, queries: ListQueries, shipped: ListRanking, near: Neighbours, senses: Senses
) -> Candidates:
    """The entities that the shipped model or a near label proposes. A query with types gets only the former."""
    count = len(queries.texts)
    neighbour, sense = join(near.text, senses.text)
    near, votes = near.take(neighbour), senses.take(sense)
    labels_of_query = sum_by(near.query, votes.count * near.is_same, count)
    typed = np.array([bool(types) for types in queries.allowed_types or [()] * count])
    own, proposed = pair(shipped.query, shipped.entity), pair(near.query, np.maximum(votes.entity, 0))
    usable = (votes.entity >= 0) & (~typed[near.query] | np.isin(proposed, own))
    keys = unique(np.concatenate([own, proposed[usable]]))
    (query, entity), unit = unpair(keys), keys.searchsorted(proposed[usable])
    near, votes = near.take(usable), votes.take(usable)

    confidence = sum_by(keys.searchsorted(own), shipped.confidence, len(keys))
    same, all_same = sum_by(unit, votes.count * near.is_same, len(keys)), labels_of_query[query]
    spelling, meaning = (max_by(unit, cosines, len(keys)) for cosines in (near.spelling, near.meaning))
    known, of_sense = distinct(np.concatenate([senses.entity, entity]))
    labels = sum_by(of_sense[: len(senses)], senses.count, len(known))[of_sense[len(senses) :]]
    asked, rows = index.names.find(text_keys := name_keys(list(queries.texts)))
    namesakes = np.bincount(unpair(unique(pair(asked, index.names.entities[rows]))).high, minlength=count)[query]
    weight = np.where(namesakes > 1, _LABEL_WEIGHT_OF_NAMESAKE, _LABEL_WEIGHT)
    first_guess = log_odds(confidence) + weight * (2 * same - all_same) / (all_same + 0.5)
    # What another text of the same column or document is taken for is the likelier here.
    in_group = distinct(pair(np.asarray(queries.group)[query], entity)).group
    first, claim = first_rows(pair(in_group, distinct(text_keys).group[query]))
    claims = max_by(claim, 1 / (1 + np.exp(-first_guess)), len(first))
    features = {
        "first_guess": first_guess,
        "confidence": confidence,
        "label_share": np.where(all_same > 0, same / np.maximum(all_same, 1), np.nan),
        "labels": labels,
        "spelling": spelling,
        "meaning": meaning,
        "votes": sum_by(unit, np.log1p(votes.count) * (near.spelling**3 + near.meaning**8), len(keys)),
    }
    features |= {f"{name}_lead": values - best_rival(query, values, count) for name, values in features.items()}
    features["in_group"] = best_rival(in_group[first], claims, len(first))[claim]
    return Candidates(query, entity, features)


def ranked(candidates: Candidates, probabilities: Floats) -> ListRanking:
    query = candidates.query
    confidence = probabilities / np.maximum(sum_by(query, probabilities, 0), 1)[query]
    return ListRanking(query, candidates.entity, confidence).take(top(query, confidence, RANKED))


class TaughtMatcher(ListMatcher):
    def __init__(self, index: Index, encoder: str | None, lesson: Lesson) -> None:
        super().__init__(index, encoder)
        self.lesson = lesson

    @cached_property
    def _labelled(self) -> tuple[LabelledTexts, Senses]:
        texts, meanings = list(self.lesson.names), None
        if encoder := self.encoder:
            part = lesson_part(self.index, encoder.stamp, lambda: {"names": encoder.encode_list(texts, lambda _: None)})
            meanings = part["names"]
        return LabelledTexts(self, texts, meanings), Senses.of(self.index, texts, self.lesson.names)

    def prepare(self, progress: Progress) -> None:
        super().prepare(progress)
        _ = self._labelled

    def match(self, queries: ListQueries) -> ListRanking:
        shipped = super().match(queries)
        if not len(queries.texts) or not len(self.index):
            return shipped
        texts, senses = self._labelled
        candidates = candidates_of(self.index, queries, shipped, texts.near(queries.texts), senses)
        return ranked(candidates, self.lesson.probabilities(subject_of(queries), candidates.features))


def subject_of(queries: ListQueries) -> str:
    return "spans" if queries.in_text else "cells"


@lru_cache(maxsize=32)
def taught_matcher(kb: KB, folder: Path, encoder: str | None) -> ListMatcher:
    """The list's matcher with its lesson, if it has one. `prepare_lesson` comes first."""
    lesson = lesson_of(kb, folder)
    return TaughtMatcher(Index(kb, folder), encoder, lesson) if lesson else list_matcher(kb, folder, encoder)
