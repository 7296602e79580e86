"""Words and 64-bit keys. Names, cells and texts all pass through here, so they agree on what is the same name.

A word is a run of letters and digits, without case or accents; in a script without spaces, each letter is a word.
"""

import re
import sys
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from operator import methodcaller
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from ..arrays.columns import Bools, Ints, Keys, Positions
from ..arrays.grouping import SCATTER

_LETTER_BASE = int(SCATTER)
_WORD_BASE = np.uint64(0xD6E8FEB86659FD93)
_POWERS = np.array([pow(_LETTER_BASE, n, 2**64) for n in range(256)], np.uint64)
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
# These scripts have no spaces: Thai, Lao, Burmese, Khmer, kana and Chinese characters.
_UNSPACED = re.compile(
    "[\u0e01-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]"
)
_UNSEEN, _GAP, _LETTER, _ALONE = range(4)
_BATCH = 4096


class Folding(dict[int, str]):
    """A table for `str.translate`. Unless it is given another entry, what is not part of a word becomes a space."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if category[0] == "M" or character == "\N{SOFT HYPHEN}":
            folded = ""
        elif _UNSPACED.match(character):
            folded = f" {character} "
        elif category[0] in "LN" and category != "Lm":
            parts = unicodedata.normalize("NFKD", character).casefold().translate(_PLAIN)
            folded = "".join(filter(str.isalnum, parts))
        else:
            folded = " "
        self[code] = folded
        return folded


_FOLDING = Folding()
# The same folding by code point, filled as characters are met. Untouched pages cost no memory.
_class = np.zeros(sys.maxunicode + 1, np.uint8)
_width = np.zeros(sys.maxunicode + 1, np.uint8)
_value = np.zeros(sys.maxunicode + 1, np.uint64)


def stand_alone(codes: Ints) -> Bools:
    """Which characters are words by themselves, since their script has no spaces."""
    return _classes(codes) == _ALONE


def fold(text: str) -> str:
    """The words of a text, joined by spaces: `Zola, Émile` gives `zola emile`."""
    return " ".join(text.translate(_FOLDING).split())


def _classes(codes: Ints) -> Ints:
    classes = _class.take(codes)
    if classes.all():
        return classes
    for code in set(codes[classes == _UNSEEN].tolist()):
        folded = _FOLDING[code]
        letters = folded.strip()
        _width[code] = len(letters)
        _value[code] = sum(ord(letter) * _LETTER_BASE**n for n, letter in enumerate(letters)) % 2**64
        _class[code] = _GAP if folded == " " else _LETTER if folded == letters else _ALONE
    return _class.take(codes)


@dataclass(frozen=True)
class Words:
    """The words of a text. Word i is `text[starts[i]:ends[i]]`."""

    starts: Positions
    ends: Positions
    keys: Keys
    codes: Ints  # the code point of each character of the text


def split_words(text: str) -> Words:
    """Fastest on some tens of thousands of characters: join short texts, and cut long ones."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.intp)
    classes = _classes(codes)
    inside, letter = classes != _GAP, classes == _LETTER
    joined = np.zeros(len(codes) + 1, bool)
    joined[1:-1] = letter[1:] & letter[:-1]
    starts, ends = np.flatnonzero(inside & ~joined[:-1]), np.flatnonzero(inside & ~joined[1:]) + 1
    if not len(starts):
        return Words(starts, ends, np.empty(0, np.uint64), codes)
    tail = codes[starts[0] :]
    first = starts - starts[0]
    widths = _width.take(tail)
    places = np.cumsum(widths, dtype=np.intp) - widths
    places -= np.repeat(places[first], np.diff(first, append=len(tail)))
    sums = np.add.reduceat(_value.take(tail) * _POWERS.take(places, mode="clip"), first)
    real = sums != 0  # a combining mark with no letter before it is no word
    keys = (sums ^ (sums >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
    # In a script without spaces, the marks after a letter are such a run, and belong to that letter.
    marks = np.flatnonzero(~real[1:] & (starts[1:] == ends[:-1]))
    ends[marks] = ends[marks + 1]
    return Words(starts[real], ends[real], (keys ^ (keys >> np.uint64(32)))[real], codes)


def extend(keys: Keys, word_keys: Keys) -> Keys:
    """The keys of names that are one word longer. A one-word name has the key of its word."""
    return keys * _WORD_BASE + word_keys


class NameWords(NamedTuple):
    keys: Keys  # of the words of all names in turn
    offsets: Positions  # shape (names + 1,): where each name's words begin and end


def words_of(names: Sequence[str]) -> NameWords:
    keys, counts = [np.empty(0, np.uint64)], [np.zeros(1, np.int64)]
    for at in range(0, len(names), _BATCH):
        batch = names[at : at + _BATCH]
        words = split_words("\n".join(batch))
        ends = np.cumsum(np.fromiter(map(len, batch), np.int64, len(batch)) + 1)
        keys.append(words.keys)
        counts.append(np.diff(words.starts.searchsorted(ends), prepend=0))
    return NameWords(np.concatenate(keys), np.cumsum(np.concatenate(counts)))


def name_keys(names: Sequence[str]) -> Keys:
    """One key for each name, equal where `fold` is equal. A name without words, such as `!!!`, is keyed as it is."""
    words, offsets = words_of(names)
    lengths = np.diff(offsets)
    from_end = np.repeat(offsets[1:], lengths) - np.arange(len(words)) - 1
    powers = np.cumprod(np.concatenate([np.ones(1, np.uint64), np.full(lengths.max(initial=0), _WORD_BASE)]))
    sums = np.concatenate([np.zeros(1, np.uint64), np.cumsum(words * powers[from_end])])
    keys = np.diff(sums[offsets])
    wordless = np.flatnonzero(lengths == 0)
    keys[wordless] = exact_keys([names[at].strip() for at in wordless.tolist()])
    return keys


def exact_keys(strings: Sequence[str]) -> Keys:
    """Keys that tell any two strings apart, for ids and URIs."""
    encoded = map(methodcaller("encode", "utf-8", "surrogatepass"), strings)
    return np.fromiter(map(xxh3_64_intdigest, encoded), np.uint64, len(strings))
