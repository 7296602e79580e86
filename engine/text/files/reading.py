"""Documents from files, folders and standard input. Each file goes to the reader of its format."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from ....common.cells import text_of
from ....common.decoding import Note, decode, known_encoding
from ....common.delimited import MAX_BYTES
from ....common.errors import InputError, OnError, reporting
from ....common.inputs import STDIN, Source, input_files, open_input, read_whole, shown_name
from ....common.json_lines import read_json_lines
from ....common.progress import Progress
from ....common.signatures import OLD_OFFICE, PARQUET, PDF, ZIP
from ....common.unpacking import unpacked_name
from ..documents import MAX_CHARACTERS, Document, InputFormat, LabelledDocument
from .columns import row_documents

_SUFFIXES: dict[str, InputFormat] = {
    **dict.fromkeys([".txt", ".text", ".rst"], "text"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".ttl", ".nif"], "nif"),
    **dict.fromkeys([".eml", ".mbox"], "email"),
    ".pdf": "pdf",
    ".docx": "docx",
    **dict.fromkeys([".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet"], "table"),
}
_OPENINGS: dict[InputFormat, re.Pattern[str]] = {
    "jsonl": re.compile(r'\s*\{\s*"'),
    "html": re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|div|p|article)[\s>]", re.IGNORECASE),
    "nif": re.compile(r"\s*(@prefix|PREFIX) +[\w-]*: *<"),
    "email": re.compile(r"(From .*\n)?([\w-]+:.*\n([ \t].*\n)*)*?(MIME-Version|Message-ID|Received):", re.IGNORECASE),
}
_HEAD = 4096  # the bytes from which a file's format is guessed
_OWN_FIELDS = ("id", "mentions", "collection")  # of a JSON record, besides its text


def read_documents(
    inputs: Iterable[Source],
    format: InputFormat | None = None,
    progress: Progress | None = None,
    *,
    encoding: str | None = None,
    text_column: str | None = None,
    on_error: OnError | None = None,
) -> Iterator[LabelledDocument]:
    """Stream documents in order. `-` is standard input, and a folder gives its files of known kinds, by name.

    `text_column` is the column of a table, or the field of a JSON record, that has the text. With `on_error`, a bad
    file, line or message is reported and the others are read.
    """
    note = progress.note if progress else None
    reader = _Reader(format, encoding and known_encoding(encoding), text_column, note, on_error)
    for source in text_files(inputs, format, progress, text_column):
        with reporting(on_error), open_input(source) as file:
            yield from reader.read(file, source)


def parse_documents(
    data: bytes, name: str, *, encoding: str | None = None, note: Note | None = None
) -> Iterator[LabelledDocument]:
    """The documents of a file that is in memory. Its name tells its format, and is never opened."""
    reader = _Reader(None, encoding and known_encoding(encoding), None, note, None)
    return reader.read(io.BufferedReader(io.BytesIO(data)), name)  # pyright: ignore[reportArgumentType]


def text_files(
    inputs: Iterable[Source],
    format: InputFormat | None,
    progress: Progress | None = None,
    text_column: str | None = None,
) -> list[str]:
    """A folder's tables count only if a column is named."""
    suffixes = [suffix for suffix, kind in _SUFFIXES.items() if text_column or kind != "table"]
    return input_files(inputs, None if format else suffixes, progress)


