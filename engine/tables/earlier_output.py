"""Finding the columns that an earlier run added to a table, so that they are renewed and never linked."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from .table import TITLE_ROWS, EarlierColumn, Table

ADDED_HEADINGS = ("entity", "URI", "confidence")
_SAMPLE_ROWS = 50
_ADDRESS = re.compile(r"[a-z][a-z\d+.-]+:\S+", re.IGNORECASE)
_CONFIDENCE = re.compile(r"0(?:[.,]\d+)?|1(?:[.,]0+)?")


def set_aside_earlier_output(table: Table) -> Table:
    """The table as the user made it. The cells of added columns move to `earlier`, and no other cell moves."""
    if table.earlier:
        return table
    filled = (row for row in table.rows if any(row))
    headings = next(filter(None, map(_added_headings, islice(filled, TITLE_ROWS))), {})
    header = bool(headings)
    if not headings and not table.header and table.targets is None:
        headings = dict.fromkeys(_unheaded_columns(table), "")
    if not headings:
        return table
    earlier = [
        EarlierColumn(column, heading, [row[column] if column < len(row) else "" for row in table.rows])
        for column, heading in sorted(headings.items())
    ]
    used = {at for row in filter(any, table.rows) for at, cell in enumerate(row) if cell} - headings.keys()
    width = max(used, default=0) + 1
    blank = [""] * width  # shared, as a stray cell can have a million such rows above it
    rows = [
        ["" if at in headings else cell for at, cell in enumerate(row[:width])] if any(row) else row and blank
        for row in table.rows
    ]
    return replace(table, rows=rows, header=header if table.header is None else table.header, earlier=earlier)


def _added_headings(row: Sequence[str]) -> dict[int, str]:
    """By column: the headings of entities that have URIs too, and any later one that begins as they do."""
    places = {cell.strip() or f"column {at}": at for at, cell in reversed(list(enumerate(row)))}
    blocks = {
        at: name
        for at, cell in enumerate(row)
        if (name := cell.removesuffix(f" {ADDED_HEADINGS[0]}")) != cell
        and name in places
        and f"{name} {ADDED_HEADINGS[1]}" in places
    }
    linked = {places[name] for name in blocks.values()}
    return {
        at: row[at]
        for start, name in blocks.items()
        for at in range(start, len(row))
        if row[at].startswith(f"{name} ") and at not in linked
    }


def _unheaded_columns(table: Table) -> range:
    """Without a header, the added columns begin where each row has an entity, a URI and a confidence, or nothing."""
    size = len(ADDED_HEADINGS)
    sample = islice(filter(any, table.rows), _SAMPLE_ROWS)
    for start in sorted({at for row in sample for at in range(1, len(row)) if _is_answer(row[at : at + size])}):
        if all(_is_answer(cells) for row in table.rows if any(cells := row[start : start + size])):
            return range(start, table.width)
    return range(0)


def _is_answer(cells: Sequence[str]) -> bool:
    return len(cells) == len(ADDED_HEADINGS) and bool(_ADDRESS.fullmatch(cells[1]) and _CONFIDENCE.fullmatch(cells[2]))
