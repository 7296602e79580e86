"""From a file to its header and the rows of text below it."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched, chain, zip_longest
from tempfile import NamedTemporaryFile

import polars as pl

from ...common.cells import text_of
from ...common.decoding import Note
from ...common.delimited import DelimitedFile
from ...common.errors import InputError
from ...common.signatures import PARQUET, WORKBOOKS
from ...common.spill import Spill, batches
from ..dumps import Dump
from ..frames import text_frame
from ..records import ReadOptions
from .headings import find_header

_HEADER_WITHIN = 20  # filled rows
_ROWS_AT_ONCE = 5_000
_NUMBER = "number"
_WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}


@dataclass(frozen=True)
class Sheet:
    """The filled rows below a file's header."""

    name: str
    header: list[str]
    cells: pl.DataFrame  # stripped text without nulls, with a column for each heading
    numbers: pl.Series  # of the rows in the file, from 1

    @classmethod
    def of(cls, name: str, header: list[str], rows: pl.DataFrame) -> "Sheet":
        return cls(name, header, rows.drop(_NUMBER), rows[_NUMBER])


def is_binary_table(dump: Dump, head: bytes) -> bool:
    return head.startswith(PARQUET) or _is_workbook(dump, head)


def _is_workbook(dump: Dump, head: bytes) -> bool:
    has_sheets = b"xl/" in head or b"opendocument.spreadsheet" in head
    return head.startswith(WORKBOOKS) and (has_sheets or dump.suffix in _WORKBOOK_SUFFIXES)


def read_sheet(dump: Dump, options: ReadOptions, spill: Spill, note: Note) -> Sheet:
    if _is_workbook(dump, head := dump.head()):
        with dump.open() as stream:
            return _below_header(dump.name, _worksheet(stream.read(), dump.name, options, note), options, spill)
    if options.sheet is not None:
        raise InputError(f"{dump.name} is no spreadsheet, so --sheet does not apply")
    with dump.open() as stream, NamedTemporaryFile(dir=spill.folder) as file:
        shutil.copyfileobj(stream, file)  # Both formats need a file in which they can seek.
        file.seek(max(file.tell() - len(PARQUET), 0))
        if head.startswith(PARQUET) and file.read() == PARQUET or dump.suffix == ".parquet":
            return _parquet(file.name, dump.name, spill)
        records = DelimitedFile(file.file, dump.name, options.encoding, note)
        return records.collect(lambda rows: _below_header(dump.name, rows, options, spill))


def _parquet(path: str, name: str, spill: Spill) -> Sheet:
    try:
        frame = pl.scan_parquet(path, glob=False, hive_partitioning=False)
        if not (header := frame.collect_schema().names()):
            raise InputError(f"{name} has no columns")
        rows = spill.keep(_filled(map(text_frame, batches(frame))))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise InputError(f"{name} is not a whole Parquet file: {error}") from error
    return Sheet.of(name, [heading.strip() for heading in header], rows)


def _worksheet(data: bytes, name: str, options: ReadOptions, note: Note) -> Iterator[list[str]]:
    from ...common.spreadsheets import read_workbook

    filled = {title: rows for title, rows in read_workbook(data, name) if any(map(any, rows))}
    wanted = options.sheet and options.sheet.strip().casefold()
    title = next((title for title in filled if wanted in (None, title.strip().casefold())), None)
    if title is None:
        missing = f"has no sheet {options.sheet!r} with cells: choose from {', '.join(filled)}"
        raise InputError(f"{name} {missing if filled else 'is empty'}")
    if others := [other for other in filled if other != title and not wanted]:
        note(f"{name}: the sheet {title} was read, and not {', '.join(others)}; --sheet names another")
    return (list(map(text_of, row)) for row in filled[title])


def _frames(rows: Iterable[Sequence[str]]) -> Iterator[pl.DataFrame]:
    """A short row ends in nulls. Only a few rows at a time are Python objects."""
    for batch in batched(rows, _ROWS_AT_ONCE, strict=False):
        columns = list(zip_longest(*batch)) or [[None] * len(batch)]
        yield pl.DataFrame([pl.Series(str(at), cells, pl.String) for at, cells in enumerate(columns)])


def _filled(frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """The stripped rows that have any text, each after its number. Columns are named by their positions."""
    first = 1
    for frame in frames:
        cells = pl.DataFrame([column.alias(str(at)) for at, column in enumerate(frame.get_columns())])
        rows = cells.select(pl.all().str.strip_chars()).with_row_index(_NUMBER, first)
        yield rows.filter(pl.any_horizontal(pl.col(pl.String) != ""))
        first += len(frame)


def _below_header(name: str, records: Iterable[Sequence[str]], options: ReadOptions, spill: Spill) -> Sheet:
    frames, top = _filled(_frames(records)), pl.DataFrame()
    while len(top) < _HEADER_WITHIN and (frame := next(frames, None)) is not None:
        top = pl.concat([top, frame], how="diagonal")
    if top.is_empty():
        raise InputError(f"{name} is empty")
    at = find_header(top.head(_HEADER_WITHIN).drop(_NUMBER).fill_null("").rows(), options)
    header = [heading for heading in top.drop(_NUMBER).row(at) if heading is not None]
    columns = {str(place): heading for place, heading in enumerate(header)}
    too_long: list[int] = []

    def data_rows(rows: pl.DataFrame) -> pl.DataFrame:
        rows = pl.concat([top.select(_NUMBER, *columns).clear(), rows], how="diagonal").fill_null("")
        if further := rows.columns[1 + len(header) :]:
            too_long.extend(rows.filter(pl.any_horizontal(pl.col(further) != ""))[_NUMBER].head(1))
        unlike_header = (pl.col(column) != heading for column, heading in columns.items())
        return rows.select(_NUMBER, *columns).filter(pl.any_horizontal(unlike_header))

    rows = spill.keep(map(data_rows, chain([top[at + 1 :]], frames)))
    if too_long:  # This is told last, since a fault further on may yet lead to another reading of the quotes.
        raise InputError(f"{name}, row {too_long[0]}: it has more cells than the header; quote a cell with a separator")
    return Sheet.of(name, header, rows)
