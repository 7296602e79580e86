"""The unit of work: sheets linked against their KBs. It pickles, and needs only the indexes' folders."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from ...cypher.model import KB
from ..grouping import places_in_runs, unique
from ..index.index import Index
from .evidence import explain
from .grid import Grid, Ranking, Sheet
from .joint.passes import joint
from .knowledge import Knowledge
from .paper.hybrids import annotate
from .results import Candidate, CellLink
from .schema import Votes, count_votes, ties_of_links
from .table import Options


@lru_cache(maxsize=32)
def knowledge_of(kb: KB, folder: Path) -> Knowledge:
    return Knowledge(Index(kb, folder))


@dataclass
class LinkedSheet:
    cells: list[CellLink]  # one for each target
    votes: Votes


@dataclass(frozen=True)
class Task:
    kb: KB
    folder: Path
    sheet: Sheet


@dataclass(frozen=True)
class Batch:
    tasks: Sequence[Task]
    options: Options

    def __call__(self) -> list[LinkedSheet]:
        """One result for each task. A sheet's result does not depend on which others share its batch."""
        groups: dict[tuple[KB, Path], list[int]] = {}
        for at, task in enumerate(self.tasks):
            groups.setdefault((task.kb, task.folder), []).append(at)
        results = {}
        for source, group in groups.items():
            sheets = [self.tasks[at].sheet for at in group]
            results.update(zip(group, link_sheets(knowledge_of(*source), sheets, self.options), strict=True))
        return [results[at] for at in range(len(self.tasks))]


def rank_cells(grid: Grid, options: Options) -> Ranking:
    if options.method == "joint":
        return joint(grid, options.graph_ranker, options.model)
    return annotate(grid, options)


def link_sheets(knowledge: Knowledge, sheets: Sequence[Sheet], options: Options) -> list[LinkedSheet]:
    if not any(sheet.targets for sheet in sheets):
        return [LinkedSheet([], Votes()) for _ in sheets]
    grid = Grid(knowledge, sheets)
    ranking = rank_cells(grid, options)
    places = places_in_runs(ranking.cell)
    chosen = (places == 0) & (ranking.confidence >= (options.threshold if options.method == "joint" else 0))
    links = ranking.take(chosen)
    ties = ties_of_links(grid, links)
    evidence = explain(grid, links, ties) if options.explain else {}
    linked = [LinkedSheet([], votes) for votes in count_votes(grid, links, ties)]

    answered, confidences = np.zeros(len(grid), bool), np.zeros(len(grid))
    answered[links.cell] = True
    confidences[ranking.cell[places == 0]] = ranking.confidence[places == 0].round(4)
    confidences[grid.settled[0]] = 1
    others = ranking.take(~chosen & (places < options.alternatives + answered[ranking.cell]))
    numbers = unique(np.concatenate([links.entity, others.entity]))
    entities = dict(zip(numbers.tolist(), knowledge.entities(numbers), strict=True))
    answers = dict(zip(links.cell.tolist(), map(entities.__getitem__, links.entity.tolist()), strict=True))
    alternatives: dict[int, tuple[Candidate, ...]] = {}
    for cell, entity, confidence in zip(
        others.cell.tolist(), others.entity.tolist(), others.confidence.round(4).tolist(), strict=True
    ):
        alternatives[cell] = (*alternatives.get(cell, ()), Candidate(entities[entity], confidence))

    targets, corrected = np.flatnonzero(grid.target), set(grid.settled[0].tolist())
    columns = (grid.sheet, grid.sheet_row, grid.sheet_column, grid.text, confidences)
    for cell, sheet, row, column, text, confidence in zip(
        targets.tolist(), *(each[targets].tolist() for each in columns), strict=True
    ):
        why = ("a user's correction",) if options.explain and cell in corrected else evidence.get(cell, ())
        linked[sheet].cells.append(
            CellLink(
                sheets[sheet].first_row + row,
                column,
                grid.texts[text],
                answers.get(cell),
                confidence,
                alternatives.get(cell, ()),
                why,
                cell in corrected,
            )
        )
    return linked
