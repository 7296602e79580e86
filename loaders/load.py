"""One load: fetch, parse, assemble, stage and publish. The graph is not touched until the whole dump has been read."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from importlib.metadata import version

from xxhash import xxh3_128

from ..common.errors import InputError
from ..common.spill import Spill
from ..cypher.content import Content
from ..cypher.export import export_loaded
from ..cypher.graph import Graph
from ..cypher.model import KB, Changes
from ..cypher.write.first_load import import_graph, worth_importing
from ..cypher.write.stage import stage
from ..cypher.write.versions import count_nodes, loaded_nodes, patch, publish, staging
from .append import appended
from .dumps import Dump
from .exports.recognition import is_export
from .formats import has_list
from .frames import DumpOrFrame, source_names
from .losses import brought_entities, compare
from .reading import assemble, check_name, describe, fetch_all, parse
from .records import ReadOptions, Site
from .scratch import scratch_folder

_SLOW_BYTES = 1 << 20  # Dumps of more take so long to parse that Neo4j starts meanwhile.


@dataclass(frozen=True)
class Outcome:
    kb: KB
    written: bool
    as_dumped: bool = False  # whether linking uses no nodes beside the dump's, such as a user's
    changes: Changes | None = None  # of a reload, with `changed` left at 0 for the indexes to tell


def load(
    graph: Graph,
    sources: Sequence[DumpOrFrame],
    options: ReadOptions,
    *,
    types: Sequence[str] = (),
    rank: int | None = None,
    skip_unchanged: bool = False,
    append: bool = False,
    may_replace: Callable[[str], bool] = lambda loss: False,
    autolink: bool = False,
    executor: Executor | None = None,
    meanwhile: Callable[[KB, Content], None] = lambda kb, content: None,
) -> Outcome:
    """A reload keeps the role, address and rank unless it is given others.

    If it would remove over half of the KB, `may_replace` is told so and decides. `autolink` records that the caller
    will renew automatic links. `meanwhile` is shown the content just before the slow writing to the graph begins.
    """
    name = options.kb
    check_name(name)
    with scratch_folder(graph.home) as scratch:
        dumps = fetch_all(sources, scratch, graph.progress)
        fingerprint = fingerprint_of(dumps, options, types, rank, append=append)
        earlier = graph.catalog.get(name)
        if earlier and skip_unchanged and earlier.source == fingerprint:
            return Outcome(earlier, written=False)
        if earlier:
            options = replace(options, role=options.role or earlier.role)
        nothing = InputError(f"no entity was found in {source_names(sources)}, so nothing has been changed")
        if any(map(is_export, dumps)):
            from .exports.reading import read_export

            site, stated_rank, content = read_export(dumps, options, types, scratch, graph.progress)
            site, rank = _beside(site, graph.catalog.read().values()), rank or stated_rank
        else:
            is_list = has_list(dumps)  # This refuses a file that is no dump, before Neo4j is started for it.
            if is_list and earlier and append:
                with graph.writing():
                    known = brought_entities(loaded_nodes(graph, name))
                    options = replace(
                        options, known_ids=Spill(scratch).keep(batch.select("id") for batch in known)["id"]
                    )
            if sum(dump.path.stat().st_size for dump in dumps) > _SLOW_BYTES:
                graph.start_ahead()
            spool = parse(dumps, options, scratch, graph.progress, executor)
            if spool.site is None:
                raise nothing
            site = replace(spool.site, url=spool.site.url or (earlier.url if earlier else ""))
            content = assemble(spool, site, name, types, graph.progress)
        if not (content.entities["has_page"].any() or (earlier and append and len(content.redirects))):
            raise nothing

        def described(earlier: KB | None) -> KB:
            return replace(
                describe(options, site, content),
                rank=earlier.rank if earlier and rank is None else rank,
                source=fingerprint,
                pending=autolink,
                matched_with=earlier.matched_with if earlier else "",
            )

        def outcome(kb: KB, changes: Changes | None) -> Outcome:
            as_dumped = count_nodes(graph, [name])[name] == content.nodes
            return Outcome(graph.catalog.get(name) or kb, True, as_dumped, changes)

        if earlier is None and worth_importing(graph, content):
            meanwhile(kb := described(None), content)
            if import_graph(graph, kb, content, scratch):
                with graph.writing():  # A writer first finishes the load that it finds.
                    return outcome(kb, None)
        approved, spill = False, Spill(scratch)
        while True:
            with graph.writing():
                earlier = graph.catalog.get(name)  # another load may have come between
                if earlier and append:
                    with graph.progress.task(f"Adding to {name}"):
                        content = appended(export_loaded(graph.run, name, scratch), content, scratch)
                    site = replace(site, title=earlier.title, homepage=earlier.homepage, language=earlier.language)
                old = spill.keep(loaded_nodes(graph, name)) if earlier else None
                changes, loss = (None, "") if old is None else compare(name, old, content, spill)
                if approved or not loss:
                    kb = described(earlier)
                    with staging(graph):
                        meanwhile(kb, content)
                        if old is None or not patch(graph, kb, content, old, spill):
                            stage(graph, kb, content)
                            publish(graph, kb, content)
                    return outcome(kb, changes)
            if not (approved := may_replace(loss)):  # asked without the lock, as a user may take long to answer
                raise InputError(
                    f"{loss}, so nothing has been changed: give --replace to do so, or --append to add to it"
                )


def _beside(site: Site, loaded: Iterable[KB]) -> Site:
    """An export does not displace the store's background unless the user says so."""
    taken = site.default_role == "background" and any(kb.role == "background" for kb in loaded)
    return replace(site, default_role="reference") if taken else site


def fingerprint_of(
    dumps: list[Dump], options: ReadOptions, types: Sequence[str], rank: int | None, *, append: bool
) -> str:
    """It changes with anything that decides what a load gives."""
    settings = options, sorted(types), rank, append
    digest = xxh3_128(repr((version("kilolink"), settings)).encode())
    for dump in dumps:
        with dump.path.open("rb") as file:
            digest.update(hashlib.file_digest(file, xxh3_128).digest())  # pyright: ignore[reportArgumentType]
    return digest.hexdigest()
