"""Compiling how a KB's pages use words and names: how often a name is linked, and each entity's keywords."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....common.paged import zeros
from ...arrays.columns import Floats, Keys, Positions
from ...arrays.grouping import counted, distinct, pair, sum_by, top, unique, unpair
from ...arrays.hashing import KeyTable
from ...arrays.ragged import Ragged, offsets_of, spread
from ...arrays.shards import Shards, computed, counts_of, gathered, merged, paged_offsets, ranges
from ...arrays.storage import Arrays, Pieces
from ...index.index import Index
from ...names.keys import words_of
from ..spotting.casing import ANY, casings
from ..spotting.name_table import NameTable, Spots
from ..spotting.tokens import TokenBatch, WordRuns
from .neighbours import LinkNeighbours, compile_neighbours, link_neighbours
from .page_mask import PageMask, page_texts
from .topics import compile_topics

_TEXT_BUDGET = 36_000_000  # A KB with more characters than this has its pages cut to their openings.
_SHORTEST_OPENING = 600  # If even these exceed the budget, the use of words is learned from a sample of the pages.
_BATCH_CHARACTERS = 200_000
_LEAST_PAGE_COST = 100  # in characters, so that a batch of tiny pages is no larger a job
_OPENING_WORDS = 100  # An entity's context is this many words at the start of its own page,
_WINDOW = 5  # and this many on each side of a link to it,
_WINDOWS = 12  # for about this many links.
_KEYWORDS = 24  # the context words that are kept for each entity
_ENTITIES_OF_WORD = 40  # the entities that are kept for each word of a title
_CASINGS = 3  # the values of `casings`


class _PageBatch(NamedTuple):
    pages: Positions  # the entity of each passage
    tokens: TokenBatch
    sampled: bool  # whether these pages are within the budget


def _batches(mask: PageMask) -> Iterator[_PageBatch]:
    """The pages that are read. Of a collection, these include the entities that have only literal facts."""
    index = mask.index

    def sized(rows: Positions) -> Arrays:
        sizes = index.texts.sizes_of(rows)
        sizes = np.where(sizes > 0, sizes, index.descriptions.sizes_of(rows))
        sizes += (index.literals.lengths(rows) > 0) & (index.kb.role == "collection")
        read = mask.read[rows] & (sizes > 0)
        return {"pages": rows[read], "sizes": sizes[read]}

    pages, sizes = gathered(index.folder, map(sized, ranges(len(index)))).values()
    limit = int(sizes.max(initial=0))
    while limit > _SHORTEST_OPENING and np.minimum(sizes, limit).sum() > _TEXT_BUDGET:
        limit = limit * 9 // 10
    limit = max(limit, _SHORTEST_OPENING)
    share = min(_TEXT_BUDGET / max(np.minimum(sizes, limit).sum(), 1), 1)
    sampled = np.diff(np.floor(np.arange(len(pages) + 1) * share)) > 0
    for chosen, within in ((sampled, True), (~sampled, False)):
        batches = np.cumsum(np.clip(sizes[chosen], _LEAST_PAGE_COST, limit)) // _BATCH_CHARACTERS
        for batch in np.split(pages[chosen], np.flatnonzero(np.diff(batches)) + 1) if within or chosen.any() else []:
            texts = [text[:limit] for text in page_texts(index, batch)]
            yield _PageBatch(batch.astype(np.int32), TokenBatch(texts, index.kb.language), within)


class _PageCounts:
    """What one pass over the pages counts."""

    def __init__(self, mask: PageMask, names: NameTable) -> None:
        self.index, self.names = mask.index, names
        self.pages = self.sampled = 0
        self.windows = zeros(mask.index.folder, len(mask.index), np.int32)
        self.neighbours: list[LinkNeighbours] = []
        # `page`, `word`, `lower` and `capitalised` have a row for each distinct word of each sampled page, and say
        # whether it has it in lower case, and with a capital inside a sentence. `entity` and `context` have a row for
        # each occurrence of a word in a context of an entity. `cell`, which is a name in a casing, has a row for each
        # batch that uses it, and `occurs` and `linked` count that batch's pages.
        self.words = gathered(mask.index.folder, (part for batch in _batches(mask) for part in self._read(*batch)))

    def _read(self, pages: Positions, tokens: TokenBatch, sampled: bool) -> Iterator[Arrays]:
        index, owners = self.index, tokens.owners
        self.pages += len(pages)
        if sampled:
            self.sampled += len(pages)
            firsts, forms = tokens.forms
            cases = {"lower": ~tokens.capitalised, "capitalised": tokens.capitalised & ~tokens.initial}
            yield {name: sum_by(forms, case, len(firsts)) > 0 for name, case in cases.items()}
            yield {"page": pages[owners[firsts]], "word": tokens.keys[firsts]}
        content = ~tokens.functional
        opening = content & (np.arange(len(owners)) - tokens.bounds[owners] < _OPENING_WORDS)
        yield {"entity": pages[owners[opening]], "context": tokens.keys[opening]}

        # Links beyond the cut of a page are left out. Each passage is followed by two line breaks.
        rows, at = index.spans.spread(pages)
        within = index.span_ends[at] <= np.diff(tokens.offsets)[rows] - 2
        rows, at = rows[within], at[within]
        starts, ends = tokens.words_in(rows, index.span_starts[at], index.span_ends[at])
        spots = self.names.spot(tokens)
        yield self._count_names(tokens, spots, rows, starts, ends)

        targets = index.spans.values[at]
        if sampled:
            titles = index.titles.take(pages)
            self.neighbours.append(link_neighbours(tokens, WordRuns(starts, ends), targets, titles, pages, spots))
        wanted = self.windows[targets] < _WINDOWS
        np.add.at(self.windows, targets, np.int32(1))
        rows, starts, ends, targets = rows[wanted], starts[wanted], ends[wanted], targets[wanted]
        before = np.maximum(starts - _WINDOW, tokens.bounds[rows]), starts
        after = ends + 1, np.minimum(ends + 1 + _WINDOW, tokens.bounds[rows + 1])
        for side in (before, after):
            links, words = spread(*side)
            yield {"entity": targets[links[content[words]]], "context": tokens.keys[words[content[words]]]}

    def _count_names(
        self, tokens: TokenBatch, spots: Spots, rows: Positions, starts: Positions, ends: Positions
    ) -> Arrays:
        """Link i is in passage `rows[i]`, from the word `starts[i]` to the word `ends[i]`.

        Editors link a name once a page, so pages are counted. A page without any link says nothing, and is skipped.
        """
        spots = spots.take(np.bincount(rows, minlength=len(tokens))[tokens.owners[spots.firsts]] > 0)
        link_ends = np.full(len(tokens.keys) + 1, -1)
        link_ends[starts[ends >= starts]] = ends[ends >= starts]
        uses = spots.names * len(tokens) + tokens.owners[spots.firsts]
        linked = uses[link_ends[spots.firsts] == spots.lasts]
        cased = unique(uses * _CASINGS + casings(tokens, spots.firsts, spots.lasts))
        cells = cased // (_CASINGS * len(tokens)) * _CASINGS + cased % _CASINGS
        cells, own = distinct(cells)
        counts = {"occurs": np.ones(len(own)), "linked": np.isin(cased // _CASINGS, linked)}
        return {"cell": cells} | {name: sum_by(own, one, len(cells)).astype(np.float32) for name, one in counts.items()}

    def name_counts(self) -> Pieces:
        """They are summed in order, as scattered writes to so large a file would keep the disk busy."""
        folder, size = self.index.folder, len(self.names) * _CASINGS
        totals = {name: zeros(folder, size, np.float32) for name in ("occurs", "linked")}
        for (shard,) in Shards(folder, {name: self.words.pop(name) for name in ("cell", *totals)}, on="cell"):
            for name, total in totals.items():
                np.add.at(total, shard["cell"], shard[name])
        yield from ((f"names.{name}", total.reshape(-1, _CASINGS)) for name, total in totals.items())


def compile_word_statistics(mask: PageMask, names: NameTable) -> Pieces:
    """The arrays that come from the pages' texts and the words of titles. Each is yielded as soon as it is made."""
    folder, read = mask.index.folder, _PageCounts(mask, names)
    yield "pages", np.array([read.pages])
    yield from read.name_counts()
    titles, existing = gathered(folder, _words_of_titles(mask)), np.count_nonzero(mask.exists)
    title_offsets = paged_offsets(folder, counts_of(folder, titles["entity"], len(mask.index)))
    neighbours = LinkNeighbours.concatenate(*read.neighbours)
    yield from compile_neighbours(folder, neighbours, Ragged(title_offsets, titles["key"])).items()

    arrays = gathered(folder, KeyTable.parts("words", merged(folder, read.words["word"], titles["key"])))
    yield from arrays.items()
    table = KeyTable(arrays, "words")
    page_words, title_words = (_found(folder, table, keys) for keys in (read.words["word"], titles["key"]))
    cases = (read.words["lower"], read.words["capitalised"], ...)
    counts = np.stack([counts_of(folder, page_words[seen], len(table)) for seen in cases], 1)
    yield "words.pages", counts.astype(np.float32) * (read.pages / max(read.sampled, 1))
    yield (
        "words.title_rarity",
        np.log((2 + existing) / (1 + counts_of(folder, title_words, len(table)))).astype(np.float32),
    )
    rarity = np.log((1 + read.sampled) / (0.5 + counts[:, ANY])) / np.log(2 + 2 * read.sampled)

    contexts = {"entity": read.words["entity"], "word": _found(folder, table, read.words["context"])}
    yield from gathered(folder, _keywords(mask.index, Shards(folder, contexts, on="entity"), rarity)).items()
    yield from {"title_words": title_words, "title_words.offsets": title_offsets}.items()
    yield from _bearers(mask, titles["entity"], title_words, len(table))
    yield from compile_topics(mask, read.words["page"], page_words, counts[:, ANY], rarity).items()


