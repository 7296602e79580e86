"""What the text linker works with: the mention indexes, the index of all collections, and the models."""

from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np

from ....common.parallel import run_in_order
from ...arrays.columns import Bools, Positions
from ...arrays.grouping import top
from ...arrays.storage import Arrays
from ...index.cross_links import KINDS
from ...index.derived import COLLECTIONS, COUNTERPARTS, MENTIONS
from ...index.snapshot import Snapshot
from ...models import text_models as models
from ...models.text_models import Model, Models
from .collections_compiler import compile_collections_index
from .collections_index import CONNECTION_KINDS, BackgroundLinkCounts, CollectionsIndex
from .mention_index import MentionIndex

_ENTITIES_A_JOB = 50_000
_KB_COST = 1000  # Each KB counts as this many more entities, for the work that does not depend on its size.


class TextIndexes:
    """Each index is built when it is first needed, and cached through the snapshot."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.kbs = snapshot, snapshot.kbs
        self.collections = [kb.name for kb in snapshot.collections]
        self.background_name = snapshot.background.name if snapshot.background else None

    def __reduce__(self) -> tuple:
        return _in_worker, (self.snapshot,)

    def mention_index(self, name: str) -> MentionIndex:
        return MentionIndex.of(self.snapshot.index(name))

    @cached_property
    def background(self) -> MentionIndex | None:
        return self.mention_index(self.background_name) if self.background_name else None

    @cached_property
    def collections_index(self) -> CollectionsIndex | None:
        if not self.collections:
            return None
        arrays = self.snapshot.shared(COLLECTIONS, self.snapshot.collections, self._compile_collections_index)
        return CollectionsIndex(arrays)

    def _compile_collections_index(self) -> Arrays:
        self.prepare_mention_indexes(list(filter(None, [self.background_name, *self.collections])))
        with self.snapshot.progress.task("Indexing the names of all collections"):
            collections = ((self.mention_index(name), self.connections(name)) for name in self.collections)
            return compile_collections_index(collections, self.background, self.snapshot.home.cache.folder)

    def prepare_mention_indexes(self, names: list[str]) -> None:
        """Build those that are missing, on all cores."""
        missing = [name for name in names if not self.snapshot.index(name).has_part(MENTIONS)]
        if not missing:
            return
        sizes = np.array([self.snapshot.kb(name).entities + _KB_COST for name in missing])
        jobs = np.split(
            np.array(missing, object), np.flatnonzero(np.diff((sizes.cumsum() - sizes) // _ENTITIES_A_JOB)) + 1
        )
        with self.snapshot.progress.task("Learning names and words", len(missing), "KBs") as advance:
            for done in run_in_order((partial(_build, self.snapshot, list(job)) for job in jobs), inline=1):
                advance(done)

    def prepare_background(self) -> None:
        """Build what workers need to link to the background, since they cannot ask a KB's source."""
        self.prepare_mention_indexes([self.background_name or ""])
        _ = self.models

    def connections(self, name: str) -> BackgroundLinkCounts:
        """What the paper's linkage, search log and trigger features count."""
        parts = [(np.zeros(0, int),) * 3]
        if self.background:
            index = self.background.index
            links = self.snapshot.cross_links(name).to(index)
            seen = self.seen(name, links.sources)
            parts.append((links.targets[seen], (links.kinds + len(KINDS) * links.automatic)[seen], links.counts[seen]))
            for kind in ("clicks", "triggers"):
                entities = index.find(self.taught(kind).get(name, []))
                entities = entities[entities >= 0]
                parts.append(
                    (entities, np.full(len(entities), CONNECTION_KINDS.index(kind)), np.ones(len(entities), int))
                )
        return BackgroundLinkCounts(*map(np.concatenate, zip(*parts, strict=True)))

    def seen(self, name: str, pages: Positions) -> Bools:
        """Which of these pages' links may be used. `HeldOutIndexes` hides some."""
        return np.ones(len(pages), bool)

    def counterparts(self, name: str) -> Positions:
        """For each entity of a KB, the same thing in the background, or -1. An editor's word goes first."""
        size = len(self.snapshot.index(name))
        if self.background is None:
            return np.full(size, -1)

        def build() -> Arrays:
            return {"targets": self._counterparts(name)}

        return self.snapshot.attached(name, COUNTERPARTS, build)["targets"]

    def _counterparts(self, name: str) -> Positions:
        targets = np.full(len(self.snapshot.index(name)), -1, np.int32)
        if self.background:
            links = self.snapshot.cross_links(name).to(self.background.index)
            same = np.flatnonzero((links.kinds == KINDS.index("entity-to-entity")) & self.seen(name, links.sources))
            same = same[top(links.sources[same], (links.confidences + ~links.automatic)[same], 1)]
            targets[links.sources[same]] = links.targets[same]
        return targets

    @cached_property
    def _taught(self) -> dict[str, Any]:
        return self.snapshot.taught()

    def taught(self, subject: str) -> dict[str, Any]:
        """What users have taught: `models` by name, or by collection the background ids of `clicks` or `triggers`."""
        return self._taught[subject]

    @cached_property
    def models(self) -> Models:
        return {**models.shipped(), **{name: Model(text) for name, text in self.taught("models").items()}}


def _build(snapshot: Snapshot, names: list[str]) -> int:
    for name in names:
        MentionIndex.of(snapshot.index(name))
    return len(names)


@lru_cache(maxsize=2)
def _in_worker(snapshot: Snapshot) -> TextIndexes:
    return TextIndexes(snapshot)
