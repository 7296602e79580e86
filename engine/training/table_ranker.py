"""Training the ranker of `joint` on gold tables, linked to each of the store's background and reference KBs.

Tables are also shown as users bring them: a few rows, or one as in reconciliation. Made-up tables are added.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from ...common.errors import InputError
from ...common.parallel import run_in_order
from ...cypher.model import KB
from ..arrays.columns import Bools, Features, Floats
from ..evaluation.gold_tables import Answers, GoldSet, fingerprint
from ..index.index import Index
from ..index.snapshot import Snapshot
from ..models.boosting import fit_trees
from ..models.features import directions
from ..models.table_features import TABLE_SECOND_PASS
from ..models.table_model import model_text
from ..models.trees import Trees
from ..tables.batch import table_index_of
from ..tables.cells import TableChunk
from ..tables.grid import Grid
from ..tables.index.table_index import prepare
from ..tables.joint.passes import Pass, first_pass, second_pass
from ..tables.layout import find_layout
from ..tables.linker import cut_into_chunks
from ..tables.table import Position, Table
from .made_up_tables import made_up_tables

_EXCERPT_CELLS, _LEAST_EXCERPT_ROWS = 300, 10  # the size of the long excerpt of a gold table
_FEW_ROWS = (2, 7)  # the range of a short excerpt's length
_BATCH_CELLS = 3000
_COLLECTIONS = 12  # Tables are made up from only so many, those with the most facts.
_MADE_UP = {"reference": 3000, "background": 1500, "collection": 120}  # tables of each KB

# These say how much an example counts, where the long excerpt of a gold table counts for 1.
_SHORT_SHARE = 0.5
_MADE_UP_SHARE = 0.4
_ABSENT_SHARE = 0.4  # Gold that a KB lacks is often only another IRI of the candidate.
_SIZE_OFFSET = 20  # A cell's weight falls with the root of its chunk's size plus this, so no long table dominates.

_LEAST_IN_KB = 0.1  # A table teaches nothing about a KB that has a smaller share of its entities.
_SETTINGS = {"objective": "binary", "num_leaves": 16, "min_data_in_leaf": 150, "feature_fraction": 0.4, "lambda_l2": 20}
_FIRST = _SETTINGS | {"num_iterations": 100, "learning_rate": 0.13}
_SECOND = _SETTINGS | {"num_iterations": 180, "learning_rate": 0.08, "num_leaves": 24}

_TableAnswers = Mapping[Position, frozenset[int]] | Mapping[tuple[int, ...], frozenset[int]]


class _ChunkExample(NamedTuple):
    chunk: TableChunk
    answers: list[frozenset[int]]  # for each of its targets
    weight: float


class _TrainingRows(NamedTuple):
    """One row for each candidate that a pass ranks."""

    features: Features
    labels: Bools  # whether the candidate is right
    weights: Floats


@dataclass(frozen=True)
class _ExampleBatch:
    """Examples of one set for one KB, which a worker turns into rows in one go."""

    gold: str | None  # the set's name, or None for made-up tables
    kb: KB
    folder: Path
    examples: list[_ChunkExample]

    def rows(self, first_trees: str | None = None) -> _TrainingRows:
        """The rows for the first pass or, given that pass's trees, for the second."""
        grid = Grid(table_index_of(self.kb, self.folder), [example.chunk for example in self.examples])
        found: Pass = first_pass(grid, "pagerank")
        if first_trees:
            found = second_pass(found, Trees(first_trees), "pagerank")
        answers = (accepted for example in self.examples for accepted in example.answers)
        answers = dict(zip(np.flatnonzero(grid.target).tolist(), answers, strict=True))
        cells, entities = found.candidates.cell[found.ranked], found.candidates.entity[found.ranked]
        labels = [entity in answers[cell] for cell, entity in zip(cells.tolist(), entities.tolist(), strict=True)]
        weights = np.array([example.weight for example in self.examples])[grid.chunk[cells]]
        if self.gold:
            weights *= np.where([bool(answers[cell]) for cell in cells.tolist()], 1, _ABSENT_SHARE)
        features = {name: values.astype(np.float32) for name, values in found.features.items()}
        # A text that a column repeats is hardly more evidence than one cell, so its copies count for less.
        return _TrainingRows(features, np.array(labels, bool), weights / np.sqrt(grid.unit_size[grid.unit[cells]]))


