"""Names that a list lacks, but that follow from those it has: its own synonyms carried over, and names for regions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

import numpy as np

from ...arrays.columns import Bools, Positions
from ...arrays.shards import counts_of
from ...index.index import Index
from ...lists.structure import COORDINATES, properties_like
from ...names.keys import fold
from ...names.lexicon import Lexicon, lexicon
from ...names.variants import singular
from .forms import FormKind

Named = tuple[str, int]  # a name and its entity

_LONGEST_REWORDED, _SHORTEST_WORD = 4, 4  # in words, and in letters
_LEAST_ENTITIES, _LEAST_SHARE = 2, 0.04  # of the entities that have a word, those that also have its synonym
_SYNONYMS_A_WORD = 6
_PLACES_A_REGION = 20
_DEMONYM_ENDINGS = ("n", "an", "ian", "i", "ese", "ish", "er")
_LAST_SOUND = re.compile(r"(?:and|[ae]n|[aeiouy]+|um)$")
_SHORTEST_ROOT = 3
_KNOWN_WORD = 2.5  # on the Zipf scale
_CLIPPED_LETTERS = range(3, 6)


def rewordings(index: Index, of_concepts: bool) -> dict[FormKind, Iterable[Named]]:
    names, words = index.names, lexicon(index.kb.language)

    def named(rows: Positions) -> list[Named]:
        return list(zip(names.texts.take(rows), names.entities[rows].tolist(), strict=True))

    if of_concepts:
        return {FormKind.REWORDED: with_synonyms(named(np.arange(len(names.keys))))}
    if words.language != "en" or not is_gazetteer(index):
        return {}
    of_regions = named(np.flatnonzero(is_region(index)[names.entities]))
    return {
        FormKind.DEMONYM: ((one, region) for name, region in of_regions for one in demonyms(name, words)),
        FormKind.CLIPPED: ((one, region) for _, region in of_regions for one in clippings(index.titles[region])),
    }


def is_gazetteer(index: Index) -> bool:
    return bool(properties_like(index, COORDINATES).any())


def is_region(gazetteer: Index) -> Bools:
    return counts_of(gazetteer.folder, gazetteer.facts.values, len(gazetteer)) >= _PLACES_A_REGION


def with_synonyms(names: Sequence[Named]) -> Iterator[Named]:
    """If some entities are called both `renal X` and `kidney X`, then `renal cyst` is a name for `kidney cyst`."""
    worded: dict[tuple[frozenset[str], int], list[str]] = {}
    for name, entity in names:
        words = list(map(singular, fold(" ".join(reversed(name.split(", ")))).split()))
        worded.setdefault((frozenset(words), entity), words)
    synonyms, listed = _synonyms(list(worded)), {words for words, _ in worded}
    for (distinct, entity), words in worded.items():
        for at, word in enumerate(words if 1 < len(words) <= _LONGEST_REWORDED else ()):
            for other in synonyms.get(word, ()):
                if other not in distinct and distinct - {word} | {other} not in listed:
                    yield " ".join([*words[:at], other, *words[at + 1 :]]), entity


def _synonyms(names: Sequence[tuple[frozenset[str], int]]) -> dict[str, list[str]]:
    """For each word, those that take its place in another name of the same entity."""
    in_place, owners = defaultdict(list), defaultdict(set)
    for words, entity in names:
        for word in words:
            if len(word) >= _SHORTEST_WORD and word.isalpha():
                in_place[words - {word}, entity].append(word)
                owners[word].add(entity)
    swaps = {
        (*swap, entity)
        for (_, entity), words in in_place.items()
        for swap in permutations(sorted(words)[: 2 * _SYNONYMS_A_WORD], 2)
    }
    synonyms = defaultdict(list)
    for (word, other), count in Counter(swap[:2] for swap in sorted(swaps)).most_common():
        if count >= max(_LEAST_ENTITIES, _LEAST_SHARE * len(owners[word])) and len(synonyms[word]) < _SYNONYMS_A_WORD:
            synonyms[word].append(other)
    return synonyms


def demonyms(name: str, language: Lexicon) -> list[str]:
    """The English words for what belongs to a place, such as `Sudanese`, as far as the language has them."""
    *before, last = fold(name.rpartition(" of ")[2]).split() or [""]
    roots = [root for root in (last, _LAST_SOUND.sub("", last)) if len(root) >= _SHORTEST_ROOT]
    words = sorted({root + ending for root in roots for ending in _DEMONYM_ENDINGS} - {last})
    known = (word for word, zipf in zip(words, language.frequency(words), strict=True) if zipf >= _KNOWN_WORD)
    return [" ".join([*before, word]).title() for word in known]


def clippings(name: str) -> list[str]:
    """The ways to shorten a region's name: `Tenn.`, `Vt.`, `N.D.` and `N. Dak.`."""
    *before, last = words = name.split() or [""]
    if not all(word.isalpha() and word.istitle() for word in words):
        return []
    short = [last[:letters] for letters in _CLIPPED_LETTERS if letters < len(last) - 1] + [last[0] + last[-1]]
    return [
        " ".join(f"{part}." for part in [*(word[0] for word in before), end])
        for end in short + [last[0]] * bool(before)
    ]
