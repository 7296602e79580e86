"""From the sources of a KB to its content: fetch, parse and assemble. No database is needed."""

import secrets
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from ..common.errors import InputError
from ..common.parallel import run_in_order
from ..common.progress import Progress
from ..cypher.content import Content
from ..cypher.model import KB
from ..cypher.sites import site_of
from .assemble import Assembly
from .dumps import Dump, fetch
from .exports.recognition import is_export
from .formats import jobs_of
from .frames import DumpOrFrame, distinct_sources, source_names
from .records import ReadOptions, Site
from .scratch import scratch_folder
from .spool import Spool, pack

_MAX_NAME = 100
_RESERVED = {"auto", "none"}  # These words have a meaning of their own after --collection.


def read_kb(sources: Sequence[DumpOrFrame], options: ReadOptions, home: Path, progress: Progress) -> tuple[KB, Content]:
    """Read a KB that has no earlier version. Temporary files go under `home`."""
    check_name(options.kb)
    with scratch_folder(home) as scratch:
        dumps = fetch_all(sources, scratch, progress)
        if any(map(is_export, dumps)):
            from .exports.reading import read_export

            site, rank, content = read_export(dumps, options, (), scratch, progress)
            return replace(describe(options, site, content), rank=rank), content
        spool = parse(dumps, options, scratch, progress)
        if spool.site is not None:
            content = assemble(spool, spool.site, options.kb, (), progress)
            if content.entities["has_page"].any():
                return describe(options, spool.site, content), content
    raise InputError(f"no entity was found in {source_names(sources)}")


def check_name(name: str) -> None:
    if not (0 < len(name) <= _MAX_NAME and name.isprintable() and name == name.strip()) or name in _RESERVED:
        raise InputError(f"{name!r} cannot name a KB: use up to {_MAX_NAME} printable characters, not 'auto' or 'none'")


def fetch_all(sources: Sequence[DumpOrFrame], scratch: Path, progress: Progress) -> list[Dump]:
    dumps = [dump for source in distinct_sources(sources) for dump in fetch(source, scratch, progress)]
    if not dumps:
        raise InputError(f"there is no file to load in {source_names(sources) or 'an empty list'}")
    return dumps


def parse(
    dumps: list[Dump], options: ReadOptions, scratch: Path, progress: Progress, executor: Executor | None = None
) -> Spool:
    spool = Spool(scratch)
    with progress.task(f"Reading {options.kb}", sum(dump.path.stat().st_size for dump in dumps), "B") as advance:
        jobs = jobs_of([replace(dump, advance=advance) for dump in dumps], options, scratch)
        for part in run_in_order((partial(pack, job, at) for at, job in enumerate(jobs)), executor=executor):
            spool.add(part)
    for warning in spool.warnings:
        progress.note(f"{options.kb}: {warning}")
    return spool


def assemble(spool: Spool, site: Site, name: str, types: Sequence[str], progress: Progress) -> Content:
    with progress.task(f"Resolving the links of {name}"):
        return Assembly(spool, site, name, types).content()


def describe(options: ReadOptions, site: Site, content: Content) -> KB:
    return KB(
        options.kb,
        options.role or site.default_role,
        title=options.title or site.title or options.kb,
        site=site_of(site.url),
        url=site.url,
        homepage=site.homepage,
        language=site.language,
        pages=int(content.entities["has_page"].sum()),
        entities=len(content.entities),
        links=len(content.links),
        facts=len(content.facts) + len(content.literals),
        loaded=datetime.now(UTC).isoformat(timespec="seconds"),
        origin=options.origin,
        load=secrets.token_hex(6),
    )
