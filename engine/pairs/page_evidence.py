"""What speaks for a wiki's page and a namesake in the background being the same thing."""

import numpy as np

from ...common.names import unqualified
from ..arrays.columns import Bools, Features, Floats, Keys, Positions
from ..arrays.grouping import first_rows, max_by, pair, row_batches, sum_by, unique
from ..arrays.ragged import find
from ..arrays.shards import gathered, ranges
from ..index.index import Index
from ..names.keys import fold, name_keys, words_of
from ..names.lexicon import lexicon
from ..text.index.mention_index import MentionIndex
from ..text.spotting.casing import ANY
from .namesakes import StatedWords, stated_words
from .page_company import Mentions, company
from .pairs import Pairs
from .statements import Statements, first_values

_PAIRS_AT_ONCE = 2_000
_OPENING = 300  # the characters in which a page says what it is
_DEFINITION = 80  # the characters that hold its name and its kind
_WITNESSES = 6  # For an entity without a page, the descriptions of so many pages that link to it stand in.
_ON_EVERY_PAGE, _MOST_RARITY = 6.5, 7.0  # A word's rarity is the first less its Zipf frequency.
_UNSEEN = 0.002  # This is added to the share of pages that have a word.
_USUAL_AGREEMENT = 0.3  # This counts as one more pair of each wiki.
_WORDS_BEFOREHAND = 30.0  # This is added to the squared weight of a text, so that a few words prove little.


def page_evidence(wiki: MentionIndex, background: MentionIndex, pairs: Pairs, mentioned: Pairs) -> Features:
    """One value for each pair. `mentioned` has the background's entities that each page of the source mentions."""
    source, mentions = wiki.index, Mentions(wiki.index, mentioned)
    pages = (rows[source.has_page[rows]] for rows in ranges(len(source)))
    page_names = unique(np.concatenate([name_keys(list(map(unqualified, source.titles.take(rows)))) for rows in pages]))
    batches = (pairs.take(rows) for rows in row_batches(len(pairs), _PAIRS_AT_ONCE))
    evidence = gathered(source.folder, (_of_pairs(wiki, background, some, mentions, page_names) for some in batches))
    # A wiki on the real world agrees with the background on most of its titles, and one on a game on few.
    comparable = evidence["agreement"][evidence["described"] & evidence["same_title"]]
    usual = (comparable.sum() + _USUAL_AGREEMENT) / (len(comparable) + 1)
    return evidence | {"usual_agreement": np.full(len(pairs), usual)}


def _of_pairs(
    wiki: MentionIndex, background: MentionIndex, pairs: Pairs, mentions: Mentions, page_names: Keys
) -> Features:
    """`page_names` has the keys of the unqualified titles of all the wiki's pages, ascending."""
    source, target = wiki.index, background.index
    described = _is_described(target, pairs.target)
    ours, theirs = _said(source, pairs.source, witnesses=False), _said(target, pairs.target, witnesses=True)
    agreement = np.sqrt(_agreement(source, target, pairs, ours, theirs))
    return {
        "sense": pairs.confidence,
        "described": described,
        "agreement": agreement * described,
        "witnesses": agreement * ~described,
        "jargon": _jargon(wiki, background, pairs.source),
        "other_case": np.abs(_lower_case_share(wiki, pairs.source) - _lower_case_share(background, pairs.target)),
        "own_world": _own_world(source, pairs.source) * ~described,
        **_titles(source, target, pairs, ours, page_names),
        **company(background, pairs, mentions),
    }


def _titles(source: Index, target: Index, pairs: Pairs, ours: StatedWords, page_names: Keys) -> Features:
    """A rare name is seldom shared by chance, and a qualifier says what the target is."""
    count, each, language = len(pairs), np.arange(len(pairs)), source.kb.language
    titles, own_titles = target.titles.take(pairs.target), source.titles.take(pairs.source)
    names, own_names = ([fold(unqualified(title)) for title in some] for some in (titles, own_titles))
    lengths = np.array([len(name.split()) for name in names], int)
    frequencies = lexicon(language).frequency([word for name in names for word in name.split()])
    rarity = sum_by(np.repeat(each, lengths), np.maximum(_ON_EVERY_PAGE - frequencies, 0), count)
    same = name_keys(names) == name_keys(own_names)
    words = [(set(one.split()), set(other.split())) for one, other in zip(names, own_names, strict=True)]
    qualifiers = [title.removeprefix(unqualified(title)) for title in titles]
    kinds = stated_words(Statements(each, each, qualifiers), language)
    said = find(unique(pair(ours.owner, ours.stem)), pair(kinds.owner, kinds.stem)) >= 0
    confirmed = sum_by(kinds.owner, said, count) > 0
    return {
        "same_title": same,
        "rarity": (np.minimum(rarity, _MOST_RARITY) / _MOST_RARITY) ** 2,
        "several_words": (lengths > 1) & same,
        "other_name_stated": _opens_with(source, pairs.source, names) & ~same,
        "unlike_titles": np.array([not one & other for one, other in words]),
        "narrower_title": np.array([one < other for one, other in words]),
        "another_page": ~same & (find(page_names, name_keys(names)) >= 0),
        "own_qualifier": np.array([unqualified(title) != title for title in own_titles]),
        "qualifier_unconfirmed": np.array(list(map(bool, qualifiers))) & ~confirmed,
    }


