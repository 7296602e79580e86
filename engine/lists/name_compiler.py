"""Compiling the names of a ListIndex, a batch or a shard at a time."""

from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

import numpy as np

from ...common.paged import zeros
from ...cypher.model import NameKind
from ..arrays.columns import AnyArray, Bools, Floats, Positions
from ..arrays.grouping import counted, first_rows, pair, places_in_runs, top, unpair
from ..arrays.ragged import Ragged, offsets_of
from ..arrays.sharded_grouping import best_rows, list_batches, lists_of, numbered_in_order
from ..arrays.shards import Shards, computed, counts_of, gathered, merged, paged_offsets, ranges, taken
from ..arrays.storage import Arrays
from ..arrays.strings import Strings, pack_strings
from ..index.index import Index
from ..names.keys import exact_keys
from ..names.lexicon import lexicon
from ..names.listed import all_names
from .distinctions import distinction_arrays
from .structure import sizes, structure_arrays
from .vectors import KINDS, column_bits, terms_of, weights_of
from .words import WordTable, model_code, read_phrases

_TABLE = [f"table.{field.name}" for field in fields(WordTable)]
_LISTS = ("senses", "names_of", "words", "terms", "postings")


def compile_names(index: Index) -> Arrays:
    folder, size = index.folder, sizes(index)
    listed = gathered(folder, _listed_names(index))
    first_use, word = numbered_in_order(folder, listed["spelling_keys"])
    first, name = numbered_in_order(folder, listed["exact"])

    arrays = {"size": size, **structure_arrays(index), **_senses(index, listed, name, len(first), size)}
    arrays |= gathered(folder, (_vocabulary(listed, first_use[rows]) for rows in ranges(len(first_use))))
    arrays |= gathered(folder, (_names(listed, word, first[rows]) for rows in ranges(len(first))))
    arrays |= _stems(folder, listed) | gathered(folder, _by_squashed(folder, Strings(arrays, "squashed")))

    words, senses = Ragged.of(arrays, "words"), Ragged.of(arrays, "senses")
    stems = Ragged(words.offsets, taken(folder, arrays["table.stem"], words.values))
    likeliest = taken(folder, senses.values, senses.offsets[:-1])
    arrays |= distinction_arrays(folder, stems, likeliest, arrays["stems"])
    arrays |= _vectors(folder, arrays)
    # scipy copies a matrix whose offsets are wider than its values.
    narrow = (f"{lists}.offsets" for lists in _LISTS if len(arrays[lists]) < 2**31)
    return arrays | {name: _int32(folder, arrays[name]) for name in narrow}


def _int32(folder: Path, numbers: AnyArray) -> AnyArray:
    return computed(folder, len(numbers), lambda rows: numbers[rows].astype(np.int32))


def _listed_names(index: Index) -> Iterator[Arrays]:
    """One row for each name that each entity is given. Each batch adds its own words to the table, known or not."""
    known = 0
    for texts, entities, kinds, _ in all_names(index):
        phrases, is_title = read_phrases(texts, lexicon(index.kb.language)), kinds & int(NameKind.TITLE) > 0
        yield pack_strings("texts", texts) | pack_strings("squashed", phrases.squashed())
        yield {"entities": entities, "is_title": is_title, "exact": phrases.exact, "legal_form": phrases.legal_form}
        yield {"words": phrases.words.values + known, "words.offsets": phrases.words.offsets}
        yield {"in_brackets": phrases.in_brackets, "spelling_keys": exact_keys(phrases.spellings)}
        yield pack_strings("spellings", phrases.spellings) | dict(
            zip(_TABLE, vars(phrases.table).values(), strict=True)
        )
        known += len(phrases.spellings)


def _vocabulary(listed: Arrays, rows: Positions) -> Arrays:
    spellings = Strings(listed, "spellings").take(rows)
    return pack_strings("spellings", spellings) | {column: listed[column][rows] for column in _TABLE}


def _names(listed: Arrays, word: Positions, rows: Positions) -> Arrays:
    """These rows of `listed`, with their words renumbered by `word`."""
    texts, words = Strings(listed, "texts").take(rows), Ragged.of(listed, "words")
    at = words.spread(rows).position
    return {
        **pack_strings("texts", texts),
        **pack_strings("squashed", Strings(listed, "squashed").take(rows)),
        **pack_strings("model_codes", map(model_code, texts)),
        "words": word[words.values[at]].astype(np.int32),
        "words.offsets": offsets_of(words.lengths(rows)),
        "in_brackets": listed["in_brackets"][at],
        "exact": listed["exact"][rows],
        "legal_form": listed["legal_form"][rows],
    }