class RankerTraining:
    """Reads its examples once, so that rankers can then be fitted with different sets held out."""

    def __init__(self, snapshot: Snapshot, sets: Sequence[GoldSet]) -> None:
        self._progress, self._sets, self._batches = snapshot.progress, sets, []
        broad = [kb for kb in snapshot.kbs.values() if kb.role != "collection"]
        for kb in [*broad, *sorted(snapshot.collections, key=lambda kb: -kb.facts)[:_COLLECTIONS]]:
            index = snapshot.index(kb.name)
            prepare(index, snapshot.progress)
            for gold in sets if kb in broad or not broad else ():
                self._add(gold.name, index, _gold_examples(gold, gold.answers(index)))
            made_up = made_up_tables(index, _MADE_UP[kb.role], xxh3_64_intdigest(kb.name.encode()))
            self._add(
                None,
                index,
                (one for table, answers in made_up for one in _chunk_examples(table, answers, _MADE_UP_SHARE)),
            )
        self._first_rows = self._rows(self._batches, None)

    def _add(self, gold: str | None, index: Index, examples: Iterable[_ChunkExample]) -> None:
        examples = list(examples)
        numbers = np.cumsum([len(example.answers) for example in examples]) // _BATCH_CELLS
        for number in np.unique(numbers):
            chosen = [examples[at] for at in np.flatnonzero(numbers == number)]
            self._batches.append(_ExampleBatch(gold, index.kb, index.folder, chosen))

    def _rows(self, batches: Sequence[_ExampleBatch], first_trees: str | None) -> list[_TrainingRows]:
        rows = []
        with self._progress.task("Reading the tables to train on", len(batches), "batches") as advance:
            for found in run_in_order(partial(batch.rows, first_trees) for batch in batches):
                rows.append(found)
                advance(1)
        return rows

    def fit(self, *, without: str | None = None) -> str:
        """The text of a ranker trained on all sets, or on all but one."""
        kept = [at for at, batch in enumerate(self._batches) if without is None or batch.gold != without]
        if not kept:
            raise InputError("no KB has the entities of the sets to train on")
        first = _fit([self._first_rows[at] for at in kept], _FIRST)
        second = _fit(self._rows([self._batches[at] for at in kept], first), _SECOND)
        tables = {fingerprint(table) for gold in self._sets if gold.name != without for table in gold.tables}
        return model_text(first, second, tables)


def _fit(parts: list[_TrainingRows], settings: dict) -> str:
    features = {name: np.concatenate([part.features[name] for part in parts]) for name in parts[0].features}
    labels, weights = np.concatenate([part.labels for part in parts]), np.concatenate([part.weights for part in parts])
    return fit_trees(features, labels, settings, directions(TABLE_SECOND_PASS), weight=weights / weights.mean())


def _gold_examples(gold: GoldSet, answers: Answers) -> Iterator[_ChunkExample]:
    for table in gold.tables:
        own, random = answers[table.name], np.random.default_rng(xxh3_64_intdigest(table.name.encode()))
        if sum(map(bool, own.values())) < _LEAST_IN_KB * len(own):
            continue
        for excerpt, share in _excerpts(table, random):
            yield from _chunk_examples(excerpt, own, share)


def _chunk_examples(table: Table, answers: _TableAnswers, share: float) -> Iterator[_ChunkExample]:
    for chunk in cut_into_chunks(table, find_layout(table)):
        accepted = [answers[row + chunk.first_row, column] for row, column in chunk.targets]
        yield _ChunkExample(chunk, accepted, share / np.sqrt(len(accepted) + _SIZE_OFFSET))


def _excerpts(table: Table, random: np.random.Generator) -> Iterator[tuple[Table, float]]:
    """A stretch of the table, then a few of its rows and single ones, with how much each counts."""
    targets = sorted(filter(table.has, table.targets or ()))
    rows = sorted({row for row, _ in targets})

    def stretch(count: int) -> Table:
        start = int(random.integers(max(len(rows) - count, 0) + 1))
        chosen = set(rows[start : start + count])
        return replace(table, targets=[target for target in targets if target[0] in chosen])

    if rows:
        yield stretch(max(_EXCERPT_CELLS * len(rows) // len(targets), _LEAST_EXCERPT_ROWS)), 1
        yield stretch(int(random.integers(*_FEW_ROWS))), _SHORT_SHARE
        yield stretch(1), _SHORT_SHARE
