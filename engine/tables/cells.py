"""The cells of a batch of tables, as arrays. Nothing here knows of a KB."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays.columns import Bools, Ints, Keys, Positions
from ..arrays.grouping import distinct, pair, unpair
from ..arrays.ragged import offsets_of
from .table import Position
from .values import ParsedValue, parse_value

CONTEXT_COLUMNS = 60  # Cells further right give no evidence, unless they are to be linked.
_ROW_CELLS = 80  # Each cell is compared with all others of its row, so a longer row counts as several.


@dataclass(frozen=True)
class TableChunk:
    """Rows of one table that are linked together: all of a short one, or a stretch of a long one."""

    rows: Sequence[Sequence[str]]
    headings: Sequence[str]
    targets: Sequence[Position]  # the cells to link, as positions in `rows`, row by row
    label_column: int | None = None
    first_row: int = 0  # the number in the whole table of `rows[0]`
    settled: Mapping[Position, int] = field(default_factory=dict)  # users' corrections: an entity, or -1 for none
    # If a column has any, the entity of each of its targets must have one of them, or no type at all.
    types: Mapping[int, Sequence[int]] = field(default_factory=dict)


class CorrectedCells(NamedTuple):
    """The cells that users corrected, in order."""

    cell: Positions
    entity: Positions  # -1 where the user said that the cell has no entity


class Cells:
    """The targets of some chunks and the other non-empty cells of their rows, by chunk, row and column.

    Rows and columns are numbered through all chunks, so that grouping by one of them never mixes two tables.
    A unit is a distinct text in a column. What a column says about a candidate is computed once for each unit.
    """

    # These have shape (cells,).
    chunk: Positions
    chunk_row: Positions  # the cell's row within its chunk
    chunk_column: Positions
    row: Positions
    column: Positions
    text: Positions  # in `texts`
    unit: Positions
    target: Bools  # whether the cell is to be linked, or is only context

    # These have shape (texts,). Targets and context are searched differently, so they never share a text.
    texts: list[str]
    in_target: Bools

    # These have shape (units,).
    unit_column: Positions
    unit_text: Positions
    unit_size: Ints  # how many cells the unit has

    column_chunk: Positions  # of shape (columns,)
    first_columns: Positions  # of shape (chunks + 1,): where each chunk's columns begin

    def __init__(self, chunks: Sequence[TableChunk]) -> None:
        self.chunks = chunks
        text_numbers: dict[tuple[str, bool], int] = {}
        fields: list[int] = []  # Seven numbers for each cell in one flat list are the quickest to turn into arrays.
        widths = []
        self.row_count = first_column = 0
        for number, chunk in enumerate(chunks):
            targets = set(chunk.targets)
            rows = sorted({row for row, _ in targets})
            for row in rows:
                taken = 0
                for column, text in enumerate(chunk.rows[row]):
                    target = (row, column) in targets
                    if target or (text and column < CONTEXT_COLUMNS):
                        text_number = text_numbers.setdefault((text, target), len(text_numbers))
                        batch_row = self.row_count + taken // _ROW_CELLS
                        fields += (number, row, column, batch_row, first_column + column, text_number, target)
                        taken += 1
                self.row_count += -(-taken // _ROW_CELLS)
            widths.append(max((len(chunk.rows[row]) for row in rows), default=0))
            first_column += widths[-1]
        arrays = np.array(fields, np.intp).reshape(-1, 7).T.copy()
        self.chunk, self.chunk_row, self.chunk_column, self.row, self.column, self.text = arrays[:6]
        self.target = arrays[6] > 0

        self.texts = [text for text, _ in text_numbers]
        self.in_target = np.array([target for _, target in text_numbers], bool)

        self.column_count, self.first_columns = first_column, offsets_of(np.array(widths, np.intp))
        self.column_chunk = np.repeat(np.arange(len(chunks)), widths)
        self.headings = [
            chunk.headings[column] if column < len(chunk.headings) else ""
            for chunk, width in zip(chunks, widths, strict=True)
            for column in range(width)
        ]

        units, self.unit = distinct(pair(self.column, self.text))
        self.unit_column, self.unit_text = unpair(units)
        self.unit_size = np.bincount(self.unit)

    def __len__(self) -> int:
        return len(self.text)

    @cached_property
    def values(self) -> list[ParsedValue]:
        return list(map(parse_value, self.texts))

    @cached_property
    def is_value(self) -> Bools:
        """Of shape (texts,): whether the whole text is a number or a date."""
        return np.array([value.whole for value in self.values], bool)

    def place(self, cells: Positions) -> Keys:
        """The pair of row and column of each of these cells."""
        return pair(self.row[cells], self.column[cells])

    @cached_property
    def settled(self) -> CorrectedCells:
        found = [
            (cell, entity)
            for number, chunk in enumerate(self.chunks)
            if chunk.settled
            for cell in range(*self.chunk.searchsorted([number, number + 1]))
            if (entity := chunk.settled.get((int(self.chunk_row[cell]), int(self.chunk_column[cell])))) is not None
        ]
        return CorrectedCells(*np.array(found, np.intp).reshape(-1, 2).T)

    @cached_property
    def is_settled(self) -> Bools:
        """For each cell, whether a user corrected it."""
        settled = np.zeros(len(self), bool)
        settled[self.settled.cell] = True
        return settled
