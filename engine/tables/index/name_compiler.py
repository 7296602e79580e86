"""Compiling the arrays of a FuzzyNameIndex, a batch of names at a time."""

from collections.abc import Iterator

import numpy as np

from ....common.names import core_of, split_place, unqualified
from ....common.paged import zeros
from ....cypher.model import NameKind
from ...arrays.columns import AnyArray, Floats, Keys, Positions
from ...arrays.grouping import distinct, pair, top, unique, unpair
from ...arrays.hashing import Postings
from ...arrays.ragged import Ragged, offsets_by
from ...arrays.sharded_grouping import census
from ...arrays.shards import gathered, merged, ranges
from ...arrays.storage import Arrays
from ...arrays.strings import Strings, pack_strings
from ...index.index import Index
from ...names.keys import exact_keys
from ...names.listed import all_names
from ...names.spelling import MAX_NAME, typo_keys
from .phrases import MIN_TYPO_LENGTH, Phrases, pair_keys, word_pairs

_INDEXED_WORDS = 5  # the rarest of each name
_DESCRIPTION = 200  # characters
_ACRONYM_POPULARITY = 10  # links and facts from which an entity is also found by its initials
_WORD_PENALTY = 1.5  # in ordering names, a further word counts as much as this in log popularity


def compile_names(index: Index) -> Arrays:
    folder = index.folder
    arrays = gathered(folder, _names(index, gathered(folder, _listed_names(index))))
    uses = {name: arrays.pop(name) for name in list(arrays) if name.startswith("use.")}
    words = gathered(folder, _vocabulary(index, uses, len(arrays["entities"])))
    arrays |= words | gathered(folder, _numbered_words(uses, words))
    return {name: merged(folder, array) if name.startswith("by_") else array for name, array in arrays.items()}


def _listed_names(index: Index) -> Iterator[Arrays]:
    for texts, entities, kinds, counts in all_names(index):
        texts = [text[:MAX_NAME] for text in texts]
        extra_words = np.fromiter((split_place(text)[0].count(" ") for text in texts), int, len(texts))
        unlikely = _WORD_PENALTY * extra_words - np.log1p(index.popularity[entities]) + (kinds & NameKind.TITLE == 0)
        yield pack_strings("texts", texts) | {"entities": entities, "kinds": kinds, "counts": counts}
        yield {"unlikely": unlikely}


def _likeliest_first(index: Index, unlikely: Floats) -> Keys:
    """`pair`s of rank and row, ascending. Very many names tie, so the key that is sorted in shards includes the row."""
    levels = unique(np.concatenate([unique(unlikely[rows]) for rows in ranges(len(unlikely))]))
    keys = ({"key": pair(levels.searchsorted(unlikely[rows]), rows)} for rows in ranges(len(unlikely)))
    return merged(index.folder, gathered(index.folder, keys)["key"])


def _names(index: Index, listed: Arrays) -> Iterator[Arrays]:
    order, spelt = _likeliest_first(index, listed["unlikely"]), Strings(listed, "texts")
    count = len(order)
    titles = zeros(index.folder, len(index), np.int32)
    titles[:] = count
    for numbers in ranges(count):
        rows = unpair(order[numbers]).low
        texts, columns = spelt.take(rows), {name: listed[name][rows] for name in ("entities", "kinds", "counts")}
        names, entities, is_title = Phrases.of(texts), columns["entities"], columns["kinds"] & NameKind.TITLE > 0
        np.minimum.at(titles, entities[is_title], numbers[is_title].astype(np.int32))
        popular = np.flatnonzero((index.popularity[entities] >= _ACRONYM_POPULARITY) & is_title)
        initials = ["".join(filter(str.isupper, unqualified(texts[at]))).lower() for at in popular.tolist()]
        several = np.array([len(letters) > 1 for letters in initials], bool)
        yield columns | pack_strings("folded", names.folded) | _cores(texts, names, numbers, count)
        yield {
            "by_name": Postings.pack(names.keys(texts), numbers, count),
            "by_initials": Postings.pack(exact_keys(initials)[several], numbers[popular[several]], count),
        }
        yield _uses(names, "use.names")
    yield {"titles": titles}
    for rows in ranges(len(index)):
        yield _uses(Phrases.of([text[:_DESCRIPTION] for text in index.descriptions.take(rows)]), "use.descriptions")


