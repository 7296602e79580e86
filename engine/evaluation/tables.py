"""Scoring linked tables as SemTab does: precision is right / answered, and recall is right / gold."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..index.index import Index
from ..models.table_model import TableModel, shipped_model
from ..tables.linker import TableLinker
from ..tables.results import LinkedTable
from .figures import Evaluation, Figure
from .gold_tables import GoldSet, fingerprint, read_gold_sets

_CONFIDENT = 0.9
_ColumnAnswers = dict[tuple[str, tuple[int, ...]], str]
"""By table and by one column or two, the IRI that was answered."""


@dataclass
class _Tally:
    gold: int = 0
    answered: int = 0
    right: int = 0

    def add(self, answered: bool, right: bool) -> None:
        self.gold += 1
        self.answered += answered
        self.right += right

    def figures(self, name: str, subject: str) -> Iterator[Figure]:
        if self.gold:
            yield Figure(name, f"{name}: precision, {subject}", self.right / max(self.answered, 1), self.answered)
            yield Figure(name, f"{name}: recall, {subject}", self.right / self.gold, self.gold)
            yield Figure(name, f"{name}: F1, {subject}", 2 * self.right / (self.answered + self.gold), self.gold)

    @property
    def lenient_f1(self) -> float:
        """As the code of the paper's authors has it: a wrong answer costs precision, but no recall."""
        return 2 * self.right / max(self.right + self.gold, 1)


def evaluate_tables(linker: TableLinker, sets: Sequence[GoldSet], *, targets: bool = True) -> Evaluation:
    """Without `targets`, the linker is not told which cells have gold, and has to find them itself."""
    figures: list[Figure] = []
    for gold, model in zip(sets, _unseen_models(linker, sets), strict=True):
        figures += evaluate_set(linker, gold, model, targets=targets)
    return Evaluation(tuple(figures))


def evaluate_set(linker: TableLinker, gold: GoldSet, model: str | None, *, targets: bool = True) -> list[Figure]:
    """The figures of one set. `model` is the text of a ranker, or None for the shipped one."""
    tables = gold.tables if targets else [replace(table, targets=None) for table in gold.tables]
    linker.prepare()
    start = time.perf_counter()
    results = list(linker.link_all(tables, model=model))
    seconds = Figure(gold.name, f"{gold.name}: seconds", time.perf_counter() - start, len(tables))
    index = linker.main_index
    return [*_score_cells(gold, results, index), *_score_columns(gold, results, index), seconds]


def _unseen_models(linker: TableLinker, sets: Sequence[GoldSet]) -> list[str | None]:
    """The ranker to score each set with. If it was trained on the set, another is trained on those beside it."""
    options = linker.options
    seen = TableModel.parse(options.model or shipped_model()).trained_on if options.method == "joint" else frozenset()

    def is_known(gold: GoldSet) -> bool:
        return any(fingerprint(table) in seen for table in gold.tables)

    if not any(map(is_known, sets)):
        return [options.model] * len(sets)
    from ..training.table_ranker import RankerTraining

    beside = read_gold_sets(sorted({str(gold.folder.parent) for gold in sets if is_known(gold)}))
    trained_on = list(filter(is_known, beside))
    linker.snapshot.progress.note(
        f"The ranker was trained on {', '.join(gold.name for gold in trained_on)}, "
        "so each of these is scored by one that is trained without it"
    )
    training = RankerTraining(linker.snapshot, trained_on)
    return [training.fit(without=gold.name) if is_known(gold) else options.model for gold in sets]


def _score_cells(gold: GoldSet, results: Sequence[LinkedTable], index: Index) -> Iterator[Figure]:
    """Three tallies are kept: of all gold, of the gold that the KB has, and of the confident links among that."""
    answers, name = gold.answers(index), gold.name
    every, in_kb, confident = _Tally(), _Tally(), _Tally()
    for linked in results:
        for place, accepted in answers[linked.name].items():
            cell = linked.by_position.get((place[0], place[1]))
            entity = cell.entity if cell else None
            right = entity is not None and any(index.ids[number] == entity.id for number in accepted)
            sure = bool(accepted and cell and entity and cell.confidence >= _CONFIDENT)
            for tally, counts in ((every, True), (in_kb, accepted), (confident, sure)):
                if counts:
                    tally.add(entity is not None, right)
    yield from (*in_kb.figures(name, "gold in KB"), *every.figures(name, "all gold"))
    for subject, tally in {"gold in KB": in_kb, "all gold": every}.items():
        yield Figure(name, f"{name}: lenient F1, {subject}", tally.lenient_f1, tally.gold)
    if confident.gold:
        yield Figure(
            name, f"{name}: right, from confidence {_CONFIDENT}", confident.right / confident.gold, confident.gold
        )


def _score_columns(gold: GoldSet, results: Sequence[LinkedTable], index: Index) -> Iterator[Figure]:
    """Only the exact class or property is right, and only gold that the KB has is scored."""
    types: _ColumnAnswers = {
        (one.name, (found.column,)): found.type.uri for one in results for found in one.column_types
    }
    relations: _ColumnAnswers = {
        (one.name, (found.subject, found.object)): found.property.uri for one in results for found in one.relations
    }
    for subject, stated, terms, answers in (
        ("column types", gold.types, index.type_terms, types),
        ("relations", gold.relations, index.property_terms, relations),
    ):
        tally, known = _Tally(), set(terms.uris.all()) if stated else set()
        for table, places in stated.items():
            for place, accepted in places.items():
                if accepted & known:
                    tally.add((table, place) in answers, answers.get((table, place)) in accepted)
        yield from tally.figures(gold.name, subject)
