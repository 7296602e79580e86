"""Deciding by held-out labels whether a list's new lesson replaces its old one."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...common.progress import Progress
from ..index.index import Index
from ..lists.lessons import Lesson
from .list_labels import LabelledCell, ListExample
from .list_lessons import Teacher, folds_of

_ENOUGH_HELD_OUT = 500  # Folds are held out in turn until so many labels have been scored.


class Verdict(NamedTuple):
    lesson: Lesson | None  # None if the old one stays
    summary: str


def teach(index: Index, examples: Sequence[ListExample], old: Lesson | None, progress: Progress) -> Verdict:
    """The old lesson has seen some held-out labels, so its score is that of learning again from its other labels."""
    name, examples = index.kb.name, list({example.key: example for example in examples}.values())
    earlier = set(old.examples if old else ())
    if earlier == {example.key for example in examples} or not any(example.names for example in examples):
        return Verdict(None, f"{name}: there are no new labels, so its model stays")
    teacher, folds, held_out = Teacher(index, examples, progress), [], 0
    for fold in folds_of(examples):
        if held_out < _ENOUGH_HELD_OUT:
            folds.append(fold)
            held_out += _labels(fold)
    before, after = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    with progress.task(f"Learning from the labels of {name}", len(folds) + 1, "rounds") as advance:
        for fold in folds:
            hidden = {example.key for example in fold}
            rest = [example for example in examples if example.key not in hidden]
            before.update(teacher.score(teacher.learn([one for one in rest if one.key in earlier]), fold))
            after.update(teacher.score(teacher.learn(rest), fold))
            advance(1)
        scores = {measure: (_f1(before, measure), _f1(after, measure)) for measure, _ in before + after}
        is_worse = sum(new - was for was, new in scores.values()) < 0
        lesson = None if is_worse else teacher.learn(examples)
        advance(1)
    decision = "The new model is worse, so the old one stays." if is_worse else "The new model is in use."
    scored = f"Scores on {held_out:,} that were held out, before and after:" if scores else "None gives a score."
    lines = [f"{name}: {_labels(examples):,} labels. {scored}"]
    lines += [f"  {measure}: {was:.3f} -> {new:.3f}" for measure, (was, new) in scores.items()]
    return Verdict(lesson, "\n".join([*lines, f"  {decision}"]))


def _labels(examples: Sequence[ListExample]) -> int:
    return sum(1 if isinstance(example, LabelledCell) else len(example.mentions) for example in examples)


def _f1(counts: Counter[tuple[str, str]], measure: str) -> float:
    return 2 * counts[measure, "right"] / max(counts[measure, "given"] + counts[measure, "wanted"], 1)
