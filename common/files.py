"""Paths, and writing files so that an interruption leaves the old one or the new one."""

import io
import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` once the block has ended well."""
    draft = path.with_name(f".{secrets.token_hex(6)}.{path.name}")
    try:
        start_draft(draft, path)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def start_draft(draft: Path, path: Path) -> None:
    """The file to be replaced may be private, so until then its draft is."""
    if path.exists():
        draft.touch(0o600)
        draft.chmod(0o600)


def put_in_place(draft: Path, path: Path) -> None:
    """Replace `path`, keeping its owner, group, mode and access lists as far as the file system allows."""
    with suppress(FileNotFoundError, PermissionError):
        old = path.stat()
        if hasattr(os, "chown"):
            with suppress(OSError):
                os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
        shutil.copystat(path, draft)
        os.utime(draft)
        if draft.stat().st_gid != old.st_gid:  # What one group was allowed must not pass to another.
            draft.chmod(stat.S_IMODE(old.st_mode) & ~stat.S_IRWXG)
    draft.replace(path)


class _NamedFile(io.FileIO):
    shown: Path

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            error.filename = str(self.shown)
            raise


def open_draft(draft: Path, path: Path, mode: str = "w") -> io.BufferedWriter:
    """Open it so that a failure to write, as on a full disk, names the `path` that the user knows."""
    try:
        file = _NamedFile(draft, mode)
    except OSError as error:
        error.filename = str(path)
        raise
    file.shown = path
    return io.BufferedWriter(file)


def expanded(path: str | os.PathLike[str]) -> Path:
    """With the home folder in place of `~`. `Path.expanduser` fails for a name such as `~old.xml`."""
    return Path(os.path.expanduser(path))
