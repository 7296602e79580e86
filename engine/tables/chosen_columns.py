"""The columns that a user chose to link, each written as `NAME` or `NAME:TYPE`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, takewhile
from typing import NamedTuple

from ...common.errors import InputError
from ..explore.lookup import Lookup, did_you_mean
from .cells import TableChunk
from .table import TITLE_ROWS, Table


class ChosenColumns(NamedTuple):
    """What one table has of the choices."""

    header_row: int | None  # the row in which their names stand
    types: dict[int, str]  # by column: the type that its entities must have, or nothing
    missing: list[str]  # the choices that name none of its columns


def choose_columns(table: Table, choices: Sequence[str]) -> ChosenColumns:
    """The header is the first row that has most of the names. A number that is no heading counts columns from 0."""
    rows = _first_rows(table) if table.header is not False else []
    named = {row: [_by_heading(table.rows[row], choice) for choice in choices] for row in rows}
    # A number in a row of data is no heading, so numbers are headings only where the first row has them.
    votes = {
        row: sum(
            bool(one) and (row == rows[0] or not text[:1].isdigit()) for one, text in zip(found, choices, strict=True)
        )
        for row, found in named.items()
    }
    header = max((row for row in rows if votes[row]), key=votes.__getitem__, default=None)
    types, missing = {}, []
    for at, choice in enumerate(choices):
        number, _, type_ = choice.partition(":")
        if header is not None and named[header][at]:
            types |= named[header][at]
        elif number.isdecimal() and int(number) < table.width:
            types[int(number)] = type_.strip()
        else:
            missing.append(choice)
    return ChosenColumns(header, types, missing)


def _first_rows(table: Table) -> list[int]:
    return list(islice((at for at, row in enumerate(table.rows) if any(map(str.strip, row))), TITLE_ROWS))


def _by_heading(headings: Sequence[str], choice: str) -> dict[int, str]:
    """Headings and types can both hold colons, so the longest name that is a heading is taken."""
    plain = [" ".join(heading.casefold().split()) for heading in headings]
    for end in (len(choice), *(at for at in reversed(range(len(choice))) if choice[at] == ":")):
        if (name := " ".join(choice[:end].casefold().split())) and name in plain:
            return {column: choice[end + 1 :].strip() for column, heading in enumerate(plain) if heading == name}
    return {}


def _no_such_column(table: Table, choice: str) -> InputError:
    name = choice.partition(":")[0]
    headings = [text for text in max((table.rows[at] for at in _first_rows(table)), key=_filled, default=()) if text]
    advice = did_you_mean(name, headings) or f": give a heading, or a number from 0 to {max(table.width - 1, 0)}"
    return InputError(f"{table.name} has no column {name!r}{advice}")


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def with_types(chunk: TableChunk, types: Mapping[int, str], lookup: Lookup) -> TableChunk:
    """The chunk with those of the chosen types that the KB has. Their names also join the headings, as hints."""
    if not types:
        return chunk
    headings = dict(enumerate(chunk.headings))
    numbers = {column: found for column, name in types.items() if (found := lookup.types.named(name))}
    for column, name in types.items():
        title = lookup.types[numbers[column][0]].title if column in numbers else name
        headings[column] = f"{headings.get(column, '')} {title}"
    return replace(chunk, headings=[headings.get(at, "") for at in range(max(headings) + 1)], types=numbers)


class ColumnChoices:
    """The choices of one run. A table may lack some of the columns, as a sheet may, but each must be in some table."""

    def __init__(
        self, choices: Sequence[str], lookup: Callable[[str], Lookup], kbs: Sequence[str], note: Callable[[str], None]
    ) -> None:
        self._choices, self._lookup, self._kbs, self._note = choices, lookup, kbs, note
        self._errors: dict[str, InputError] = {}
        self._found: set[str] = set()
        self._check_type = cache(self._check)

    def of(self, table: Table) -> ChosenColumns | None:
        if not self._choices:
            return None
        chosen = choose_columns(table, self._choices)
        self._found |= set(self._choices) - set(chosen.missing)
        for choice in chosen.missing:
            self._errors.setdefault(choice, _no_such_column(table, choice))
        for name in filter(None, chosen.types.values()):
            self._check_type(name)
        return chosen

    def finish(self) -> None:
        """Raise if no table had one of the columns."""
        for choice, error in self._errors.items():
            if choice not in self._found:
                raise error

    def _check(self, type_: str) -> None:
        """Raise if no KB has the type, unless one has no types at all."""
        lacking = list(takewhile(lambda lookup: not lookup.types.named(type_), map(self._lookup, self._kbs)))
        if len(lacking) == len(self._kbs) and all(len(lookup.types) for lookup in lacking):
            titles = [title for lookup in lacking for title in lookup.types.titles_by_use]
            raise InputError(f"there is no type {type_!r}{did_you_mean(type_, titles)}")
        if kb := next((lookup.index.kb for lookup in lacking if lookup.index.kb.role != "collection"), None):
            self._note(f"{kb.name} has no type {type_!r}, so that only counts as a word of the column's heading")
