"""Finding a table's header, its label column and the cells that name entities."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from statistics import median

from ..names.spelling import clean
from ..names.variants import heading_words
from .chosen_columns import ChosenColumns
from .codes.columns import is_code_among
from .non_names import is_non_name, is_reference_column, is_status_column
from .table import TITLE_ROWS, Position, Table
from .values import parse_value

_SAMPLE = 60  # rows
_CELLS_UNDER_HEADING = 20  # So many tell whether a heading stands above values.
_VALUE_SHARE = 0.7  # A column with this share of numbers, dates or flags has no names.
_PROSE_WORDS = 12  # A column is prose if its median cell is longer, or if too many of its cells are sentences.
_SENTENCE_SHARE, _SENTENCE_SPACES = 0.6, 5
_LABEL_VARIETY = 0.8  # of the distinct names in the most varied column
_BLANK = re.compile(r"[\s\-–—_?.*•/]*|n/?a|#n/a|null|nan|none|unknown|tb[adc]|&nbsp;", re.IGNORECASE)
_TOTAL = re.compile(r"(?:(?:grand |sub)?totals?|sum|average):?", re.IGNORECASE)
_HEADING_WORDS = frozenset(
    heading_words("""
    abbreviation actor address age airline airport album alias amount animal area arena artist author award band birth
    book born brand building capacity capital category character city class club coach code college column comment
    common company competition continent country county creator currency date day description developer died director
    district division elevation employer entity episode event family film founded founder game genre group height home
    hometown hospital id industry institution item journal label lake language leader league length link location
    manager manufacturer member model mountain movie museum name nation nationality network newspaper no note number
    occupation office opponent organisation organization origin owner party peak person place platform player point
    population position president price producer product province publisher rank rating region release result role
    school scientific score season seat series size song source species sport stadium state station status street studio
    subject team term time title total town type university url value venue vote website winner work writer year
    """)
    # These head the columns of an organisation's own records, which are linked to lists.
    + heading_words("""
    account applicant asset business client contact customer department donor employee facility firm payee project
    recipient site supplier tenant vendor
    """)
)


@dataclass(frozen=True)
class Layout:
    header_row: int | None
    label_column: int | None  # the column that names what each row is about
    targets: list[Position]  # the cells that are to be linked, row by row
    doubtful_row: int | None = None  # a first row that looks like neither header nor data, and is judged by its links
    code_columns: frozenset[int] = frozenset()  # These hold no names, but ids or codes that only a list knows.
    types: Mapping[int, str] = field(default_factory=dict)  # by column, the type that the user asked for

    def without_codes(self) -> "Layout":
        if not self.code_columns:
            return self
        return replace(self, targets=[target for target in self.targets if target[1] not in self.code_columns])


def is_blank(text: str) -> bool:
    return _BLANK.fullmatch(text.strip()) is not None


def find_layout(
    table: Table, is_listed: Callable[[list[str], bool], bool] | None = None, chosen: ChosenColumns | None = None
) -> Layout:
    """Targets that the table brings are kept. Otherwise they are the filled cells of the columns that hold names.

    `is_listed` can claim any other column for a list. It is shown some cells, and whether that is the only column.
    If the user has `chosen` columns, only those are linked, whatever they hold.
    """
    rows = table.rows
    filled = [at for at, row in enumerate(rows) if any(map(str.strip, row))]
    header, doubtful = _find_header(table, filled)
    if chosen and chosen.header_row is not None:
        header, doubtful = chosen.header_row, None
    types = {column: type_ for column, type_ in chosen.types.items() if type_} if chosen else {}
    if table.targets is not None:
        targets = sorted({(row, column) for row, column in table.targets if table.has((row, column))})
        targets = [target for target in targets if not chosen or target[1] in chosen.types]
        if header is not None and targets and targets[0][0] <= header:
            header = None
        columns = _sample_columns(rows, sorted({row for row, _ in targets}))
        return Layout(header, _label_column({column: columns[column] for _, column in targets}), targets, types=types)

    body = [at for at in filled if header is None or (at > header and rows[at] != rows[header])]
    body = body[:-1] if len(body) > 1 and _is_total(rows[body[-1]]) else body
    samples = {at: cells for at, cells in enumerate(_sample_columns(rows, body)) if cells}
    headings = dict(enumerate(() if header is None else rows[header]))
    if chosen:
        names = samples = {at: cells for at, cells in samples.items() if at in chosen.types}
    else:
        names = {at: cells for at, cells in samples.items() if _names_entities(headings.get(at, ""), cells)}
    codes = {
        at: cells
        for at, cells in samples.items()
        if at not in names and is_listed and is_listed(cells, len(samples) == 1)
    }
    columns = sorted(names | codes)

    @cache
    def is_filled(column: int, text: str) -> bool:
        heading = f"{headings.get(column, '')} {types.get(column, '')}"
        return not is_blank(text) or is_code_among(text, heading, samples[column])

    targets = [
        (at, column)
        for at in body
        for column in columns
        if column < len(rows[at]) and is_filled(column, rows[at][column])
    ]
    return Layout(header, _label_column(names or codes), targets, doubtful, frozenset(codes), types)


def _sample_columns(rows: Sequence[Sequence[str]], body: list[int]) -> list[list[str]]:
    """Some of each column's cells that are not blank, from all over the table."""
    columns: list[list[str]] = [[] for _ in range(max((len(rows[at]) for at in body), default=0))]
    step = len(body) // _SAMPLE + 1
    for column, cells in enumerate(columns):
        for start in range(step):  # A sparse column needs more rows.
            cells += [
                text
                for at in body[start::step]
                if column < len(rows[at]) and (text := rows[at][column].strip()) and not is_blank(text)
            ]
            if len(cells) >= _SAMPLE // 4:
                break
    return columns


