"""A document for each row of a table with a column of text: CSV, TSV, spreadsheets and Parquet."""

import io
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest

from ....common.cells import MAX_CELLS, text_of
from ....common.decoding import Note
from ....common.delimited import read_rows
from ....common.errors import InputError
from ....common.signatures import PARQUET, WORKBOOKS
from ....common.spreadsheets import read_workbook
from ..documents import Document

_ROWS_ABOVE_HEADER = 10  # such as a title
_HEADINGS_SHOWN = 20

Rows = Iterable[Sequence[object]]


def row_documents(
    data: bytes, name: str, column: str | None, encoding: str | None = None, note: Note | None = None
) -> Iterator[Document]:
    """The other cells of a row are its fields. Its id is in the column `id`, or else is `FILE#ROW`."""
    sheets, wanted = list(_sheets(data, name, encoding, note)), (column or "text").strip().casefold()
    first_headings, skipped = [], []
    for sheet, rows in sheets:
        numbered = ((number, row) for number, row in enumerate(rows, 1) if any(text_of(cell).strip() for cell in row))
        for _, (_, row) in zip(range(_ROWS_ABOVE_HEADER + 1), numbered, strict=False):
            headings = [text_of(cell).strip() for cell in row]
            first_headings = first_headings or headings
            if wanted in map(str.casefold, headings):
                yield from _documents(numbered, headings, wanted, f"{name}#{sheet}!" if sheets[1:] else f"{name}#")
                break
        else:
            skipped.append(sheet)
    if len(skipped) == len(sheets):
        fault = f"has no column {column!r}" if column else "is a table: name its column of text with --text-column"
        shown = ", ".join(repr(heading[:40]) for heading in first_headings[:_HEADINGS_SHOWN])
        raise InputError(f"{name} {fault}. Its headings are {shown or 'missing'}")
    if skipped and note:
        note(f"Left out the sheets of {name} without a column {wanted!r}: {', '.join(skipped)}")


def _documents(
    rows: Iterable[tuple[int, Sequence[object]]], headings: list[str], wanted: str, prefix: str
) -> Iterator[Document]:
    folded = [heading.casefold() for heading in headings]
    keys = _distinct(headings)
    text_key, id_key = keys[folded.index(wanted)], keys[folded.index("id")] if "id" in folded else None
    for number, row in rows:
        cells = enumerate(zip_longest(keys, row), 1)
        fields = {key or f"column {at}": _plain(value) for at, (key, value) in cells if key or text_of(value)}
        text, id = text_of(fields.pop(text_key)), fields.pop(id_key, None) if id_key else None
        id = id if type(id) is int else text_of(id) or f"{prefix}{number}"
        yield Document(id, text, extracted=True, fields=fields)


def _distinct(headings: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    keys = []
    for heading in headings:
        seen[heading] += 1
        keys.append(f"{heading} ({seen[heading]})" if heading and seen[heading] > 1 else heading)
    return keys


def _plain(value: object) -> object:
    """A value as JSON can hold it. Spreadsheets store whole numbers as floats."""
    match value:
        case None | str() | int():
            return value
        case float():
            return int(value) if value.is_integer() else value if math.isfinite(value) else None
        case list():
            return list(map(_plain, value))
        case dict():
            return {key: _plain(inner) for key, inner in value.items()}
    return text_of(value)


def _sheets(data: bytes, name: str, encoding: str | None, note: Note | None) -> Iterable[tuple[str, Rows]]:
    if data.startswith(PARQUET):
        return [("", _parquet_rows(data, name))]
    if data.startswith(WORKBOOKS):
        return read_workbook(data, name)
    return [("", read_rows(data, name, encoding, note))]


def _parquet_rows(data: bytes, name: str) -> Rows:
    import polars as pl

    try:
        table = pl.scan_parquet(io.BytesIO(data))
        if table.select(pl.len()).collect().item() * len(table.collect_schema()) > MAX_CELLS:
            raise InputError(f"{name} has over {MAX_CELLS:,} cells: split it")
        frame = table.collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise InputError(f"{name} is not a whole Parquet file: {error}") from error
    return chain([frame.columns], frame.iter_rows())
