"""The features of stage 1 of text (engine/text/collection): a row for each document and candidate collection."""

from .features import FREE, RISING, Feature


def _linkage(origin: str) -> dict[str, Feature]:
    return {
        f"{origin}_{kind}": Feature(FREE, f"The collection's {origin} {kind}-to-entity links to the text's entities.")
        for kind in ("wikia", "entity", "mention")
    }


_TF_IDF = {
    **{
        f"{form}{w}{size}": Feature(FREE, f"The sum over shared names of {formula}({tf}) * idf{divisor}.")
        for form, formula in (("tf", ""), ("sqrt_tf", "sqrt"), ("log_tf", "log"))
        for w, tf in (("", "tf"), ("_w", "tf * w"))
        for size, divisor in (("", ""), ("_by_size", " / sqrt(|c|)"))
    },
    "size": Feature(FREE, "The collection's pages, |c|."),
}
_SEARCH_LOGS = {
    "clicks": Feature(FREE, "The document's entities that a click log connects with the collection."),
}
_CONTENT_MATCHING = {
    "names": Feature(FREE, "The names that the document and the collection share."),
    "name_links": Feature(FREE, "The collection's links with those names."),
    "name_coverage": Feature(FREE, "Those names, as a share of the collection's."),
    "link_coverage": Feature(FREE, "Those links, as a share of the collection's."),
    "subject_in_title": Feature(FREE, "The document's first line has what the collection is named after."),
}
_QUALITY = {
    "rank": Feature(FREE, "The collection's rank in its manifest."),
    "novel_names": Feature(FREE, "The collection's names that the background lacks."),
    "novel_share": Feature(FREE, "Those, as a share of its names."),
    "novel_here": Feature(FREE, "The shared names that the background lacks."),
    "novel_share_here": Feature(FREE, "Those, as a share of the shared names."),
}
_TRIGGERS = {
    "triggers": Feature(FREE, "The document has an entity whose page was matched to the collection."),
}
_EXPLAINED_SHARE = {
    "runs_known": Feature(RISING, "The share of the document's runs of capitalised words that the collection knows."),
    "runs_known_distinct": Feature(RISING, "The same, counting each run once."),
    "main_runs_known": Feature(RISING, "The same, favouring repeated runs and prominent entities."),
    "long_runs_known": Feature(RISING, "The same, of runs of several words."),
    "novel_runs_known": Feature(RISING, "The same, of runs that the background lacks."),
    "long_runs_count": Feature(RISING, "The known runs of several words that are rare in the background."),
    "runs_prominence": Feature(RISING, "The mean prominence of the runs' entities."),
    "runs_strength": Feature(RISING, "The mean link rate of the runs."),
    "runs_surprise": Feature(
        RISING, "How much likelier the runs are in the collection than in the background, on average."
    ),
    "runs_surprise_most": Feature(RISING, "The greatest such surprise of a run of several words."),
    "runs_surprise_sum": Feature(RISING, "The sum of those surprises."),
    "runs_contradicted": Feature(FREE, "The share of runs that are known only apart from their longer name."),
    "runs_unknown_general": Feature(FREE, "The share of runs that the background knows and the collection does not."),
    "proper_words_known": Feature(RISING, "The share of capitalised words that the collection has."),
    "proper_words_surprise": Feature(RISING, "Their mean surprise."),
    "words_known": Feature(RISING, "The share of other content words that the collection has."),
    "words_surprise": Feature(RISING, "Their mean surprise."),
    "subject_named": Feature(RISING, "The document names what the collection is named after."),
    "pages_read": Feature(FREE, "The order of magnitude of the collection's pages with text."),
    "words": Feature(FREE, "The log of the document's words."),
    "runs": Feature(FREE, "The log of its distinct runs."),
    "runs_general": Feature(FREE, "The share of those that the background knows."),
}
_RARITY = {
    "rare_runs_known": Feature(RISING, "The share of runs that the collection knows, favouring rare words."),
    "rare_runs_count": Feature(RISING, "The known runs that are rare in the language, without lone given names."),
    "rare_runs_unknown": Feature(FREE, "The rare runs that the collection lacks."),
    "runs_lift_most": Feature(RISING, "How much commoner a run is in the collection than in the language, at most."),
    "runs_lift_sum": Feature(RISING, "The sum of the squares of those lifts."),
    "given_names_known": Feature(FREE, "The known runs that are only a given name."),
    "name_words_lift_most": Feature(RISING, "The greatest lift of a word of the collection's names, in any case."),
    "name_words_lift_sum": Feature(RISING, "The sum of the squares of those lifts."),
}
COLLECTION_GROUPS = {
    "tf*idf": _TF_IDF,
    "search logs": _SEARCH_LOGS,
    "editorial linkage": _linkage("editorial"),
    "automatic linkage": _linkage("automatic"),
    "content matching": _CONTENT_MATCHING,
    "quality": _QUALITY,
    "triggers": _TRIGGERS,
    "explained share": _EXPLAINED_SHARE,
    "rarity": _RARITY,
}
"""The groups that are ablated. The last two are Kilolink's own, and the others are the paper's."""
COLLECTION = {name: feature for group in COLLECTION_GROUPS.values() for name, feature in group.items()}
COLLECTION["nil"] = Feature(FREE, "The row stands for no collection.")