def _is_value(text: str) -> bool:
    return parse_value(clean(text)).whole


def _is_total(row: Sequence[str]) -> bool:
    words = [text.strip() for text in row if not is_blank(text) and not _is_value(text)]
    return len(words) == 1 and _TOTAL.fullmatch(words[0]) is not None


def _names_entities(heading: str, cells: list[str]) -> bool:
    """False for columns of numbers, dates, amounts, flags, statuses and prose."""
    if is_status_column(heading, cells) or is_reference_column(heading, cells):
        return False
    if sum(_is_value(text) or is_non_name(text) for text in cells) >= _VALUE_SHARE * len(cells):
        return False
    sentences = sum(text.endswith(".") and text.count(" ") > _SENTENCE_SPACES for text in cells)
    return median(len(text.split()) for text in cells) <= _PROSE_WORDS and sentences <= _SENTENCE_SHARE * len(cells)


def _label_column(columns: dict[int, list[str]]) -> int | None:
    """The leftmost of the columns that have about the most distinct names."""
    variety = {column: len(set(cells)) for column, cells in columns.items()}
    most = max(variety.values(), default=0)
    return min((column for column, count in variety.items() if count >= _LABEL_VARIETY * most), default=None)


def _find_header(table: Table, filled: list[int]) -> tuple[int | None, int | None]:
    """The header's row and the doubtful row, of which at most one is found. Sparse rows above them are a title."""
    rows = table.rows
    if table.header is False or not filled:
        return None, None
    sizes = [sum(bool(text.strip()) for text in set(rows[at])) for at in filled[:_SAMPLE]]
    usual = median(sizes[len(sizes) // 2 :])
    first = next((at for at, size in enumerate(sizes[:TITLE_ROWS]) if size > usual / 2), 0)
    row = filled[first]
    if table.header:
        return row, None
    body = [at for at in filled[first + 1 : first + _SAMPLE] if rows[at] != rows[row]]
    votes = sum(map(_vote, rows[row], _sample_columns(rows, body) or [[]] * len(rows[row])))
    return (row, None) if votes > 0 else (None, row if votes == 0 and len(body) > 1 else None)


def _vote(text: str, below: list[str]) -> float:
    """Positive if the text looks like the heading of the cells below it, negative if like one of them."""
    text = text.strip()
    if is_blank(text):
        return 0
    values = [parse_value(clean(cell)) for cell in below[:_CELLS_UNDER_HEADING]]
    if sum(value.whole for value in values) > _VALUE_SHARE * len(values):
        own = parse_value(clean(text))
        if own.whole:  # Years often head columns of figures.
            return 0 if own.year and not any(value.year for value in values) else -1
        return 0 if own.year or not math.isnan(own.number) else 1
    if text in below:
        return -1
    words = _unnumbered(text)
    if any(map(str.isdigit, text)) and words in map(_unnumbered, below):
        return 0  # `Team 1` heads a column of clubs, but not one with `Team 2`.
    known = [word for word in words if word in _HEADING_WORDS]
    if not known or any(word in cell.lower() for cell in below for word in known if len(words) > len(known)):
        return 0  # `Clare College` above `Girton College` is a name like the others.
    return 1 if len(known) > len(words) / 2 else 0


def _unnumbered(text: str) -> list[str]:
    return [word for word in heading_words(clean(text)) if not word.isdigit()]
