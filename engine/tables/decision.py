"""From a method's ranking to the links of cells, with their runners-up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays.columns import Floats
from ..arrays.grouping import places_in_runs, unique
from .cells import Cells
from .column_annotation import Votes
from .grid import CONFIDENCE_DIGITS, Ranking
from .index.table_index import TableIndex
from .results import Candidate, CellLink
from .table import Options


@dataclass
class LinkedChunk:
    cells: list[CellLink]  # one for each target
    votes: Votes  # for the types and relations of the table's columns


class Decision(NamedTuple):
    links: Ranking  # at most one row for each cell
    alternatives: Ranking  # the runners-up, which include a best candidate that was too doubtful to link
    confidences: Floats  # for each cell, that of its best candidate


def linked_chunks(
    table_index: TableIndex,
    cells: Cells,
    decision: Decision,
    votes: list[Votes],
    evidence: Mapping[int, tuple[str, ...]],
) -> list[LinkedChunk]:
    linked = [LinkedChunk([], own) for own in votes]
    for chunk, cell_link in _cell_links(table_index, cells, decision, evidence):
        linked[chunk].cells.append(cell_link)
    return linked


def decide(cells: Cells, ranking: Ranking, options: Options) -> Decision:
    """Link each cell to its best candidate. Only `joint` gives probabilities, so only it is held to the threshold."""
    places = places_in_runs(ranking.cell)
    best = places == 0
    chosen = best.copy()
    if options.method == "joint" and options.threshold:
        # Between namesakes that nothing tells apart, a link would be the toss of a coin.
        chosen[:-1] &= best[1:] | (ranking.confidence[1:] < ranking.confidence[:-1])
        chosen &= ranking.confidence >= options.threshold
    links = ranking.take(chosen)
    answered, confidences = np.zeros(len(cells), bool), np.zeros(len(cells))
    answered[links.cell] = True
    confidences[ranking.cell[best]] = ranking.confidence[best].round(CONFIDENCE_DIGITS)
    confidences[cells.settled.cell] = 1
    alternatives = ranking.take(~chosen & (places < options.alternatives + answered[ranking.cell]))
    return Decision(links, alternatives, confidences)


def _cell_links(
    table_index: TableIndex, cells: Cells, decision: Decision, evidence: Mapping[int, tuple[str, ...]]
) -> Iterator[tuple[int, CellLink]]:
    """Yield each target's chunk and its result."""
    links, others = decision.links, decision.alternatives
    numbers = unique(np.concatenate([links.entity, others.entity]))
    entities = dict(zip(numbers.tolist(), table_index.entities(numbers), strict=True))
    answers = dict(zip(links.cell.tolist(), map(entities.__getitem__, links.entity.tolist()), strict=True))
    alternatives: dict[int, tuple[Candidate, ...]] = {}
    for cell, entity, confidence in zip(
        others.cell.tolist(), others.entity.tolist(), others.confidence.round(CONFIDENCE_DIGITS).tolist(), strict=True
    ):
        alternatives[cell] = (*alternatives.get(cell, ()), Candidate(entities[entity], confidence))

    targets = np.flatnonzero(cells.target)
    fields = (cells.chunk, cells.chunk_row, cells.chunk_column, cells.text, decision.confidences, cells.is_settled)
    for cell, chunk, row, column, text, confidence, corrected in zip(
        targets.tolist(), *(each[targets].tolist() for each in fields), strict=True
    ):
        cell_link = CellLink(
            cells.chunks[chunk].first_row + row,
            column,
            cells.texts[text],
            answers.get(cell),
            confidence,
            alternatives.get(cell, ()),
            evidence.get(cell, ()),
            corrected,
        )
        yield chunk, cell_link
