"""What a KB calls an entry of a standard."""

import math
from functools import lru_cache

import numpy as np
from rapidfuzz import fuzz

from ....cypher.model import NameKind
from ...arrays.grouping import in_order, max_by, pair, sum_by, unique, unpair
from ...index.index import Index
from ...names.keys import fold, name_keys
from ...names.standards import COUNTRY, CURRENCY, LANGUAGE, STATE, Standard, registers
from ...names.variants import heading_words

_KIND_WORDS = {
    COUNTRY: {"country", "sovereign", "nation", "territory"},
    STATE: {"state", "province", "region", "territory", "canton"},
    CURRENCY: {"currency"},
    LANGUAGE: {"language"},
}
_OPENING = 200  # So many characters of a description say what kind of thing it is.
_KIND, _OWN_WORD, _TITLE, _FURTHER_NAME = 4.0, 1.5, 1.25, 0.5  # These add to the logarithm of popularity.
_MOST_ADDED = _KIND + _OWN_WORD + 2 * _TITLE  # by what is only known once an entity has been read
_SHARED_START = 3  # letters
_RESPELT = 80  # the closeness, of 100, above which two words are one, as `sheqel` and `shekel` are
_LIST_SAMPLE = 20_000  # values


@lru_cache(maxsize=4096)
def entity_of(index: Index, entry: Standard) -> int:
    """The entity that has one of the entry's names and is best known as a thing of its kind, or -1."""
    names = _names(entry)
    asked, rows = index.names.find(name_keys(names))
    firsts, entity_of_row = in_order(index.names.entities[rows])
    entities, counts = index.names.entities[rows[firsts]], index.names.counts[rows]
    shares = max_by(entity_of_row, (counts + 1) / (sum_by(asked, counts, 0)[asked] + 1), len(entities))
    name_counts = np.bincount(unpair(unique(pair(entity_of_row, asked))).high, minlength=len(entities))
    fame = np.log((1 + index.popularity[entities]) * shares) / 2 + _FURTHER_NAME * name_counts
    is_title = index.names.kinds[rows] & int(NameKind.TITLE | NameKind.REDIRECT) > 0
    folded, own_words = set(map(fold, names)), set(fold(" ".join(entry.names)).split())
    best, best_merit = -1, -math.inf
    for at in np.argsort(-fame, kind="stable").tolist():
        if fame[at] + _MOST_ADDED <= best_merit:
            break
        entity = int(entities[at])
        title, is_kind = fold(index.titles[entity]), _is_of_kind(index, entity, entry.kind)
        titled = [names[name] for name in asked[is_title & (entity_of_row == at)].tolist()]
        # A currency or a language often shares its one word with something better known: `Won`, `Polish`.
        if not is_kind and not any(" " in name or entry.kind in (COUNTRY, STATE) for name in titled):
            continue
        has_own_word = not own_words.isdisjoint(title.split())
        merit = fame[at] + _KIND * is_kind + _OWN_WORD * has_own_word + _TITLE * (bool(titled) + (title in folded))
        if merit > best_merit:
            best, best_merit = entity, merit
    if entry.kind == CURRENCY and (best < 0 or fold(index.titles[best]) not in folded):
        return max(_currencies_of_country(index, entry), key=lambda entity: index.popularity[entity], default=best)
    return best


def _currencies_of_country(index: Index, entry: Standard) -> list[int]:
    """ISO writes `Yen` and `Iceland Krona`. Their titles begin much like their countries, which point at them."""
    country = registers()[COUNTRY].names.get(fold(entry.country))
    if country is None or (number := entity_of(index, country)) < 0:
        return []
    near = np.concatenate([index.facts[number], index.links[number]])
    unit, start = fold(entry.names[0]).split()[-1], fold(entry.country)[:_SHARED_START]

    def fits(title: str) -> bool:
        begins_alike = title.startswith(start) and " " in title
        return title == unit or (begins_alike and fuzz.ratio(title.rpartition(" ")[2], unit) > _RESPELT)

    titles = zip(near.tolist(), map(fold, index.titles.take(near)), strict=True)
    return [entity for entity, title in titles if fits(title)]


def _names(entry: Standard) -> list[str]:
    """Its names, and the titles that encyclopedias give to a thing of its kind."""
    name = entry.names[0]
    titles = [f"{name} {entry.kind}"]
    if entry.kind == COUNTRY:
        titles += [f"The {name}", f"Republic of {name}"]
    elif entry.kind == STATE:
        titles += [f"{name} {entry.country}", f"{name} U.S. state" * (entry.country == "United States")]
    elif entry.kind == CURRENCY:
        titles += [f"{entry.country} {name.split()[-1]}" * bool(entry.country), *entry.codes]
    return list({fold(text): text for text in [*entry.names, *titles] if text}.values())


def _is_of_kind(index: Index, entity: int, kind: str) -> bool:
    """Whether its type, its use, the end of its title or the opening of its description names the kind."""
    types = index.type_terms.titles.take(index.types[entity])
    words = [word for title in types for word in heading_words(title)[-1:]]
    if kind in (CURRENCY, LANGUAGE):  # What is mostly the `currency` of something is one, though it has no type.
        uses = index.inverse_fact_properties[slice(*index.inverse_facts.offsets[entity : entity + 2])]
        words += heading_words(index.property_terms.titles[int(np.bincount(uses).argmax())])[-1:] if len(uses) else []
    if (title := index.titles[entity]).endswith((")", f" {kind}")):
        words += heading_words(title)[-1:]
    return not _KIND_WORDS[kind].isdisjoint([*words, *heading_words(index.descriptions[entity][:_OPENING])])


def spelling_in_list(index: Index, entry: Standard, text: str) -> str:
    """The code or name by which a list knows the entry. That is `text` itself if it knows that, or none."""
    forms = [text, *entry.names, *entry.codes]
    known = index.find(forms) >= 0
    known[index.names.find(name_keys(forms))[0]] = True
    values = _values(index)
    return next((form for form, is_name in zip(forms, known, strict=True) if is_name or fold(form) in values), text)


@lru_cache(maxsize=32)
def _values(index: Index) -> frozenset[str]:
    """A sample of the list's other cells is enough, as a state or a country stands in many of them."""
    count = len(index.literal_values)
    sample = np.random.default_rng(0).choice(count, min(count, _LIST_SAMPLE), replace=False)
    return frozenset(map(fold, set(index.literal_values.take(sample))))
