"""Keeping the automatic links between KBs current."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from ..common.errors import InputError, KilolinkError
from ..common.inputs import listed
from ..engine.text.documents import AutolinkReport
from .text import Texts

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from ..engine.index.snapshot import Snapshot


class Autolinking(Texts):
    _nothing_pending = False

    def autolink(
        self,
        names: Iterable[str] | None = None,
        *,
        to: str | None = None,
        stale_only: bool = False,
        cluster: str | None = None,
    ) -> list[AutolinkReport]:
        """Renew the automatic links from these KBs, or all. Collections and lists are linked to the background.

        `to` names another KB that they are matched with, now and whenever either is loaded again, and `none` ends all
        such matching. `stale_only` skips the KBs whose links were made from the present content of both sides, and
        those that would take long.
        """
        from ..cypher.write.cross_links import Renewal, begin_automatic, replace_automatic
        from ..engine.pairs.automatic import automatic_links, stamp_of, targets_of

        with self.graph.writing():
            named = [self._snapshot().kb(name).name for name in dict.fromkeys(listed(names or ()))]
            if to is not None:
                self._match_with(named, to)
            indexes = self._indexes()
            snapshot = indexes.snapshot
            chosen = [name for name in named or snapshot.kbs if to or targets_of(snapshot, name)]
            if stale_only:
                chosen = [name for name in chosen if self._is_due(snapshot, name)]
            elif not snapshot.background and (not chosen or len(chosen) < len(named)):
                raise InputError(
                    "automatic links lead to the background, and there is none: load one with --background, "
                    "or name a KB with --to"
                )
            elif other := next((snapshot.kb(name) for name in named if name not in chosen), None):
                raise InputError(
                    f"only collections and lists are linked to the background, and the role of {other.name} is "
                    f"{other.role}: name the KB to match it with in --to"
                )
            if not chosen:
                return []
            collections, reports = [name for name in chosen if name in indexes.collections], []
            background = [snapshot.background.name] if snapshot.background and collections else []
            if background:
                indexes.prepare_background()

            def renewals(pool: Executor | None) -> Iterator[Renewal]:
                for name, links in automatic_links(indexes, chosen, pool):
                    for target, found in links.items():
                        kinds = dict(found["kind"].value_counts().iter_rows())
                        reports.append(AutolinkReport(name, snapshot.kb(name).pages, kinds, target))
                    yield Renewal(name, links, stamp_of(snapshot, name))

            with self._executor(cluster, lambda: snapshot.files([*background, *collections])) as pool:
                # Links are replaced as KBs are done. The next command completes an interrupted run.
                begin_automatic(self.graph, chosen)
                replace_automatic(self.graph, renewals(pool))
        self._prepare_texts()
        return reports

    def _match_with(self, names: list[str], to: str) -> None:
        """Record with these KBs that they are matched with another."""
        from ..cypher.write.cross_links import set_matched

        snapshot = self._snapshot()
        if not names:
            raise InputError("--to needs the KB to match, as in `kilolink autolink customers --to suppliers`")
        if to != "none" and snapshot.kb(to).name in names:
            raise InputError(f"{to} cannot be matched with itself")
        for kb in map(snapshot.kb, names):
            set_matched(self.graph, kb.name, [] if to == "none" else [*kb.matched_with.splitlines(), to])

    def _is_due(self, snapshot: Snapshot, name: str) -> bool:
        """Whether a KB's automatic links are stale, and can be renewed in a time that suits a load."""
        from ..engine.pairs.automatic import stamp_of, takes_long

        if snapshot.kb(name).autolinked == stamp_of(snapshot, name):
            return False
        if slow := takes_long(snapshot, name):
            self.progress.note(f"Matching {name} takes long, so it is left to `kilolink autolink {name}`")
        return not slow

    def _autolink_stale(self, *, everywhere: bool) -> None:
        """Renew the stale automatic links of all KBs, or of those that pending KBs bear on."""
        from ..cypher.write.cross_links import end_automatic

        with self.graph.writing():
            pending = [kb for kb in self.graph.catalog.read().values() if kb.pending]
            names = [kb.name for kb in pending]
            if everywhere or any(kb.role not in ("collection", "list") for kb in pending):
                self.autolink(stale_only=True)
            elif pending:
                self.autolink(names, stale_only=True)
            end_automatic(self.graph, names)

    def _resume_autolink(self) -> None:
        """Complete the automatic links that an interrupted command has left pending, unless another is at work."""
        if self._nothing_pending:
            return
        if any(kb.pending for kb in self.graph.catalog.read().values()):
            try:
                with self._sole_autolinker() as alone:
                    if not (alone and self.graph.recover()):
                        return
                    self.progress.note("Completing the automatic links of an interrupted command")
                    self._autolink_stale(everywhere=False)
                self._prepare_texts()
                self.snapshot.refresh()
            except (KilolinkError, OSError) as error:  # a store that cannot be written to can still be read
                self.progress.note(f"The automatic links are incomplete: {error}")
        self._nothing_pending = True

    @contextmanager
    def _sole_autolinker(self) -> Iterator[bool]:
        """Whether no load is running. One that is makes its pending links at its end, so others leave them to it."""
        from filelock import FileLock, Timeout

        from ..cypher.local.home import private_folder

        lock = FileLock(private_folder(self.home, "scratch") / "autolink.lock", blocking=False)
        with ExitStack() as held:
            with suppress(Timeout):
                held.enter_context(lock)
            yield lock.is_locked
