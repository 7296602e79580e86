"""Stage 2 for one KB: the features by which a name's entity is chosen, and those by which a spot deserves a link.

They are rates, shares and ranks wherever a count would tell one KB from another.
"""

import numpy as np

from ...cypher.model import NameKind
from ..grouping import best_rival, max_by, ratio, sum_by
from ..index.arrays import spread
from .candidates import Candidates
from .coherence import coherence_features
from .context import context_features
from .lexicon import ANY, INFLECTED, PARTIAL, STATED, TRIMMED, Lexicon
from .passages import BREAK, DIVIDERS, LOWER, SPACE

Features = dict[str, np.ndarray]

_KINDS = {"title": 1, "redirect": NameKind.REDIRECT, "alias": NameKind.ALIAS | NameKind.DISAMBIGUATION}
_KINDS |= {"trimmed": TRIMMED, "inflected": INFLECTED, "partial": PARTIAL}
_COMPARED = (
    *("prior", "popularity", "long_form", "overlap", "other_names", "keywords", "keywords_near", "title_in_passage"),
    *("topic", "topic_near", "links_out", "links_in_rare", "links_near", "cocited", "cocited_most"),
)
_OF_THE_CHOICE = (
    *_KINDS,
    *("has_page", "popularity", "entity_lower", "name_of_entity", "shape_known", "long_form", "other_names"),
    *("keywords", "keywords_near", "title_in_name", "topic", "links_out_share", "links_in_rare", "links_near"),
    *("cocited", "cocited_most", "name_links", "length", "shape", "in_longer_run", "kb_pages", "general_agrees"),
)


