"""Reconciliation: candidates for single names, which may come with types and property values."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays.columns import Positions
from ..arrays.grouping import distinct, max_by, pair, places_in_runs, sum_by, top
from ..index.index import Entity
from ..lists.cells import matcher_for, rank_in_list
from .cells import Cells, TableChunk
from .codes.spelling_out import SpeltOut
from .grid import CONFIDENCE_DIGITS, Grid, Ranking
from .index.table_index import TableIndex
from .joint.passes import joint
from .results import Term
from .table import Options

_MATCH = 0.7  # the confidence from which the first candidate needs no review
# A list is full of near names, and a wrong match is accepted unseen. So it takes more, and no serious runner-up.
_LIST_MATCH, _LIST_RIVAL = 0.9, 0.3
_MAX_TYPES = 5  # So many of a candidate's types are reported.

# Candidates that the ranker did not keep fill a list up. They are ordered by their worth, which is the score of the
# name and a little for popularity, and their confidences are scaled to stay below `_UNRANKED`.
_UNRANKED = 0.004
_MAX_POPULARITY, _POPULARITY_SCALE = 10, 50
_LEAST_WORTH, _MAX_WORTH = 0.6, 1 + _MAX_POPULARITY / _POPULARITY_SCALE


@dataclass(frozen=True)
class Query:
    name: str
    types: Sequence[str] = ()  # ids, URIs or titles
    properties: Sequence[tuple[str, str]] = ()  # a property's id or nothing, and a text or an entity's id
    limit: int = 5
    strict: bool = True  # whether a candidate must have one of the types or none at all; otherwise they are preferred


@dataclass(frozen=True)
class Match:
    entity: Entity
    confidence: float
    types: tuple[Term, ...]


@dataclass(frozen=True)
class Reconciled:
    candidates: list[Match]  # best first
    match: bool  # whether the first is sure enough to be taken


def reconcile(table_index: TableIndex, queries: Sequence[Query], options: Options) -> list[Reconciled]:
    """Each query is a table of one row, so its answer does not depend on the others."""
    if not queries:
        return []
    # A query that only prefers its types is asked twice, with them and without.
    lenient = [number for number, query in enumerate(queries) if query.types and not query.strict]
    chunks = _chunks(table_index, [*queries, *(replace(queries[at], types=()) for at in lenient)])
    chunks = [SpeltOut(table_index, chunk).chunk for chunk in chunks]
    if matcher := matcher_for(table_index, replace(options, method="joint")):
        cells = Cells(chunks)
        ranking = rank_in_list(matcher, cells)
    else:
        cells = Grid(table_index, chunks)
        ranking = _filled_up(cells, joint(cells, "pagerank", options.model))
    ranking = _by_query(cells.chunk[ranking.cell], ranking, len(queries), lenient)
    is_match = _is_match(ranking, len(queries), _LIST_MATCH if matcher else _MATCH, _LIST_RIVAL if matcher else 1)
    limits = np.array([query.limit for query in queries])[ranking.cell]
    ranking = ranking.take(places_in_runs(ranking.cell) < limits)
    found: list[list[Match]] = [[] for _ in queries]
    for query, number, entity, confidence in zip(
        ranking.cell.tolist(),
        ranking.entity.tolist(),
        table_index.entities(ranking.entity),
        ranking.confidence.round(CONFIDENCE_DIGITS).tolist(),
        strict=True,
    ):
        types = table_index.index.types[number][:_MAX_TYPES].tolist()
        found[query].append(Match(entity, confidence, tuple(map(table_index.type, types))))
    return [Reconciled(matches, bool(matches) and sure) for matches, sure in zip(found, is_match, strict=True)]


def _is_match(ranking: Ranking, count: int, least: float, rival: float) -> list[bool]:
    """For each query, whether its first candidate reaches `least`, while no other is above `rival`."""
    first, confidences = places_in_runs(ranking.cell) == 0, ranking.confidence.round(CONFIDENCE_DIGITS)
    best, second = (max_by(ranking.cell[rows], confidences[rows], count) for rows in (first, ~first))
    return ((best >= least) & (second <= rival)).tolist()


def _chunks(table_index: TableIndex, queries: Sequence[Query]) -> list[TableChunk]:
    """Each query as a row of its name and its values, under the titles of its first type and of its properties."""
    index = table_index.index
    values = [value for query in queries for _, value in query.properties]
    titles = {
        value: index.titles[entity]
        for value, entity in zip(values, index.find(values).tolist(), strict=True)
        if entity >= 0
    }
    chunks = []
    for query in queries:
        types = [-1 if number is None else number for number in map(table_index.types.find, query.types)]
        row = [query.name, *(titles.get(value, value) for _, value in query.properties)]
        heading = index.type_terms.titles[types[0]] if types and types[0] >= 0 else ""
        headings = [heading, *(table_index.property_titles.get(id, id) for id, _ in query.properties)]
        chunks.append(TableChunk([row], headings, [(0, 0)], types={0: types} if types else {}))
    return chunks


def _filled_up(grid: Grid, ranking: Ranking) -> Ranking:
    """Add the namesakes that the method dropped, since a person who reviews a list wants to see them too."""
    others = grid.candidates(np.flatnonzero(grid.target))
    popularity = np.minimum(grid.table_index.profiles.popularity_rank[others.entity], _MAX_POPULARITY)
    worth = grid.matches.score[others.match] + popularity / _POPULARITY_SCALE
    unranked = Ranking(others.cell, others.entity, _UNRANKED * worth / _MAX_WORTH)
    return _best_first(Ranking.concatenate(ranking, unranked.take(worth > _LEAST_WORTH)))


def _by_query(chunks: Positions, ranking: Ranking, count: int, lenient: Sequence[int]) -> Ranking:
    """The ranking with queries in place of cells. The chunks from `count` on are the lenient queries without types.

    A preferred type may be a wrong guess, as OpenRefine preselects one from a column's first cells. The belief that
    no entity of that type is meant therefore goes to the candidates that are found without it.
    """
    queries = np.concatenate([np.arange(count), np.array(lenient, np.intp)])[chunks]
    typed = chunks < count
    left = np.maximum(1 - sum_by(queries[typed], ranking.confidence[typed], count), _UNRANKED)
    return _best_first(Ranking(queries, ranking.entity, ranking.confidence * np.where(typed, 1, left[queries])))


def _best_first(ranking: Ranking) -> Ranking:
    """Each of a cell's entities once, with its highest confidence."""
    return ranking.take(top(distinct(pair(ranking.cell, ranking.entity))[1], ranking.confidence, 1)).sorted()
