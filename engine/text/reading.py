"""Documents from files, folders and standard input: plain text, HTML, JSON Lines and NIF."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any, Literal

from ...common.decoding import decode
from ...common.errors import InputError
from ...common.inputs import Source, input_files, open_input, unpacked_name
from ...common.progress import Progress
from .documents import MAX_CHARACTERS, Document, LabelledDocument

InputFormat = Literal["text", "html", "jsonl", "nif"]
_SUFFIXES: dict[str, InputFormat] = {
    **dict.fromkeys([".txt", ".text", ".md", ".rst"], "text"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".ttl", ".nif"], "nif"),
}
_OPENINGS: dict[InputFormat, re.Pattern[str]] = {
    "jsonl": re.compile(r'\s*\{\s*"'),
    "html": re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|body|div|p|article)[\s>]", re.IGNORECASE),
    "nif": re.compile(r"\s*(@prefix|PREFIX) +[\w-]*: *<"),
}
_HEAD = 4096


def read_documents(
    inputs: Iterable[Source], format: InputFormat | None = None, progress: Progress | None = None
) -> Iterator[LabelledDocument]:
    """Streams them in order. `-` is standard input, and a folder gives its files of known kinds, by name."""
    for source in text_files(inputs, format, progress):
        name = "standard input" if source == "-" else source
        try:
            yield from _read(source, format)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        except EOFError:
            raise InputError(f"{name} is cut short") from None


def text_files(inputs: Iterable[Source], format: InputFormat | None, progress: Progress | None = None) -> list[str]:
    return input_files(inputs, None if format else _SUFFIXES, progress)


def _read(source: str, format: InputFormat | None) -> Iterator[LabelledDocument]:
    with open_input(source) as raw:
        file = io.BufferedReader(raw, _HEAD)  # pyright: ignore[reportArgumentType]
        head = file.peek(_HEAD)
        encoding = json.detect_encoding(head)
        opening = head.decode(encoding, "replace")
        guessed: Iterator[InputFormat] = (name for name, pattern in _OPENINGS.items() if pattern.match(opening))
        kind = format or _SUFFIXES.get(unpacked_name(source).suffix.lower()) or next(guessed, "text")
        if kind == "jsonl":
            yield from _read_lines(io.TextIOWrapper(file, encoding))
            return
        data = file.read(MAX_CHARACTERS + 1)
    if len(data) > MAX_CHARACTERS:
        raise InputError(f"it has over {MAX_CHARACTERS:,} bytes: split it, or write its documents as JSON Lines")
    if "\0" in opening or data.startswith(b"%PDF-"):
        raise InputError("it is not text: save it as plain text or HTML")
    if kind == "nif":
        from .nif import read_labelled_nif

        yield from read_labelled_nif(decode(data))
    else:
        yield LabelledDocument(Document("stdin" if source == "-" else source, decode(data), html=kind == "html"))


def _read_lines(file: IO[str]) -> Iterator[LabelledDocument]:
    number = 0
    try:
        while line := file.readline(MAX_CHARACTERS):
            number += 1
            if not line.isspace():
                yield from_json(json.loads(line, strict=False), number)
    except UnicodeError:
        raise InputError("JSON Lines must be saved as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"line {number} is not one whole JSON object: {getattr(error, 'msg', error)}") from None
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None


def from_json(record: Any, default_id: int) -> LabelledDocument:
    if not isinstance(record, dict) or "text" not in record:
        raise InputError('each line must be an object with a "text"')
    mentions, id = record.get("mentions"), record.get("id", default_id)
    if mentions is not None and not (isinstance(mentions, list) and all(isinstance(one, dict) for one in mentions)):
        raise InputError('"mentions" must be a list of objects with "start" and "end"')
    spans = None if mentions is None else tuple((one.get("start"), one.get("end")) for one in mentions)
    targets = tuple(one.get("id") or one.get("title") or one.get("uri") for one in mentions or ())
    labels = targets, tuple(one.get("kb") for one in mentions or ()), (record.get("collection"),)
    targets, kbs, (collection,) = (tuple(label and str(label) for label in some) for some in labels)
    return LabelledDocument(Document(id, record["text"], spans), targets, kbs, collection, "collection" in record)


def to_json(labelled: LabelledDocument) -> dict[str, Any]:
    """What `from_json` reads."""
    document = labelled.document
    mentions = zip(document.spans or (), labelled.targets, labelled.kbs, strict=True)
    return {
        "id": document.id,
        "text": document.text,
        "mentions": [{"start": start, "end": end, "id": target, "kb": kb} for (start, end), target, kb in mentions],
        **({"collection": labelled.collection} if labelled.has_collection_label else {}),
    }
