"""CSV and TSV as people save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from .decoding import BYTE_ORDER_MARK, Note, encoding_of
from .errors import InputError
from .inputs import open_input, read_whole, shown_name

_BLOCK_CHARACTERS = 1 << 20
_SEPARATORS = "\t;,|"  # the first wins a tie: commas are common within the cells of the other formats
_DECLARATION = re.compile(r'"?sep=(.)"?\r?\n', re.IGNORECASE)  # Excel's
_REFERENCE = re.compile(r"&(?:[a-zA-Z]*[a-z]{2}\d*|#x?[\da-fA-F]+);")  # as in `&auml;`, whose `;` separates nothing
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 100_000, 60
MAX_BYTES = 512 << 20
MAX_LINES = 20_000_000
ONE_COLUMN = "\0"  # the separator of a file that has none
_FIRST_LINE = re.compile(r'(?:"[^"]*"|[^\r\n])*+(\r\n|\r|\n)')


@dataclass(frozen=True)
class Dialect:
    """How a file is written."""

    separator: str = ","
    encoding: str = "utf-8"
    line_end: str = "\r\n"
    opening: str = ""  # its byte order mark and Excel's `sep=` line, if it has them
    quotes_all: bool = False

    def with_separator(self, separator: str) -> "Dialect":
        return replace(self, separator=separator, opening=_DECLARATION.sub("", self.opening))


def read_rows(data: bytes, name: str, encoding: str | None = None, note: Note | None = None) -> list[list[str]]:
    """Every record of the file, with its cells as they stand. An empty line is an empty list, and lengths may differ.

    `name` is the file's name, for messages. `encoding` and `note` are those of `decode`.
    """
    return read_with_dialect(data, name, encoding, note)[0]


def read_with_dialect(
    data: bytes, name: str, encoding: str | None, note: Note | None
) -> tuple[list[list[str]], Dialect]:
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise InputError(f"{name} has over {MAX_LINES:,} lines: split it")
    file = DelimitedFile(io.BytesIO(data), name, encoding, note)
    return file.collect(list), file.dialect


def read_rows_of(path: str, encoding: str | None = None, note: Note | None = None) -> list[list[str]]:
    """`read_rows` for a file on disk, which may be compressed."""
    with open_input(path) as file:
        data = read_whole(file, shown_name(path), MAX_BYTES)
    return read_rows(data, shown_name(path), encoding, note)


class DelimitedFile:
    """A seekable file, whose records are read as they are needed. It is closed with this object."""

    def __init__(self, file: IO[bytes], name: str, encoding: str | None, note: Note | None) -> None:
        encoding = encoding_of(file, encoding, name, note)
        csv.field_size_limit(max(csv.field_size_limit(), file.seek(0, io.SEEK_END)))
        file.seek(0)
        self._name, self._text = name, io.TextIOWrapper(file, encoding, "replace", newline="")
        sample = self._text.read(_SAMPLE_CHARACTERS)
        opening = BYTE_ORDER_MARK if sample.startswith(BYTE_ORDER_MARK) else ""
        sample = sample.removeprefix(opening)
        if declared := _DECLARATION.match(sample):
            sample, separator, opening = sample[declared.end() :], declared[1], opening + declared[0]
        else:
            separator = _find_separator(_REFERENCE.sub("_", sample))
        line_end = line[1] if (line := _FIRST_LINE.match(sample)) else Dialect.line_end
        quotes_all = re.match(rf'(?:"[^"]*"(?:{re.escape(separator)}|[\r\n]*))++(?:"[^"]*)?\Z', sample)
        self._sample, self.dialect = sample, Dialect(separator, encoding, line_end, opening, bool(quotes_all))

    def collect[T](self, collect: Callable[[Iterator[list[str]]], T]) -> T:
        """What `collect` makes of the records. It is called again if they need a more lenient reading."""
        try:
            return collect(self._records(strict=True))
        except csv.Error as error:
            if self.dialect.separator == "\t":  # many programs write TSV without quoting
                return collect(self._records(quoting=csv.QUOTE_NONE))
            sound = 0
            with suppress(csv.Error):
                for _ in self._records(strict=True):
                    sound += 1
            faulty = next(islice(self._records(), sound, None), [])
            if "end of data" in str(error) or any("\n" in cell for cell in faulty):
                raise InputError(f"{self._name}: a quotation mark in row {sound + 1} is never closed") from None
            return collect(self._records())

    def _records(self, **options: Any) -> Iterator[list[str]]:
        return _records(chain.from_iterable(self._blocks()), self._sample, self.dialect.separator, **options)

    def _blocks(self) -> Iterator[list[str]]:
        """The lines after the opening, some at a time."""
        self._text.seek(0)
        self._text.read(len(self.dialect.opening))
        for lines in iter(partial(self._text.readlines, _BLOCK_CHARACTERS), []):
            if "\0" in "".join(lines):
                raise InputError(f"{self._name} is not a text file: it has a NUL character")
            yield lines


def _records(lines: Iterable[str], sample: str, separator: str, **options: Any) -> Iterator[list[str]]:
    """`sample` is the start of the lines."""
    spaced = re.search(f'"{re.escape(separator)} +"|^[^"\n]*{re.escape(separator)} +"', sample[:2000], re.MULTILINE)
    records = csv.reader(lines, delimiter=separator, skipinitialspace=bool(spaced), **options)
    empty: list[str] = []  # shared, since a list for each empty line would take 64 times the bytes of the file
    return (record or empty for record in records)


def _find_separator(sample: str) -> str:
    """The separator that gives the most rows the same number of cells. NUL for a file of one column."""

    def regularity(separator: str) -> tuple[float, bool]:
        rows = list(islice(_records(io.StringIO(sample, newline=""), sample, separator), _SAMPLE_ROWS))
        rows = list(filter(any, rows)) or rows
        widths = list(map(len, rows))
        counts = Counter(width for width in widths if width > 1)
        if not counts:
            return 0, False
        tight = re.search(re.escape(separator) + "(?! )", sample) is not None
        if not tight and (counts.total() < len(widths) if separator == "," else counts.total() < len(widths) / 2):
            return 0, False  # the punctuation in a list of names such as `Springfield, Illinois`
        cut_in_quotes = sum(any(cell.count('"') % 2 for cell in row) for row in rows if '"' in "".join(row))
        return max(counts.values()) + counts.total() - cut_in_quotes / 2, tight

    scores = {separator: regularity(separator) for separator in _SEPARATORS if separator in sample}
    return max(
        (separator for separator, score in scores.items() if score[0]), key=scores.__getitem__, default=ONE_COLUMN
    )
