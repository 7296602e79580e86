"""Finding and suggesting a KB's types or properties, of which there can be millions."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays.columns import Ints, Positions
from ..arrays.shards import ranges
from ..index.index import Terms
from ..names.keys import exact_keys, fold

_MOST_SUGGESTED = 100_000  # A term that is less used than so many others is found only by its whole name.


class VocabularyTerm(NamedTuple):
    id: str
    title: str


class _Spellings:
    """The numbers of terms by one spelling of each, which is kept only as a key."""

    def __init__(self, count: int, spelt: Callable[[Positions], list[str]]) -> None:
        keys = np.concatenate([exact_keys(spelt(rows)) for rows in ranges(count)])
        self._numbers = keys.argsort(kind="stable").astype(np.int32)
        self._keys = keys[self._numbers]

    def __getitem__(self, name: str) -> list[int]:
        [key] = exact_keys([name])
        return self._numbers[self._keys.searchsorted(key) : self._keys.searchsorted(key, "right")].tolist()


class Vocabulary:
    """A KB's types or properties. `uses` says how often each is used."""

    def __init__(self, terms: Terms, uses: Ints) -> None:
        self._terms, self.uses = terms, uses

    def __len__(self) -> int:
        return len(self._terms)

    def __getitem__(self, number: int) -> VocabularyTerm:
        return VocabularyTerm(self._terms.ids[number], self._terms.titles[number])

    def find(self, name: str) -> int | None:
        """By id, URI or title."""
        return next((found[-1] for spellings in self._exact if name and (found := spellings[name])), None)

    def named(self, name: str) -> list[int]:
        """Those with this id or URI, or with this title in any case and spacing. An exact one comes first."""
        exact = [number for number in [self.find(name)] if number is not None]
        return list(dict.fromkeys([*exact, *self._by_letters[letters_of(name)]]))

    @property
    def titles_by_use(self) -> list[str]:
        return [term.title for term in self._by_use]

    def complete(self, typed: str, limit: int) -> list[VocabularyTerm]:
        """Those that are named so, then that begin so, then that contain it; the most used first."""
        wanted = letters_of(typed)
        found = {term: title for term, title in self._by_use.items() if wanted in title}
        found |= {self[number]: wanted for number in self._by_letters[wanted]}
        return sorted(found, key=lambda term: (found[term] != wanted, not found[term].startswith(wanted)))[:limit]

    @cached_property
    def _exact(self) -> list[_Spellings]:
        terms = self._terms
        return [_Spellings(len(terms), column.take) for column in (terms.ids, terms.uris, terms.titles)]

    @cached_property
    def _by_letters(self) -> _Spellings:
        titles = self._terms.titles
        return _Spellings(len(titles), lambda rows: [letters_of(title) or title for title in titles.take(rows)])

    @cached_property
    def _by_use(self) -> dict[VocabularyTerm, str]:
        """With the letters of each one's title."""
        terms = map(self.__getitem__, np.argsort(-self.uses, kind="stable")[:_MOST_SUGGESTED].tolist())
        return {term: letters_of(term.title) for term in terms}


def letters_of(name: str) -> str:
    return fold(name).replace(" ", "")
