"""Tables against lists beside string_grouper and Splink, and texts against vocabularies beside Gilda.

Each system is run as a command with its default settings, and is timed from its start to its written answers.
"""

import json
import shutil
from statistics import mean

from figures import record
from gold_files import f1, f1_of_rows, gold_mentions, json_lines, judged_rows, named, rows_of
from measure import DATA, PROGRAMS, WORK, kilolink, peer, run, scratch

_SURE = 0.9
_LISTS = {
    "abt-buy": "Abt-Buy",
    "amazon-google": "Amazon-Google",
    "dblp-acm": "DBLP-ACM",
    "fodors-zagats": "Fodors-Zagats",
    "occupations-en": "Occupations",
}
VOCABULARIES = {
    "ncbi-disease": "NCBI Disease",
    "bc5cdr-disease": "BC5CDR diseases",
    "craft-cl": "CRAFT cell types",
    "esco-skills": "ESCO skills",
    "geo-lgl": "LGL places",
}


def tables() -> None:
    for name, title in _LISTS.items():
        folder, output = DATA / "lists" / name, scratch("answers.jsonl")
        listed, table = named(folder, "kb.csv"), folder / "table.csv"
        judged, headings = judged_rows(folder), rows_of(table)[0]
        shutil.rmtree(home := WORK / "fresh", ignore_errors=True)
        peers = {"string_grouper": "with_string_grouper.py", **({"Splink": "with_splink.py"} if headings[1:] else {})}
        for system in ("Kilolink", *peers):
            if system in peers:
                cost, first_row = run(peer("python"), PROGRAMS / peers[system], listed, table, output), 1
            else:
                arguments = (table, "--kb", listed, "--column", headings[0], "-o", output)
                cost, first_row = kilolink("link", "table", *arguments, home=home), 0
            answers = {(one["row"] + first_row, one["id"]) for one in json_lines(output) if one["id"]}
            record("list accuracy", title, {system: f1_of_rows(answers, judged)})
            if system == "Kilolink":
                sure = [one for one in json_lines(output) if one["id"] and one["confidence"] >= _SURE]
                right = mean(one["id"] in judged[one["row"]] for one in sure if one["row"] in judged)
                record("list accuracy", title, {"Kilolink's precision from a confidence of 0.9": float(right)})
            record("list times", title, {system: cost.seconds})


def text() -> None:
    for name, title in VOCABULARIES.items():
        folder, output = DATA / "vocabularies" / name, scratch("answers.jsonl")
        listed, documents = named(folder, "kb.csv"), list(json_lines(named(folder, "gold.jsonl")))
        texts = scratch("texts.jsonl", "".join(json.dumps({"text": one["text"]}) + "\n" for one in documents))
        for system in ("Kilolink", "Gilda"):
            if system == "Gilda":
                run(peer("python"), PROGRAMS / "with_gilda.py", listed, texts, output)
            else:
                kilolink("link", "text", texts, "--kb", listed, "-o", output, home=WORK / "files")
            answers = {
                (number, mention["start"], mention["end"], mention["id"])
                for number, linked in enumerate(json_lines(output))
                for mention in linked["mentions"]
            }
            record("vocabulary accuracy", title, {system: f1(answers, gold_mentions(documents))})
