"""A file or a frame as the source of a KB. Only a cache is kept, and a second use reads nothing but that."""

import json
import os
import shutil
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

from xxhash import xxh3_128

from ..common.errors import InputError
from ..common.files import replacing
from ..common.progress import Progress
from ..cypher.catalog import kb_of
from ..cypher.local.disk import naming_the_disk
from ..cypher.local.home import private_folder
from ..cypher.model import KB
from ..engine.index.cache import IndexCache
from ..engine.index.source import GraphlessSource
from .kb_file import KBFile

if TYPE_CHECKING:
    import polars as pl

_RECORD = "kb.json"
_MOST_KEPT, _MOST_BYTES, _MOST_SECONDS = 16, 4 << 30, 30 * 86_400  # for the caches of files that are not in use


class FileSource(GraphlessSource):
    """One KB, with a cache folder of its own that is named by the file's content and by how it is read."""

    def __init__(self, file: KBFile, name: str, parent: Path, progress: Progress) -> None:
        digest = xxh3_128(repr((name, file.reading, version("kilolink"))).encode())
        for piece in file.content():
            digest.update(piece)
        super().__init__(IndexCache(parent / digest.hexdigest()))
        self._file, self._name, self._progress = file, name, progress
        cached = self._cached()
        self.kb, self.is_new = cached or self._read(), cached is None

    def _cached(self) -> KB | None:
        try:
            kb = kb_of(json.loads((self.cache.home / _RECORD).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            return None
        with suppress(OSError):
            os.utime(self.cache.home)  # This tells which caches were used last.
        return kb if self.cache.compiled(kb) else None

    def _read(self) -> KB:
        from ..loaders.records import ReadOptions
        from .dump_source import Dumps, DumpSource

        file = self._file
        try:
            dumps = Dumps([file.path or file.source], ReadOptions(self._name, **file.reading))
            kb = DumpSource(self.cache, self._progress).add(dumps)
        except BaseException:
            if not (self.cache.home / _RECORD).exists():
                shutil.rmtree(self.cache.home, ignore_errors=True)
            raise
        with replacing(self.cache.home / _RECORD) as draft:
            draft.write_text(json.dumps(vars(kb)))
        return kb

    def compile(self, kb: KB) -> Path:
        """The cache has been deleted since the file was opened, so the file is read again."""
        if self._read().revision == kb.revision and (folder := self.cache.compiled(kb)):
            return folder
        shutil.rmtree(self.cache.home, ignore_errors=True)
        raise InputError(f"the file of {kb.name} has changed while it was in use: link again")

    def cross_links(self, kb: KB) -> "pl.DataFrame":
        from .dump_source import no_cross_links

        return no_cross_links()


def open_files(files: Sequence[KBFile], home: Path, taken: Collection[str], progress: Progress) -> list[FileSource]:
    """A source for each file, under a name that neither another file nor any of `taken` has."""
    with naming_the_disk(home):
        parent = private_folder(private_folder(home, "cache"), "files")
    sources: list[FileSource] = []
    for file in files:
        sources.append(FileSource(file, file.name({*taken, *(one.kb.name for one in sources)}), parent, progress))
    if any(source.is_new for source in sources):
        _delete_old(parent, {source.cache.home for source in sources})
    return sources


def _delete_old(parent: Path, in_use: Collection[Path]) -> None:
    """Keep the caches that were used last, as far as their number, size and age allow."""
    with suppress(FileNotFoundError):  # Another command is deleting them too.
        used = {folder: folder.stat().st_mtime for folder in parent.iterdir() if folder not in in_use}
        size = 0
        for place, folder in enumerate(sorted(used, key=used.__getitem__, reverse=True)):
            size += sum(file.stat().st_size for file in folder.rglob("*.arrays"))
            if place >= _MOST_KEPT or size > _MOST_BYTES or time.time() - used[folder] > _MOST_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
