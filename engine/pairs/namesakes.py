"""Matching a KB with a wiki or a large graph, where nearly every name has a namesake.

Candidates have an equal name, and count only if what the two KBs say of them agrees. The odds of a pair start from how
many others of its type are found: most countries of a list are in an encyclopedia, and hardly any of its staff.
Only the candidates' own rows are read from the large KB, and nothing is built for it.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from ...common.names import unqualified
from ..arrays.columns import Columns, Floats, Keys, Positions
from ..arrays.grouping import distinct, first_rows, join, max_by, pair, row_batches, sum_by, top, unique, unpair
from ..arrays.ragged import find, spread
from ..arrays.shards import ranges
from ..index.index import Index
from ..lists.words import read_phrases, short_keys
from ..names.keys import name_keys
from ..names.kinds import STATED_KINDS
from ..names.lexicon import Lexicon, lexicon
from ..names.variants import CAMEL_HUMP
from .pairs import Pairs
from .statements import DESCRIPTION, Statements, first_values, statements_of

_SENSES, _PAIRS_AT_ONCE = 12, 10_000
_USUAL_SENSE = 0.5  # The words of a link are a name of its target if this share of such links lead there.
_COMMONEST, _MOST_WEIGHT = 7.0, 3.5  # A shared word adds the first less its Zipf frequency to the log-odds.
_LEAST_WEIGHT = 1.2  # Commoner words, such as `new` and `people`, tell nothing.
_OTHER_WORDS = 3.0  # The log-odds fall by up to this much with the share of a description that is not confirmed.
_FOUND_BEFOREHAND = 0.2  # the share of a type that is expected to be found, which counts as one entity
_LEAST_FOUND = 0.02  # With this floor, a well-described entity is linked even if it is the only one of its type.
_RIVAL_CONFIRMS = 1.5  # The log-odds fall by this much for a field that only another candidate confirms.


@dataclass
class StatedWords(Columns):
    """One row for each word of each statement."""

    owner: Positions
    field: Positions
    stem: Positions
    weight: Floats


@dataclass
class _Agreements(Columns):
    """One row for each pair and each field in which its source has words."""

    pair: Positions
    field: Positions
    stated: Floats  # the weight of those words
    shared: Floats  # the weight of those that the target confirms
    evidence: Floats  # likewise, but a word that is in several fields counts in only one


def match_namesakes(source: Index, target: Index) -> Pairs:
    pairs = equal_names(source, target)
    count = len(pairs.source)
    if not count:
        return pairs
    batches = row_batches(count, _PAIRS_AT_ONCE)
    agreed = _Agreements.concatenate(*(_compare(source, target, pairs, rows) for rows in batches))
    evidence = sum_by(agreed.pair, agreed.evidence, count)
    odds = np.sqrt(pairs.confidence) * np.exp(np.minimum(evidence, 30)) * (evidence > 0)
    best = top(pairs.source, odds, 1)
    best = best[odds[best] > 0]
    odds *= np.exp(_prior(source, pairs.source[best])[pairs.source] - _doubts(agreed, pairs, best))
    return Pairs(pairs.source, pairs.target, odds / (1 + sum_by(pairs.source, odds, len(source))[pairs.source]))


def equal_names(source: Index, target: Index) -> Pairs:
    """The confidence is the share of the name's uses that mean the target."""
    listed = np.flatnonzero(source.names.kinds & STATED_KINDS)
    words = lexicon(source.kb.language)

    def title_keys(index: Index, entities: Positions) -> Keys:
        batches = (index.titles.take(entities[rows]) for rows in ranges(len(entities)))
        return np.concatenate([name_keys([_plain_title(title, words) for title in titles]) for titles in batches])

    keys = np.concatenate([source.names.keys[listed], title_keys(source, np.arange(len(source)))])
    owners = np.concatenate([source.names.entities[listed], np.arange(len(source))])
    known = source.has_page[owners] & (find(target.names.keys, keys) >= 0)
    names, name = distinct(keys[known])

    starts = target.names.keys.searchsorted(names)
    asked, rows = spread(starts, np.minimum(target.names.keys.searchsorted(names, "right"), starts + _SENSES))
    senses, sense = distinct(pair(asked, target.names.entities[rows]))
    asked, entities = unpair(senses)
    uses = sum_by(sense, target.names.counts[rows], len(senses))
    uses = 1 + (uses if len(target.links.values) else target.popularity[entities])
    share = uses / sum_by(asked, uses, len(names))[asked]
    is_listed = max_by(sense, (target.names.kinds[rows] & STATED_KINDS) > 0, len(senses)) > 0
    is_title = title_keys(target, entities) == names[asked]
    kept = np.flatnonzero(is_listed | is_title | (share > _USUAL_SENSE))

    ours, theirs = join(name, asked[kept])
    found, group = distinct(pair(owners[known][ours], entities[kept][theirs]))
    return Pairs(*unpair(found), max_by(group, share[kept][theirs], len(found)))


