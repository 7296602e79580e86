"""What a list's other columns say of each entity: its parents, its size, its place, its price and its codes."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from ...common.paged import zeros
from ..arrays.columns import AnyArray, Bools, Floats, Keys, Positions
from ..arrays.grouping import top
from ..arrays.ragged import offsets_by
from ..arrays.sharded_grouping import census
from ..arrays.shards import computed, counts_of, gathered, ranges
from ..arrays.storage import Arrays
from ..index.index import Index
from ..names.keys import exact_keys, fold
from ..tables.values import parse_value

PARENTS = re.compile(r"parents?(id|term|concept)?|broader(term|transitive)?|subclassof|isa")
COORDINATES = re.compile(r"lat(itude)?")
_WHOLES = re.compile(rf"{PARENTS.pattern}|partof|locatedin")
_LONGITUDE = re.compile(r"lon(g|gitude)?|lng")
_SIZE = re.compile(
    r"(total)?(population|inhabitants|popularity|frequency|prior|count|employees|revenue|sales|views|citations)(total)?"
)
_PRICE = re.compile(r".*(price|cost).*")
_CODE = re.compile(r"(?=\S{4})[^\s\d@]*+[\d@]\S*")
_NO_CODE = re.compile(r"-?\d{1,5}|-?\d+[.,]\d+|\d{4}-\d\d-\d\d.*")  # Row numbers, amounts and dates are no codes.
_SAMPLE, _CODES_IN_COLUMN = 200, 0.95


def properties_like(index: Index, titles: re.Pattern[str]) -> Bools:
    """For each property, whether its title matches, whatever its case and spacing."""
    squashed = (fold(title).replace(" ", "") for title in index.property_terms.titles.all())
    return np.array([titles.fullmatch(title) is not None for title in squashed], bool)


def code_keys(texts: Sequence[str]) -> Keys:
    """Equal for `BK-0042` and `bk0042`, and for `XO:0001` and `XO_0001`."""
    return exact_keys([fold(text).replace(" ", "") for text in texts])


def could_be_code(text: str) -> bool:
    return _CODE.fullmatch(text) is not None and _NO_CODE.fullmatch(text) is None


def sizes(index: Index) -> Floats:
    """The logarithm of each entity's population or the like, as a share of the greatest. NaN where it has none."""
    numbers = _numbers(index, _SIZE)
    logarithms = computed(index.folder, len(index), lambda rows: np.log1p(np.abs(numbers[rows])))
    greatest = np.nanmax(logarithms, initial=1)
    return computed(index.folder, len(index), lambda rows: logarithms[rows] / greatest)


def structure_arrays(index: Index) -> dict[str, AnyArray]:
    folder, is_whole = index.folder, properties_like(index, _WHOLES)

    def parents(entities: Positions) -> Arrays:
        owners, at = index.facts.spread(entities)
        chosen = is_whole[index.fact_properties[at]]
        return {"parents": index.facts.values[at[chosen]], "parents.offsets": offsets_by(owners[chosen], len(entities))}

    def unshared(rows: Positions) -> Arrays:
        rows = rows[counted.counts[rows] == 1]
        return {"codes.keys": counted.keys[rows], "codes.entities": codes["entity"][counted.first_row[rows]]}

    arrays = gathered(folder, map(parents, ranges(len(index))))
    arrays["children"] = counts_of(folder, arrays["parents"], len(index), np.int32)
    for name, titles in {"latitude": COORDINATES, "longitude": _LONGITUDE, "price": _PRICE}.items():
        arrays[name] = _numbers(index, titles)
    codes = gathered(folder, ({"key": keys, "entity": entities.astype(np.int32)} for keys, entities in _codes(index)))
    counted = census(folder, codes["key"])
    return arrays | gathered(folder, map(unshared, ranges(len(counted.keys))))


def _literals_of(index: Index, properties: Bools) -> Iterator[Positions]:
    """The literals with these properties, some at a time."""
    if properties.any():
        yield from (rows[properties[index.literals.values[rows]]] for rows in ranges(len(index.literals.values)))


def _numbers(index: Index, titles: re.Pattern[str]) -> Floats:
    numbers = zeros(index.folder, len(index), np.float32)
    numbers[:] = np.nan
    for rows in _literals_of(index, properties_like(index, titles)):
        numbers[index.literals.owners_at(rows)] = [parse_value(text).number for text in index.literal_values.take(rows)]
    return numbers


def _code_properties(index: Index) -> Bools:
    """Which properties hold a code of its own for each entity, such as an EAN, to judge by their first values."""
    samples: list[list[str]] = [[] for _ in range(len(index.property_terms))]
    wanted = ~properties_like(index, _SIZE)  # A property leaves these once its sample is full.
    for rows in _literals_of(index, wanted):
        rows = rows[top(index.literals.values[rows], np.zeros(len(rows)), _SAMPLE)]
        for number, text in zip(index.literals.values[rows].tolist(), index.literal_values.take(rows), strict=True):
            if wanted[number]:
                samples[number].append(text)
                wanted[number] = len(samples[number]) < _SAMPLE
    return np.array([len(set(filter(could_be_code, one))) >= _CODES_IN_COLUMN * len(one) > 0 for one in samples], bool)


def _codes(index: Index) -> Iterator[tuple[Keys, Positions]]:
    """The ends of ids, and the values of `_code_properties`."""

    def keyed(texts: list[str], entities: Positions) -> tuple[Keys, Positions]:
        codes = np.flatnonzero(np.fromiter(map(could_be_code, texts), bool, len(texts)))
        return code_keys([texts[at] for at in codes.tolist()]), entities[codes]

    own = zeros(index.folder, len(index), np.uint64)
    for rows in ranges(len(index)):
        ids = [id.rpartition("/")[2].rpartition("#")[2] if "://" in id else id for id in index.ids.take(rows)]
        keys, entities = keyed(ids, rows)
        own[entities] = keys
        yield keys, entities
    for rows in _literals_of(index, _code_properties(index)):
        keys, entities = keyed(index.literal_values.take(rows), index.literals.owners_at(rows))
        yield keys[keys != own[entities]], entities[keys != own[entities]]
