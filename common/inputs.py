"""The files that a command's inputs stand for."""

import os
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import IO

from .errors import InputError
from .progress import Progress

Source = str | os.PathLike[str]
STDIN = "-"
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


def listed(sources: Source | Iterable[Source]) -> list[str]:
    return [os.fspath(source) for source in ([sources] if isinstance(sources, str | os.PathLike) else sources)]


def unpacked_name(path: str) -> Path:
    """The file's name without the suffix of its compression."""
    name = Path(Path(path).name)
    return name.with_suffix("") if name.suffix.lower() in _COMPRESSED else name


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
        progress.note(f"Left out {len(files) - len(known)} files of other kinds in {folder}")
    return known


def open_input(path: str) -> IO[bytes]:
    """The unpacked bytes of a local file, or of standard input."""
    if path == STDIN:
        return open(sys.stdin.fileno(), "rb", closefd=False)
    if path.lower().endswith(_COMPRESSED):
        import smart_open

        return smart_open.open(os.path.abspath(path), "rb", compression=Path(path).suffix.lower())
    return open(path, "rb")
