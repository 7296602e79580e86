"""Aligning the words of a text with those of a name, and describing what is left over on either side."""

from dataclasses import dataclass

import numpy as np

from ..arrays.columns import Bools, Features, Floats, Ints, Positions
from ..arrays.grouping import SCATTER, max_by, places_in_runs, ratio, sum_by
from ..arrays.ragged import Ragged, offsets_of, spread
from .index import ListIndex
from .retrieval import NearNames
from .word_pairs import WORTH, Likeness, likeness
from .words import WordedTexts, WordTable

_MAX_WORDS = 24
_LONGEST_ACRONYM = 6
_BRACKET_WEIGHT, _LEAST_WEIGHT = 0.4, 0.1


class AlignedWords:
    """One side of some pairs of a text and a name, with one row for each word of each pair."""

    def __init__(self, lists: Ragged, rows: Positions, table: WordTable, in_brackets: Bools, names: ListIndex) -> None:
        self.lengths = np.minimum(lists.lengths(rows), _MAX_WORDS)
        self.offsets = offsets_of(self.lengths)
        self.pair, self.token = spread(lists.offsets[rows], lists.offsets[rows] + self.lengths)
        self.table, self.word = table, lists.values[self.token]
        self.letters, self.in_brackets = table.letters[self.word], in_brackets[self.token]
        self.likeness = np.zeros(len(self.word), np.int8)

        words, at = np.unique(self.word, return_inverse=True)
        stems = table.stem[words]
        optional, telling = names.of_stems("optional", stems), names.of_stems("telling", stems)
        self.rarity, self.is_listed = names.rarity(stems)[at], (names.of_stems("count", stems) > 0)[at]
        self.telling = ((telling + 1) / (telling + optional + 2))[at]  # the chance that it tells entities apart
        self.weight = np.maximum(self.rarity, _LEAST_WEIGHT) * np.where(self.in_brackets, _BRACKET_WEIGHT, 1)

    @property
    def missing(self) -> Bools:
        return self.likeness <= Likeness.OTHER_WORD

    def note(self, rows: Positions, found: Ints | Likeness) -> None:
        np.maximum.at(self.likeness, rows, np.asarray(found, np.int8))

    def total(self, values: Floats) -> Floats:
        return sum_by(self.pair, values, len(self.lengths))

    def greatest(self, values: Floats) -> Floats:
        return max_by(self.pair, values, len(self.lengths))

    def cover(self, covered: Floats) -> Floats:
        return np.nan_to_num(ratio(self.total(self.weight * covered), self.total(self.weight)))


@dataclass(frozen=True)
class Alignment:
    text: AlignedWords
    name: AlignedWords
    features: Features  # with one row for each pair


def align(phrases: WordedTexts, names: ListIndex, near: NearNames) -> Alignment:
    text = AlignedWords(phrases.words, near.text, phrases.table, phrases.in_brackets, names)
    name = AlignedWords(names.words, near.name, names.table, names.arrays["in_brackets"], names)
    left, right = spread(name.offsets[text.pair], name.offsets[text.pair + 1])
    same = text.letters[left] == name.letters[right]
    text.likeness[left[same]] = name.likeness[right[same]] = Likeness.SAME
    in_order = _in_order(text, left[same], right[same])

    free = (text.likeness[left] == 0) & (name.likeness[right] == 0)
    left, right = left[free], right[free]
    found = likeness(phrases, text.word[left], names, name.word[right])
    text.note(left, found)
    name.note(right, found)
    _align_runs(text, left, name, right)
    _align_runs(name, right, text, left)

    features = _left_over(text, "text") | _left_over(name, "name")
    features |= {
        f"{kind.name.lower()}_words": text.total(text.likeness == kind) for kind in Likeness if kind != Likeness.NONE
    }
    features |= {
        "in_order": in_order,
        "cover": np.sqrt(features["text_cover"] * features["name_cover"]),
        "swapped": np.minimum(features["text_missing_rarest"], features["name_missing_rarest"]),
        "other_number": np.minimum(features["text_missing_numbers"], features["name_missing_numbers"]),
        "other_letters": np.minimum(features["text_missing_short"], features["name_missing_short"]),
        "other_brackets": np.minimum(features["text_missing_in_brackets"], features["name_missing_in_brackets"]),
        "siblings": name.greatest(names.arrays["siblings"][name.token] * name.missing),
        "extensions": names.arrays["extensions"][near.name] * (features["text_missing"] > 0),
        "doubtful_listed": text.total(text.is_listed & (text.likeness < Likeness.SYNONYM) & ~text.missing),
    }
    return Alignment(text, name, features)


def _in_order(text: AlignedWords, left: Positions, right: Positions) -> Floats:
    """The share of the shared words that follow each other in the name as they do in the text."""
    pairs = text.pair[left]
    follows = pairs[1:] == pairs[:-1]
    count = len(text.lengths)
    return ratio(sum_by(pairs[1:], follows & (right[1:] > right[:-1]), count), sum_by(pairs[1:], follows, count))


def _align_runs(one: AlignedWords, single: Positions, other: AlignedWords, start: Positions) -> None:
    """Align single words with runs on the other side, which they write as one word or abbreviate to initials."""
    alike = one.table.initial[one.word[single]] == other.table.initial[other.word[start]]
    single, start = single[alike], start[alike]
    length, room = one.table.length[one.word[single]], other.offsets[other.pair[start] + 1] - start
    joined, initials, written = (np.zeros(len(start), np.uint64) for _ in range(3))
    for step in range(_LONGEST_ACRONYM):
        word = other.word.take(start + step, mode="clip")
        joined += other.table.letters[word] * SCATTER**written
        initials += other.table.initial[word].astype(np.uint64) * SCATTER ** np.full(1, step, np.uint64)
        written += other.table.length[word].astype(np.uint64)
        for kind, keys in ((Likeness.JOINED, joined), (Likeness.ACRONYM, initials)) if step else ():
            hits = np.flatnonzero((keys == one.letters[single]) & (step < room) & (step < length))
            one.note(single[hits], kind)
            other.note(spread(start[hits], start[hits] + step + 1).position, kind)


def _left_over(side: AlignedWords, label: str) -> Features:
    table, word, missing = side.table, side.word, side.missing
    outside, place = missing & ~side.in_brackets, places_in_runs(side.pair)
    is_number = table.is_number[word]
    features = {
        "words": side.lengths,
        "weight": side.total(side.weight),
        "cover": side.cover(WORTH[side.likeness]),
        "missing": side.total(outside),
        "missing_weight": side.total(side.weight * missing),
        "missing_rarest": side.greatest(side.rarity * outside),
        "missing_unusual": side.greatest((8 - table.frequency[word]) * (outside & ~is_number)),
        "missing_telling": side.greatest(side.telling * missing),
        "missing_numbers": side.total(missing & is_number),
        "missing_short": side.total(missing & ~is_number & (table.length[word] <= 3)),
        "missing_in_brackets": side.total(missing & side.in_brackets),
        "missing_first": side.total(missing & (place == 0)),
        "missing_last": side.total(outside & (place == side.lengths[side.pair] - 1)),
        "missing_listed": side.total(outside & side.is_listed),
        "shared_rarest": side.greatest(side.rarity * WORTH[side.likeness]),
        "shared_unusual": side.greatest((8 - table.frequency[word]) * (~missing & ~is_number)),
        "shared_numbers": side.total(~missing * is_number * table.length[word]),
    }
    return {f"{label}_{name}": values for name, values in features.items()}