def _words_of_titles(mask: PageMask) -> Iterator[Arrays]:
    for rows in ranges(len(mask.index)):
        batch = rows[mask.exists[rows]].astype(np.int32)
        keys, offsets = words_of(mask.index.titles.take(batch))
        yield {"entity": np.repeat(batch, np.diff(offsets)), "key": keys}


def _found(folder: Path, table: KeyTable, keys: Keys) -> Positions:
    return computed(folder, len(keys), lambda rows: table.find(keys[rows]).astype(np.int32))


def _keywords(index: Index, contexts: Shards, rarity: Floats) -> Iterator[Arrays]:
    """Each entity's context words with the highest TF*IDF. A word that no title or sampled page has is left out."""
    lengths = zeros(index.folder, len(index), np.int64)
    for (shard,) in contexts:
        keys, counts = counted(pair(shard["entity"], shard["word"])[shard["word"] > 0])
        entities, words = unpair(keys)
        weights = (1 + np.log(counts)) * rarity[words]
        best = top(entities, weights, _KEYWORDS)
        np.add.at(lengths, entities[best], 1)
        yield {"keywords": words[best].astype(np.int32), "keywords.weights": weights[best].astype(np.float32)}
    yield {"keywords.offsets": paged_offsets(index.folder, lengths)}


def _bearers(mask: PageMask, titled: Positions, words: Positions, word_count: int) -> Pieces:
    """The title of `titled[i]` has the word `words[i]`."""
    lengths = np.zeros(word_count, np.int64)
    for (shard,) in Shards(mask.index.folder, {"word": words, "entity": titled}, on="word"):
        words, titled = unpair(unique(pair(shard["word"], shard["entity"])))
        best = top(words, mask.popularity[titled], _ENTITIES_OF_WORD)
        np.add.at(lengths, words[best], 1)
        yield "bearers", titled[best].astype(np.int32)
    yield "bearers.offsets", offsets_of(lengths)
