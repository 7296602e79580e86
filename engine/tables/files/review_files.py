"""Review files: a row for each value, with a place for the user's answer.

A row holds all that its import needs, so the file can be sorted, cut and saved in another format.
"""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import IO, NamedTuple

from ....common.errors import InputError
from ....common.safe_text import no_formula, printable
from ....cypher.user_data.corrections import Correction, folded
from ...index.index import Entity
from ..table import Table
from .xlsx.limits import MAX_ROWS, MAX_TEXT

NO_ENTITY = "No entity"
_LETTERS = "abcd"  # They keep the choices distinct, and unlike numbers they are not mistaken for ids.
_CHOICES = ("Best guess", *(f"Runner-up {number}" for number in range(1, len(_LETTERS))))
_WIDTHS = {
    **{"Heading": 14, "Value": 26, "Where": 16, "Count": 9, "Sample row": 40, "Confidence": 13, "Answer": 34},
    **dict.fromkeys(_CHOICES, 34),
    **{"None of them": 15, "Key": 8},
}
_HEADINGS = list(_WIDTHS)
_SHOWN = 200  # characters of a description or a sample row
_LINE_HEIGHT, _MOST_LINES = 15, 7  # Not every spreadsheet fits a row to its wrapped text.


@dataclass(frozen=True)
class Question:
    """What one row asks. `subject` is the correction that an answer completes."""

    subject: Correction
    kbs: tuple[str, ...]
    choices: tuple[Entity, ...]  # the best first
    count: int | None = None
    sample: str = ""
    confidence: float | None = None
    answered: bool = False  # whether the first choice, or no entity if there is none, is already the answer


class Reply(NamedTuple):
    """An answered row."""

    place: str  # for messages
    subject: Correction
    kbs: tuple[str, ...]  # none for a row that was written by hand
    answer: str | None  # as it was typed, or None for no entity
    chosen: tuple[str, str] | None  # the KB and id, if the answer is one of the choices


