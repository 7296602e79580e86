"""The option `--review` of `link table`."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..api.kb_file import KBFile
from ..api.reviewing import write_questions
from ..common.errors import InputError
from ..common.wording import count_of

if TYPE_CHECKING:
    from ..api.store import Store
    from ..engine.tables.doubts import Doubts
    from .overwriting import InputGuard


def check_review(store: Store, review: Path, output: Path | None, guard: InputGuard) -> None:
    """Refuse, before anything is linked, a file that cannot be written or that would be a loss."""
    if output and output.resolve() == review.resolve():
        raise InputError(f"-o and --review both name {review}: give each a file of its own")
    guard.spare(review)
    store.check_review_path(review)


def finish_review(store: Store, review: Path, doubts: Doubts, kbs: Sequence[str | KBFile]) -> None:
    count = write_questions(doubts.questions(), review)
    store.progress.note(f"{review} has {count_of(count, 'doubtful value')}")
    if count:
        loaded = {kb.name for kb in store.kbs()}
        steps = [kb.how_to_load(loaded) for kb in kbs if isinstance(kb, KBFile)]
        steps.append(f"`kilolink corrections import {shlex.quote(str(review))}`")
        store.progress.note(f"Fill in its column Answer, and then run {' and '.join(steps)}")
