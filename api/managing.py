"""Listing, refreshing and dropping KBs."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from ..common.inputs import listed
from ..cypher.model import KB
from .autolinking import Autolinking
from .training import Training


@dataclass(frozen=True)
class Attachments:
    """What is attached to a KB and is not in its dump."""

    annotated_nodes: int  # with a user's labels or properties
    user_relationships: int  # a user's own, and saved results
    corrections: int
    links_from_other_kbs: int  # these come back when the KB is loaded again
    annotated_relationships: int  # Kilolink's own, with a user's properties


class Managing(Training, Autolinking):
    def kbs(self) -> list[KB]:
        """The loaded KBs, in the order of their names."""
        self.snapshot.refresh()
        return list(self.snapshot.kbs.values())

    def attachments(self, name: str) -> Attachments:
        """What `drop` would delete beside the KB itself."""
        from ..cypher.write.attachments import find_attached
        from ..cypher.write.versions import nodes_of_load

        with self.graph.writing():
            self.snapshot.refresh()
            kb = self.snapshot.kb(name)
            found = find_attached(self.graph, nodes_of_load(self.graph, kb), kb.load)
            corrections, linked = self.graph.run("corrections/count", kb=name)[0]
        derived, annotated = found.relationships["derived"], found.relationships["annotated"]
        own = int((~derived & ~annotated).sum()) - linked
        return Attachments(len(found.nodes), own, corrections, int(derived.sum()), int(annotated.sum()))

    def drop(self, name: str) -> None:
        """Delete a KB, with all that is attached to its nodes."""
        from ..cypher.write.versions import drop
        from ..loaders.remote.origins import copies_folder

        with self.graph.writing():
            self.snapshot.refresh()
            drop(self.graph, self.snapshot.kb(name).name)
        self.snapshot.home.cache.remove(name)
        shutil.rmtree(copies_folder(self.graph.home, name), ignore_errors=True)
        self._renew([], autolink=False)

    def refresh(self, names: str | Sequence[str] = ()) -> list[str]:
        """Take up edits made with other tools, in these KBs or all. Returns those whose content has changed."""
        snapshot = self.snapshot
        snapshot.refresh()
        names = [snapshot.kb(name).name for name in listed(names)] or list(snapshot.kbs)
        before = {name: snapshot.compiled(snapshot.kb(name)) for name in names}
        with self.graph.changing(content=names):
            pass
        self._renew(names, autolink=False)
        return [name for name in names if snapshot.index(name).folder != before[name]]

    def _renew(self, names: list[str], *, autolink: bool) -> None:
        """Compile now what linking would otherwise have to start the server for."""
        from ..engine.index.corrections import Corrections

        self.snapshot.refresh()
        for name in names:
            self.snapshot.index(name)
        if autolink:
            self._autolink_stale(everywhere=True)
        else:
            self._resume_autolink()
        self.snapshot.refresh()
        self._prepare_texts()
        for kb in filter(self.snapshot.compiled, self.snapshot.kbs.values()):
            Corrections.of(self.snapshot, kb.name)
