"""How well the words around a name fit each of its candidates."""

import numpy as np

from ..grouping import max_by, ratio, sum_by, tally
from .candidates import Candidates

_NEAR = 8  # words on each side
_APART = 1 << 20  # added to positions for each passage, so that no word is near another passage's


def context_features(candidates: Candidates) -> dict[str, np.ndarray]:
    lexicon, size = candidates.lexicon, len(candidates.entities)
    nearest = _Nearest(candidates)

    rows, at = lexicon.keywords.spread(candidates.entities)
    weights = lexicon.keyword_weights[at]
    present, distances = nearest(rows, lexicon.keywords.values[at])
    whole = sum_by(rows, weights, size)
    rows, weights = rows[present], weights[present] * (distances > 0)
    keywords = sum_by(rows, weights, size)
    features = {
        "keywords": keywords,
        "keyword_share": ratio(keywords, whole),
        "keywords_near": sum_by(rows, weights * _closeness(distances), size),
    }

    rows, at = lexicon.title_words.spread(candidates.entities)
    words = lexicon.title_words.values[at]
    weights = lexicon.title_rarity[words]
    present, distances = nearest(rows, words)
    whole = sum_by(rows, weights, size)
    rows, weights = rows[present], weights[present]
    inside = sum_by(rows, weights * (distances == 0), size)
    return features | {
        "title_in_name": ratio(inside, whole),
        "title_in_passage": ratio(sum_by(rows, weights * (distances > 0), size), whole - inside - 1e-3),
        "title_near": max_by(rows, weights * (distances > 0) * _closeness(distances) / whole[rows], size),
        **_topic_features(candidates),
    }


def _closeness(distances: np.ndarray) -> np.ndarray:
    return 1 / (1 + (distances / _NEAR) ** 2)


class _Nearest:
    """Finds words in a candidate's passage, and how far they are from the first spot of its name."""

    def __init__(self, candidates: Candidates) -> None:
        self.candidates = candidates
        owners = candidates.passages.owners
        self.positions = np.arange(len(owners)) + owners * _APART
        self.ordered = np.r_[-1 << 62, np.sort(candidates.words << 36 | self.positions), 1 << 62]

    def __call__(self, rows: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The indexes of the words that occur, and their distances, which are 0 within the name."""
        candidates = self.candidates
        given = (candidates.passages.owners, candidates.words)
        asked = (candidates.owners[candidates.of_name][rows], words)
        present = np.flatnonzero(tally(len(candidates.lexicon.words), given, np.ones(len(given[0]), np.int32), asked))
        names = candidates.of_name[rows[present]]
        wanted = words[present].astype(np.int64) << 36 | self.positions[candidates.firsts[names]]
        at = self.ordered.searchsorted(wanted)
        after = self.ordered[at] - wanted - (candidates.lasts - candidates.firsts)[names]
        return present, np.clip(np.minimum(after, wanted - self.ordered[at - 1]), 0, 1000)


def _topic_features(candidates: Candidates) -> dict[str, np.ndarray]:
    lexicon, passages = candidates.lexicon, candidates.passages
    word_rows = lexicon.word_topic_rows[candidates.words]
    forms = np.sort(passages.forms[0])
    bounds = forms.searchsorted(passages.bounds).tolist()
    wholes = np.zeros((len(passages), lexicon.word_topics.shape[1]), np.float32)
    for passage in np.unique(candidates.owners).tolist():
        wholes[passage] = lexicon.word_topics[word_rows[forms[bounds[passage] : bounds[passage + 1]]]].sum(axis=0)

    content = np.flatnonzero((word_rows > 0) & ~passages.functional)
    content_rows = np.append(word_rows[content], 0)
    first, end = (content.searchsorted(passages.bounds[candidates.owners + side]) for side in (0, 1))
    before, after = content.searchsorted(candidates.firsts), content.searchsorted(candidates.lasts, "right")
    around = np.zeros((candidates.count, wholes.shape[1]), np.float32)
    for step in range(_NEAR):
        for at in (before - 1 - step, after + step):
            around += lexicon.word_topics.take(content_rows[np.where((at >= first) & (at < end), at, -1)], axis=0)

    rows = lexicon.topic_rows[candidates.entities]
    topics = lexicon.topics.take(rows, axis=0).astype(np.float32)
    features = {}
    for name, vectors, of in (
        ("topic", wholes, candidates.owners[candidates.of_name]),
        ("topic_near", around, candidates.of_name),
    ):
        lengths = 127 * np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[of] * (rows > 0)
        features[name] = ratio(np.einsum("ij,ij->i", topics, vectors.take(of, axis=0)), lengths)
    return features
