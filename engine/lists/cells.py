"""Linking the cells of tables to a list, with the list matcher."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..arrays.columns import Ints
from ..arrays.grouping import distinct, join, pair
from ..arrays.ragged import find
from ..index.index import Index
from ..names.keys import name_keys
from ..tables.cells import CONTEXT_COLUMNS, Cells, TableChunk
from ..tables.column_annotation import Votes, count_votes
from ..tables.decision import LinkedChunk, decide, linked_chunks
from ..tables.evidence import explain
from ..tables.grid import Ranking
from ..tables.index.table_index import TableIndex
from ..tables.row_matches import RowMatches
from ..tables.table import Options
from ..tables.values import parse_value

if TYPE_CHECKING:
    from .matcher import ListMatcher

_LEAST_RUNNER_UP = 0.002  # A candidate with less confidence is not worth reporting beside a better one.
_VOTING_ROWS = 300  # About so many rows of a chunk vote on its columns' types and relations.
_MAX_FACTS = 200  # Only so many of an entity's facts, and of its literals, are compared with its row.
_CODE_CONFIDENCE, _CODE_SHARE = 0.8, 0.5  # A column holds codes if this share of it is matched so surely.
_NUMBERS_PER_ID = 20  # A number may be an id by chance, unless there are so many of its length for each entity.
_NUMBER = re.compile(r"[-+]?(\d+)(?:[.,]\d+)?")


def matcher_for(table_index: TableIndex, options: Options) -> ListMatcher | None:
    """The matcher that takes the place of `joint` for this KB, if one does."""
    if options.method == "joint" and table_index.is_list:
        from .taught import taught_matcher

        return taught_matcher(table_index.index.kb, table_index.index.folder, options.encoder)
    return None


def holds_codes(table_index: TableIndex, options: Options, cells: Sequence[str], alone: bool) -> bool:
    """Whether these cells of a column that has no names are the list's ids or codes. `alone` is for an only column."""
    matcher = matcher_for(table_index, options)
    if matcher is None:
        return False
    from .matcher import ListQueries

    def is_telling(text: str) -> bool:
        number = _NUMBER.fullmatch(text)
        return alone or not number or len(number[1]) >= float(np.log10(_NUMBERS_PER_ID * len(table_index.index)))

    texts = dict.fromkeys(cells)
    telling, needed = list(filter(is_telling, texts)), _CODE_SHARE * len(texts)
    if len(telling) < needed:
        return False
    found = matcher.match(ListQueries(telling, np.zeros(len(telling), np.intp)))
    return len(set(found.query[found.confidence >= _CODE_CONFIDENCE].tolist())) >= needed


def rank_in_list(matcher: ListMatcher, cells: Cells) -> Ranking:
    """The candidates of each target. A corrected cell has only the user's answer."""
    from .matcher import ListQueries

    asked = np.flatnonzero(cells.target & ~cells.is_settled)
    chunks, rows, columns = (each[asked].tolist() for each in (cells.chunk, cells.chunk_row, cells.chunk_column))
    widths = np.minimum(np.diff(cells.first_columns), CONTEXT_COLUMNS).tolist()
    texts, context = [], []
    for chunk, row, column in zip(chunks, rows, columns, strict=True):
        own, width = cells.chunks[chunk].rows[row], widths[chunk]
        texts.append(own[column])
        context.append((*own[: min(column, width)], *own[column + 1 : width], *[""] * (width - len(own))))
    types = None
    if any(chunk.types for chunk in cells.chunks):
        types = [cells.chunks[chunk].types.get(column, ()) for chunk, column in zip(chunks, columns, strict=True)]
    found = matcher.match(ListQueries(texts, distinct(cells.column[asked])[1], context, allowed_types=types))
    corrected = Ranking(*cells.settled, np.ones(len(cells.settled.cell)))
    matched = Ranking(asked[found.query], found.entity, found.confidence.astype(float))
    return Ranking.concatenate(matched, corrected.take(corrected.entity >= 0)).sorted()


def link_to_list(
    table_index: TableIndex, matcher: ListMatcher, chunks: Sequence[TableChunk], options: Options
) -> list[LinkedChunk]:
    cells, index = Cells(chunks), table_index.index
    decision = decide(cells, rank_in_list(matcher, cells), options)
    others, links = decision.alternatives, decision.links
    decision = decision._replace(alternatives=others.take(others.confidence >= _LEAST_RUNNER_UP))
    votes, evidence = [Votes() for _ in chunks], {}
    if len(index.type_terms) or len(index.property_terms):
        steps = np.array([len(chunk.rows) // _VOTING_ROWS + 1 for chunk in chunks])
        voters = links.take(cells.chunk_row[links.cell] % steps[cells.chunk[links.cell]] == 0)
        votes = count_votes(table_index, cells, voters, _row_matches(index, cells, voters))
    if options.explain:
        names = _name_reasons(index, cells, links)
        evidence = explain(table_index, cells, links, names, _row_matches(index, cells, links))
    return linked_chunks(table_index, cells, decision, votes, evidence)


def _row_matches(index: Index, cells: Cells, links: Ranking) -> RowMatches:
    """The facts of each link that another cell of its row states, by a value, a title or that cell's own link."""
    rows = cells.row[links.cell]
    others = np.flatnonzero(np.isin(cells.row, rows))
    stated = pair(cells.row[others], _keys([cells.texts[text] for text in cells.text[others].tolist()]))
    found = []
    for lists in (index.literals, index.facts):
        owners, facts = lists.spread(links.entity, _MAX_FACTS)
        if lists is index.literals:
            properties, values = lists.values[facts], index.literal_values.take(facts)
        else:
            properties, values = index.fact_properties[facts], index.titles.take(lists.values[facts])
            hits, same = join(pair(rows[owners], lists.values[facts]), pair(rows, links.entity))
            found.append((owners[hits], links.cell[same], properties[hits]))
        hits, same = join(pair(rows[owners], _keys(values)), stated)
        found.append((owners[hits], others[same], properties[hits]))
    link, other, relation = (np.concatenate(each).astype(np.intp) for each in zip(*found, strict=True))
    matches = RowMatches(link, other, relation, np.full(len(link), -1), np.ones(len(link)))
    return matches.take(links.cell[link] != other)


def _keys(texts: list[str]) -> Ints:
    """A hash of 31 bits for each text. Equal names, numbers and dates share one, however they are written."""
    return (name_keys(list(map(_normalised, texts))) >> np.uint64(33)).astype(np.intp)


def _normalised(text: str) -> str:
    value = parse_value(text)
    return str(value.day or value.number) if value.whole and (value.day or not math.isnan(value.number)) else text


def _name_reasons(index: Index, cells: Cells, links: Ranking) -> Iterator[str]:
    texts = [cells.texts[text].strip() for text in cells.text[links.cell].tolist()]
    asked, rows = index.names.find(name_keys(texts))
    own = index.names.entities[rows] == links.entity[asked]
    spelt, rows = find(asked[own], np.arange(len(texts))).tolist(), rows[own]
    by_id = (index.find(texts) == links.entity).tolist()
    for at, is_id, title in zip(spelt, by_id, index.titles.take(links.entity), strict=True):
        if at >= 0:
            yield f'name: matches "{index.names.texts[rows[at]]}"'
        else:
            yield f'id: that of "{title}"' if is_id else f'name: close to a name or code of "{title}"'