def entity_features(candidates: Candidates, general: Lexicon | None) -> Features:
    """A row for each candidate. `general` is the background, when the KB is a collection."""
    lexicon, names, entities, count = candidates.lexicon, candidates.of_name, candidates.entities, candidates.count
    by_shape, kinds = candidates.sense_values(lexicon.sense_counts), candidates.sense_values(lexicon.sense_kinds)
    shapes = candidates.shapes[names]
    links, shaped = by_shape.sum(axis=1), by_shape[np.arange(len(names)), shapes]
    name_links = lexicon.name_links[candidates.names][names]
    beliefs = candidates.priors + 2 * candidates.long_form + 0.2 * candidates.overlaps**2 + 0.3 * candidates.head
    beliefs /= np.maximum(sum_by(names, beliefs, count), 1)[names]
    sure = (kinds & (STATED | TRIMMED) > 0) | (links > 0) | (candidates.long_form > 0)
    features = {
        "prior": candidates.priors,
        "commonness": ratio(links, name_links),
        "shape_commonness": ratio(shaped, sum_by(names, shaped, count)[names]),
        "shape_known": candidates.sense_values(lexicon.sense_shapes) >> shapes & 1,
        "links": links,
        "name_links": name_links,
        "name_of_entity": ratio(links, lexicon.entity_links[entities]),
        "entity_lower": ratio(lexicon.entity_lower[entities], lexicon.entity_links[entities]),
        "popularity": np.log1p(lexicon.popularity[entities]),
        "has_page": lexicon.index.has_page[entities],
        **{name: kinds & int(flag) > 0 for name, flag in _KINDS.items()},
        "long_form": candidates.long_form,
        "long_form_kind": candidates.long_form_kind,
        "long_form_first": candidates.long_form_first,
        "overlap": candidates.overlaps,
        "head": candidates.head,
        "head_words": candidates.head_words,
        "first_capital": lexicon.capital_rates(candidates.words[candidates.firsts])[names],
        "rivals": np.bincount(names, minlength=count)[names],
        "titled_rivals": sum_by(names, kinds & (NameKind.TITLE | NameKind.REDIRECT) > 0, count)[names],
        "length": (candidates.lasts - candidates.firsts + 1)[names],
        "shape": shapes,
        "numeric": candidates.passages.numeric[candidates.lasts][names],
        "link_rate": max_by(candidates.name_of, candidates.link_rates, count)[names],
        "in_longer_run": _in_longer_run(candidates)[names],
        "kb_pages": np.full(len(names), np.log10(1 + lexicon.pages) // 1),
        **context_features(candidates),
        **coherence_features(candidates, beliefs * np.where(sure, 1, 0.3)),
        **_general_opinion(candidates, general),
    }
    for name in _COMPARED:
        features[f"{name}_lead"] = features[name] - best_rival(names, features[name], count)
    features["pagerank"] = ratio(features["pagerank"], sum_by(names, features["pagerank"], count)[names])
    return features


def _in_longer_run(candidates: Candidates) -> np.ndarray:
    """For a word such as `Bos`: 2 if its passage has `Nick Bos`, else 1 if it has `Bos Industries`."""
    passages = candidates.passages
    firsts, forms = passages.forms
    ending = passages.chained[:-1] & ~passages.chained[1:]
    runs = max_by(forms, np.where(ending, 2, passages.chained[1:]), len(firsts))
    return np.where(
        (candidates.firsts == candidates.lasts) & (candidates.shapes != LOWER), runs[forms[candidates.lasts]], 0
    )


def _general_opinion(candidates: Candidates, general: Lexicon | None) -> Features:
    """How well the background knows the name, and whether it takes it for an entity with the candidate's title."""
    lexicon, names = candidates.lexicon, candidates.of_name
    if general is None:
        return dict.fromkeys(["general_popularity", "general_agrees"], np.full(len(names), np.nan))
    meant = general.commonest(general.names.find(candidates.keys))
    known = meant >= 0
    popularity, titles = np.zeros(len(meant)), np.zeros(len(meant), np.uint64)
    popularity[known], titles[known] = general.popularity[meant[known]], general.title_keys(meant[known])
    return {
        "general_popularity": (popularity / max(general.linking_pages, 1))[names],
        "general_agrees": np.where(known[names], titles[names] == lexicon.title_keys(candidates.entities), np.nan),
    }


def spot_features(
    candidates: Candidates, general: Lexicon | None, spots: np.ndarray, choice: Features, chosen: np.ndarray
) -> Features:
    """A row for each of `spots`, whose names' best candidates are the rows `chosen` of `choice`."""
    lexicon, passages = candidates.lexicon, candidates.passages
    firsts, lasts, names = candidates.spots.take(spots)
    casing, groups = candidates.casings[spots], candidates.name_of[spots]
    form_firsts, forms = passages.forms
    lower = sum_by(forms, ~passages.capitalised, len(form_firsts))
    capital = sum_by(forms, passages.capitalised & ~passages.initial, len(form_firsts))
    before, after = np.maximum(firsts - 1, 0), np.minimum(lasts + 1, len(passages.keys) - 1)
    open_left, open_right = passages.gaps[firsts] & DIVIDERS == 0, passages.gaps[lasts + 1] & DIVIDERS == 0
    features = {
        **{name: choice[name][chosen] for name in ("probability", *_OF_THE_CHOICE)},
        "casing": casing,
        "link_rate": candidates.link_rates[spots],
        "occurs": lexicon.occurs[names, casing],
        "any_link_rate": ratio(lexicon.linked[names].sum(axis=1), lexicon.occurs[names].sum(axis=1)),
        "characters": passages.ends[lasts] - passages.starts[firsts],
        "frequency": candidates.frequencies[groups],
        "capital_here": ratio(capital, capital + lower)[forms[lasts]],
        "first_capital": passages.capitalised[firsts] * (2 - passages.initial[firsts]),
        "first_functional": passages.functional[firsts],
        "last_functional": passages.functional[lasts],
        "numeric": passages.numeric[firsts].astype(int) + passages.numeric[lasts],
        "run_before": passages.chained[firsts] * (2 - passages.initial[before]),
        "run_after": passages.chained[lasts + 1],
        "word_before": open_left * (1 + ~passages.functional[before] + passages.numeric[before]),
        "word_after": open_right * (1 + ~passages.functional[after] + passages.numeric[after]),
        "glued": (passages.gaps[firsts] & (SPACE | DIVIDERS) == 0) | (passages.gaps[lasts + 1] == 0),
        "line": (passages.gaps[firsts] & BREAK > 0).astype(int) + (passages.gaps[lasts + 1] & BREAK > 0),
        "quoted": np.isin(passages.codes[passages.starts[firsts] - 1], (ord('"'), ord("“"))),
        "is_collection": np.full(len(spots), lexicon.index.kb.role == "collection"),
        **_rival_spots(firsts, lasts, candidates.link_rates[spots] * choice["probability"][chosen]),
    }
    features |= _word_usage("", lexicon, candidates.words[firsts], candidates.words[lasts], candidates.words[before])
    features["capital_before"][~passages.chained[firsts]] = np.nan
    general = general if lexicon.index.kb.role == "collection" else lexicon
    if general is None or not general.pages:
        missing = ["capital_first", "capital_last", "capital_before", "word_frequency", "link_rate"]
        return features | {f"general_{name}": np.full(len(spots), np.nan) for name in missing}
    features |= _word_usage(
        "general_", general, *(general.words.find(passages.keys[at]) for at in (firsts, lasts, before))
    )
    features["general_capital_before"][~passages.chained[firsts]] = np.nan
    return features | {"general_link_rate": general.link_rates(general.names.find(candidates.keys)[groups], casing)}


def _word_usage(prefix: str, lexicon: Lexicon, firsts: np.ndarray, lasts: np.ndarray, before: np.ndarray) -> Features:
    rarest = np.minimum(lexicon.word_pages[firsts, ANY], lexicon.word_pages[lasts, ANY])
    return {
        f"{prefix}capital_first": lexicon.capital_rates(firsts),
        f"{prefix}capital_last": lexicon.capital_rates(lasts),
        f"{prefix}capital_before": lexicon.capital_rates(before),
        f"{prefix}word_frequency": rarest / (lexicon.pages or np.nan),
    }


def _rival_spots(firsts: np.ndarray, lasts: np.ndarray, strengths: np.ndarray) -> Features:
    """The strongest spot that holds each one, lies inside it, or straddles one of its ends. `firsts` ascend."""
    count = len(firsts)
    left, right = spread(np.arange(1, count + 1), firsts.searchsorted(lasts, "right"))
    holds, held = lasts[left] >= lasts[right], firsts[left] == firsts[right]
    outer, inner = np.where(held, right, left)[holds | held], np.where(held, left, right)[holds | held]
    one, other = left[~holds & ~held], right[~holds & ~held]
    return {
        "outer_spot": max_by(inner, strengths[outer], count),
        "inner_spot": max_by(outer, strengths[inner], count),
        "crossing_spot": max_by(np.r_[one, other], strengths[np.r_[other, one]], count),
    }
