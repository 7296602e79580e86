"""All that the text linker knows about one KB, as memory-mapped arrays."""

from functools import lru_cache

import numpy as np

from ...arrays.columns import Flags, Floats, Ints, Keys, Positions
from ...arrays.grouping import ratio, top
from ...arrays.hashing import KeyTable, paired
from ...arrays.ragged import Ragged
from ...arrays.shards import Shards, computed, counts_of, paged_offsets
from ...arrays.storage import Arrays, Pieces
from ...index.derived import MENTIONS
from ...index.index import Index
from ..spotting.casing import IN_LOWER_CASE, WITH_CAPITAL
from ..spotting.name_table import NameTable
from .name_senses import compile_surface_forms
from .neighbours import NeighbourStatistics
from .page_mask import PageMask
from .word_statistics import compile_word_statistics

_CITATIONS = 32  # the pages that are kept of those that link to an entity

_ENTITIES_KEPT = 10_000


class MentionIndex:
    """A KB's names, their senses, its words and its entities, in one paragraph of arrays each.

    The arrays of a paragraph run parallel to the table or list that opens it, and row 0 of a table is for unknown keys.
    A *sense* is an entity that a name may mean.
    """

    def __init__(self, index: Index, arrays: Arrays) -> None:
        self.index = index
        self.pages = int(arrays["pages"][0])  # the number of pages whose text was read
        self.listed = int(arrays["listed"][0])  # the number of entities with a page, read or not

        self.names = NameTable(arrays, "names")
        self.name_kinds: Flags = arrays["names.kinds"]
        self.name_links = arrays["names.links"]  # how often it is an anchor
        self.name_endings = arrays["names.endings"]  # the punctuation that it ends in, or 0
        self.occurs = arrays["names.occurs"]  # how many pages have it, with a column for each casing
        self.linked = arrays["names.linked"]  # how many of those pages link it

        self.senses = Ragged.of(arrays, "senses")  # each name's entities, strongest first
        self.sense_kinds: Flags = arrays["senses.kinds"]
        self.sense_counts = arrays["senses.counts"]  # its links, with a column for each shape
        self.sense_shapes = arrays["senses.shapes"]  # a bit for each shape that it is written in
        self.sense_strengths = arrays["senses.strengths"]

        self.words = KeyTable(arrays, "words")
        self.word_pages = arrays["words.pages"]  # how many pages have it: IN_LOWER_CASE, WITH_CAPITAL and ANY
        self.title_rarity = arrays["words.title_rarity"]  # its idf among titles
        self.entities_by_word = Ragged.of(arrays, "bearers")  # the best known entities with the word in their title
        self.word_topic_rows, self.word_topics = arrays["words.topic_rows"], arrays["words.topics"]

        self.popularity = arrays["entities.popularity"]  # how many entities link to it or have it in a fact
        self.canonical_entity = arrays["entities.meant"]  # itself, or the entity that it is another title of
        self.entity_links = arrays["entities.links"]  # how many anchors point at it
        self.entity_lower = arrays["entities.lower"]  # how many of those links are in lower case
        self.topic_rows, self.topics = arrays["entities.topic_rows"], arrays["entities.topics"]
        self.title_words = Ragged.of(arrays, "title_words")
        self.keywords = Ragged.of(arrays, "keywords")
        self.keyword_weights = arrays["keywords.weights"]
        self.targets = Ragged.of(arrays, "targets")  # the entities that its links and facts point at
        self.citations = Ragged.of(arrays, "citations")  # a sample of the pages that link to it
        self.linking_pages = int(arrays["linking_pages"][0])  # the number of entities that have any target

        self.entity = lru_cache(_ENTITIES_KEPT)(index.entity)  # A few entities have most of the mentions.
        self.neighbours = NeighbourStatistics(arrays)

    @classmethod
    def of(cls, index: Index) -> "MentionIndex":
        return cls(index, index.part(MENTIONS, lambda index: compile_mention_index(PageMask.whole(index))))

    def link_rates(self, names: Positions, casing: Ints) -> Floats:
        """The share of pages that link a name, of those that have it. A name that is never seen gets one half."""
        at = names * self.occurs.shape[1] + casing
        return (self.linked.take(at) + 0.5) / (self.occurs.take(at) + 1)

    def capital_rates(self, words: Positions) -> Floats:
        """How usual it is for a word to have a capital inside a sentence."""
        pages = self.word_pages.take(words, axis=0)
        return ratio(pages[:, WITH_CAPITAL], pages[:, WITH_CAPITAL] + pages[:, IN_LOWER_CASE])

    def title_keys(self, entities: Positions) -> Keys:
        """Keys that are equal, in any KB, for titles with the same words."""
        rows, at = self.title_words.spread(entities)
        keys = np.zeros(len(entities), np.uint64)
        np.add.at(keys, rows, self.words.keys[self.title_words.values[at]])
        return keys

    def commonest(self, names: Positions) -> Positions:
        """The strongest entity of each name, or -1."""
        entities = np.full(len(names), -1)
        known = self.senses.lengths(names) > 0
        entities[known] = self.senses.values[self.senses.offsets[names[known]]]
        return entities


def compile_mention_index(mask: PageMask) -> Pieces:
    """The arrays of a MentionIndex, from the pages that the mask leaves."""
    arrays = compile_surface_forms(mask)
    yield from arrays.items()
    yield from compile_word_statistics(mask, NameTable(arrays, "names"))
    folder, size, (sources, targets) = mask.index.folder, len(mask.index), mask.edges
    degrees = counts_of(folder, sources, size)
    cited = computed(folder, size, lambda rows: np.minimum(mask.popularity[rows], _CITATIONS))
    for (edges,) in Shards(folder, mask.edges._asdict(), on="targets"):
        # All entities prefer the same pages, so that their samples overlap where their citations do.
        preference = paired(np.zeros(1, np.uint64), edges["sources"]) >> np.uint64(40)
        yield "citations", edges["sources"][top(edges["targets"], preference, _CITATIONS)]
    yield from {
        "citations.offsets": paged_offsets(folder, cited),
        "entities.popularity": computed(folder, size, lambda rows: mask.popularity[rows].astype(np.float32)),
        "targets": targets,
        "targets.offsets": paged_offsets(folder, degrees),
        "listed": np.array([np.count_nonzero(mask.exists & mask.index.has_page)]),
        "linking_pages": np.array([np.count_nonzero(degrees)]),
    }.items()
