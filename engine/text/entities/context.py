"""How well the words around a name fit each of its candidates: by keywords, by the title's words, and by topic."""

from dataclasses import dataclass

import numpy as np

from ...arrays.columns import Columns, Features, Floats, Ints, Positions
from ...arrays.grouping import max_by, ratio, sum_by, tally
from ..index.mention_index import MentionIndex
from ..index.topics import TOPIC_LENGTH
from .candidates import CandidateBatch

_NEAR = 8  # words on each side
_FARTHEST = 1000  # greater distances are not told apart
_PASSAGE_GAP = 1 << 20  # is added to positions for each passage, so that no word is near another passage's
_POSITION_BITS = 36
_ROUNDING = 1e-3  # what may be left of a title's weight when the name holds all its words


def context_features(batch: CandidateBatch, mention_index: MentionIndex) -> Features:
    """A row for each candidate."""
    finder = _WordFinder(batch, len(mention_index.words))
    return (
        _keyword_features(batch, mention_index, finder)
        | _title_features(batch, mention_index, finder)
        | _topic_features(batch, mention_index)
    )


def closeness(distances: Ints, half: int) -> Floats:
    """A weight that falls from 1 with distance, and is one half at the distance `half`."""
    return 1 / (1 + (distances / half) ** 2)


@dataclass
class _FoundWords(Columns):
    """A row is a word of a candidate that occurs in the candidate's passage. Rows ascend by candidate."""

    candidate: Positions
    weight: Floats
    distance: Ints  # in words from the first spot of the candidate's name, and 0 inside that spot


class _WordFinder:
    """Finds the occurrence of a word that is nearest to a candidate's name."""

    def __init__(self, batch: CandidateBatch, vocabulary_size: int) -> None:
        self._batch, self._vocabulary_size = batch, vocabulary_size
        passages = batch.tokens.owners
        self._positions = np.arange(len(passages)) + passages * _PASSAGE_GAP
        # Occurrences are sorted by word and then position, between two sentinels that are far from any.
        self._occurrences = np.r_[-1 << 62, np.sort(batch.word_row << _POSITION_BITS | self._positions), 1 << 62]

    def find(self, candidate: Positions, word_row: Positions, weight: Floats) -> _FoundWords:
        """Each argument has a value for every word that is looked for."""
        batch, names = self._batch, self._batch.names
        given = (batch.tokens.owners, batch.word_row)
        asked = (names.passage[batch.candidates.name][candidate], word_row)
        present = np.flatnonzero(tally(self._vocabulary_size, given, np.ones(len(batch.word_row), np.int32), asked))
        candidate = candidate[present]
        name = batch.candidates.name[candidate]
        wanted = word_row[present].astype(np.int64) << _POSITION_BITS | self._positions[names.first[name]]
        at = self._occurrences.searchsorted(wanted)
        before = wanted - self._occurrences[at - 1]
        after = self._occurrences[at] - wanted - (names.last - names.first)[name]
        return _FoundWords(candidate, weight[present], np.clip(np.minimum(after, before), 0, _FARTHEST))


def _keyword_features(batch: CandidateBatch, mention_index: MentionIndex, finder: _WordFinder) -> Features:
    """The weight of the entity's keywords that the passage has outside the name."""
    count = len(batch.candidates)
    candidate, at = mention_index.keywords.spread(batch.candidates.entity)
    weights = mention_index.keyword_weights[at]
    found = finder.find(candidate, mention_index.keywords.values[at], weights)
    outside = found.weight * (found.distance > 0)
    in_passage = sum_by(found.candidate, outside, count)
    return {
        "keywords": in_passage,
        "keyword_share": ratio(in_passage, sum_by(candidate, weights, count)),
        "keywords_near": sum_by(found.candidate, outside * closeness(found.distance, _NEAR), count),
    }


def _title_features(batch: CandidateBatch, mention_index: MentionIndex, finder: _WordFinder) -> Features:
    """How much of the title is in the name, and how much of the rest, such as a qualifier, is in the passage."""
    count = len(batch.candidates)
    candidate, at = mention_index.title_words.spread(batch.candidates.entity)
    words = mention_index.title_words.values[at]
    weights = mention_index.title_rarity[words]
    found, whole = finder.find(candidate, words, weights), sum_by(candidate, weights, count)
    in_name = sum_by(found.candidate, found.weight * (found.distance == 0), count)
    outside = found.weight * (found.distance > 0)
    near = outside * closeness(found.distance, _NEAR) / whole[found.candidate]
    return {
        "title_in_name": ratio(in_name, whole),
        "title_in_passage": ratio(sum_by(found.candidate, outside, count), whole - in_name - _ROUNDING),
        "title_near": max_by(found.candidate, near, count),
    }


def _topic_features(batch: CandidateBatch, mention_index: MentionIndex) -> Features:
    """The cosine of the entity's topic vector with that of the passage, and with that of the words near the name."""
    candidates = batch.candidates
    rows = mention_index.topic_rows[candidates.entity]  # 0 for an entity without a vector
    topics = mention_index.topics.take(rows, axis=0).astype(np.float32)

    def cosines(vectors: Floats, candidate_vector: Positions) -> Floats:
        lengths = TOPIC_LENGTH * np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[candidate_vector] * (rows > 0)
        return ratio(np.einsum("ij,ij->i", topics, vectors.take(candidate_vector, axis=0)), lengths)

    word_vector = mention_index.word_topic_rows[batch.word_row]
    of_passages = _passage_topics(batch, mention_index.word_topics, word_vector)
    of_names = _topics_near_names(batch, mention_index.word_topics, word_vector)
    return {
        "topic": cosines(of_passages, batch.names.passage[candidates.name]),
        "topic_near": cosines(of_names, candidates.name),
    }


def _passage_topics(batch: CandidateBatch, vectors: Floats, word_vector: Positions) -> Floats:
    """The sum of the vectors of each passage's distinct words, with shape (passages, dimensions)."""
    tokens = batch.tokens
    words = np.sort(tokens.forms.first_word)
    bounds = words.searchsorted(tokens.bounds).tolist()
    sums = np.zeros((len(tokens), vectors.shape[1]), np.float32)
    for passage in np.unique(batch.names.passage).tolist():
        sums[passage] = vectors.take(word_vector[words[bounds[passage] : bounds[passage + 1]]], axis=0).sum(axis=0)
    return sums


def _topics_near_names(batch: CandidateBatch, vectors: Floats, word_vector: Positions) -> Floats:
    """The sum of the vectors of the content words around each name's first spot, with shape (names, dimensions)."""
    tokens, names = batch.tokens, batch.names
    content = np.flatnonzero((word_vector > 0) & ~tokens.functional)
    content_vector = np.concatenate([word_vector[content], [0]])  # The last stands for a place outside the passage.
    start, end = (content.searchsorted(tokens.bounds[names.passage + side]) for side in (0, 1))
    before, after = content.searchsorted(names.first), content.searchsorted(names.last, "right")
    sums = np.zeros((len(names), vectors.shape[1]), np.float32)
    for step in range(_NEAR):
        for at in (before - 1 - step, after + step):
            sums += vectors.take(content_vector[np.where((at >= start) & (at < end), at, -1)], axis=0)
    return sums
