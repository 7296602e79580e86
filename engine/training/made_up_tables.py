"""Tables made of a KB's own types and facts and then misspelt, so that the ranker meets more than gold shows."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...common.names import split_place
from ..arrays.columns import Positions
from ..arrays.grouping import distinct, max_by
from ..index.index import Index
from ..names.keys import exact_keys
from ..tables.table import Position, Table
from .misspellings import NameWriter, short_title

_LEAST_MEMBERS = 3  # of a type
_MOST_ROWS, _MOST_NAMESAKE_ROWS = 40, 5
_LEAST_NAMESAKE_ROWS = 3  # Fewer of them, with no other column, could not be told from their rivals.
_LEAST_NICKNAME_ROWS = 6  # Fewer rows could not show the relation that explains a nickname.
_NEIGHBOURS, _LEAST_CIRCLE = 8, 4  # A circle is the members of a type that have one neighbour in common.
_COMMON_PROPERTIES, _OTHER_COLUMNS = 6, 3

# These are chances for each table.
_OF_NAMESAKES = 0.5  # that it lists entities whose names belong to more popular ones too
_OF_ONE_CIRCLE = 0.4
_LOWER_CASE = 0.2
_NOISES = [0, 0.15, 0.6]  # One of these is drawn as the table's share of faulty names.
_DISAGREEMENTS = [0, 0.05, 0.3]  # One of these is drawn as its share of values that belong to another row.

# These are chances for each heading, entity, row or cell.
_TYPE_AS_HEADING, _PROPERTY_AS_HEADING = 0.3, 0.5
_NICKNAMED = 0.15
_ABSENT = 0.06  # that a row is about something that the KB lacks
_UNKNOWN_IN_ABSENT_ROW = 0.5
_UNKNOWN_PER_DISAGREEMENT = 0.25

_Facts = dict[int, int | str]
"""By property, one value of an entity's: another entity, or a literal."""


class MadeUpTable(NamedTuple):
    table: Table
    answers: dict[Position, frozenset[int]]  # the entity of each target, or none if the KB lacks it


class _Style(NamedTuple):
    """How carelessly one table is written."""

    noise: float
    disagreement: float
    nicknames: dict[int, str]  # by entity


def made_up_tables(index: Index, count: int, seed: int) -> Iterator[MadeUpTable]:
    """Up to `count` tables, which are the same for the same KB and seed. A KB without types gives none."""
    maker = _TableMaker(index, np.random.default_rng(seed))
    for _ in range(count if maker.type_weights.any() else 0):
        if made := maker.table():
            yield made


