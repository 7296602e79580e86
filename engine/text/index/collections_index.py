"""The one index of all collections: their names and words, and their connections to the background's entities."""

import re
from typing import NamedTuple

import numpy as np

from ....cypher.model import KB
from ...arrays.columns import Bools, Floats, Ints, Keys, Positions
from ...arrays.hashing import KeyTable, paired
from ...arrays.ragged import Ragged
from ...arrays.storage import Arrays
from ...arrays.strings import Strings
from ...names.keys import fold
from ..spotting.name_table import NameTable

CONNECTION_KINDS = (
    *(f"{origin}_{kind}" for origin in ("editorial", "automatic") for kind in ("wikia", "entity", "mention")),
    *("clicks", "triggers"),
)
"""The kinds of connection between a collection and an entity of the background, named as their features are."""
SIZES = ("pages", "read", "names", "links", "novel", "rank")
"""Of each collection: its pages, those with text, its names, their links, names the background lacks, and its rank."""

_WORD_SALT = np.uint64(0xA0761D6478BD642F)  # keeps a word's key apart from that of the one-word name
_GENERIC = re.compile(r"\b(?:the|wikia?|central|archives?|encyclopedia|fandom|database)\b")


class BackgroundLinkCounts(NamedTuple):
    """One collection's connections to the background, in any order. Rows of one entity and kind add up."""

    entities: Positions  # in the background
    kinds: Positions  # in CONNECTION_KINDS
    counts: Ints


def subject_of(kb: KB) -> str:
    """What a collection is named after, folded: `harry potter` for the Harry Potter Wiki."""
    return " ".join(_GENERIC.sub("", fold(kb.title)).split()) or fold(kb.name)


def word_key(keys: Keys, collections: Positions | int) -> Keys:
    return paired(keys ^ _WORD_SALT, collections)


def background_entity_key(entities: Positions, collections: Positions | int) -> Keys:
    return paired(entities.astype(np.uint64) * _WORD_SALT, collections)


class CollectionsIndex:
    """A name, word or entity is looked up together with a collection, so the cost does not grow with their number.

    In each paragraph below, the arrays run parallel to the table before them. A table's row 0 is for unknown keys.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.collections = Strings(arrays, "collections")
        self.subjects = Strings(arrays, "subjects")
        self.subject_keys: Keys = arrays["subjects.keys"]
        self.sizes: dict[str, Floats] = dict(zip(SIZES, arrays["sizes"].T, strict=True))

        self.names = NameTable(arrays, "names")
        self.collection_counts: Ints = arrays["names.spread"]  # how many collections have the name
        self.collections_by_name = Ragged.of(arrays, "holders")  # those that it votes for
        self.vote_weights: Floats = arrays["holders.weights"]  # parallel to the values of `collections_by_name`

        self.entries = KeyTable(arrays, "entries")  # by `paired(name, collection)` or `word_key`
        self.links: Floats = arrays["entries.links"]
        self.page_shares: Floats = arrays["entries.pages"]
        self.strengths: Floats = arrays["entries.strengths"]
        self.prominence: Floats = arrays["entries.prominence"]

        self.connections = KeyTable(arrays, "ties")  # by `background_entity_key`
        self.connection_counts: Floats = arrays["ties.counts"]  # with a column for each of CONNECTION_KINDS

        self.has_connections: Bools = arrays["tied"]  # for each of CONNECTION_KINDS, whether any collection has one

    def __len__(self) -> int:
        return len(self.collections)
