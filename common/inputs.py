"""The files that a command's inputs stand for."""

import io
import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import cast

from .errors import InputError
from .progress import Progress
from .unpacking import unpacked, unpacked_name
from .wording import count_of

Source = str | os.PathLike[str]
STDIN = "-"


def listed(sources: Source | Iterable[Source]) -> list[str]:
    return [os.fspath(source) for source in ([sources] if isinstance(sources, str | os.PathLike) else sources)]


def input_files(
    sources: Source | Iterable[Source], suffixes: Collection[str] | None, progress: Progress | None = None
) -> list[str]:
    """Files and `-` as they are given, and for a folder those of its files that have one of the suffixes, by name."""
    found = []
    for source in listed(sources):
        if source != STDIN and not os.path.exists(source):
            raise InputError(f"there is no file {source[:80]!r}: give a file, a folder, or - for standard input")
        found += _files_in(source, suffixes, progress) if source != STDIN and os.path.isdir(source) else [source]
    return found


def _files_in(folder: str, suffixes: Collection[str] | None, progress: Progress | None) -> list[str]:
    files = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [os.path.join(parent, name) for name in names if not name.startswith((".", "~$"))]
    known = sorted(file for file in files if suffixes is None or unpacked_name(file).suffix.lower() in suffixes)
    if not known:
        raise InputError(f"{folder} has no file" + (f" that ends in {', '.join(suffixes)}" if suffixes else ""))
    if progress and len(known) < len(files):
        progress.note(f"Left out {count_of(len(files) - len(known), 'file')} of other kinds in {folder}")
    return known


def shown_name(path: str) -> str:
    """What messages call an input."""
    return "standard input" if path == STDIN else path


@contextmanager
def open_input(path: str) -> Iterator[io.BufferedReader]:
    """The unpacked bytes of a local file, or of standard input. A failure to read them is an InputError."""
    try:
        with nullcontext(cast(io.BufferedReader, sys.stdin.buffer)) if path == STDIN else open(path, "rb") as raw:
            yield unpacked(raw, shown_name(path))
    except OSError as error:
        raise InputError(f"{shown_name(path)} cannot be read: {error.strerror or error}") from error


def read_whole(file: io.BufferedReader, name: str, most_bytes: int) -> bytes:
    """It reads in blocks, since `file.read(most_bytes)` would reserve that much memory for the smallest file."""
    data = io.BytesIO()
    while block := file.read(1 << 20):
        if data.tell() + len(block) > most_bytes:
            raise InputError(f"{name} has over {most_bytes:,} bytes: split it")
        data.write(block)
    return data.getvalue()
