"""Tables against lists beside string_grouper and Splink, and texts against vocabularies beside Gilda.

Each system is run as a command with its default settings, and is timed from its start to its written answers.
"""

import csv
import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from figures import record
from measure import DATA, PROGRAMS, WORK, kilolink, peer, run, scratch
from smart_open import open as open_file

_LISTS = {
    "abt-buy": "Abt-Buy",
    "amazon-google": "Amazon-Google",
    "dblp-acm": "DBLP-ACM",
    "fodors-zagats": "Fodors-Zagats",
    "occupations-en": "Occupations",
}
_VOCABULARIES = {
    "ncbi-disease": "NCBI Disease",
    "bc5cdr-disease": "BC5CDR diseases",
    "craft-cl": "CRAFT cell types",
    "esco-skills": "ESCO skills",
    "geo-lgl": "LGL places",
}


def _json_lines(path: Path) -> Iterator[dict]:
    with open_file(path, encoding="utf-8", newline="\n") as file:
        yield from map(json.loads, file)


def _rows(path: Path) -> list[list[str]]:
    with open_file(path, encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def _f1(answers: set[tuple], gold: set[tuple]) -> float:
    """Each tuple is a place and then an id. Gold may accept several ids in one place."""
    return 2 * len(answers & gold) / (len(answers) + len({one[:-1] for one in gold}))


def tables() -> None:
    for name, title in _LISTS.items():
        folder, output = DATA / "lists" / name, scratch("answers.jsonl")
        listed, table = next(folder.glob("kb.csv*")), folder / "table.csv"
        judged = {int(row): ids.split() for row, ids in _rows(folder / "gold.csv")[1:]}
        gold, headings = {(row, id) for row, ids in judged.items() for id in ids}, _rows(table)[0]
        shutil.rmtree(home := WORK / "fresh", ignore_errors=True)
        peers = {"string_grouper": "with_string_grouper.py", **({"Splink": "with_splink.py"} if headings[1:] else {})}
        for system in ("Kilolink", *peers):
            if system in peers:
                cost, first_row = run(peer("python"), PROGRAMS / peers[system], listed, table, output), 1
            else:
                arguments = (table, "--kb", listed, "--column", headings[0], "-o", output)
                cost, first_row = kilolink("link", "table", *arguments, home=home), 0
            answers = {(one["row"] + first_row, one["id"]) for one in _json_lines(output) if one["id"]}
            record("list accuracy", title, {system: _f1({one for one in answers if one[0] in judged}, gold)})
            record("list times", title, {system: cost.seconds})


def text() -> None:
    for name, title in _VOCABULARIES.items():
        folder, output = DATA / "vocabularies" / name, scratch("answers.jsonl")
        listed, documents = next(folder.glob("kb.csv*")), list(_json_lines(next(folder.glob("gold.jsonl*"))))
        gold = {
            (number, mention["start"], mention["end"], id)
            for number, document in enumerate(documents)
            for mention in document["mentions"]
            for id in filter(None, [mention["id"], *mention.get("also", [])])
        }
        texts = scratch("texts.jsonl", "".join(json.dumps({"text": one["text"]}) + "\n" for one in documents))
        for system in ("Kilolink", "Gilda"):
            if system == "Gilda":
                run(peer("python"), PROGRAMS / "with_gilda.py", listed, texts, output)
            else:
                kilolink("link", "text", texts, "--kb", listed, "-o", output, home=WORK / "files")
            answers = {
                (number, mention["start"], mention["end"], mention["id"])
                for number, linked in enumerate(_json_lines(output))
                for mention in linked["mentions"]
            }
            record("vocabulary accuracy", title, {system: _f1(answers, gold)})
