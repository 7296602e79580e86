"""Compiling the arrays of a CollectionsIndex. The rows of all collections are spilled, and grouped in shards."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from ...arrays.columns import AnyArray, Columns, Flags, Floats, Ints, Keys, Positions
from ...arrays.grouping import distinct, sum_by, top, union_by
from ...arrays.hashing import KeyTable, paired
from ...arrays.ragged import offsets_by
from ...arrays.shards import Shards, counts_of, gathered
from ...arrays.storage import Arrays
from ...arrays.strings import pack_strings
from ...names.keys import name_keys
from ...names.kinds import PARTIAL, STATED_KINDS, TRIMMED
from ..spotting.casing import ANY, WITH_CAPITAL
from ..spotting.name_table import NAME
from .collections_index import CONNECTION_KINDS, BackgroundLinkCounts, background_entity_key, subject_of, word_key
from .mention_index import MentionIndex

_COLLECTIONS_OF_NAME = 24  # the most that one name votes for
_LEAST_VOTE = 0.3  # a name's vote is this plus the prominence of its entity
_PARTIAL_VOTE = 0.3  # the factor for a mere part of a name
_MANY_PAGES = 500  # a collection with more pages than this leaves out the words that only one page has
_ENTRY_VALUES = ("links", "pages", "strengths", "prominence")


@dataclass
class _NameVotes(Columns):
    """A row for each name, or beginning of a name, of each collection."""

    key: Keys
    flags: Flags  # as in a NameTable
    weight: Floats  # of its vote for the collection; 0 for a mere beginning
    collection: Positions


@dataclass
class _TermEntries(Columns):
    """A row for each name and each word of each collection."""

    key: Keys  # `paired(name, collection)` or `word_key(word, collection)`
    links: Floats  # the paper's w, in which a stated name counts as one link; 0 for a word or a mere part of a name
    pages: Floats  # the share of the collection's pages that have it
    strengths: Floats  # a name's link rate, or how often a word has a capital
    prominence: Floats  # how much a name's entity is linked to, from 0 to 1; 0 for a word


@dataclass
class _Connections(Columns):
    """The `BackgroundLinkCounts` of all collections."""

    key: Keys  # `background_entity_key`
    kind: Positions  # in CONNECTION_KINDS
    count: Ints


def compile_collections_index(
    collections: Iterable[tuple[MentionIndex, BackgroundLinkCounts]], background: MentionIndex | None, folder: Path
) -> Arrays:
    """Joins what the collections' mention indexes already hold, so it reads no page. There must be at least one."""
    parts = (part for number, one in enumerate(collections) for part in _rows_of(number, *one, background))
    arrays = gathered(folder, parts)
    votes, entries, connections = (_take_table(arrays, kind) for kind in (_NameVotes, _TermEntries, _Connections))
    arrays["tied"] = counts_of(folder, connections["kind"], len(CONNECTION_KINDS)) > 0
    tables = (("names", votes, _names), ("entries", entries, _entries), ("ties", connections, _connections))
    for name, rows, grouped in tables:
        columns = gathered(folder, grouped(shard for (shard,) in Shards(folder, rows, on="key")))
        arrays |= gathered(folder, KeyTable.parts(name, columns.pop("key"))) | columns
    return arrays


def _rows_of(
    number: int, mention_index: MentionIndex, counts: BackgroundLinkCounts, background: MentionIndex | None
) -> Iterator[Arrays]:
    """What one collection adds."""
    names, kb = np.flatnonzero(mention_index.names.flags & NAME), mention_index.index.kb
    links = mention_index.name_links[names] + (mention_index.name_kinds[names] & (STATED_KINDS | TRIMMED) > 0)
    popularity = mention_index.popularity
    prominence = np.log1p(popularity[mention_index.commonest(names)]) / np.log(2 + popularity.max(initial=0))
    yield pack_strings("collections", [kb.name]) | pack_strings("subjects", [subject_of(kb)])
    yield {"subjects.keys": name_keys([subject_of(kb)])}
    yield {"sizes": np.array([_sizes(mention_index, names, links, background)], float)}
    for rows in (
        _name_votes(mention_index, number, names, prominence),
        _name_entries(mention_index, number, names, links, prominence),
        _word_entries(mention_index, number),
        _Connections(background_entity_key(counts.entities, number), counts.kinds, counts.counts),
    ):
        yield {f"{type(rows).__name__}.{column}": values for column, values in vars(rows).items()}


