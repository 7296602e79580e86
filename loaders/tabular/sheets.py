"""From a file to its header and the rows of text below it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

import polars as pl

from ...common.cells import text_of
from ...common.decoding import Note
from ...common.delimited import collect_records
from ...common.errors import InputError
from ...common.signatures import PARQUET, WORKBOOKS
from ..dumps import Dump
from ..frames import text_frame
from ..records import ReadOptions
from .headings import find_header

_HEADER_WITHIN = 20  # filled rows
_ROWS_AT_ONCE = 5_000
_WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}


@dataclass(frozen=True)
class Sheet:
    """The filled rows below a file's header."""

    name: str
    header: list[str]
    cells: pl.DataFrame  # stripped text without nulls, with a column for each heading
    numbers: pl.Series  # of the rows in the file, from 1


def is_binary_table(dump: Dump, head: bytes) -> bool:
    return head.startswith(PARQUET) or _is_workbook(dump, head)


def _is_workbook(dump: Dump, head: bytes) -> bool:
    has_sheets = b"xl/" in head or b"opendocument.spreadsheet" in head
    return head.startswith(WORKBOOKS) and (has_sheets or dump.suffix in _WORKBOOK_SUFFIXES)


def read_sheet(dump: Dump, options: ReadOptions, note: Note) -> Sheet:
    with dump.open() as stream:
        data = stream.read()
    if _is_workbook(dump, data):
        return _worksheet(data, dump.name, options, note)
    if options.sheet is not None:
        raise InputError(f"{dump.name} is no spreadsheet, so --sheet does not apply")
    if data.startswith(PARQUET) and data.endswith(PARQUET) or dump.suffix == ".parquet":
        try:
            frame = text_frame(pl.read_parquet(data))
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
            raise InputError(f"{dump.name} is not a whole Parquet file: {error}") from error
        if not frame.width:
            raise InputError(f"{dump.name} has no columns")
        return Sheet(dump.name, [heading.strip() for heading in frame.columns], *_filled(frame))
    return _below_header(dump.name, collect_records(data, dump.name, _frame_of, options.encoding, note), options)


def _worksheet(data: bytes, name: str, options: ReadOptions, note: Note) -> Sheet:
    from ...common.spreadsheets import read_workbook

    filled = {title: rows for title, rows in read_workbook(data, name) if any(map(any, rows))}
    wanted = options.sheet and options.sheet.strip().casefold()
    title = next((title for title in filled if wanted in (None, title.strip().casefold())), None)
    if title is None:
        missing = f"has no sheet {options.sheet!r} with cells: choose from {', '.join(filled)}"
        raise InputError(f"{name} {missing if filled else 'is empty'}")
    if others := [other for other in filled if other != title and not wanted]:
        note(f"{name}: the sheet {title} was read, and not {', '.join(others)}; --sheet names another")
    return _below_header(name, _frame_of(list(map(text_of, row)) for row in filled[title]), options)


def _frame_of(rows: Iterable[Sequence[str]]) -> pl.DataFrame:
    """A short row ends in nulls. Only a few rows at a time are Python objects."""
    rows, frames = iter(rows), [pl.DataFrame(schema={"0": pl.String})]
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        columns = list(zip_longest(*batch)) or [[None] * len(batch)]
        frames.append(pl.DataFrame([pl.Series(str(at), cells, pl.String) for at, cells in enumerate(columns)]))
    return pl.concat(frames, how="diagonal", rechunk=True)


def _filled(frame: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The rows that have any text, and their numbers. Columns are named by their positions."""
    frame = pl.DataFrame([column.alias(str(at)) for at, column in enumerate(frame.get_columns())])
    frame = frame.select(pl.all().fill_null("").str.strip_chars())
    is_filled = frame.select(pl.any_horizontal(pl.all() != "")).to_series()
    return frame.filter(is_filled), is_filled.arg_true() + 1


def _below_header(name: str, frame: pl.DataFrame, options: ReadOptions) -> Sheet:
    cells, numbers = _filled(frame)
    if cells.is_empty():
        raise InputError(f"{name} is empty")
    at = find_header(cells.head(_HEADER_WITHIN).rows(), options)
    width = sum(cell is not None for cell in frame.row(numbers[at] - 1))
    header, cells, numbers = list(cells.row(at)[:width]), cells[at + 1 :], numbers[at + 1 :]
    if cells.width > width:
        for number in numbers.filter(cells[:, width:].select(pl.any_horizontal(pl.all() != "")).to_series()).head(1):
            raise InputError(f"{name}, row {number}: it has more cells than the header; quote a cell with a separator")
    unlike_header = (pl.col(str(at)) != heading for at, heading in enumerate(header))
    is_data = cells.select(pl.any_horizontal(unlike_header)).to_series()
    return Sheet(name, header, cells[:, :width].filter(is_data), numbers.filter(is_data))
