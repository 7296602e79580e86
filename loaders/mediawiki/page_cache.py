"""The rows of a wiki's pages from its earlier loads, so that a page that has not changed is not parsed again.

It is only a cache: a page is parsed whenever its rows are missing, damaged or cannot be read at the moment.
"""

import sqlite3
import sys
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from pathlib import Path

import orjson
from xxhash import xxh3_128, xxh3_128_digest

from .export import Page
from .wiki import Wiki

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Rows = dict[str, list[tuple]]

_LEAST_CHARACTERS = 500  # a shorter page is parsed about as quickly as it is looked up
_WAIT_SECONDS = 10  # for another worker that is writing
_COMPRESSION: dict[int, int] = {
    zstd.CompressionParameter.compression_level: 1,
    zstd.CompressionParameter.checksum_flag: 1,
}


@dataclass(frozen=True)
class PageCache:
    """A SQLite file that each worker opens itself. It holds the last parsed version of each page."""

    path: Path
    context: bytes  # a digest of all that a page's rows depend on beside the page

    @classmethod
    def of(cls, path: Path, wiki: Wiki) -> "PageCache":
        context = _parser_digest(), replace(wiki, titles=None), vars(wiki.titles)
        return cls(path, xxh3_128_digest(ascii(context).encode()))

    def known(self, pages: Collection[Page]) -> dict[str, Rows]:
        """The rows of those pages that are as they were, by title."""
        found = {}
        if pages := self._worth_keeping(pages):
            with self._faults_ignored(), closing(self._connect()) as database:
                for page in pages:
                    digest = self._digest(page)
                    query = "SELECT packed FROM pages WHERE title = ? AND digest = ?"
                    for (packed,) in database.execute(query, (page.title, digest)).fetchall():
                        with suppress(zstd.ZstdError, ValueError, TypeError):
                            stated, rows = orjson.loads(zstd.decompress(packed))
                            if stated == digest:
                                found[page.title] = {table: list(map(tuple, held)) for table, held in rows.items()}
        return found

    def remember(self, parsed: dict[Page, Rows]) -> None:
        entries = []
        for page in self._worth_keeping([page for page, rows in parsed.items() if rows]):
            digest = self._digest(page)
            packed = zstd.compress(orjson.dumps([digest, parsed[page]]), options=_COMPRESSION)
            entries.append((page.title, digest, packed))
        if entries:
            with self._faults_ignored(), closing(self._connect()) as database, database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute("CREATE TABLE IF NOT EXISTS pages (title TEXT PRIMARY KEY, digest TEXT, packed BLOB)")
                database.executemany("INSERT OR REPLACE INTO pages VALUES (?, ?, ?)", entries)

    @staticmethod
    def _worth_keeping(pages: Collection[Page]) -> list[Page]:
        return [page for page in pages if len(page.text) >= _LEAST_CHARACTERS]

    def _digest(self, page: Page) -> str:
        digest = xxh3_128(self.context + ascii(page._replace(text="")).encode())
        digest.update(page.text.encode())
        return digest.hexdigest()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=_WAIT_SECONDS)

    @contextmanager
    def _faults_ignored(self) -> Iterator[None]:
        """A damaged file is deleted, so that it is filled anew."""
        try:
            yield
        except sqlite3.OperationalError:  # it is still empty, or locked, or its disk is full
            pass
        except sqlite3.DatabaseError:
            self.path.unlink(missing_ok=True)


@cache
def _parser_digest() -> bytes:
    """It changes with the release of Kilolink or Python, and with any edit of the parser."""
    files = sorted(file for file in Path(__file__).parent.iterdir() if file.is_file())
    return xxh3_128_digest(b"".join([f"{version('kilolink')} {sys.version}".encode(), *map(Path.read_bytes, files)]))
