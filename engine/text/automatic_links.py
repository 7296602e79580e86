"""Section 4 of the paper: linking the pages of each collection to the background, in three kinds of link."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain, groupby
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...common.batching import by_weight
from ...common.names import unqualified
from ...common.paged import writable
from ...common.parallel import run_in_order
from ...cypher.model import LinkKind
from ..arrays.columns import Positions
from ..arrays.shards import gathered
from ..index.index import Index
from ..names.keys import fold
from .documents import Document, Mention
from .index.collections_index import subject_of
from .index.page_mask import page_texts
from .index.text_indexes import TextIndexes
from .linker import TextLinker
from .passages import BATCH_CHARACTERS

if TYPE_CHECKING:
    import polars as pl

# This is lower than for a user's text, since the links carry their confidence and Stage 1 wants many of them.
THRESHOLD = 0.08
_SAME_THING = 0.6  # From this confidence on, the entity of a page's title may be the same thing as the page.
_PAGE_COST = 200  # Each page counts as this many more characters, so that short ones make no larger a job.
_JOB_CHARACTERS = 3 * BATCH_CHARACTERS // 2


class AutomaticLink(NamedTuple):
    id: str
    target_id: str
    kind: LinkKind
    times: int
    confidence: float


class _Share(NamedTuple):
    """The pages of a KB that are linked in one batch."""

    kb: str
    pages: Positions
    characters: int


class _LinkedPages(NamedTuple):
    """The result of one share."""

    kb: str
    pages: int
    links: list[AutomaticLink]


def page_mentions(indexes: TextIndexes, index: Index, pages: Positions) -> Iterator[list[tuple[Mention, LinkKind]]]:
    """Each page is read under its title, whose mentions get negative offsets. Its own links are not seen."""
    kb, titles = index.kb, index.titles.take(pages)
    documents = [
        Document(title, f"{title}\n\n{text}") for title, text in zip(titles, page_texts(index, pages), strict=True)
    ]
    results = TextLinker(indexes, collection=None, threshold=THRESHOLD).link_batch(documents)
    for id, title, linked in zip(index.ids.take(pages), titles, results, strict=True):
        own: dict[str, LinkKind] = dict.fromkeys([fold(title), fold(unqualified(title))], "entity-to-entity")
        if id == kb.homepage:
            own = {subject_of(kb): "wikia-to-entity"}
        shift = len(title) + 2
        yield [
            (
                one._replace(start=one.start - shift, end=one.end - shift),
                own.get(fold(one.text), "mention-to-entity") if one.confidence >= _SAME_THING else "mention-to-entity",
            )
            for one in linked.mentions
        ]


def _link_pages(indexes: TextIndexes, name: str, pages: Positions) -> _LinkedPages:
    index, links = indexes.snapshot.index(name), []
    for id, mentions in zip(index.ids.take(pages), page_mentions(indexes, index, pages), strict=True):
        found = [(one.entity.id, kind, one.confidence) for one, kind in mentions if one.entity]
        found.sort(key=lambda link: link[2])
        itself = {kind: target for target, kind, _ in found if kind != "mention-to-entity"}  # the surest of each kind
        kinds: dict[str, LinkKind] = {target: kind for kind, target in itself.items()}  # pyright: ignore[reportAssignmentType]
        times, confidences = Counter(link[0] for link in found), {target: value for target, _, value in found}
        links += (AutomaticLink(id, to, kinds.get(to, "mention-to-entity"), times[to], confidences[to]) for to in times)
    return _LinkedPages(name, len(pages), links)


def _shares(indexes: TextIndexes, names: Sequence[str]) -> Iterator[_Share]:
    for name in names:
        index = indexes.snapshot.index(name)
        pages = np.flatnonzero(index.has_page)
        sizes = index.texts.sizes()[pages] + _PAGE_COST
        for batch in np.split(np.arange(len(pages)), np.flatnonzero(np.diff(sizes.cumsum() // BATCH_CHARACTERS)) + 1):
            yield _Share(name, pages[batch], int(sizes[batch].sum()))


def _link_shares(indexes: TextIndexes, shares: list[_Share]) -> list[_LinkedPages]:
    return [_link_pages(indexes, share.kb, share.pages) for share in shares]


def _jobs(indexes: TextIndexes, names: Sequence[str]) -> Iterator[partial[list[_LinkedPages]]]:
    """Small KBs share a job, as each job carries the list of all KBs."""
    for shares in by_weight(_shares(indexes, names), attrgetter("characters"), _JOB_CHARACTERS):
        yield partial(_link_shares, indexes, shares)


def _checked(indexes: TextIndexes, name: str, links: "pl.DataFrame") -> Iterator["pl.DataFrame"]:
    """Decide the links that say what a page or the wiki is, for which the wording of a title only gave candidates."""
    import polars as pl

    from ...common.spill import batches
    from ..pairs.pairs import Pairs
    from ..pairs.same_pages import same_pages
    from ..pairs.subjects import wiki_subject

    index, background = indexes.snapshot.index(name), indexes.background
    assert background is not None
    is_title = pl.col("kind") == "entity-to-entity"
    columns = gathered(
        index.folder,
        (
            {
                "source": index.find(rows["id"].to_list()),
                "target": background.index.find(rows["target_id"].to_list()),
                "confidence": rows["confidence"].to_numpy(),
                "is_title": rows.select(is_title).to_series().to_numpy(),
            }
            for rows in batches(links)
        ),
    )
    mentioned = Pairs(columns["source"], columns["target"], columns["confidence"])
    titled = mentioned.take(columns["is_title"])
    decided: dict[LinkKind, Pairs] = {
        "wikia-to-entity": wiki_subject(index, background.index, mentioned),
        "entity-to-entity": same_pages(indexes.mention_index(name), background, titled, mentioned),
    }
    rows = [
        AutomaticLink(index.ids[source], background.index.ids[target], kind, 1, round(float(confidence), 3))
        for kind, pairs in decided.items()
        for source, target, confidence in zip(pairs.source, pairs.target, pairs.confidence, strict=True)
    ]
    key, stated = ["id", "target_id"], pl.DataFrame(rows, links.schema, orient="row")
    for batch in batches(links):
        stated = stated.update(batch.select(*key, "count"), on=key)
        # A title that was taken for a mere namesake is no mention of it either.
        mentions = batch.filter(~is_title).with_columns(kind=pl.lit("mention-to-entity"))
        yield mentions.join(stated, on=key, how="anti", maintain_order="left")
    yield stated


def find_automatic_links(
    indexes: TextIndexes, names: Sequence[str], executor: Executor | None = None
) -> Iterator[tuple[str, "pl.DataFrame"]]:
    """Yield each collection's name and links as soon as it is done: id, target_id, kind, count and confidence."""
    import polars as pl

    from ...common.spill import Spill

    def frame_of(part: _LinkedPages) -> pl.DataFrame:
        advance(part.pages)
        return pl.DataFrame(part.links, schema, orient="row")

    schema = {**dict.fromkeys(["id", "target_id", "kind"], pl.String), "count": pl.Int64, "confidence": pl.Float64}
    indexes.prepare_mention_indexes(list(names))
    total = sum(indexes.kbs[name].pages for name in names)
    with indexes.snapshot.progress.task("Linking to the background", total, "pages") as advance:
        results = run_in_order(_jobs(indexes, names), executor=executor, inline=4)
        for name, parts in groupby(chain.from_iterable(results), lambda part: part.kb):
            spill = Spill(writable(indexes.snapshot.index(name).folder))
            yield name, spill.keep(_checked(indexes, name, spill.keep(map(frame_of, parts))))
