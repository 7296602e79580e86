"""Reading a file that may be compressed. Its content tells how, whatever its name says."""

import io
import lzma
import re
import zlib
from pathlib import Path
from typing import Any

from .errors import InputError

MAX_BLANK_BYTES = 8 << 20
_BUFFER_BYTES = 1 << 20
_PACKED_SUFFIXES = {".gz", ".gzip", ".bz2", ".bzip2", ".xz", ".zst", ".zstd", ".7z"}
_SIGNATURES = {
    ".gz": re.compile(rb"\x1f\x8b\x08"),
    ".bz2": re.compile(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)"),
    ".xz": re.compile(rb"\xfd7zXZ\x00"),
    ".zst": re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"),  # pzstd begins with a skippable frame
}


def unpacked_name(path: str) -> Path:
    """The file's name without the suffix of its compression."""
    name = Path(Path(path).name)
    return name.with_suffix("") if name.suffix.lower() in _PACKED_SUFFIXES else name


class BlankLimit:
    """Refuses a long stretch of nothing, which packs into a few bytes and would keep a reader busy for minutes."""

    def __init__(self, name: str) -> None:
        self._name, self._blank_bytes = name, 0

    def check(self, block: bytes | bytearray) -> None:
        """Call it with each block of the file, in order."""
        self._blank_bytes = 0 if block.strip(b"\0 \t\r\n") else self._blank_bytes + len(block)
        if self._blank_bytes > MAX_BLANK_BYTES:
            raise InputError(
                f"{self._name} has a stretch of over {MAX_BLANK_BYTES >> 20} MB with only blank lines, spaces or zeros"
            )


class _WithoutDescriptor(io.RawIOBase):
    """Given a descriptor, `indexed_bzip2` would read past the file's buffer and leave its position at the start."""

    def __init__(self, raw: io.BufferedReader) -> None:
        self.read, self.seek, self.tell, self.seekable = raw.read, raw.seek, raw.tell, raw.seekable


class _Unpacking(io.RawIOBase):
    def __init__(self, raw: io.BufferedReader, name: str, threads: int) -> None:
        self._raw, self._name, self._blanks = raw, name, BlankLimit(name)
        self._stream: Any = raw
        head = raw.peek(16)
        suffix = next((suffix for suffix, signature in _SIGNATURES.items() if signature.match(head)), None)
        if suffix == ".bz2" and raw.seekable():  # This is several times as fast as the module `bz2`, but reads no pipe.
            from indexed_bzip2 import IndexedBzip2File

            self._stream = IndexedBzip2File(_WithoutDescriptor(raw), parallelization=threads)
        elif suffix:
            from smart_open.compression import compression_wrapper

            self._stream = compression_wrapper(raw, "rb", suffix)

    def readable(self) -> bool:
        return True

    def close(self) -> None:
        if self._stream is not self._raw:
            self._stream.close()
        super().close()

    def readinto(self, buffer: Any) -> int:
        try:
            block = self._stream.read1(min(len(buffer), _BUFFER_BYTES))
        except Exception as error:
            if not _is_damage(error):
                raise
            place = f" near byte {self._raw.tell():,}" if self._raw.seekable() else ""
            raise InputError(f"{self._name} is cut short or damaged{place}: {error}") from error
        self._blanks.check(block)
        buffer[: len(block)] = block
        return len(block)


def _is_damage(error: Exception) -> bool:
    """gzip raises an OSError without a number, and indexed_bzip2 plain errors. Python 3.14 has moved ZstdError."""
    if isinstance(error, OSError):
        return error.errno is None
    kinds = EOFError | zlib.error | lzma.LZMAError | RuntimeError | ValueError
    return isinstance(error, kinds) or type(error).__name__ == "ZstdError"


def unpacked(raw: io.BufferedReader, name: str, threads: int = 1) -> io.BufferedReader:
    """The bytes that `raw` stands for. Reading raises an InputError where they are damaged. The caller closes `raw`.

    Only bzip2 can use several `threads`. They end when the result is closed, which must come before `raw` is.
    """
    return io.BufferedReader(_Unpacking(raw, name, threads), _BUFFER_BYTES)
