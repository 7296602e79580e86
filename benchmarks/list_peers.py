"""Linking to a file beside string_grouper and Gilda, each from its own start to its written answers."""

import csv
import json
import os
import random
import shutil
from functools import cache
from pathlib import Path
from unittest.mock import patch

from figures import record
from list_examples.variants import Variants
from measure import DATA, HOME, PROGRAMS, WORK, kilolink, peer, run, scratch
from smart_open import open as open_file

from kilolink import Store

_NOISE = 0.7
_COPIES = 10


def _write(name: str, heading: list[str], rows: list) -> Path:
    with scratch(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([heading, *rows])
    return scratch(name)


@cache
def _titles() -> list[str]:
    with Store(HOME) as store:
        titles = store.snapshot.index("dbpedia").titles.all()
    return list({title.lower(): title for title in titles if len(title) > 5}.values())


def made_up_join(size: int) -> tuple[Path, Path, list[str]]:
    """A list of titles from DBpedia, a table of their variants, and each row's right id."""
    chance = random.Random(size)
    names = chance.sample(_titles(), size)
    variants, meant = Variants(names, chance), chance.choices(range(size), k=size)
    edits = [variants.misspell, variants.misspell, variants.clip, variants.drop, variants.invert]
    rows = [[variants.same(names[at], edits, _NOISE)] for at in meant]
    listed = _write(f"names-{size}.csv", ["id", "name"], [(f"n{at}", name) for at, name in enumerate(names)])
    return listed, _write(f"rows-{size}.csv", ["name"], rows), [f"n{at}" for at in meant]


def _right(path: Path, answers: list[str], first_row: int) -> float:
    lines = map(json.loads, path.read_text("utf-8").splitlines())
    return sum(line["id"] == answers[line["row"] - first_row] for line in lines) / len(answers)


def tables(size: int) -> None:
    listed, table, answers = made_up_join(size)
    shutil.rmtree(home := WORK / "fresh", ignore_errors=True)
    ours = kilolink("link", "table", table, "--kb", listed, "-o", scratch("ours.jsonl"), home=home)
    theirs = run(peer("python"), PROGRAMS / "with_string_grouper.py", listed, table, scratch("theirs.jsonl"))
    seconds = {"Kilolink": ours.seconds, "string_grouper": theirs.seconds}
    record("joins", f"Seconds for {size:,} rows against as many names", seconds)
    right = _right(scratch("ours.jsonl"), answers, 1), _right(scratch("theirs.jsonl"), answers, 0)
    record("joins", f"Share of the {size:,} rows that is right", dict(zip(seconds, right, strict=True)))


def text() -> None:
    """Each side's rate leaves out its start, which is timed on one document."""
    folder = DATA / "vocabularies" / "bc5cdr-disease"
    with open_file(next(folder.glob("gold.jsonl*")), encoding="utf-8") as file:
        documents = [json.dumps({"text": json.loads(line)["text"]}) + "\n" for line in file]
    one, corpus = scratch("one.jsonl", documents[0]), scratch("abstracts.jsonl", "".join(documents * _COPIES))
    listed, home = next(folder.glob("kb.csv*")), WORK / "files"
    with patch.dict(os.environ, KILOLINK_WORKERS="1", OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1"):
        _, start, whole = (kilolink("link", "text", path, "--kb", listed, home=home) for path in (one, one, corpus))
        begun, ended = (
            run(peer("python"), PROGRAMS / "with_gilda.py", listed, path, os.devnull) for path in (one, corpus)
        )
    megabytes = corpus.stat().st_size / 1e6
    ours, theirs = megabytes / (whole.seconds - start.seconds), megabytes / (ended.seconds - begun.seconds)
    record("vocabulary speed", "MB a second, after the start", {"Kilolink": ours, "Gilda": theirs})
    record(
        "vocabulary speed",
        "Seconds to start and link one abstract",
        {"Kilolink": start.seconds, "Gilda": begun.seconds},
    )
