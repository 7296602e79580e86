"""Dump files: finding, unpacking and cutting them into pieces."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote, urlsplit

from ..common.errors import InputError
from ..common.progress import Advance, Progress
from ..common.unpacking import unpacked, unpacked_name
from .frames import FRAME_NAME, DumpOrFrame, text_frame

PIECE_BYTES = 4 << 20
MAX_RECORD_BYTES = 256 << 20
_7Z_SIGNATURE = b"7z\xbc\xaf\x27\x1c"
_DUMP_SUFFIX = re.compile(
    r"\.(?:gz|bz2|xz|zstd?|7z|xml|nt|nq|ttl|trig|rdf|owl|obo|json|jsonl|jsonld|[ct]sv|xls[xm]?|ods|parquet|kilolink)$",
    re.IGNORECASE,
)
_NO_DUMP = re.compile(
    r"""
    \..* | thumbs\.db | desktop\.ini
    | (?:index|readme|licen[cs]e|copying|notice|changelog)(?:\.\w+)?
    | (?:.*[-_.])?(?:md5|sha\d+|b2|check)sums?(?:\.txt)? | .*\.(?:md5|sha\d+|crc|asc|sig|gpg)
    | _[^.]* | dumpstatus\.json  # the marks of a finished job: `_SUCCESS` of Hadoop and Spark, and Wikimedia's
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def check_url(url: str) -> None:
    try:
        host = urlsplit(url).hostname
    except ValueError:
        host = None
    if not host:
        raise InputError(f"{url!r} is not a valid address")


def _path_of(source: str) -> str:
    if not is_url(source):
        return source
    check_url(source)
    return unquote(urlsplit(source).path)


def has_dump_suffix(source: str) -> bool:
    return bool(_DUMP_SUFFIX.search(_path_of(source)))


def file_name(source: str) -> Path:
    """The last part of a path or URL, without the suffix of its compression."""
    return unpacked_name(_path_of(source))


@dataclass
class Dump:
    """A local file, possibly compressed."""

    name: str  # as the user knows it, for messages
    path: Path
    advance: Advance = lambda amount: None  # told of the bytes of `path` that `pieces` has read
    threads: int = 1  # that `pieces` may unpack with

    @property
    def suffix(self) -> str:
        """Such as `.ttl` for `a.TTL.bz2`."""
        return file_name(self.path.name).suffix.lower()

    @contextmanager
    def _streams(self, threads: int = 1) -> Iterator[tuple[BinaryIO, BinaryIO]]:
        with self.path.open("rb") as raw, unpacked(raw, self.name, threads) as stream:
            yield raw, stream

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
        with self._streams(self.threads) as (raw, stream):
            held, line, position = bytearray(), 1, 0
            while block := stream.read(size):
                self.advance(raw.tell() - position)
                position = raw.tell()
                held += block
                cut = held.rfind(boundary, max(len(held) - len(block) - len(boundary), 0))
                if cut >= 0 and len(block) == size:  # What follows the last boundary is not worth a piece of its own.
                    piece = bytes(memoryview(held)[: cut + len(boundary)])
                    del held[: len(piece)]
                    yield piece, line
                    line += piece.count(b"\n")
                elif cut < 0 and len(held) > MAX_RECORD_BYTES:
                    raise InputError(f"{self.name}, line {line}: a record is over {MAX_RECORD_BYTES >> 20} MB long")
            if held:
                yield bytes(held), line


def fetch(source: DumpOrFrame, scratch: Path, progress: Progress) -> list[Dump]:
    """The dumps that a path stands for: a file, the files of a folder, or the members of a 7z archive.

    A frame becomes a Parquet file.
    """
    if not isinstance(source, str):
        text_frame(source).write_parquet(path := _new_folder(scratch) / "frame.parquet", compression="lz4")
        return [Dump(FRAME_NAME, path)]
    path = Path(source)
    if path.is_dir():
        return [dump for file in files_in(path) for dump in fetch(str(file), scratch, progress)]
    if not path.is_file():
        raise InputError(f"{source}: no such file")
    with path.open("rb") as file:
        if file.read(len(_7Z_SIGNATURE)) != _7Z_SIGNATURE:
            return [Dump(source, path)]
    from .seven_zip import unpack_7z

    with progress.task(f"Unpacking {path.name}"):
        members = unpack_7z(source, path, _new_folder(scratch), _is_dump)
    return [Dump(f"{source} ({member.name})", member) for member in members]


def files_in(folder: Path) -> list[Path]:
    """The files of a folder, but for hidden ones and those that describe it or vouch for it."""
    return [file for file in sorted(folder.iterdir()) if file.is_file() and _is_dump(file.name)]


def _is_dump(name: str) -> bool:
    return not _NO_DUMP.fullmatch(name)


def _new_folder(scratch: Path) -> Path:
    folder = scratch / os.urandom(6).hex()
    folder.mkdir()
    return folder