@dataclass(frozen=True)
class _Reader:
    format: InputFormat | None
    encoding: str | None
    text_column: str | None
    note: Note | None
    on_error: OnError | None

    def read(self, file: io.BufferedReader, source: str) -> Iterator[LabelledDocument]:
        name, id = shown_name(source), "stdin" if source == STDIN else source
        head = file.peek(_HEAD)[:_HEAD]
        match kind := self.format or self._format_of(source, head):
            case "jsonl":
                self._check_is_text(head, name)
                convert = partial(from_json, text_field=self.text_column or "text")
                yield from read_json_lines(file, name, convert, self.encoding, self.on_error)
            case "nif":
                yield from _nif_documents(self._text(file, name), name)
            case _:
                yield from map(LabelledDocument, self._documents(file, kind, name, id))

    def _format_of(self, source: str, head: bytes) -> InputFormat:
        named = _SUFFIXES.get(unpacked_name(source).suffix.lower())
        if head.startswith(PDF):
            return "pdf"
        if named:
            return named
        if head.startswith(ZIP) and (b"word/" in head or not self.text_column):
            return "docx"
        if head.startswith((PARQUET, ZIP)):
            return "table"
        guessed: Iterator[InputFormat] = (kind for kind, pattern in _OPENINGS.items() if pattern.match(_opening(head)))
        return next(guessed, None) or ("table" if self.text_column else "text")

    def _documents(self, file: io.BufferedReader, kind: InputFormat, name: str, id: str) -> Iterator[Document]:
        match kind:
            case "table":
                data = read_whole(file, name, MAX_BYTES)
                yield from row_documents(data, id, self.text_column, self.encoding, self.note)
            case "email":
                yield from self._messages(file, name, id)
            case "pdf":
                from .pdf import pdf_text

                yield Document(id, pdf_text(read_whole(file, name, MAX_CHARACTERS), name, self.note), extracted=True)
            case "docx":
                from .word import word_text

                yield Document(id, word_text(read_whole(file, name, MAX_CHARACTERS), name), extracted=True)
            case "markdown":
                from .markdown import markdown_text

                yield Document(id, markdown_text(self._text(file, name)), extracted=True)
            case _:
                yield Document(id, self._text(file, name), html=kind == "html")

    def _messages(self, file: io.BufferedReader, name: str, id: str) -> Iterator[Document]:
        from .mail import mail_document, split_mailbox

        if not file.peek(_HEAD).startswith(b"From "):
            yield mail_document(read_whole(file, name, MAX_CHARACTERS), id, self.encoding, self.note)
            return
        for number, message in enumerate(split_mailbox(file, name), 1):
            with reporting(self.on_error):
                yield mail_document(message, f"{id}#{number}", self.encoding, self.note)

    def _text(self, file: io.BufferedReader, name: str) -> str:
        self._check_is_text(file.peek(_HEAD)[:_HEAD], name)
        return decode(read_whole(file, name, MAX_CHARACTERS), self.encoding, name=name, note=self.note)

    def _check_is_text(self, head: bytes, name: str) -> None:
        if ("\0" in _opening(head) and not self.encoding) or head.startswith((PDF, b"{\\rtf", OLD_OFFICE)):
            raise InputError(f"{name} is not text: save it as plain text, HTML, PDF or docx")


def _opening(head: bytes) -> str:
    return head.decode(json.detect_encoding(head), "replace")


def _nif_documents(turtle: str, name: str) -> list[LabelledDocument]:
    from .nif import read_labelled_nif

    try:
        return read_labelled_nif(turtle)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def from_json(record: Any, default_id: int, text_field: str = "text") -> LabelledDocument:
    """The document in one record of the `jsonl` format."""
    if not isinstance(record, dict) or text_field not in record:
        raise InputError(f'each line must be an object with a "{text_field}"')
    mentions, id = record.get("mentions"), record.get("id", default_id)
    if mentions is not None and not (isinstance(mentions, list) and all(isinstance(one, dict) for one in mentions)):
        raise InputError('"mentions" must be a list of objects with "start" and "end"')
    spans = None if mentions is None else tuple((one.get("start"), one.get("end")) for one in mentions)
    targets = tuple(_label(one, "id") or _label(one, "title") or _label(one, "uri") for one in mentions or ())
    kbs = tuple(_label(one, "kb") for one in mentions or ())
    fields = {name: value for name, value in record.items() if name != text_field and name not in _OWN_FIELDS}
    document = Document(id, record[text_field], spans, fields=fields)
    return LabelledDocument(document, targets, kbs, _label(record, "collection"), "collection" in record)


def _label(record: dict[str, Any], field: str) -> str | None:
    """A number is read as in a table, so `0` is an id, and `7.0` is `7`."""
    value = record.get(field)
    return None if value is False else text_of(value) or None


def to_json(labelled: LabelledDocument) -> dict[str, Any]:
    """What `from_json` reads. An empty list of mentions says that the text has none, so it needs given spans."""
    document = labelled.document
    mentions = zip(document.spans or (), labelled.targets, labelled.kbs, strict=True)
    records = [{"start": start, "end": end, "id": target, "kb": kb} for (start, end), target, kb in mentions]
    return {
        "id": document.id,
        "text": document.text,
        **({} if document.spans is None else {"mentions": records}),
        **({"collection": labelled.collection} if labelled.has_collection_label else {}),
    }
