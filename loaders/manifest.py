"""Lists of collections to load: a manifest file, or a folder of dumps."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from ..common.decoding import Note
from ..common.delimited import read_rows
from ..common.errors import InputError
from ..common.files import expanded
from .dumps import file_name, files_in, is_url
from .remote.names import NamedKB, named_kb

MAX_MANIFEST_BYTES = 64 << 20
# The headings of each column, best first.
_HEADINGS = {
    "name": ["slug", "kb", "name"],
    "source": ["source", "dump", "path", "file"],
    "url": ["baseurl", "url", "address"],
    "title": ["sitename", "title", "name"],
    "rank": ["rank", "qualityrank"],
}


@dataclass
class Entry:
    """One collection. Its sources are paths, URLs or names of KBs."""

    name: str
    sources: list[str] = field(default_factory=list)
    url: str = ""
    title: str = ""
    rank: int | None = None


def entries_of(path: Path, encoding: str | None = None, note: Note | None = None) -> list[Entry]:
    """The collections that a manifest lists, or one for each dump of a folder.

    Sources are not opened here, so that a missing or bad one fails alone when it is loaded.
    """
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    entries = (_folder_entries if path.is_dir() else _manifest_entries)(path.absolute(), encoding, note)
    if not entries:
        raise InputError(f"{path} {'holds no dumps' if path.is_dir() else 'lists no collections'}")
    return entries


def _folder_entries(folder: Path, encoding: str | None, note: Note | None) -> list[Entry]:
    index = next((file for file in sorted(folder.iterdir()) if file.name.lower() in {"index.tsv", "index.csv"}), None)
    listed = _manifest_entries(index, encoding, note) if index else []
    # A row that names no source only describes a dump, which need not be there.
    entries = [
        entry for entry in listed if entry.sources != [str(folder / entry.name)] or (folder / entry.name).exists()
    ]
    names = {entry.name.casefold() for entry in entries}
    taken = {Path(source) for entry in entries for source in entry.sources}
    for name, files in _dumps_by_name(folder).items():
        if name not in names and (sources := [str(file) for file in files if file not in taken]):
            entries.append(Entry(_name_of(sources[0]), sources))
    return entries


def _name_of(source: str) -> str:
    return named.kb if (named := _named(source)) else file_name(source).stem


def _named(source: str) -> NamedKB | None:
    """In a manifest, a bare word such as `dbpedia` is a path."""
    return named_kb(source) if ":" in source else None


def _dumps_by_name(folder: Path) -> dict[str, list[Path]]:
    dumps = defaultdict(list)
    for file in files_in(folder):
        dumps[_name_of(str(file)).casefold()].append(file)
    return dumps


def _manifest_entries(path: Path, encoding: str | None, note: Note | None) -> list[Entry]:
    """Rows with one name are one collection. Without a source, it is the dump or folder of its name beside `path`."""
    entries: dict[str, Entry] = {}
    for number, row in _rows(path, encoding, note):
        source = row.get("source", "")
        name = row.get("name") or _name_of(source)
        if not name:
            raise InputError(f"{path}, row {number}: a collection needs a name or a source")
        entry = entries.setdefault(name.casefold(), Entry(name))
        if source:
            source = source if is_url(source) or _named(source) else str(path.parent / expanded(source))
            entry.sources += [] if source in entry.sources else [source]
        entry.url, entry.title = entry.url or row.get("url", ""), entry.title or row.get("title", "")
        if rank := row.get("rank"):
            digits = re.sub(r"[.,\s](?=[0-9]{3}\b)", "", rank)  # without separators of thousands
            if not (whole := re.fullmatch(r"([1-9][0-9]{0,8})(?:[.,]0{1,2})?", digits)):
                raise InputError(f"{path}, row {number}: the rank {rank!r} is not a whole number from 1 up")
            entry.rank = entry.rank or int(whole[1])
    beside = _dumps_by_name(path.parent)
    for name, entry in entries.items():
        files = [file for file in beside.get(name, []) if file != path] or [path.parent / entry.name]
        entry.sources = entry.sources or [str(file) for file in files]
    return list(entries.values())


def _rows(path: Path, encoding: str | None, note: Note | None) -> list[tuple[int, dict[str, str]]]:
    """The filled rows below the header, each with its number."""
    refusal = InputError(
        f"{path} is not a manifest: that is a TSV or CSV file with a column `name`, `slug` or `source`"
    )
    if (
        file_name(path.name).suffix.lower() in {".xml", ".json", ".nt", ".ttl"}
        or path.stat().st_size > MAX_MANIFEST_BYTES
    ):
        raise refusal
    rows = [[cell.strip() for cell in row] for row in read_rows(path.read_bytes(), str(path), encoding, note)]
    for at, header in enumerate(rows):
        if columns := _columns(header):
            return [
                (number, {role: row[column] for role, column in columns.items() if column < len(row)})
                for number, row in enumerate(rows[at + 1 :], at + 2)
                if any(row) and row != header and not row[0].startswith("#")
            ]
    raise refusal


def _columns(header: list[str]) -> dict[str, int]:
    headings = [re.sub(r"[\W_]", "", cell.lower()) for cell in header]
    columns: dict[str, int] = {}
    for role, choices in _HEADINGS.items():
        found = (headings.index(choice) for choice in choices if choice in headings)
        if (column := next((column for column in found if column not in columns.values()), None)) is not None:
            columns[role] = column
    return columns if "name" in columns or "source" in columns else {}
