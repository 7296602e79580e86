"""The labelled cells of tables: gold sets, linked outputs that a user has checked, and tables with a column of ids."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...common.errors import InputError
from ...common.progress import Progress
from ..arrays.grouping import top
from ..evaluation.gold_tables import GoldSet
from ..index.index import Index
from ..lists.matcher import ListQueries, list_matcher
from ..names.addresses import find_entity
from ..names.keys import name_keys
from ..tables.cells import CONTEXT_COLUMNS
from ..tables.earlier_output import ADDED_HEADINGS
from ..tables.table import Table
from .list_labels import LabelledCell

_SAMPLE = 200  # rows
_KNOWN_SHARE = 0.5  # A column holds ids if the list has this share of its values.


class TableLabels(NamedTuple):
    kb: str
    cells: list[LabelledCell]
    reading: str  # which columns were taken for what


def labelled_cell(row: Sequence[str], column: int, group: str, id: str) -> LabelledCell:
    others = tuple(cell for at, cell in enumerate(row[:CONTEXT_COLUMNS]) if at != column)
    return LabelledCell(row[column], others, group, id)


def gold_labels(gold: GoldSet, lists: Sequence[Index]) -> TableLabels:
    """For the list that has most of the answers. An answer that it lacks teaches that the cell has no entity."""
    found = [(index, gold.answers(index)) for index in lists]
    known = [sum(any(cells.values()) for cells in answers.values()) for _, answers in found]
    if not any(known):
        raise InputError(f"no loaded list has the entities of {gold.folder}, and only lists learn from tables")
    index, answers = found[known.index(max(known))]
    cells = [
        labelled_cell(table.rows[row], column, f"{table.name} {column}", index.ids[min(right)] if right else "")
        for table in gold.tables
        for (row, column), right in answers[table.name].items()
        if table.has((row, column))
    ]
    return TableLabels(index.kb.name, cells, f"{gold.name}: the gold cells")


def table_labels(table: Table, lists: Sequence[Index], progress: Progress) -> list[TableLabels]:
    """The first row is the header, unless the table says that it has none."""
    width = table.width
    rows = [[*row, *[""] * (width - len(row))] for row in table.rows if any(map(str.strip, row))]
    header = [f"column {at + 1}" for at in range(width)] if table.header is False or not rows else rows.pop(0)
    found = list(_from_output(table.name, header, rows, lists)) or _from_ids(table.name, header, rows, lists, progress)
    if not found:
        raise InputError(
            f"{table.name} has no labels for a loaded list: it needs a column of names and one of the list's ids, "
            "or the columns that `link table` adds"
        )
    return found


def _from_output(name: str, header: list[str], rows: list[list[str]], lists: Sequence[Index]) -> Iterator[TableLabels]:
    added = {
        column: header.index(f"{heading} {ADDED_HEADINGS[0]}")
        for column, heading in enumerate(header)
        if all(f"{heading} {one}" in header for one in ADDED_HEADINGS[:2])
    }
    for column, at in added.items():
        uri, width = header.index(f"{header[column]} {ADDED_HEADINGS[1]}"), min(added.values())
        filled = [row for row in rows if row[column].strip()]
        for index in lists:
            meant = [_meant(index, row[at].strip(), row[uri].strip()) for row in filled]
            if sum(map(bool, meant)) < max(_KNOWN_SHARE * sum(bool(row[at] or row[uri]) for row in filled), 1):
                continue
            cells = [
                labelled_cell(row[:width], column, f"{name} {column}", id)
                for row, id in zip(filled, meant, strict=True)
                if id is not None
            ]
            unclear = f", but for {len(filled) - len(cells):,} that are unknown, ambiguous or at odds with their URI"
            reading = f'{name}: "{header[column]}" with the links in "{header[at]}"'
            yield TableLabels(index.kb.name, cells, reading + unclear * (len(cells) < len(filled)))


def _meant(index: Index, title: str, uri: str) -> str | None:
    """The id that both cells allow: empty if both are, and None unless there is exactly one."""
    if not title and not uri:
        return ""
    allowed = [{find_entity(index, uri)}] if uri else []
    if title:
        named = index.names.entities[index.names.find(name_keys([title]))[1]].tolist()
        titled = {entity for entity in named if index.titles[entity] == title}
        allowed.append(titled or set(index.find([title]).tolist()) - {-1} or set(named))
    entities = set.intersection(*allowed) - {-1}
    return index.ids[entities.pop()] if len(entities) == 1 else None


def _from_ids(
    name: str, header: list[str], rows: list[list[str]], lists: Sequence[Index], progress: Progress
) -> list[TableLabels]:
    """Row numbers may be ids too, so the columns of names and ids are the two on which the matcher agrees most."""
    sample, choices = rows[:: 1 + len(rows) // _SAMPLE], []
    columns = [[row[at].strip() for row in sample] for at in range(len(header))]
    worded = [at for at, cells in enumerate(columns) if any(map(str.isalpha, "".join(cells)))]
    for index in lists:
        entities = [index.find(cells) for cells in columns]
        shares = [
            (found >= 0).sum() / max(sum(map(bool, cells)), 1) for found, cells in zip(entities, columns, strict=True)
        ]
        if not (of_ids := [at for at, share in enumerate(shares) if share >= _KNOWN_SHARE]):
            continue
        matcher = list_matcher(index.kb, index.folder, "none")
        matcher.prepare(progress)
        for names in worded:
            ranking = matcher.match(ListQueries(columns[names], np.zeros(len(sample), np.intp)))
            best = ranking.take(top(ranking.query, ranking.confidence, 1))
            for ids in (at for at in of_ids if at != names):
                choices.append((((best.entity == entities[ids][best.query]).sum(), shares[ids]), index, names, ids))
    if not choices:
        return []
    _, index, names, ids = max(choices, key=lambda choice: choice[0])
    filled = [row for row in rows if row[names].strip()]
    cells = [
        labelled_cell(row[:ids] + row[ids + 1 :], names - (ids < names), name, index.ids[entity] if entity >= 0 else "")
        for row, entity in zip(filled, index.find([row[ids].strip() for row in filled]).tolist(), strict=True)
        if entity >= 0 or not row[ids].strip()
    ]
    unknown = f", but for {len(filled) - len(cells):,} that the list lacks" * (len(cells) < len(filled))
    return [TableLabels(index.kb.name, cells, f'{name}: "{header[names]}" with the ids in "{header[ids]}"{unknown}')]