def _cores(texts: list[str], names: Phrases, numbers: Positions, count: int) -> dict[str, AnyArray]:
    """`Paris, Texas (film)` is found by `Paris, Texas`, which is its core, but not by `Paris`."""
    found = {at: core for at, text in enumerate(texts) if (core := core_of(text)) != text}
    qualified, cores = np.fromiter(found, np.intp, len(found)), Phrases.of(list(found.values()))
    qualifiers = np.zeros(len(texts), np.uint8)
    qualifiers[qualified] = [1 + (texts[at][len(core)] == ",") for at, core in found.items()]
    lengths, words = np.fromiter(map(len, names.folded), np.int16, len(texts)), np.diff(names.lists.offsets)
    lengths[qualified], words[qualified] = list(map(len, cores.folded)), np.diff(cores.lists.offsets)
    return {
        "qualifiers": qualifiers,
        "core_lengths": lengths,
        "core_words": words.astype(np.int16),
        "verbatim": exact_keys([found.get(at, text) for at, text in enumerate(texts)]).astype(np.uint32),
        "by_core": Postings.pack(cores.keys(list(found.values())), numbers[qualified], count),
    }


def _uses(phrases: Phrases, name: str) -> Arrays:
    """The keys of each phrase's words, and the text, key and frequency of each of the batch's distinct words."""
    keys = exact_keys(phrases.words)
    return pack_strings("use.texts", phrases.words) | {
        name: keys[phrases.lists.values],
        f"{name}.offsets": phrases.lists.offsets,
        "use.keys": keys,
        "use.counts": np.bincount(phrases.lists.values, minlength=len(keys)),
    }


def _vocabulary(index: Index, uses: Arrays, name_count: int) -> Iterator[Arrays]:
    """The commonest word comes first."""
    words, spelt = census(index.folder, uses["use.keys"], uses["use.counts"]), Strings(uses, "use.texts")
    order = np.argsort(-words.counts, kind="stable")
    # A word that is not found has the last number.
    yield {"word_keys": words.keys, "word_numbers": np.append(np.argsort(order), -1).astype(np.int32)}
    for numbers in ranges(len(order)):
        texts = spelt.take(words.first_row[order[numbers]])
        rarity = np.maximum(1 - np.log(words.counts[order[numbers]]) / np.log(name_count + 100), 0.05)
        numeric = np.array([word[0].isdigit() for word in texts], bool)
        long = np.flatnonzero(~numeric & (np.fromiter(map(len, texts), int, len(texts)) >= MIN_TYPO_LENGTH))
        owners, typos = typo_keys([texts[at] for at in long.tolist()])
        yield pack_strings("vocabulary", texts) | {
            "rarity": rarity.astype(np.float32),
            "numeric": numeric,
            "by_typo": Postings.pack(typos, numbers[long[owners]], len(order)),
        }


def _numbered_words(uses: Arrays, words: Arrays) -> Iterator[Arrays]:
    """All that refers to the vocabulary."""

    def numbered(lists: Ragged, rows: Positions) -> tuple[Positions, Positions]:
        owners, at = lists.spread(rows)
        keys, places = distinct(lists.values[at])
        return owners, words["word_numbers"][words["word_keys"].searchsorted(keys)][places]

    names, descriptions = Ragged.of(uses, "use.names"), Ragged.of(uses, "use.descriptions")
    for rows in ranges(len(names)):
        owners, numbers = numbered(names, rows)
        yield {"words": numbers, "words.offsets": offsets_by(owners, len(rows))}
        rarest = top(owners, words["rarity"][numbers], _INDEXED_WORDS)
        owners, numbers = owners[rarest], numbers[rarest]
        first, second = word_pairs(owners)
        yield {"by_words": Postings.pack(pair_keys(numbers[first], numbers[second]), rows[owners[first]], len(names))}
    for rows in ranges(len(descriptions)):
        owners, numbers = unpair(unique(pair(*numbered(descriptions, rows))))
        yield {"descriptions": numbers.astype(np.int32), "descriptions.offsets": offsets_by(owners, len(rows))}