def _take_table(arrays: dict[str, AnyArray], kind: type[Columns]) -> Arrays:
    """Remove the columns of one kind of row from what `_rows_of` gave."""
    return {field.name: arrays.pop(f"{kind.__name__}.{field.name}") for field in fields(kind)}


def _sizes(mention_index: MentionIndex, names: Positions, links: Ints, background: MentionIndex | None) -> list[float]:
    """In the order of SIZES."""
    keys = mention_index.names.keys[names[links > 0]]
    novel = int(np.count_nonzero(background.name_kinds[background.names.find(keys)] == 0)) if background else np.nan
    rank = mention_index.index.kb.rank or np.nan
    return [max(mention_index.listed, 1), mention_index.pages, len(keys), links.sum(), novel, rank]


def _name_votes(mention_index: MentionIndex, collection: int, names: Positions, prominence: Floats) -> _NameVotes:
    weights = np.zeros(len(mention_index.names), np.float32)
    weights[names] = (_LEAST_VOTE + prominence) * np.where(mention_index.name_kinds[names] == PARTIAL, _PARTIAL_VOTE, 1)
    keys = mention_index.names.keys[1:-1]
    return _NameVotes(keys, mention_index.names.flags[1:], weights[1:], np.full(len(keys), collection, np.int32))


def _name_entries(
    mention_index: MentionIndex, collection: int, names: Positions, links: Ints, prominence: Floats
) -> _TermEntries:
    return _TermEntries(
        key=paired(mention_index.names.keys[names], collection),
        links=links.astype(float),
        pages=mention_index.occurs[names].max(axis=1) / max(mention_index.pages, 1),
        strengths=mention_index.link_rates(names, np.full(len(names), WITH_CAPITAL)),
        prominence=prominence,
    )


def _word_entries(mention_index: MentionIndex, collection: int) -> _TermEntries:
    least_pages = 2 if mention_index.pages > _MANY_PAGES else 1
    words = np.flatnonzero(mention_index.word_pages[:, ANY] >= least_pages)
    return _TermEntries(
        key=word_key(mention_index.words.keys[words], collection),
        links=np.zeros(len(words)),
        pages=mention_index.word_pages[words, ANY] / max(mention_index.pages, 1),
        strengths=mention_index.capital_rates(words),
        prominence=np.zeros(len(words)),
    )


def _names(shards: Iterable[Arrays]) -> Iterator[Arrays]:
    """Like `_entries` and `_connections`, it begins with the row for unknown keys."""
    yield {
        "names.flags": np.zeros(1, np.uint8),
        "names.spread": np.zeros(1, np.int32),
        "holders.offsets": np.zeros(2, int),
    }
    for shard in shards:
        votes = _NameVotes(**shard)
        (keys, rows), voting = distinct(votes.key), np.flatnonzero(votes.weight)
        strongest = voting[top(rows[voting], votes.weight[voting], _COLLECTIONS_OF_NAME)]
        yield {
            "key": keys,
            "names.flags": union_by(rows, votes.flags, len(keys)),
            "names.spread": np.bincount(rows[voting], minlength=len(keys)),
            "holders": votes.collection[strongest],
            "holders.offsets": offsets_by(rows[strongest], len(keys)),
            "holders.weights": votes.weight[strongest],
        }


def _entries(shards: Iterable[Arrays]) -> Iterator[Arrays]:
    yield {f"entries.{name}": np.zeros(1, np.float32) for name in _ENTRY_VALUES}
    for shard in shards:
        order = shard["key"].argsort()
        yield {"key": shard["key"][order]} | {f"entries.{name}": shard[name][order] for name in _ENTRY_VALUES}


def _connections(shards: Iterable[Arrays]) -> Iterator[Arrays]:
    kinds = len(CONNECTION_KINDS)
    yield {"ties.counts": np.zeros((1, kinds), np.float32)}
    for shard in shards:
        connections = _Connections(**shard)
        keys, rows = distinct(connections.key)
        counts = sum_by(rows * kinds + connections.kind, connections.count, len(keys) * kinds)
        yield {"key": keys, "ties.counts": counts.reshape(-1, kinds)}
