"""The part of a KB that a mention index is built from. Training hides pages, to score them or to imitate poorer KBs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ....cypher.model import NameKind
from ...arrays.columns import Bools, Ints, Positions
from ...arrays.grouping import unique
from ...arrays.shards import counts_of, gathered
from ...index.index import Index
from ...names.listed import Spellings

_NAMES_A_BATCH = 20_000
_PAGES_A_BATCH = 500
_SOURCES_A_BATCH = 20_000


class LinkEdges(NamedTuple):
    """A row for each pair of different entities that a link or fact joins, by source and then by target."""

    sources: Positions
    targets: Positions


@dataclass(frozen=True)
class PageMask:
    """Masks over the entities. A page that is not read gives no text, description, alias or anchor."""

    index: Index
    read: Bools  # the pages whose text is seen
    linking: Bools  # the pages whose links and facts are seen
    listed: Bools  # the entities that exist even if nothing links to them

    @classmethod
    def whole(cls, index: Index) -> "PageMask":
        everything = np.ones(len(index), bool)
        return cls(index, everything, everything, everything)

    @classmethod
    def without(cls, index: Index, pages: Positions) -> "PageMask":
        """Hides these pages. They keep their titles, and the links that others make to them."""
        kept = np.ones(len(index), bool)
        kept[pages] = False
        return cls(index, kept, kept, index.has_page)

    @cached_property
    def edges(self) -> LinkEdges:
        return LinkEdges(**gathered(self.index.folder, (edges._asdict() for edges in self._edges())))

    def _edges(self) -> Iterator[LinkEdges]:
        size = len(self.index)
        for first in range(0, size + 1, _SOURCES_A_BATCH):
            pages, pairs = first + np.flatnonzero(self.linking[first : first + _SOURCES_A_BATCH]), []
            for relation in (self.index.links, self.index.facts):
                rows, at = relation.spread(pages)
                pairs.append(pages[rows] * size + relation.values[at])
            sources, targets = np.divmod(unique(np.concatenate(pairs)), max(size, 1))
            yield LinkEdges(sources[sources != targets].astype(np.int32), targets[sources != targets].astype(np.int32))

    @cached_property
    def popularity(self) -> Ints:
        """For each entity, how many others point at it."""
        return counts_of(self.index.folder, self.edges.targets, len(self.index))

    @cached_property
    def exists(self) -> Bools:
        return self.listed | (self.popularity > 0)

    def spellings(self) -> Iterator[Spellings]:
        """If any page is hidden, anchors are counted anew from the texts of the others, so that none leaks."""
        names, whole = self.index.names, self.read.all()
        for at in range(0, len(names.kinds) + 1, _NAMES_A_BATCH):
            entities, kinds, counts = (
                one[at : at + _NAMES_A_BATCH] for one in (names.entities, names.kinds, names.counts)
            )
            if not whole:
                stated = np.where(self.read[entities], ~int(NameKind.ANCHOR), ~int(NameKind.ANCHOR | NameKind.ALIAS))
                kinds, counts = kinds & stated, np.zeros_like(counts)
            rows = np.flatnonzero(self.exists[entities] & (kinds > 0))
            yield Spellings(names.texts.take(at + rows), entities[rows], kinds[rows], counts[rows])
        if not whole:
            yield from self._anchors()

    def _anchors(self) -> Iterator[Spellings]:
        index = self.index
        pages = np.flatnonzero(self.read & (np.diff(index.spans.offsets) > 0))
        for first in range(0, len(pages), _PAGES_A_BATCH):
            batch = pages[first : first + _PAGES_A_BATCH]
            texts, (rows, at) = index.texts.take(batch), index.spans.spread(batch)
            spans = zip(rows.tolist(), index.span_starts[at].tolist(), index.span_ends[at].tolist(), strict=True)
            anchors = [texts[row][start:end] for row, start, end in spans]
            yield Spellings(anchors, index.spans.values[at], np.full(len(at), NameKind.ANCHOR), np.ones(len(at), int))


def page_texts(index: Index, pages: Positions) -> list[str]:
    """The text of each page. An entity without one has its description and its literal facts instead."""
    texts = index.texts.take(pages)
    for row in [row for row, text in enumerate(texts) if not text]:
        page = pages[row]
        facts = index.literal_values.take(np.arange(*index.literals.offsets[page : page + 2]))
        texts[row] = "\n".join(filter(None, [index.descriptions[page], *facts]))
    return texts
