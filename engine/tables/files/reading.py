"""Tables from files: CSV and TSV, spreadsheets, HTML, and the JSON of Web Data Commons."""

import io
import json
import lzma
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from ....common.decoding import decode
from ....common.delimited import read_rows
from ....common.errors import InputError
from ....common.inputs import STDIN, open_input, unpacked_name
from ..table import MAX_CELLS, Table, text_of

MAX_BYTES = 512 << 20
SUFFIXES = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], "delimited"),
    **dict.fromkeys([".xlsx", ".xlsm", ".xls", ".ods"], "spreadsheet"),
    **dict.fromkeys([".html", ".htm"], "html"),
    ".json": "json",
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
}
_SPREADSHEETS = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
_MARKUP = (b"<!doctype", b"<html", b"<table", b"<?xml", b"<body", b"<div", b"<meta")


def read_tables(files: Iterable[str], on_error: Callable[[InputError], None] | None = None) -> Iterator[Table]:
    """Streams them in order. A second file with the same name is `name (2)`. `on_error` lets the other files go on."""
    seen = Counter[str]()
    for file in files:
        name = "stdin" if file == STDIN else unpacked_name(file).stem
        seen[name] += 1
        try:
            yield from _read_file(file, name if seen[name] == 1 else f"{name} ({seen[name]})")
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)


def _read_file(path: str, name: str) -> Iterator[Table]:
    source = "standard input" if path == STDIN else path
    try:
        with open_input(path) as file:
            if SUFFIXES.get(unpacked_name(path).suffix.lower()) == "jsonl":
                yield from _json_lines(iter(lambda: file.readline(MAX_BYTES), b""), name, source)
                return
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"{source} cannot be read: {getattr(error, 'strerror', None) or error}") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{source} has over {MAX_BYTES >> 20} MB: split it")
    yield from parse_tables(data, source, name)


def parse_tables(data: bytes, source: str, name: str | None = None) -> list[Table]:
    """The tables of one file. If it has several, each is named after the file and its sheet or number."""
    name = name or unpacked_name(source).stem
    match _kind(data, source):
        case "spreadsheet":
            tables = _sheets(data, source)
        case "html":
            from .html_tables import html_tables

            tables = html_tables(decode(data), source)
        case "json":
            tables = [_web_table(decode(data), name, source)]
        case "jsonl":
            return list(_json_lines(data.splitlines(), name, source))
        case _:
            tables = [Table(name, read_rows(data, source))]
    tables = [table for table in tables if any(cell.strip() for row in table.rows for cell in row)]
    if not tables:
        raise InputError(f"{source} has no table with any text")
    return [replace(table, name=f"{name}#{table.name}" if tables[1:] else name, source=source) for table in tables]


def _kind(data: bytes, source: str) -> str:
    """Many programs save HTML or TSV under the name `.xls`, so the content has the last word on spreadsheets."""
    named = SUFFIXES.get(unpacked_name(source).suffix.lower())
    head = data[:200].lstrip(b"\xef\xbb\xbf \t\r\n").lower()
    if data.startswith(_SPREADSHEETS):
        return "spreadsheet"
    if named not in (None, "spreadsheet"):
        return named
    if head.startswith(b"{"):
        return "jsonl" if b"}\n{" in data or b"}\r\n{" in data else "json"
    return "html" if head.startswith(_MARKUP) else "delimited"


def _sheets(data: bytes, source: str) -> list[Table]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    tables = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in (sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet):
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_CELLS:
                raise InputError(f"{source}: the sheet {name} spans over {MAX_CELLS:,} cells")
            values = sheet.to_python(skip_empty_area=False)
            tables.append(Table(name, [list(map(text_of, row)) for row in values], originals=values))
    except CalamineError as error:
        raise InputError(f"{source} is no spreadsheet that opens without a password: {error}") from error
    return tables


def _json_lines(lines: Iterable[bytes], name: str, source: str) -> Iterator[Table]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield replace(_web_table(line, f"{name}#{number}", f"{source}, line {number}"), source=source)


def _web_table(text: str | bytes, name: str, source: str) -> Table:
    """`relation` lists the columns as they stand on the page, and the records of a vertical table are its columns."""
    try:
        found = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not valid JSON: {error}") from None
    columns = found.get("relation") if isinstance(found, dict) else None
    if not isinstance(columns, list) or not all(isinstance(column, list) for column in columns):
        raise InputError(f'{source} is no Web Data Commons table: it needs "relation", a list of columns')
    if len(columns) * max(map(len, columns), default=0) > MAX_CELLS:
        raise InputError(f"{source} spans over {MAX_CELLS:,} cells")
    rows = columns if found.get("tableOrientation") == "VERTICAL" else zip_longest(*columns)
    return Table(name, [list(map(text_of, row)) for row in rows], header=found.get("hasHeader") is True or None)
