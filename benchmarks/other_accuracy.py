"""Names in plain text beside ReFinED's stored answers, and the jobs that no peer is run on."""

import json
from collections.abc import Iterable
from statistics import mean

from figures import record
from gold_files import f1, f1_of_rows, gold_mentions, json_lines, judged_rows, named, rows_of
from list_accuracy import VOCABULARIES
from loading import empty
from measure import DATA, HOME, scratch

from kilolink import Store
from kilolink.engine.index.index import Index

type Answer = tuple[int, int, str]  # a start, an end, and a title or Wikidata's id


def _record(label: str, value: float) -> None:
    record("other accuracy", label, {"Kilolink": value})


def _f1_of_names(index: Index, documents: list[dict], results: Iterable[list[Answer]], key: str) -> float:
    """Gold is the names whose entity the KB has. Answers that touch the other mentions are neither right nor wrong."""
    gold, answers = set(), set()
    for number, (document, found) in enumerate(zip(documents, results, strict=True)):
        text, (first, last), scored, others = document["text"], document["span"], set(), []
        for mention in document["mentions"]:
            start, end, titles = mention["start"], mention["end"], [mention["title"], *mention.get("also", [])]
            entities = index.find([title or "" for title in titles])
            known = not set(index.ids.take(entities[entities >= 0])).isdisjoint(titles)
            if known and not (text[start:end].islower() or mention["optional"] or mention["parent"] is not None):
                scored.add((start, end))
                gold |= {(number, start, end, one) for one in (titles if key == "title" else [mention[key]])}
            else:
                others.append((start, end))
        for start, end, entity in found:
            is_scored = (start, end) in scored or not any(left < end and start < right for left, right in others)
            if entity and is_scored and first <= start < last and not text[start:end].islower():
                answers.add((number, start, end, entity))
    return f1(answers, gold)


def _names(store: Store) -> None:
    index = store.snapshot.index("wikipedia")
    for name, title in {"wiki-fair": "Wiki-Fair", "kore50": "KORE 50"}.items():
        documents = list(json_lines(named(DATA / "names" / name, "gold.jsonl")))
        linked = store.link_texts((one["text"] for one in documents), collection="none")
        ours = ([(one.start, one.end, one.title) for one in text.mentions] for text in linked)
        stored = {one["id"]: one["mentions"] for one in json_lines(named(DATA / "names" / name / "rivals", "refined"))}
        theirs = ([(one["start"], one["end"], one["qid"]) for one in stored[text["id"]]] for text in documents)
        scores = _f1_of_names(index, documents, ours, "title"), _f1_of_names(index, documents, theirs, "qid")
        record("names", title, dict(zip(["Kilolink", "ReFinED"], scores, strict=True)))


def _lower_case(store: Store) -> None:
    documents = list(json_lines(DATA / "texts" / "gum-wikinews.jsonl"))
    gold = [{(one["start"], one["end"], one["title"]) for one in document["mentions"]} for document in documents]

    def right(texts: Iterable[str]) -> int:
        results = zip(store.link_texts(texts, collection="none"), gold, strict=True)
        return sum((one.start, one.end, one.title) in wanted for linked, wanted in results for one in linked.mentions)

    share = right(one["text"].lower() for one in documents) / right(one["text"] for one in documents)
    _record("Right links on GUM in lower case, as a share of those on the original", share)


def _joins(store: Store) -> None:
    scores = []
    for folder in sorted((DATA / "lists" / "autofj").iterdir()):
        rows = rows_of(folder / "table.csv")
        linked = store.link_table(rows, kb=named(folder, "kb.csv"), header=True, columns=rows[0][:1])
        answers = {(cell.row, cell.entity.id) for cell in linked.cells if cell.entity}
        scores.append(f1_of_rows(answers, judged_rows(folder)))
    _record("Mean F1 on the 25 joins of AutoFJ (Li et al.), whose errors were read", mean(scores))


def _trained(store: Store) -> None:
    for name in ("ncbi-disease", "bc5cdr-disease", "craft-cl"):
        folder = DATA / "vocabularies" / name
        store.load(named(folder, "kb.csv"), kb=name)
        lines = (json.dumps(one | {"collection": name}) + "\n" for one in json_lines(named(folder, "train.jsonl")))
        store.train(labelled=scratch("labelled.jsonl", "".join(lines)))
        documents = list(json_lines(named(folder, "gold.jsonl")))
        results = store.link_texts((one["text"] for one in documents), kb=name)
        answers = {(linked.id, one.start, one.end, one.entity.id) for linked in results for one in linked.mentions}
        _record(
            f"F1 on {VOCABULARIES[name]} after `train` on its training texts", f1(answers, gold_mentions(documents))
        )


def _anatomies(store: Store) -> None:
    folder = DATA / "pairs" / "oaei-anatomy"
    store.load(named(folder, "human.csv"), kb="human", role="background", autolink=False)
    store.load(named(folder, "mouse.csv"), kb="mouse", autolink=False)
    store.autolink(["mouse"])
    pairs = store.cypher("MATCH (a:Entity {kb: 'mouse'})-[:SAME_AS]->(b) RETURN a.id AS mouse, b.id AS human").rows
    answers = {(pair["mouse"], pair["human"], "same") for pair in pairs}
    gold = {(mouse, human, "same") for mouse, human in rows_of(folder / "gold.csv")[1:]}
    label = "F1 of matching the OAEI's mouse and human anatomies, with a threshold that was chosen on them"
    _record(label, f1(answers, gold))


def main() -> None:
    with Store(HOME) as store:
        _names(store)
        _lower_case(store)
    with Store(empty(scratch("others"))) as store:
        _joins(store)
        _trained(store)
        _anatomies(store)
        store.stop_database()
