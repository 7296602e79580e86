"""Dump files: fetching, unpacking and cutting them into pieces."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from lzma import LZMAError
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote, urlsplit

from ..common.errors import InputError
from ..common.progress import Advance, Progress

PIECE_BYTES = 4 << 20
MAX_RECORD_BYTES = 256 << 20
_PACKED = {".gz", ".bz2", ".xz", ".zst", ".7z"}


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def file_name(source: str) -> Path:
    """The last part of a path or URL, without the suffix of its compression."""
    name = Path(Path(unquote(urlsplit(source).path) if is_url(source) else source).name)
    return name.with_suffix("") if name.suffix.lower() in _PACKED else name


@dataclass
class Dump:
    """A local file, possibly compressed."""

    name: str  # as the user knows it, for messages
    path: Path
    advance: Advance = lambda amount: None  # told of the bytes of `path` that `pieces` has read

    @property
    def suffix(self) -> str:
        """Such as `.ttl` for `a.TTL.bz2`."""
        return file_name(self.path.name).suffix.lower()

    @contextmanager
    def _streams(self) -> Iterator[tuple[BinaryIO, BinaryIO]]:
        from smart_open.compression import compression_wrapper

        with self.path.open("rb") as raw:
            stream = compression_wrapper(raw, "rb", filename=self.path.name.lower())
            try:
                yield raw, stream  # pyright: ignore[reportReturnType]
            except Exception as error:
                damage = isinstance(error, EOFError | zlib.error | LZMAError) or type(error).__name__ == "ZstdError"
                if damage or (isinstance(error, OSError) and error.errno is None):
                    raise InputError(
                        f"{self.name} is cut short or damaged near byte {raw.tell():,}: {error}"
                    ) from error
                raise

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """The unpacked bytes. Damaged compression becomes an InputError."""
        with self._streams() as (_, stream):
            yield stream

    def head(self) -> bytes:
        with self.open() as stream:
            return stream.read(1 << 16)

    def pieces(self, boundary: bytes, size: int = PIECE_BYTES) -> Iterator[tuple[bytes, int]]:
        """Pieces of about `size` bytes that end with `boundary` (the last may not), each with its first line number."""
        with self._streams() as (raw, stream):
            held, line, position = bytearray(), 1, 0
            while block := stream.read(size):
                self.advance(raw.tell() - position)
                position = raw.tell()
                held += block
                cut = held.rfind(boundary, max(len(held) - len(block) - len(boundary), 0))
                if cut >= 0:
                    piece = bytes(memoryview(held)[: cut + len(boundary)])
                    del held[: len(piece)]
                    yield piece, line
                    line += piece.count(b"\n")
                elif len(held) > MAX_RECORD_BYTES:
                    raise InputError(f"{self.name}, line {line}: a record is over {MAX_RECORD_BYTES >> 20} MB long")
            if held:
                yield bytes(held), line


def fetch(source: str, scratch: Path, progress: Progress) -> list[Dump]:
    """The dumps that a path or URL stands for: a file, the files of a folder, or the members of a 7z archive."""
    path = _download(source, scratch, progress) if is_url(source) else Path(source)
    if path.is_dir():
        return [dump for file in files_in(path) for dump in fetch(str(file), scratch, progress)]
    if not path.is_file():
        raise InputError(f"{source}: no such file")
    return _extract(source, path, scratch, progress) if path.suffix.lower() == ".7z" else [Dump(source, path)]


def files_in(folder: Path) -> list[Path]:
    """The files of a folder, but for hidden ones and those that describe it."""
    return [
        file
        for file in sorted(folder.iterdir())
        if file.is_file() and not file.name.startswith(".") and file.stem.lower() not in {"index", "readme", "license"}
    ]


def _new_folder(scratch: Path) -> Path:
    folder = scratch / os.urandom(6).hex()
    folder.mkdir()
    return folder


def _download(url: str, scratch: Path, progress: Progress) -> Path:
    import requests

    path = _new_folder(scratch) / (Path(unquote(urlsplit(url).path)).name.lstrip(".") or "dump")
    # Dumps are kept as they are published, so the transfer itself must not be compressed.
    headers = {"User-Agent": "Kilolink (dump loader)", "Accept-Encoding": "identity"}
    try:
        with requests.get(url, headers=headers, stream=True, timeout=60) as response, path.open("wb") as file:
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0)) or None
            with progress.task(f"Downloading {path.name}", size, "B") as advance:
                for block in response.iter_content(1 << 20):
                    advance(file.write(block))
    except requests.RequestException as error:
        raise InputError(f"{url} could not be downloaded: {error}") from error
    return path


def _extract(source: str, path: Path, scratch: Path, progress: Progress) -> list[Dump]:
    import py7zr
    from py7zr.exceptions import ArchiveError, PasswordRequired

    folder = _new_folder(scratch)
    try:
        with progress.task(f"Unpacking {path.name}"), py7zr.SevenZipFile(path) as archive:
            archive.extractall(folder)
    except (ArchiveError, PasswordRequired, EOFError, LZMAError) as error:
        raise InputError(f"{source} is not a whole 7z archive that opens without a password: {error}") from error
    files = sorted(file for file in folder.rglob("*") if file.is_file() and not file.is_symlink())
    # Archives of a wiki also hold lists of titles, logs and settings.
    return [Dump(f"{source} ({file.name})", file) for file in [f for f in files if f.suffix == ".xml"] or files]
