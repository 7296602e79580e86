"""Compiling a KB's surface forms: its names, and the forms derived from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np

from ....cypher.model import NameKind
from ...arrays.columns import Bools, Columns, Flags, Ints, Keys, Positions
from ...arrays.grouping import first_rows, max_by, unique
from ...arrays.storage import Arrays
from ...names.keys import extend, name_keys
from ...names.kinds import INFLECTED, PARTIAL, STATED_KINDS, TRIMMED
from ...names.languages import ENGLISH
from ...names.listed import Spellings, fact_names
from ...names.variants import inflected, respelt
from ..spotting.name_table import NAME, POSSESSIVE
from ..spotting.tokens import (
    APOSTROPHE,
    BRACKET,
    COMMA,
    DIVIDERS,
    LONGEST_NAME,
    S_KEY,
    SLASH,
    SPACE,
    THE_KEY,
    TokenBatch,
)
from .page_mask import PageMask

_CURRENCIES = tuple(map(ord, "$£€¥"))
_ENDINGS = tuple(map(ord, ".!?+#)"))  # punctuation that can belong to a name, as in `Yahoo!` and `U.S.`


@dataclass
class SurfaceForms(Columns):
    """One row for each run of a spelling's words under which its entity is found."""

    keys: Keys
    entities: Positions
    kinds: Flags  # see names/kinds.py
    counts: Ints  # how often it links to the entity; 0 for a derived form other than stems
    shapes: Ints  # LOWER, CAPITALISED or UPPER
    flags: Flags  # those of a NameTable
    endings: Ints  # the code point of the punctuation that it ends in, or 0


class _Batch:
    """Some spellings, and the runs of their words that are surface forms."""

    def __init__(self, spellings: Spellings, notable: Bools, language: str) -> None:
        self.spellings = spellings
        self.words = words = TokenBatch(spellings.texts, language)
        self.notable = notable[spellings.entities]
        self.firsts, self.lasts = words.bounds[:-1], words.bounds[1:] - 1
        self.prefixes: list[Keys] = []

    def _before(self, gap: int, lasts: Positions) -> Positions:
        """The word before the first such gap of each spelling, if that is before `lasts`."""
        marked = np.append(np.flatnonzero(self.words.gaps & gap), len(self.words.gaps))
        return np.minimum(marked[marked.searchsorted(self.firsts, "right")] - 1, lasts)

    def forms(self) -> Iterator[SurfaceForms]:
        words, firsts, lasts = self.words, self.firsts, self.lasts
        worded = lasts >= firsts
        if not worded.any():
            yield self._runs(worded, firsts, lasts)
            return
        worded &= ~np.isin(words.codes[words.ends[lasts]], _CURRENCIES)  # `US$` is no use of `US`
        stated = worded & (self.spellings.kinds & STATED_KINDS > 0)
        possessive = (words.keys[lasts] == S_KEY) & (words.gaps[lasts] == APOSTROPHE) & (lasts > firsts)
        yield self._runs(worded, firsts, lasts - (possessive & ~stated))

        plain = self._before(BRACKET, lasts)
        yield self._runs(stated & (plain < lasts), firsts, plain, TRIMMED)
        local = self._before(COMMA, plain)
        yield self._runs(stated & (local < plain), firsts, local, TRIMMED)
        slashes = np.flatnonzero(words.gaps[:-1] & (SLASH | SPACE) == SLASH)
        leaves = max_by(words.owners[slashes], slashes, len(firsts), -1).astype(int)
        yield self._runs(stated & (leaves > firsts) & (leaves <= plain), leaves, plain, TRIMMED)
        article = words.keys.take(firsts, mode="clip") == THE_KEY
        yield self._runs(stated & article & (plain > firsts), firsts + 1, plain, TRIMMED)

        known = stated & self.notable
        if words.language == ENGLISH:
            yield self._runs(known & (plain - firsts < 3) & ~words.numeric[plain], firsts, plain, INFLECTED)
        elif words.stem_keys is not None:  # Any word of a name can be inflected, and so can what editors have linked.
            yield self._runs(worded, firsts, np.where(stated, plain, lasts), INFLECTED, words.stem_keys)
        named = known & (local > firsts) & (local - firsts < 4) & words.capitalised[local]
        for part in (firsts, local):
            at = np.minimum(part, len(words.keys) - 1)
            yield self._runs(named & ~words.functional[at] & (words.ends - words.starts > 1)[at], part, part, PARTIAL)

    def _runs(
        self, chosen: Bools, firsts: Positions, lasts: Positions, kind: int = 0, stems: Keys | None = None
    ) -> SurfaceForms:
        words, rows = self.words, np.flatnonzero(chosen & (lasts - firsts < 2 * LONGEST_NAME))
        firsts, lasts, word_keys = firsts[rows], lasts[rows], words.keys if stems is None else stems
        keys, flags = np.zeros(len(rows), np.uint64), np.full(len(rows), NAME, np.uint8)
        going, step = np.flatnonzero(firsts < lasts), 0
        while len(going):
            keys[going] = extend(keys[going], word_keys[firsts[going] + step])
            self.prefixes.append(keys[going])
            step += 1
            flags[going] |= words.gaps[firsts[going] + step] & DIVIDERS
            going = going[firsts[going] + step < lasts[going]]
        finals = word_keys[lasts]
        if kind == INFLECTED and stems is None:
            samples, which = first_rows(finals)
            bounds = zip(words.starts[lasts[samples]].tolist(), words.ends[lasts[samples]].tolist(), strict=True)
            finals = name_keys([inflected(words.text[start:end]) for start, end in bounds])[which]
        kinds = np.full(len(rows), kind) if kind else self.spellings.kinds[rows]
        flags[(kinds & (NameKind.TITLE | TRIMMED) > 0) & (finals == S_KEY)] |= POSSESSIVE
        endings = words.codes[words.ends[lasts]]
        return SurfaceForms(
            extend(keys, finals),
            self.spellings.entities[rows].astype(np.int32),
            kinds.astype(np.uint8),
            (self.spellings.counts[rows] * (not kind or stems is not None)).astype(np.int32),
            words.shapes(firsts, lasts),
            flags,
            (endings * (np.isin(endings, _ENDINGS) & (kind != PARTIAL))).astype(np.uint8),
        )


def _spellings(mask: PageMask) -> Iterator[Spellings]:
    """The KB's own, as aliases the other spellings of its titles, and the names that its facts state."""
    for spellings in mask.spellings():
        yield spellings
        titles = np.flatnonzero(spellings.kinds & NameKind.TITLE).tolist()
        others = {at: other for at in titles if (other := respelt(spellings.texts[at])) != spellings.texts[at]}
        yield Spellings.aliases(list(others.values()), spellings.entities[list(others)])
    for texts, entities, _, _ in fact_names(mask.index):
        seen = mask.read[entities] & mask.exists[entities]
        yield Spellings.aliases(list(compress(texts, seen)), entities[seen])


def surface_forms(mask: PageMask) -> Iterator[Arrays]:
    """Parts of the columns of `SurfaceForms`, and of `beginnings`, the keys of the first words of longer forms."""
    notable = mask.index.has_page | (mask.popularity > 1)
    for spellings in _spellings(mask):
        batch = _Batch(spellings, notable, mask.index.kb.language)
        yield from map(vars, batch.forms())
        yield {"beginnings": unique(np.concatenate([np.empty(0, np.uint64), *batch.prefixes]))}