def _plain_title(title: str, words: Lexicon) -> str:
    """A title without its qualifier or legal form."""
    name = unqualified(title)
    rest, _, last = name.rpartition(" ")
    return rest if rest and words.is_legal_form(last) else name


def stated_words(stated: Statements, language: str) -> StatedWords:
    texts = [text if " " in text else CAMEL_HUMP.sub(" ", text) for text in stated.texts]
    phrases = read_phrases(texts, lexicon(language))
    row, word, table = phrases.words.owners(), phrases.words.values, phrases.table
    weight = np.minimum(_COMMONEST - table.frequency, _MOST_WEIGHT)
    weight[(table.length < 2) | (table.is_number & (table.length < 4))] = 0
    words = StatedWords(stated.owner[row], stated.field[row], short_keys(table.stem)[word], weight[word])
    return words.take(words.weight >= _LEAST_WEIGHT)


def _stems(owners: Positions, texts: list[str], language: str) -> Positions:
    """The distinct pairs of an owner and a stem of its texts, ascending."""
    words = stated_words(Statements(owners, owners, texts), language)
    return unique(pair(words.owner, words.stem))


def _known_of(index: Index, entities: Positions) -> Positions:
    """The stems of each entity's statements, title and opening.

    What it is to others, such as their capital, stands in for a type that it lacks.
    """
    stated, each = statements_of(index, entities), np.arange(len(entities))
    objects, facts = first_values(index.inverse_facts, entities)
    untyped = index.types.lengths(entities)[objects] == 0
    objects, roles = unpair(unique(pair(objects, index.inverse_fact_properties[facts])[untyped]))
    texts = stated.texts + index.titles.take(entities) + index.texts.take(entities)
    texts += index.property_terms.titles.take(roles)
    return _stems(np.concatenate([stated.owner, each, each, objects]), texts, index.kb.language)


def _compare(source: Index, target: Index, pairs: Pairs, rows: Positions) -> _Agreements:
    (ours, our), (theirs, their) = distinct(pairs.source[rows]), distinct(pairs.target[rows])
    words = stated_words(statements_of(source, ours), source.kb.language)
    titles = [unqualified(title) for title in source.titles.take(ours)]
    name_stems = _stems(np.arange(len(ours)), titles, source.kb.language)
    words = words.take(find(name_stems, pair(words.owner, words.stem)) < 0)  # The name is no evidence for itself.
    at, word = join(our, words.owner)
    words = words.take(word)
    shared = words.weight * (find(_known_of(target, theirs), pair(their[at], words.stem)) >= 0)
    is_first = np.zeros(len(at), bool)
    is_first[first_rows(pair(at, words.stem)).first_row] = True
    keys, group = distinct(pair(rows[at], words.field))
    sums = (sum_by(group, values, len(keys)) for values in (words.weight, shared, shared * is_first))
    return _Agreements(*unpair(keys), *sums)


def _prior(source: Index, found: Positions) -> Floats:
    """For each entity, the log-odds that another of its type has a candidate that agrees."""
    typed, kind = np.flatnonzero(np.diff(source.types.offsets)), np.zeros(len(source), np.intp)
    kind[typed] = 1 + source.types.values[source.types.offsets[typed]]
    others_found = np.bincount(kind[found], minlength=kind.max() + 1)[kind] - 1
    sizes = np.maximum(sum_by(kind, source.has_page, 0), 1)[kind]
    return logit(np.maximum((np.maximum(others_found, 0) + _FOUND_BEFOREHAND) / sizes, _LEAST_FOUND))


def _doubts(agreed: _Agreements, pairs: Pairs, best: Positions) -> Floats:
    """What each pair loses. A field that is not confirmed costs the more, the more often the `best` pairs' is."""
    fields, field = distinct(agreed.field)
    is_best, confirmed = np.isin(agreed.pair, best), agreed.shared > 0
    usual = sum_by(field, is_best & confirmed, len(fields)) / (sum_by(field, is_best, len(fields)) + 1)
    cells, cell = distinct(pair(pairs.source[agreed.pair], field))
    by_rival = max_by(cell, confirmed, len(cells))[cell]
    doubts = (_RIVAL_CONFIRMS * by_rival - 2 * np.log1p(-usual[field])) * ~confirmed
    described = agreed.field == DESCRIPTION
    doubts[described] = _OTHER_WORDS * (1 - agreed.shared / agreed.stated)[described]
    return sum_by(agreed.pair, doubts, len(pairs.source))
