"""MediaWiki XML exports to records.

A template may be defined after the pages that use it, so there are two passes. The first unpacks the dumps, surveys
them and spools their pieces; the second parses the articles.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from threading import Event
from typing import NamedTuple

import polars as pl

from ...common.errors import InputError
from ...common.parallel import cores
from ...cypher.sites import site_of
from ..dumps import Dump
from ..records import SCHEMAS, Job, ReadOptions, Records, Site
from . import export
from .address import is_public, page_prefix
from .export import Header, Page, PageRun
from .page_cache import PageCache
from .pages import PageRows
from .survey import Survey
from .titles import Titles
from .wiki import Wiki

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

OPENING_CHARACTERS = 8000  # of each page's text outside collections


class _Spooled(NamedTuple):
    path: Path
    line: int


def recognises(dump: Dump, head: bytes) -> bool:
    return export.is_export(head)


def jobs(dumps: list[Dump], options: ReadOptions, scratch: Path) -> Iterator[Job]:
    headers = [export.read_header(dump) for dump in dumps]
    _check_one_wiki(dumps, headers)
    header = max(headers, key=lambda header: len(header.namespaces))
    url = page_prefix(options.url, header)
    titles = Titles(header, site_of(url))
    language = header.language or options.language
    survey = Survey(header, titles, options.url, language)
    spools = _spool_all(dumps, headers, survey, scratch)

    site = Site("title", "collection", url, options.title or header.name, survey.homepage(), language)
    wiki = Wiki(
        site, titles, survey.definitions(), None if options.role in (None, "collection") else OPENING_CHARACTERS
    )
    cache = PageCache.of(options.page_cache, wiki) if options.page_cache else None
    for dump, spool in zip(dumps, spools, strict=True):
        for path, line in spool:
            yield partial(_parse, wiki, path.read_bytes(), dump.name, line, cache)
            path.unlink()
            dump.advance(dump.path.stat().st_size / 2 / len(spool))
    if not any(spools):
        raise InputError(f"{dumps[0].name} has no pages")


def _check_one_wiki(dumps: list[Dump], headers: list[Header]) -> None:
    sites = {site_of(h.base): dump.name for dump, h in zip(dumps, headers, strict=True) if is_public(h.base)}
    if len(sites) > 1:
        one, other, *_ = (f"{name} is from {site}" for site, name in sites.items())
        raise InputError(f"{one}, but {other}: load each wiki as a KB of its own, for example with --each")


def _spool_all(dumps: list[Dump], headers: list[Header], survey: Survey, scratch: Path) -> list[list[_Spooled]]:
    """Unpack the dumps side by side, which threads can do as decompression releases the GIL."""
    stopped, threads_each = Event(), max(cores() // len(dumps), 1)

    def spool(dump: Dump, header: Header) -> list[_Spooled]:
        folder, spooled = Path(mkdtemp(dir=scratch)), []
        try:
            # Each pass is half of the progress.
            halved = replace(dump, advance=lambda amount: dump.advance(amount / 2), threads=threads_each)
            for piece in export.pieces(halved, header):
                if stopped.is_set():
                    break
                survey.look(piece)
                spooled.append(_Spooled(folder / str(len(spooled)), piece.line))
                spooled[-1].path.write_bytes(zstd.compress(piece.xml, -1))
        except BaseException:
            stopped.set()
            raise
        return spooled

    with ThreadPoolExecutor(cores()) as threads:
        try:
            largest_first = sorted(range(len(dumps)), key=lambda index: -dumps[index].path.stat().st_size)
            futures = {index: threads.submit(spool, dumps[index], headers[index]) for index in largest_first}
            return [futures[index].result() for index in range(len(dumps))]
        finally:
            stopped.set()


def _parse(wiki: Wiki, packed: bytes, file: str, line: int, cache: PageCache | None) -> Records:
    newest: dict[str, Page] = {}
    for page in export.pages(PageRun(zstd.decompress(packed), file, line)):
        if page.stamp >= newest.get(page.title, page).stamp:
            newest[page.title] = page
    parser, known = PageRows(wiki), cache.known(newest.values()) if cache else {}
    parsed = {page: parser.alone(page) for title, page in newest.items() if title not in known}
    if cache:
        cache.remember(parsed)
    tables: defaultdict[str, list[tuple]] = defaultdict(list)
    for title, page in newest.items():
        for name, rows in (known[title] if title in known else parsed[page]).items():
            tables[name] += rows
    tables["terms"] = list(dict.fromkeys(tables["terms"]))
    return Records(wiki.site, {name: _frame(name, rows) for name, rows in tables.items() if rows})


def _frame(table: str, rows: list[tuple]) -> pl.DataFrame:
    return pl.DataFrame(dict(zip(SCHEMAS[table], zip(*rows, strict=True), strict=True)), schema=SCHEMAS[table])
