"""Bytes to text."""

import codecs
import io
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO

from .errors import InputError

Note = Callable[[str], None]
"""Takes a sentence for the user, as `Progress.note` and `list.append` do."""

BYTE_ORDER_MARK = "\ufeff"
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What programs commonly save. Each further encoding on offer, such as those of DOS, is one more way to guess wrongly.
_LEGACY = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("iso8859-2", "koi8-r", "cp932", "euc-jp", "gb18030", "big5", "cp949"),
)
# Western files are the commonest, and often score almost as well in cp1250, where `Molière` reads as `Moličre`.
_PRIORS: dict[str | None, float] = {"cp1252": 1.25}
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\f\r"))  # UTF-16 can be valid UTF-8, but then has some of these.
_BLOCK_BYTES = 1 << 20
_SAMPLE_BYTES = 16 << 20  # from which an encoding is guessed
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined")  # codecs of Python's own


def known_encoding(encoding: str) -> str:
    """Python's name for it, such as `cp1250` for `Windows-1250`."""
    try:
        name = codecs.lookup(encoding).name
        if name not in _NOT_FOR_FILES:
            "".encode(name)  # refuses the codecs that are not for text, such as `zip`
            return name
    except (LookupError, ValueError):
        pass
    raise InputError(f"there is no encoding {encoding[:40]!r}: give one such as utf-8, cp1252 or cp1250")


def decode(data: bytes, encoding: str | None = None, *, name: str = "the input", note: Note | None = None) -> str:
    """The text of a file, without its byte order mark. Line endings stay as they are.

    Without an `encoding` it is guessed. Only Unicode can be told for sure, so `note` hears of any other guess.
    `name` is the file's name, for messages.
    """
    return data.decode(encoding_of(io.BytesIO(data), encoding, name, note), "replace").removeprefix(BYTE_ORDER_MARK)


def encoding_of(file: IO[bytes], encoding: str | None, name: str, note: Note | None) -> str:
    """The encoding that `decode` takes. It keeps any byte order mark, so it also turns the text into these bytes."""
    if encoding:
        exact = _exact(known_encoding(encoding), next(_blocks(file), b""))
        try:
            _check(file, exact)
        except UnicodeDecodeError as error:
            place = f"byte {file.tell() - len(error.object) + error.start:,} is {error.object[error.start]:#04x}"
            raise InputError(f"{name} is not in the encoding {encoding}: {place}") from None
        return exact
    if not any(map(_has_controls, _blocks(file))):
        with suppress(UnicodeDecodeError):
            _check(file, "utf-8")
            return "utf-8"
    import chardet

    sample = next(block for block in _blocks(file) if _has_controls(block) or not block.isascii())
    sample += file.read(_SAMPLE_BYTES)  # It is longer than `max_bytes` if it is cut, which chardet allows for.
    ranked = chardet.detect_all(
        sample, ignore_threshold=True, max_bytes=_SAMPLE_BYTES, include_encodings=_UNICODE + _LEGACY, compat_names=False
    )
    taken = (
        max(ranked, key=lambda guess: guess["confidence"] * _PRIORS.get(guess["encoding"], 1))["encoding"] or "utf-8"
    )
    if note and taken not in _UNICODE:
        note(f"{name} is not Unicode, and was read as {taken}: if its letters look wrong, give its encoding")
    return _exact("utf-8" if taken == "ascii" else taken, sample)


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    return iter(partial(file.read, _BLOCK_BYTES), b"")


def _has_controls(block: bytes) -> bool:
    return any(control in block for control in _CONTROLS)


def _check(file: IO[bytes], encoding: str) -> None:
    deque(codecs.iterdecode(_blocks(file), encoding), maxlen=0)


def _exact(encoding: str, data: bytes) -> str:
    """The form of an encoding that neither drops a byte order mark nor adds one."""
    if encoding in ("utf-16", "utf-32"):
        return f"{encoding}-be" if data.startswith(BYTE_ORDER_MARK.encode(f"{encoding}-be")) else f"{encoding}-le"
    return encoding.removesuffix("-sig")
