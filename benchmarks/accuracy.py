"""Every table method on every gold set, and the text linker's evaluations."""

from collections.abc import Mapping
from importlib.util import find_spec

from figures import MANUAL, record
from measure import DATA, HOME, SETS

from kilolink import Store
from kilolink.engine.evaluation.figures import Evaluation
from kilolink.engine.evaluation.gold_tables import read_gold_sets
from kilolink.engine.evaluation.tables import evaluate_set
from kilolink.engine.tables.table import GRAPH_METHODS, METHODS, RANKERS
from kilolink.engine.training.table_ranker import RankerTraining

_OF_JOINT = {
    "F1 on the cells whose entity the KB has": "F1, gold in KB",
    "F1 on all cells": "F1, all gold",
    "Lenient F1 on all cells": "lenient F1, all gold",
    "Right, among links in the KB with a confidence from 0.9": "right, from confidence 0.9",
    "F1 of column types": "F1, column types",
    "F1 of relations between columns": "F1, relations",
}
_CHOICE = {
    "franchise-plots": {
        "Plots that are given their wiki": "collection: recall",
        "Plots without a wiki that are given none": "none: recall",
    },
    "wikinews-nil": {"News texts that are given none": "none: recall"},
}
_OF_PAGES = {
    "Pages with over three links whose best wiki is their own": "best collection is right",
    "Links within the wiki that are found, with exact boundaries": "inner: found with exact boundaries",
    "Found links within the wiki that are right": "inner: right, of those found",
    "Links within the wiki that are right when their spans are given": "inner: right with spans given",
    "The same if each name gets its commonest target": "inner: commonest target with spans given",
    "Precision of a page's set of entities": "precision of a page's entities",
    "Recall of a page's set of entities": "recall of a page's entities",
    "Links to Wikipedia that are found, with exact boundaries": "outer: found with exact boundaries",
    "Found links to Wikipedia that are right, or go to the wiki's counterpart": "outer: right, of those found",
    "Found links to Wikipedia that are right themselves": "outer: right, without counterparts",
    "All links that are found with Wikipedia alone": "alone: found with exact boundaries",
    "Those of them that are right": "alone: right, of those found",
}
_OF_AUTOMATIC_LINKS = {
    "Editors' links to Wikipedia that are found, with exact boundaries": "found with exact boundaries",
    "Found links that are right": "right, of those found",
}


def tables() -> None:
    """The methods that use embeddings are left out where gensim is not installed."""
    sets = read_gold_sets(DATA / "tables" / name for name in SETS)
    variants: dict[str, dict] = {f"`{method}`": {"method": method} for method in METHODS}
    variants["`looping` with `--levenshtein`"] = {"method": "looping", "levenshtein": True}
    for method in ("joint", *GRAPH_METHODS):
        variants |= {f"`{method}` with `{ranker}`": {"method": method, "ranker": ranker} for ranker in RANKERS[1:]}
    with Store(HOME) as store:
        training = RankerTraining(store.snapshot, sets)
        models = {gold.name: training.fit(without=gold.name) for gold in sets}

        def scores(options: dict, *, targets: bool = True) -> dict[str, dict[str, float]]:
            linker = store.table_linker(kb="dbpedia", **options)
            found = {gold.name: evaluate_set(linker, gold, models[gold.name], targets=targets) for gold in sets}
            return {
                SETS[name]: {figure.measure.partition(": ")[2]: figure.value for figure in figures}
                for name, figures in found.items()
            }

        def record_row(table: str, label: str, by_set: dict[str, dict[str, float]], measure: str) -> None:
            record(table, label, {title: found[measure] for title, found in by_set.items() if measure in found})

        joint = scores({})
        for label, measure in _OF_JOINT.items():
            record_row("joint", label, joint, measure)
        unaided = scores({}, targets=False)
        record_row("joint", "F1 in the KB, when it must find the cells to link itself", unaided, "F1, gold in KB")
        for label, options in variants.items():
            if find_spec("gensim") or not options["method"].startswith(tuple(GRAPH_METHODS)):
                record_row("table methods", label, scores(options), "F1, gold in KB")


def _record_evaluation(table: str, evaluation: Evaluation, measures: Mapping[str, str]) -> None:
    figures = {figure.measure: figure for figure in evaluation.figures}
    for label, measure in measures.items():
        figure = figures[measure]
        published = {"the paper": f"{figure.paper:g}"} if figure.paper else {}
        record(table, label, {"cases": figure.of, "Kilolink": figure.value} | published)


def text() -> None:
    with Store(HOME) as store:
        for name, measures in _CHOICE.items():
            _record_evaluation("texts", store.evaluate_text(DATA / "texts" / f"{name}.jsonl", expect="none"), measures)
        for name, title in {"gum-wikinews": "GUM", "kore50": "KORE 50"}.items():
            measures = {f"Names of {title} that are right when their spans are given": "right, of those in a KB"}
            _record_evaluation("texts", store.evaluate_text(DATA / "texts" / f"{name}.jsonl"), measures)
        _record_evaluation("automatic links", store.evaluate_linkage(), _OF_AUTOMATIC_LINKS)


def pages() -> None:
    with Store(HOME) as store:
        _record_evaluation("pages", evaluation := store.evaluate_pages(ablate=True), _OF_PAGES)
        MANUAL.with_name("feature-groups.svg").write_text(evaluation.plot(), "utf-8")
