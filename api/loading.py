"""Loading and managing KBs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..common.errors import InputError
from ..common.inputs import Source, listed
from ..cypher.model import KB, Role
from .tables import Tables
from .text import Texts

if TYPE_CHECKING:
    from ..loaders.load import Outcome
    from ..loaders.records import ReadOptions


@dataclass(frozen=True)
class LoadReport:
    """What `load_each` did with each collection."""

    loaded: list[KB] = field(default_factory=list)
    unchanged: list[KB] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # the reason, by name


@dataclass(frozen=True)
class Attachments:
    """What is attached to a KB and is not in its dump."""

    annotated_nodes: int  # with a user's labels or properties
    user_relationships: int  # a user's own, and saved results
    corrections: int
    links_from_other_kbs: int  # these come back when the KB is loaded again


class Loading(Tables, Texts):
    def load(
        self,
        sources: Source | Sequence[Source],
        *,
        kb: str,
        role: Role | None = None,
        url: str = "",
        language: str = "en",
        types: Sequence[str] = (),
        autolink: bool = True,
        cluster: str | None = None,
    ) -> KB:
        """Load files, folders or URLs that together are one KB, in place of any KB of that name.

        `types` keeps only the entities of those types. `cluster` is the address of a Dask scheduler to parse on.
        """
        from ..loaders.records import ReadOptions

        if role not in (None, "background", "collection", "reference"):
            raise InputError(f"the role is background, collection or reference, not {role!r}")
        options = ReadOptions(kb, role, url, language=language)
        with self._executor(cluster) as executor:
            self._load(listed(sources), options, types=listed(types), executor=executor)
        self._renew([kb], autolink=autolink)
        return self.library.kb(kb)

    def load_each(
        self, path: Source, *, language: str = "en", autolink: bool = True, cluster: str | None = None
    ) -> LoadReport:
        """Load each dump of a folder or manifest as a collection. Unchanged ones are skipped and bad ones reported."""
        from ..loaders.manifest import entries_of
        from ..loaders.records import ReadOptions

        report, entries = LoadReport(), entries_of(Path(path))
        with self._executor(cluster) as executor:
            for number, entry in enumerate(entries, 1):
                options = ReadOptions(entry.name, "collection", entry.url, entry.title, language)
                try:
                    done = self._load(entry.sources, options, rank=entry.rank, skip_unchanged=True, executor=executor)
                except (InputError, PermissionError) as error:
                    report.failed[entry.name] = str(error)
                    outcome = "failed"
                else:
                    (report.loaded if done.written else report.unchanged).append(done.kb)
                    outcome = f"{done.kb.pages:,} pages" if done.written else "unchanged"
                self.progress.note(f"[{number}/{len(entries)}] {entry.name}: {outcome}")
        self._renew([kb.name for kb in report.loaded + report.unchanged], autolink=autolink)
        return report

    def _load(self, sources: Sequence[str], options: ReadOptions, **settings: Any) -> Outcome:
        from ..loaders.load import load
        from .indexing import IndexAhead

        ahead = IndexAhead(self.library)
        outcome = load(self.graph, sources, options, meanwhile=ahead.start, **settings)
        ahead.finish(outcome.kb, as_dumped=outcome.as_dumped)
        return outcome

    def kbs(self) -> list[KB]:
        self.library.refresh()
        return list(self.library.kbs.values())

    def attachments(self, name: str) -> Attachments:
        """What `drop` would delete beside the KB itself."""
        from ..cypher.attachments import find_attached
        from ..cypher.versions import loaded_nodes

        with self.graph.writing():
            self.library.refresh()
            kb = self.library.kb(name)
            found = find_attached(self.graph, loaded_nodes(self.graph, name), kb.load)
            corrections, linked = self.graph.run("corrections/count", kb=name)[0]
        derived = int(found.relationships["derived"].sum())
        return Attachments(len(found.nodes), len(found.relationships) - derived - linked, corrections, derived)

    def drop(self, name: str) -> None:
        """Delete a KB, with all that is attached to its nodes."""
        from ..cypher.versions import drop

        with self.graph.writing():
            self.library.refresh()
            drop(self.graph, self.library.kb(name).name)
        self.library.remove(name)
        self._renew([], autolink=False)

    def refresh(self, names: Sequence[str] = ()) -> list[str]:
        """Take up edits made with other tools, in these KBs or all. Returns those whose content has changed."""
        library = self.library
        library.refresh()
        names = [library.kb(name).name for name in names] or list(library.kbs)
        before = {name: library.compiled(library.kb(name)) for name in names}
        with self.graph.changing(content=names):
            pass
        self._renew(names, autolink=False)
        return [name for name in names if library.index(name).folder != before[name]]

    def _renew(self, names: list[str], *, autolink: bool) -> None:
        """Compile now what linking would otherwise have to start the server for."""
        from ..engine.corrections import Corrections

        self.library.refresh()
        for name in names:
            self.library.index(name)
        if autolink:
            self.autolink(stale_only=True)
            self.library.refresh()
        self._prepare_texts()
        for kb in filter(self.library.compiled, self.library.kbs.values()):
            Corrections.of(self.library, kb.name)