class _TableMaker:
    """All steps draw from one generator, so a change in the order of the draws changes every later table."""

    def __init__(self, index: Index, random: np.random.Generator) -> None:
        self._index, self._random, self._writer = index, random, NameWriter(index, random)
        self._typed = index.types.owners()  # parallel to `types.values`
        sizes = np.bincount(index.types.values)
        self.type_weights = np.sqrt(sizes) * (sizes >= _LEAST_MEMBERS)

        # An entity is overshadowed by as much as the most popular entity of the same name is ahead of it.
        _, names = distinct(exact_keys(list(map(short_title, index.titles.all()))))
        self._overshadowed = np.sqrt(max_by(names, index.popularity, len(index))[names] - index.popularity)

    def table(self) -> MadeUpTable | None:
        """A row for each of some entities of one type, and a column for each of some properties that they have."""
        random = self._random
        type_ = random.choice(len(self.type_weights), p=self.type_weights / self.type_weights.sum())
        namesakes = random.random() < _OF_NAMESAKES
        subjects = self._subjects(type_, namesakes)
        facts = [self._facts(subject) for subject in subjects]
        properties = self._properties(facts)
        if namesakes and len(subjects) < _LEAST_NAMESAKE_ROWS and not properties:
            return None

        noise, lower = float(random.choice(_NOISES)), random.random() < _LOWER_CASE
        rows, answers = [self._header(type_, properties)], {}
        disagreement = float(random.choice(_DISAGREEMENTS))
        style = _Style(noise, disagreement, {} if disagreement else self._nicknames(facts, properties))
        for row, (subject, own) in enumerate(zip(subjects, facts, strict=True), 1):
            absent = random.random() < _ABSENT
            texts = []
            for column, value in enumerate([subject, *self._values(own, facts, properties, style, absent)]):
                if isinstance(value, int):
                    value, answers[row, column] = self._cell(value, column, style, absent)
                texts.append(value.lower() if lower else value)
            rows.append(texts)
        return MadeUpTable(
            Table("made up", self._with_places(rows, subjects), header=True, targets=list(answers)), answers
        )

    def _subjects(self, type_: int, namesakes: bool) -> list[int]:
        """Some members of a type. Tables differ in how much they favour the popular ones, and most are short."""
        index, random = self._index, self._random
        members = self._typed[index.types.values == type_]
        if random.random() < _OF_ONE_CIRCLE and not namesakes:
            members = self._circle(members)
        by_popularity = (index.popularity[members] + 1.0) ** random.uniform(0, 1)
        weights = self._overshadowed[members] + 1e-4 if namesakes else by_popularity
        size = int(np.exp(random.uniform(0, np.log(_MOST_NAMESAKE_ROWS if namesakes else _MOST_ROWS))))
        return random.choice(members, min(size, len(members)), replace=False, p=weights / weights.sum()).tolist()

    def _circle(self, members: Positions) -> Positions:
        """Those that share a fact's value or a linking page with one of them, like the films of one director."""
        index, one = self._index, int(self._random.choice(members))
        circles = [index.inverse_facts[value] for value in index.facts[one][:_NEIGHBOURS].tolist()]
        circles += [index.links[page] for page in index.inverse_links[one][:_NEIGHBOURS].tolist()]
        circles = [shared for circle in circles if len(shared := np.intersect1d(circle, members)) >= _LEAST_CIRCLE]
        return circles[self._random.integers(len(circles))] if circles else members

    def _facts(self, entity: int) -> _Facts:
        index = self._index
        facts, literals = (np.arange(*lists.offsets[entity : entity + 2]) for lists in (index.facts, index.literals))
        texts = zip(index.literals.values[literals].tolist(), index.literal_values.take(literals), strict=True)
        entities = zip(index.fact_properties[facts].tolist(), index.facts[entity].tolist(), strict=True)
        return dict([*texts, *entities])

    def _properties(self, facts: list[_Facts]) -> list[int]:
        """A few of the properties that at least a third of the subjects have."""
        counts = Counter(property_ for own in facts for property_ in own)
        common = [property_ for property_, count in counts.most_common(_COMMON_PROPERTIES) if 3 * count >= len(facts)]
        return [common[at] for at in self._random.permutation(len(common))[: self._random.integers(_OTHER_COLUMNS + 1)]]

    def _header(self, type_: int, properties: list[int]) -> list[str]:
        index, random = self._index, self._random
        return [
            index.type_terms.titles[type_] if random.random() < _TYPE_AS_HEADING else "Name",
            *(
                index.property_terms.titles[one] if random.random() < _PROPERTY_AS_HEADING else "Value"
                for one in properties
            ),
        ]

    def _nicknames(self, facts: list[_Facts], properties: list[int]) -> dict[int, str]:
        if len(facts) < _LEAST_NICKNAME_ROWS:
            return {}
        named = {value for own in facts for property_ in properties if isinstance(value := own.get(property_), int)}
        return {entity: self._writer.nickname(entity) for entity in sorted(named) if self._random.random() < _NICKNAMED}

    def _values(
        self, own: _Facts, facts: list[_Facts], properties: list[int], style: _Style, absent: bool
    ) -> list[int | str]:
        """A row's value for each property. A subject that is to be absent from the KB takes all from other rows."""
        values = []
        for property_ in properties:
            source = own
            if absent or self._random.random() < style.disagreement:
                source = facts[self._random.integers(len(facts))]
            values.append("" if absent and source is own else source.get(property_, ""))
        return values

    def _cell(self, entity: int, column: int, style: _Style, absent: bool) -> tuple[str, frozenset[int]]:
        """The text of a cell that stands for an entity, and the right answer to it."""
        chance = _UNKNOWN_IN_ABSENT_ROW if absent else _UNKNOWN_PER_DISAGREEMENT * style.disagreement
        unknown = self._random.random() < chance if column else absent
        if unknown:
            return self._writer.unknown_name(entity), frozenset()
        return style.nicknames.get(entity) or self._writer.noisy_name(entity, style.noise), frozenset([entity])

    def _with_places(self, rows: list[list[str]], subjects: list[int]) -> list[list[str]]:
        """If most titles are like `Paris, Texas`, a last column holds what follows their commas."""
        places = [split_place(self._index.titles[subject])[1] for subject in subjects]
        if 2 * sum(map(bool, places)) <= len(subjects):
            return rows
        return [[*row, place] for row, place in zip(rows, ["Place", *places], strict=True)]
