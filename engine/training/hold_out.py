"""Text indexes from which some pages are hidden, so that those pages can be trained on or scored."""

from __future__ import annotations

from copy import copy
from functools import cached_property
from typing import Any, Literal

import numpy as np
from xxhash import xxh3_64_intdigest

from ..arrays.columns import Bools, Positions
from ..arrays.storage import Arrays, in_memory
from ..index.index import Index
from ..text.index.collections_compiler import compile_collections_index
from ..text.index.collections_index import CollectionsIndex
from ..text.index.mention_index import MentionIndex, compile_mention_index
from ..text.index.page_mask import PageMask
from ..text.index.text_indexes import TextIndexes

Condition = Literal["loaded", "full", "small", "facts", "titles"]
"""What is left of a KB: all of it; all but the held-out pages; a few pages; links but no text; or only titles."""

_HELD_OUT_SHARE = 0.2
_MOST_OF_BACKGROUND = 4_000
_SMALL = (8, 80)  # The condition `small` keeps between so many pages.


def random_for(*labels: object) -> np.random.Generator:
    return np.random.default_rng(xxh3_64_intdigest(repr(labels).encode()))


def held_out_pages(index: Index) -> Positions:
    """A fifth of the pages with text, in a random order that is always the same."""
    pages = random_for(index.kb.name).permutation(np.flatnonzero(index.texts.sizes()))
    count = int(len(pages) * _HELD_OUT_SHARE)
    return pages[: count if index.kb.role == "collection" else min(count, _MOST_OF_BACKGROUND)]


def _mask_of(index: Index, condition: Condition) -> PageMask:
    """Which pages are left under this condition. A small KB keeps well-linked pages, as a young wiki would."""
    mask = PageMask.without(index, held_out_pages(index))
    nothing = np.zeros(len(index), bool)
    if condition == "facts":
        return PageMask(index, nothing, mask.linking, mask.listed)
    if condition == "titles":
        return PageMask(index, nothing, nothing, mask.listed if mask.popularity[mask.listed].any() else mask.exists)
    if condition == "small":
        random = random_for(index.kb.name, condition)
        pages = np.flatnonzero(mask.read & (np.diff(index.spans.offsets) > 0))
        known = (1 + mask.popularity[pages]) * random.random(len(pages))
        kept = nothing.copy()
        size = int(np.exp(random.uniform(np.log(_SMALL[0]), np.log(_SMALL[1]))))
        kept[pages[np.argsort(-known)[:size]]] = True
        return PageMask(index, kept, kept, kept)
    return mask


class HeldOutIndexes(TextIndexes):
    """Its mention indexes are built without the held-out pages, kept in memory, and shared with its variants."""

    def __init__(self, loaded: TextIndexes, collections: list[str]) -> None:
        super().__init__(loaded.snapshot)
        self.loaded, self.collections = loaded, collections
        self.background_condition: Condition = "full"
        self.condition: Condition = "full"
        self.triggers: dict[str, list[str]] = {}
        self._compiled: dict[tuple[str, Condition], Arrays] = {}

    def variant(self, background: Condition | None, collections: Condition) -> HeldOutIndexes:
        """The same KBs under other conditions. None leaves the background out."""
        indexes = copy(self)
        for derived in ("background", "collections_index"):
            vars(indexes).pop(derived, None)
        indexes.condition, indexes.background_condition = collections, background or "full"
        indexes.background_name = self.loaded.background_name if background else None
        return indexes

    def __copy__(self) -> HeldOutIndexes:
        """Without this, `copy` would use `__reduce__`, which gives the indexes of the whole KBs."""
        indexes = object.__new__(type(self))
        vars(indexes).update(vars(self))
        return indexes

    def mention_index(self, name: str) -> MentionIndex:
        condition = self.background_condition if name == self.background_name else self.condition
        if condition == "loaded":
            return self.loaded.mention_index(name)
        index = self.snapshot.index(name)
        if (name, condition) not in self._compiled:
            self._compiled[name, condition] = self._compile(index, condition)
        return MentionIndex(index, self._compiled[name, condition])

    def _compile(self, index: Index, condition: Condition) -> Arrays:
        mask = _mask_of(index, condition)
        return {**in_memory(compile_mention_index(mask)), "read": mask.read, "exists": mask.exists}

    def exists(self, name: str) -> Bools:
        """Which of a collection's entities are left."""
        if self.condition == "loaded":
            return np.ones(len(self.snapshot.index(name)), bool)
        self.mention_index(name)
        return self._compiled[name, self.condition]["exists"]

    def seen(self, name: str, pages: Positions) -> Bools:
        if self.condition == "loaded":
            return super().seen(name, pages)
        self.mention_index(name)
        return self._compiled[name, self.condition]["read"][pages]

    @cached_property
    def collections_index(self) -> CollectionsIndex | None:
        if not self.collections:
            return None
        entries = ((self.mention_index(name), self.connections(name)) for name in self.collections)
        return CollectionsIndex(compile_collections_index(entries, self.background, self.snapshot.home.cache.folder))

    def counterparts(self, name: str) -> Positions:
        return self._counterparts(name)

    def taught(self, subject: str) -> dict[str, Any]:
        return self.triggers if subject == "triggers" else self.loaded.taught(subject)
