"""Tables from files: CSV and TSV, spreadsheets, HTML, and the JSON of Web Data Commons."""

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from ....common.cells import MAX_CELLS, text_of
from ....common.decoding import Note, decode
from ....common.delimited import MAX_BYTES, read_with_dialect
from ....common.errors import InputError, OnError, reporting
from ....common.inputs import STDIN, open_input, read_whole, shown_name
from ....common.json_lines import read_json_lines
from ....common.signatures import WORKBOOKS
from ....common.unpacking import unpacked_name
from ..table import Table
from .naming import UniqueNames

SUFFIXES = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "delimited"),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], "spreadsheet"),
    **dict.fromkeys([".html", ".htm"], "html"),
    ".json": "json",
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
}
_MARKUP = (b"<!doctype", b"<html", b"<table", b"<?xml", b"<body", b"<div", b"<meta")


def read_tables(
    files: Iterable[str], on_error: OnError | None = None, encoding: str | None = None, note: Note | None = None
) -> Iterator[Table]:
    """Streams them in order, each under a name of its own: a second file called `data` is `data (2)`.

    With `on_error`, a bad file or line is reported and the others are read. `note` hears of guessed encodings.
    """
    files = list(files)
    stems = ["stdin" if file == STDIN else unpacked_name(file).stem for file in files]
    names = UniqueNames(reserved=stems)
    for file, name in zip(files, list(map(names.take, stems)), strict=True):
        with reporting(on_error):
            for table in _read_file(file, name, on_error, encoding, note):
                yield table if table.name == name else replace(table, name=names.take(table.name))


def _read_file(
    path: str, name: str, on_error: OnError | None, encoding: str | None, note: Note | None
) -> Iterator[Table]:
    source = shown_name(path)
    with open_input(path) as file:
        if SUFFIXES.get(unpacked_name(path).suffix.lower()) == "jsonl":
            yield from _json_lines(file, name, source, encoding, on_error)
            return
        data = read_whole(file, source, MAX_BYTES)
    yield from parse_tables(data, source, name, encoding=encoding, note=note, on_error=on_error)


def parse_tables(
    data: bytes,
    source: str,
    name: str | None = None,
    *,
    encoding: str | None = None,
    note: Note | None = None,
    on_error: OnError | None = None,
) -> list[Table]:
    """The tables of one file. If it has several, each is named after the file and its sheet or number."""
    name = name or unpacked_name(source).stem
    match _kind(data, source):
        case "spreadsheet":
            from .spreadsheets import spreadsheet_tables

            tables = spreadsheet_tables(data, source)
        case "html":
            from .html_tables import html_tables

            tables = html_tables(decode(data, encoding, name=source, note=note), source)
        case "json":
            tables = [_json_table(decode(data, encoding, name=source, note=note), name, source)]
        case "jsonl":
            return list(_json_lines(io.BufferedReader(io.BytesIO(data)), name, source, encoding, on_error))  # pyright: ignore[reportArgumentType]
        case _:
            rows, dialect = read_with_dialect(data, source, encoding, note)
            tables = [Table(name, rows, origin=dialect)]
    tables = [table for table in tables if any(cell.strip() for row in table.rows for cell in row)]
    if not tables:
        raise InputError(f"{source} has no table with any text")
    return [replace(table, name=f"{name}#{table.name}" if tables[1:] else name, source=source) for table in tables]


def _kind(data: bytes, source: str) -> str:
    """Many programs save HTML or TSV under the name `.xls`, so the content has the last word on spreadsheets."""
    named = SUFFIXES.get(unpacked_name(source).suffix.lower())
    head = data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    if data.startswith(WORKBOOKS):
        return "spreadsheet"
    if named not in (None, "spreadsheet"):
        return named
    if head.startswith(b"{"):
        return "jsonl" if b"}\n{" in data or b"}\r\n{" in data else "json"
    return "html" if head.startswith(_MARKUP) else "delimited"


def _json_lines(
    file: io.BufferedReader, name: str, source: str, encoding: str | None, on_error: OnError | None
) -> Iterator[Table]:
    def convert(found: object, number: int) -> Table:
        return replace(_web_table(found, f"{name}#{number}", "it"), source=source)

    return read_json_lines(file, source, convert, encoding, on_error)


def _json_table(text: str, name: str, source: str) -> Table:
    try:
        found = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not valid JSON: {error}") from None
    return _web_table(found, name, source)


def _web_table(found: Any, name: str, source: str) -> Table:
    """`relation` lists the columns as they stand on the page, and the records of a vertical table are its columns."""
    columns = found.get("relation") if isinstance(found, dict) else None
    if not isinstance(columns, list) or not all(isinstance(column, list) for column in columns):
        raise InputError(f'{source} is no Web Data Commons table: it needs "relation", a list of columns')
    if len(columns) * max(map(len, columns), default=0) > MAX_CELLS:
        raise InputError(f"{source} spans over {MAX_CELLS:,} cells")
    rows = columns if found.get("tableOrientation") == "VERTICAL" else zip_longest(*columns)
    return Table(name, [list(map(text_of, row)) for row in rows], header=found.get("hasHeader") is True or None)