def _opens_with(index: Index, entities: Positions, names: list[str]) -> Bools:
    """Whether each entity's description has the folded name."""
    openings = (fold(text[:_OPENING]) for text in index.descriptions.take(entities))
    return np.array([f" {name} " in f" {opening} " for name, opening in zip(names, openings, strict=True)], bool)


def _lower_case_share(kb: MentionIndex, entities: Positions) -> Floats:
    """Of the links to each entity. A common noun has many, and a character who is called by it has none."""
    return kb.entity_lower[entities] / (kb.entity_links[entities] + 1)


def _jargon(wiki: MentionIndex, background: MentionIndex, pages: Positions) -> Floats:
    """The log of how much commoner a word of each page's definition is in the wiki than in the background, at most."""
    said = zip(wiki.index.titles.take(pages), wiki.index.descriptions.take(pages), strict=True)
    keys, offsets = words_of([text.replace(unqualified(title), "")[:_DEFINITION] for title, text in said])
    ours, theirs = (kb.word_pages[kb.words.find(keys), ANY] / max(kb.pages, 1) + _UNSEEN for kb in (wiki, background))
    return max_by(np.repeat(np.arange(len(pages)), np.diff(offsets)), np.log(ours / theirs), len(pages))


def _own_world(source: Index, pages: Positions) -> Floats:
    """How far each page defines its subject by links to other pages of its wiki, as one of a made-up place does."""
    rows, at = source.spans.spread(pages)
    early = (source.span_starts[at] < _DEFINITION) & source.has_page[source.spans.values[at]]
    return np.sqrt(sum_by(rows, early, len(pages)))


def _is_described(index: Index, entities: Positions) -> Bools:
    said = zip(index.descriptions.take(entities), index.texts.take(entities), strict=True)
    return np.array(list(map(any, said)), bool)


def _said(index: Index, entities: Positions, *, witnesses: bool) -> StatedWords:
    """The distinct words of each entity's opening, types and title. With `witnesses`, one without text gets theirs."""
    each, (typed, types) = np.arange(len(entities)), first_values(index.types, entities)
    openings = [text[:_OPENING] for text in index.texts.take(entities)]
    owners = [each, each, each, typed]
    texts = openings + index.descriptions.take(entities) + index.titles.take(entities)
    texts += index.type_terms.titles.take(index.types.values[types])
    if witnesses:
        silent = np.flatnonzero(~_is_described(index, entities))
        rows, at = first_values(index.inverse_links, entities[silent], _WITNESSES)
        owners.append(silent[rows])
        texts += index.descriptions.take(index.inverse_links.values[at])
    owner = np.concatenate(owners)
    words = stated_words(Statements(owner, owner, texts), index.kb.language)
    return words.take(first_rows(pair(words.owner, words.stem)).first_row)


def _agreement(source: Index, target: Index, pairs: Pairs, *said: StatedWords) -> Floats:
    """The cosine of what the two say that they are. The name is no evidence for itself."""
    count, each = len(pairs), np.arange(len(pairs))
    titles = [unqualified(title) for title in source.titles.take(pairs.source) + target.titles.take(pairs.target)]
    name = stated_words(Statements(np.r_[each, each], np.r_[each, each], titles), source.kb.language)
    name_stems = unique(pair(name.owner, name.stem))
    ours, theirs = (words.take(find(name_stems, pair(words.owner, words.stem)) < 0) for words in said)
    shared = find(unique(pair(theirs.owner, theirs.stem)), pair(ours.owner, ours.stem)) >= 0
    one, two = (sum_by(words.owner, words.weight**2, count) + _WORDS_BEFOREHAND for words in (ours, theirs))
    return sum_by(ours.owner, shared * ours.weight**2, count) / np.sqrt(one * two)
