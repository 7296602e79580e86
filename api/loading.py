"""Loading and updating KBs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as with_fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from ..common.decoding import known_encoding
from ..common.errors import InputError
from ..common.inputs import Source, listed
from ..common.wording import count_of
from ..cypher.model import KB, Role
from .managing import Managing

if TYPE_CHECKING:
    from ..loaders.frames import DataFrameLike, DumpOrFrame
    from ..loaders.load import Outcome
    from ..loaders.records import ReadOptions
    from .small_kbs import Request

Replace = bool | Callable[[str], bool]
"""Whether a reload may remove over half of a KB, or a function that is told the loss and decides."""


@dataclass(frozen=True)
class LoadReport:
    """What `load_each` did with each collection."""

    loaded: list[KB] = field(default_factory=list)
    unchanged: list[KB] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # the reason, by name


class Loading(Managing):
    def load(
        self,
        sources: Source | DataFrameLike | Sequence[Source | DataFrameLike],
        *,
        kb: str | None = None,
        role: Role | None = None,
        url: str = "",
        language: str = "en",
        types: Sequence[str] = (),
        encoding: str | None = None,
        name_column: str | Sequence[str] = (),
        id_column: str | None = None,
        alias_column: str | Sequence[str] = (),
        description_column: str | None = None,
        type_column: str | None = None,
        sheet: str | None = None,
        replace: Replace = False,
        append: bool = False,
        autolink: bool = True,
        cluster: str | None = None,
        login: tuple[str, str] | None = None,
    ) -> KB:
        """Load files, folders, URLs or data frames that together are one KB, in place of any KB of that name.

        A reload that would remove over half of the KB needs `replace`. `append` adds and updates entities, and removes
        none. The result's `changes` say what a reload did. `types` keeps only the entities of those types, `encoding`
        is that of CSV files, and `cluster` is the address of a Dask scheduler to parse on. `name_column` and the like
        are the headings of a list's columns, which are otherwise guessed, and `sheet` names a workbook's sheet.

        A source may also be a name such as `wikipedia:en`, or the address of a live wiki, and then `kb` has a default.
        `login` is the user and password for a private wiki, which are not stored.
        """
        from ..loaders.frames import listed_sources
        from ..loaders.records import ReadOptions
        from ..loaders.remote.origins import default_name

        dumps = listed_sources(sources)
        kb = default_name(dumps, language) if kb is None else kb
        if role not in (None, *get_args(Role)):
            raise InputError(f"the role is background, collection, list or reference, not {role!r}")
        options = ReadOptions(
            kb,
            role,
            url,
            language=language,
            encoding=encoding and known_encoding(encoding),
            name_column=name_column,
            id_column=id_column,
            alias_column=alias_column,
            description_column=description_column,
            type_column=type_column,
            sheet=sheet,
        )
        settings = _settings(replace=replace, append=append, autolink=autolink)
        with self._sole_autolinker():
            with self._executor(cluster) as executor:
                done = self._load(dumps, options, types=listed(types), login=login, executor=executor, **settings)
            self._renew([kb], autolink=autolink)
        return with_fields(self.snapshot.kb(kb), changes=done.changes)

    def load_each(
        self,
        path: Source,
        *,
        language: str = "en",
        encoding: str | None = None,
        replace: Replace = False,
        append: bool = False,
        autolink: bool = True,
        cluster: str | None = None,
    ) -> LoadReport:
        """Load each dump of a folder or manifest as a collection. Unchanged ones are skipped and bad ones reported.

        A KB that is already loaded keeps its role. The options are those of `load`.
        """
        from ..loaders.manifest import entries_of
        from ..loaders.records import ReadOptions
        from .small_kbs import Request, load_small

        encoding = encoding and known_encoding(encoding)
        settings = _settings(replace=replace, append=append, autolink=autolink)
        report, entries = LoadReport(), entries_of(Path(path), encoding, self.progress.note)
        with self._sole_autolinker():
            roles: dict[str, Role] = {name: kb.role for name, kb in self.graph.catalog.read().items()}
            common: dict[str, Any] = {"language": language, "encoding": encoding}
            requests = [
                Request(one, ReadOptions(one.name, roles.get(one.name, "collection"), one.url, one.title, **common))
                for one in entries
            ]
            small = [None] * len(requests) if cluster or append else load_small(self.graph, requests, autolink=autolink)
            with self._executor(cluster) as executor:
                settings |= {"skip_unchanged": True, "executor": executor}
                for number, (request, added) in enumerate(zip(requests, small, strict=True), 1):
                    outcome = self._load_one(request, added, report, settings)
                    self.progress.note(f"[{number}/{len(entries)}] {request.entry.name}: {outcome}")
            self._renew([kb.name for kb in report.loaded + report.unchanged], autolink=autolink)
        return report

    def _load_one(self, request: Request, added: KB | None, report: LoadReport, settings: dict[str, Any]) -> str:
        """Load a collection unless it has just been `added`, enter it in the report, and say how it went."""
        from ..loaders.load import Outcome

        entry, options = request
        try:
            done = Outcome(added, True) if added else self._load(entry.sources, options, rank=entry.rank, **settings)
        except (InputError, PermissionError) as error:
            report.failed[entry.name] = str(error)
            return "failed"
        kb = with_fields(done.kb, changes=done.changes)
        (report.loaded if done.written else report.unchanged).append(kb)
        outcome = count_of(kb.pages, "page") if done.written else "unchanged"
        return f"{outcome} ({kb.changes})" if kb.changes else outcome

    def update(
        self, name: str, *, replace: Replace = False, autolink: bool = True, login: tuple[str, str] | None = None
    ) -> KB:
        """Bring a KB that was loaded by name or from a live wiki up to date. The options are those of `load`.

        The result's `changes` are None if the source has nothing new.
        """
        from ..loaders.records import ReadOptions
        from ..loaders.remote.fetching import is_newest
        from ..loaders.remote.origins import Provenance

        self.snapshot.refresh()
        kb = self.snapshot.kb(name)
        origin = Provenance.of(kb)
        if is_newest(origin, self.progress):
            return kb
        options = ReadOptions(kb.name, url=origin.url, title=origin.title, language=origin.language)
        settings = _settings(replace=replace, append=False, autolink=autolink)
        with self._sole_autolinker():
            done = self._load([origin.source], options, login, types=origin.types, skip_unchanged=True, **settings)
            self._renew([kb.name], autolink=autolink)
        return with_fields(self.snapshot.kb(kb.name), changes=done.changes)

    def _load(
        self,
        sources: Sequence[DumpOrFrame],
        options: ReadOptions,
        login: tuple[str, str] | None = None,
        **settings: Any,
    ) -> Outcome:
        from ..loaders.remote.origins import Login, is_remote

        if not any(map(is_remote, sources)):
            return self._load_files(sources, options, **settings)
        from ..loaders.remote.fetching import fetched

        with fetched(sources, options, self.graph.home, self.progress, Login(*login) if login else None) as local:
            options = local.completed(options, settings.get("types", ()), self.graph.catalog.read())
            # An update would undo what is appended.
            options = with_fields(options, origin="") if settings["append"] else options
            return self._load_files(local.sources, options, **settings)

    def _load_files(self, sources: Sequence[DumpOrFrame], options: ReadOptions, **settings: Any) -> Outcome:
        from ..loaders.load import load
        from .indexing import IndexAhead

        if settings.get("executor") is None:  # The workers of a cluster do not share this disk.
            options = with_fields(options, page_cache=self.snapshot.home.cache.page_cache(options.kb))
        ahead = IndexAhead(self.snapshot)
        outcome = load(self.graph, sources, options, meanwhile=ahead.start, **settings)
        ahead.finish(outcome.kb, as_dumped=outcome.as_dumped)
        if outcome.changes:
            return with_fields(outcome, changes=with_fields(outcome.changes, changed=ahead.changed(options.kb)))
        return outcome


def _settings(*, replace: Replace, append: bool, autolink: bool) -> dict[str, Any]:
    if append and replace is True:
        raise InputError("choose between --replace and --append")
    return {"may_replace": replace if callable(replace) else lambda _: replace, "append": append, "autolink": autolink}