def review_file(questions: Sequence[Question], format: str) -> bytes:
    """In `xlsx` or `csv`."""
    rows = list(map(_row, questions))
    if format == "xlsx":
        _write_workbook(rows, file := io.BytesIO())
        return file.getvalue()
    text = io.StringIO()
    csv.writer(text).writerows(
        [no_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in [_HEADINGS, *rows]
    )
    return text.getvalue().encode("utf-8-sig", "replace")


def _row(question: Question) -> list[str | float | None]:
    subject, choices = question.subject, question.choices[: len(_LETTERS)]
    labels = [f"{letter}) {_label(one, len(question.kbs) > 1)}" for letter, one in zip(_LETTERS, choices, strict=False)]
    known = {"kbs": question.kbs, "choices": [(one.kb, one.id, one.title) for one in choices]}
    key = json.dumps(asdict(subject) | known)
    if len(key) > MAX_TEXT and not subject.whole_row:
        key = json.dumps(asdict(replace(subject, row=(subject.text,))) | known)
    return [
        subject.header,
        subject.text,
        condition_of(subject),
        question.count,
        _cut(question.sample),
        question.confidence,
        (labels[0] if labels else NO_ENTITY) if question.answered else "",
        *labels,
        *[""] * (len(_LETTERS) - len(labels)),
        NO_ENTITY,
        key,
    ]


def condition_of(correction: Correction) -> str:
    """In words, what a row must have for the correction to hold."""
    if correction.whole_row:
        return _cut(f"the row is {' | '.join(correction.row)}")
    return ", ".join(f"{heading or 'a cell'} is {text or 'empty'}" for heading, text in correction.context)


def _label(entity: Entity, with_kb: bool) -> str:
    marks = [*([entity.kb] if with_kb else []), *([entity.id] if entity.id != entity.title else [])]
    label = f"{entity.title} [{': '.join(marks)}]" if marks else entity.title
    return _cut(f"{label}: {entity.description}" if entity.description else label)


def _cut(text: str) -> str:
    text = " ".join(printable(text).split())
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."


def _write_workbook(rows: list[list[str | float | None]], file: IO[bytes]) -> None:
    import xlsxwriter
    from xlsxwriter.utility import xl_col_to_name

    if len(rows) >= MAX_ROWS or any(len(str(row[-1])) > MAX_TEXT for row in rows):
        raise InputError("the review is beyond what xlsx can hold: write CSV")
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, wrapped = book.add_worksheet("Review"), {"valign": "top", "text_wrap": True}
        special = {
            "Confidence": wrapped | {"num_format": "0%"},
            "Answer": wrapped | {"bg_color": "#FFF8DC", "border": 1, "border_color": "#D0D0D0", "num_format": "@"},
            "Key": {"valign": "top", "align": "fill", "font_color": "#999999"},
        }
        styles = [book.add_format(special.get(name, wrapped)) for name in _HEADINGS]
        sheet.write_row(0, 0, _HEADINGS, book.add_format({"bold": True, "bottom": 1}))
        for column, width in enumerate(_WIDTHS.values()):
            sheet.set_column(column, column, width)
        for at, row in enumerate(rows, 1):
            lines = max(len(str(value)) // width + 1 for value, width in zip(row[:-1], _WIDTHS.values(), strict=False))
            sheet.set_row(at, _LINE_HEIGHT * min(lines + 1, _MOST_LINES))
            for column, value in enumerate(row):
                if value and isinstance(value, str):
                    sheet.write_string(at, column, value, styles[column])
                else:
                    sheet.write(at, column, value, styles[column])
        answer = _HEADINGS.index("Answer")
        sheet.freeze_panes(1, _HEADINGS.index("Value") + 1)
        sheet.autofilter(0, 0, len(rows), len(_HEADINGS) - 1)
        # Sorting moves values but not drop-downs, so each drop-down reads the choices of whatever row it is in.
        first, last = (xl_col_to_name(_HEADINGS.index(name)) for name in (_CHOICES[0], "None of them"))
        rule = {"validate": "list", "source": f"=${first}2:${last}2", "show_error": False}
        rule["input_message"] = "Choose one, or type an id or URI. An empty answer changes nothing."
        sheet.data_validation(1, answer, max(len(rows), 1), answer, rule)


def replies_in(table: Table) -> Iterator[Reply | InputError] | None:
    """The answered rows, or what is wrong with each. None if the table is no review."""
    for at, row in enumerate(table.rows):
        headings = list(map(folded, row))
        if "answer" in headings and ("value" in headings or "key" in headings):
            return _replies(table, at + 1, headings)
    return None


def _replies(table: Table, start: int, headings: list[str]) -> Iterator[Reply | InputError]:
    for number, row in enumerate(table.rows[start:], start + 1):
        cells, place = dict(zip(headings, row, strict=False)), f"{table.source}, row {number}"
        if cells.get("answer", "").strip():
            try:
                yield _reply(cells, place)
            except InputError as error:
                yield InputError(f"{place}: {error}")


def _reply(cells: dict[str, str], place: str) -> Reply:
    answer, value = cells["answer"].strip(), cells.get("value", "")
    typed = None if folded(answer) in (folded(NO_ENTITY), "none") else answer
    if not cells.get("key", "").strip():
        if not value.strip() or cells.get("where", "").strip() or cells.get("none of them"):
            raise InputError("its Key is missing")
        return Reply(place, Correction("", None, value, cells.get("heading", ""), row=(value,)), (), typed, None)
    try:
        key = json.loads(cells["key"])
        subject, kbs = Correction.from_record(key), tuple(map(str, key["kbs"]))
        choices = {letter: (kb, id, title) for letter, (kb, id, title) in zip(_LETTERS, key["choices"], strict=False)}
        intact = bool(subject.key) and subject.text in subject.row
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError("its Key is damaged") from None
    if not intact:
        raise InputError("its Key is damaged")
    if "value" in cells and _plain(value) != _plain(subject.text):
        raise InputError(f"its Key belongs to {subject.text!r}, not to {value!r}: were only some columns sorted?")
    offered = {folded(cells.get(folded(name), "")): letter for letter, name in zip(_LETTERS, _CHOICES, strict=True)}
    titled = [letter for letter, (_, _, title) in choices.items() if folded(title) == folded(answer)]
    letter = offered.get(folded(answer)) or (titled[0] if len(titled) == 1 else "")
    if not letter and re.match(rf"[{_LETTERS}]\) ", answer):
        raise InputError(f"the answer {_cut(answer)!r} is none of this row's choices")
    return Reply(place, subject, kbs, typed, choices[letter][:2] if letter in choices else None)


def _plain(text: str) -> str:
    """What is left of a value after a spreadsheet has saved it in a narrow encoding, or taken it for a number."""
    return re.sub("[^a-zA-Z]", "", text).lower()