def _senses(index: Index, listed: Arrays, name: Positions, count: int, size: Floats) -> Arrays:
    """Each name's entities, the likeliest first, and each entity's names, its title first."""
    folder = index.folder

    def ranked(name: Positions, entity: Positions, is_title: Bools) -> Arrays:
        rows = top(first_rows(pair(name, entity)).group, is_title, 1)
        prior = np.nan_to_num(size[entity[rows]]) * 10 + np.log1p(index.popularity[entity[rows]]) / 10
        rows = rows[top(name[rows], prior + is_title[rows], len(rows))]
        return {
            "name": name[rows].astype(np.int32),
            "entity": entity[rows].astype(np.int32),
            "is_title": is_title[rows],
        }

    shards = Shards(folder, {"name": name, "entity": listed["entities"], "is_title": listed["is_title"]}, on="name")
    senses = gathered(folder, (ranked(**shard) for (shard,) in shards))
    by_entity = best_rows(folder, senses["entity"], senses["is_title"], count)
    names_of = lists_of(folder, senses["entity"], senses["name"], by_entity, len(index))
    return {
        "senses": senses["entity"],
        "senses.offsets": paged_offsets(folder, counts_of(folder, senses["name"], count)),
        "senses.is_title": senses["is_title"],
        "names_of": names_of.values,
        "names_of.offsets": names_of.offsets,
    }


def _stems(folder: Path, listed: Arrays) -> dict[str, AnyArray]:
    """The distinct stems, and how many entities have each."""
    stems = merged(folder, of_words := listed["table.stem"])
    stem = computed(folder, len(of_words), lambda rows: stems.searchsorted(of_words[rows]))
    uses = (
        {"use": pair(stem[words.values], listed["entities"][rows][words.owners()])}
        for rows, words in list_batches(Ragged.of(listed, "words"))
    )
    used = merged(folder, gathered(folder, uses)["use"])
    used_stems = computed(folder, len(used), lambda rows: unpair(used[rows]).high)
    return {"stems": stems, "stems.count": counts_of(folder, used_stems, len(stems), np.int32)}


def _by_squashed(folder: Path, squashed: Strings) -> Iterator[Arrays]:
    batches = (
        {"key": exact_keys(squashed.take(rows)), "name": rows.astype(np.int32)} for rows in ranges(len(squashed))
    )
    for (shard,) in Shards(folder, gathered(folder, batches), on="key"):
        order = shard["key"].argsort(kind="stable")
        yield {"by_squashed.names": shard["name"][order], "by_squashed.keys": shard["key"][order]}


def _vectors(folder: Path, arrays: Arrays) -> Arrays:
    """The terms of each name with their weights, and the same matrix by terms."""
    words, squashed = Ragged.of(arrays, "words"), Strings(arrays, "squashed")
    table, bits = WordTable(*(arrays[column] for column in _TABLE)), column_bits(len(words))
    parts = (terms_of(some, table, squashed.take(rows), bits) for rows, some in list_batches(words))
    vectors = gathered(folder, ({"terms": part.values, "terms.offsets": part.offsets} for part in parts))
    terms = Ragged.of(vectors, "terms")
    name_counts = counts_of(folder, terms.values, len(KINDS) << bits, np.int32)
    offsets, filled = paged_offsets(folder, name_counts), zeros(folder, len(name_counts), np.int32)
    postings, posting_weights = (zeros(folder, len(terms.values), dtype) for dtype in (np.int32, np.float32))

    def posted(names: Positions, own: Ragged) -> Arrays:
        """The weights of these names' terms, which are also entered in the postings."""
        weights = weights_of(own, name_counts, len(words), bits)
        term, at = unpair(np.sort(pair(own.values, np.arange(len(own.values)))))
        places = offsets[term] + filled[term] + places_in_runs(term)
        postings[places], posting_weights[places] = names[own.owners()[at]], weights[at]
        term, counts = counted(term)
        filled[term] += counts
        return {"term_weights": weights}

    vectors |= gathered(folder, (posted(*batch) for batch in list_batches(terms)))
    by_terms = {"postings": postings, "postings.offsets": offsets, "posting_weights": posting_weights}
    return vectors | by_terms | {"name_counts": name_counts}
