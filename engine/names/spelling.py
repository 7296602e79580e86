"""The ways in which a cell may spell a name, and the keys under which near spellings meet."""

import html
import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ..arrays.columns import Keys, Positions
from ..arrays.grouping import SCATTER
from .keys import exact_keys
from .variants import SAME_WORDS, singular


class Reading(IntEnum):
    """How a name was read from a cell. The lower, the more likely it is what the cell means."""

    WHOLE = 0
    TIDIED = 1  # without remarks in brackets, or with `Zola, Émile` turned round
    FIRST_PART = 2  # or the singular of a plural
    OTHER_PART = 3


_MOJIBAKE = re.compile("[ÂÃÄÅâÐÑ][^\x00-\x7f]")
_FOOTNOTES = re.compile(r"\[[^\]]{0,16}\]|[*†‡]+(?=\s|$)")
_REMARKS = re.compile(r"\s*[(\[]([^()\[\]]*)(?:[)\]]|$)")
_SEPARATORS = re.compile(r"[,;/|•·\n]|:\s|\s[-–—]\s|\s(?:or|aka|a\.k\.a\.)\s")
_NUMBERING = re.compile(r"^#?\d{1,3}[.):]?\s+(?=\D)")
_MAX_PARTS = 8
MAX_NAME = 300  # characters; the rest of a cell is not read as a name


def clean(text: str) -> str:
    """A cell's text without HTML entities, mojibake and footnote marks."""
    text = text[:MAX_NAME].replace("\N{REPLACEMENT CHARACTER}", "")  # a lost letter is then one typo
    if "&" in text:
        text = html.unescape(text)
    if not text.isascii() and _MOJIBAKE.search(text):
        import ftfy

        text = ftfy.fix_encoding(text)
    return _FOOTNOTES.sub("", text).strip() or text.strip()


def readings(text: str) -> dict[str, Reading]:
    """The names that a cleaned cell may hold, the whole text first.

    >>> list(readings("Zola, Émile (writer)")), list(readings("Dragons"))
    (['Zola, Émile (writer)', 'Zola, Émile', 'Émile Zola', 'Zola', 'Émile', 'writer'], ['Dragons', 'Dragon'])
    """
    found = {text: Reading.WHOLE}
    if text.replace(" ", "").isalpha():
        found.setdefault(singular(text), Reading.FIRST_PART)
        return found
    bare = _REMARKS.sub("", text).strip()
    found.setdefault(bare, Reading.TIDIED)
    found.setdefault(_NUMBERING.sub("", bare), Reading.FIRST_PART)
    parts = [part.strip() for part in _SEPARATORS.split(bare, _MAX_PARTS)]
    if len(parts) == 2 and "," in bare:
        found.setdefault(f"{parts[1]} {parts[0]}", Reading.TIDIED)
    found.setdefault(parts[0], Reading.FIRST_PART)
    for part in parts[1:] + _REMARKS.findall(text)[:2]:
        found.setdefault(part, Reading.OTHER_PART)
    return {name: reading for name, reading in found.items() if name or reading == Reading.WHOLE}


_DOUBLED = re.compile(r"([^\d\n])(?=\1)")
_SLIGHT_WORDS = re.compile(r"(?m)^the | the$| and(?= )")


def loosen(words: Sequence[str]) -> list[str]:
    """Folded words with doubled letters single, Roman numerals in digits, and `saint` as `st`."""
    return _DOUBLED.sub("", "\n".join([SAME_WORDS.get(word, word) for word in words])).split("\n")[: len(words)]


def loose_keys(loose_names: Sequence[str]) -> Keys:
    """Keys for names of loosened words, equal for names that differ only in spacing, `and` or a leading `the`."""
    joined = _SLIGHT_WORDS.sub("", "\n".join(loose_names)).replace(" ", "")
    return exact_keys(joined.split("\n")[: len(loose_names)])


def fit_by_initials(first: str, second: str) -> float:
    """The share of words that agree, if one folded name abbreviates the other: `kl tower`, `kuala lumpur tower`."""
    one, other = first.split(), second.split()
    shared = {word for word in one if len(word) > 1}.intersection(other)
    for short, long in ((one, other), (other, one)):
        brief = [word for word in short if len(word) <= 4 and word not in shared]
        letters = "".join(brief)
        if letters and letters in "".join([word[0] for word in long if len(word) > 2 and word not in shared]):
            return (2 * len(shared) + len(brief) + len(letters)) / (len(one) + len(other))
    return 0


_LETTERS = 20
_BASE = int(SCATTER)
_POWERS = np.array([pow(_BASE, place, 2**64) for place in range(_LETTERS)], np.uint64)
_SOUNDS = str.maketrans("cqzv", "kksf", "aeiouyhw")


class TypoKeys(NamedTuple):
    """Several rows for each word."""

    word: Positions
    key: Keys


def typo_keys(words: Sequence[str]) -> TypoKeys:
    """Keys that words share if they are one edit apart or sound alike.

    They stand for the word itself, the word without each of its letters in turn, and its consonants.
    """
    letters = np.array(words, f"U{_LETTERS}").view(np.uint32).reshape(len(words), _LETTERS)
    terms = letters * _POWERS
    through = terms.cumsum(axis=1)
    whole = through[:, -1]
    owners, places = np.nonzero(letters)
    upto = through[owners, places]
    # A key is a polynomial in _BASE, so dividing the letters after a place by _BASE closes the gap that it leaves.
    shortened = upto - terms[owners, places] + (whole[owners] - upto) * np.uint64(pow(_BASE, -1, 2**64))
    sounds = "\n".join(words).replace("ph", "f").replace("ck", "k").translate(_SOUNDS).split("\n")[: len(words)]
    distinctive = [at for at, sound in enumerate(sounds) if len(sound) > 2]
    owners = np.concatenate([np.arange(len(words)), owners, np.array(distinctive, np.intp)])
    return TypoKeys(owners, np.concatenate([whole, shortened, exact_keys([sounds[at] for at in distinctive])]))
