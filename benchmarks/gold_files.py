"""Reading gold answers, which may be compressed, and scoring against them."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path

from smart_open import open as open_file


def named(folder: Path, name: str) -> Path:
    return next(folder.glob(f"{name}*"))


def json_lines(path: Path) -> Iterator[dict]:
    with open_file(path, encoding="utf-8", newline="\n") as file:
        yield from map(json.loads, file)


def rows_of(path: Path) -> list[list[str]]:
    with open_file(path, encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def judged_rows(folder: Path) -> dict[int, list[str]]:
    """The right ids for each judged row of the table, which are none if the list lacks it."""
    return {int(row): ids.split() for row, ids in rows_of(folder / "gold.csv")[1:]}


def gold_mentions(documents: list[dict]) -> set[tuple]:
    """Each is a document's number, a start, an end and an id."""
    return {
        (number, mention["start"], mention["end"], id)
        for number, document in enumerate(documents)
        for mention in document["mentions"]
        for id in filter(None, [mention["id"], *mention.get("also", [])])
    }


def f1(answers: set[tuple], gold: set[tuple]) -> float:
    """Each tuple is a place and then an id. Gold may accept several ids in one place."""
    return 2 * len(answers & gold) / (len(answers) + len({one[:-1] for one in gold}))


def f1_of_rows(answers: set[tuple[int, str]], judged: dict[int, list[str]]) -> float:
    gold = {(row, id) for row, ids in judged.items() for id in ids}
    return f1({one for one in answers if one[0] in judged}, gold)
