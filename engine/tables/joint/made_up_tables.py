"""Tables made of a KB's own types and facts and then misspelt, so that the ranker meets more than gold shows."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ...index.index import Index
from ..table import Position, Table

_VOWELS = "aeiouy"
_OTHER_COLUMNS = 3


def made_up_tables(index: Index, count: int, seed: int) -> Iterator[tuple[Table, dict[Position, frozenset[int]]]]:
    """Each table, and the entity of each of its targets. Some name things that the KB lacks."""
    maker = _Maker(index, np.random.default_rng(seed))
    for _ in range(count if len(index.types.values) else 0):
        if made := maker.table():
            yield made


class _Maker:
    def __init__(self, index: Index, random: np.random.Generator) -> None:
        self.index, self.random = index, random
        self.typed = np.repeat(np.arange(len(index)), np.diff(index.types.offsets))
        self.type_sizes = np.bincount(index.types.values)
        self.names = np.argsort(index.names.entities, kind="stable")
        self.name_offsets = index.names.entities[self.names].searchsorted(np.arange(len(index) + 1))

    def table(self) -> tuple[Table, dict[Position, frozenset[int]]] | None:
        index, random = self.index, self.random
        chances = np.sqrt(self.type_sizes) * (self.type_sizes > 2)
        if not chances.any():
            return None
        type_ = random.choice(len(chances), p=chances / chances.sum())
        members = self.typed[index.types.values == type_]
        fame = (index.popularity[members] + 1.0) ** random.uniform(0, 1)
        size = min(int(np.exp(random.uniform(0, np.log(40)))), len(members))
        subjects = random.choice(members, size, replace=False, p=fame / fame.sum()).tolist()
        facts = [self._facts(subject) for subject in subjects]
        common = [
            key for key, count in Counter(key for own in facts for key in own).most_common(6) if 3 * count >= size
        ]
        columns = [common[at] for at in random.permutation(len(common))[: random.integers(_OTHER_COLUMNS + 1)]]
        places = [index.titles[subject].partition(" (")[0].partition(", ")[2] for subject in subjects]
        noise, lower = random.choice([0, 0.15, 0.6]), random.random() < 0.2
        rows, answers = [[index.type_terms.titles[type_] if random.random() < 0.3 else "Name"]], {}
        rows[0] += [index.property_terms.titles[key] if random.random() < 0.5 else "Value" for key in columns]
        for row, (subject, own) in enumerate(zip(subjects, facts, strict=True), 1):
            values: list[int | str] = [subject, *(own.get(key, "") for key in columns)]
            for column, key in enumerate(columns, 1):
                if random.random() < 0.15:  # the table and the KB disagree
                    values[column] = facts[random.integers(size)].get(key, "")
            rows.append([])
            for column, value in enumerate(values):
                if isinstance(value, int):
                    value, answers[row, column] = self._cell(value, noise)
                rows[-1].append(value.lower() if lower else value)
        if 2 * sum(map(bool, places)) > size:
            rows = [[*row, place] for row, place in zip(rows, ["Place", *places], strict=True)]
        return Table("made up", rows, header=True, targets=list(answers)), answers

    def _facts(self, entity: int) -> dict[int, int | str]:
        """One value of each property."""
        index = self.index
        facts, literals = (np.arange(*lists.offsets[entity : entity + 2]) for lists in (index.facts, index.literals))
        stated = zip(index.literals.values[literals].tolist(), index.literal_values.take(literals), strict=True)
        return {
            **dict(stated),
            **dict(zip(index.fact_properties[facts].tolist(), index.facts[entity].tolist(), strict=True)),
        }

    def _name(self, entity: int) -> str:
        index, random = self.index, self.random
        if random.random() < 0.3 and len(rows := self.names[slice(*self.name_offsets[entity : entity + 2])]):
            weights = index.names.counts[rows] + 1.0
            return index.names.texts[random.choice(rows, p=weights / weights.sum())]
        title = index.titles[entity]
        return title if random.random() < 0.1 else title.partition(" (")[0].partition(", ")[0] or title

    def _cell(self, entity: int, noise: float) -> tuple[str, frozenset[int]]:
        random, name = self.random, self._name(entity)
        stranger = self._name(int(random.integers(len(self.index)))).split() or [name]
        words, chance = name.split() or [name], random.random()
        if chance < 0.04 and len(words) > 1 and len(stranger) > 1:  # a name that is half another's is nobody's
            return " ".join([*stranger[:-1], words[-1]]), frozenset()
        if random.random() < noise:
            at = int(random.integers(len(words)))
            match random.integers(8):
                case 0 if len(words) > 1:
                    del words[at]
                case 1:
                    words += stranger[-1:] if len(words) < 2 else [*stranger[:1], stranger[-1]][: 1 + at % 2]
                case 2 if len(words) > 1:
                    words[at] = f"{words[at][0]}."
                case 3 if len(words) > 1:
                    words = [words[-1], *words[:-1]]
                case _:
                    words[at] = self._misspelt(words[at])
        return " ".join(words), frozenset([entity])

    def _misspelt(self, word: str) -> str:
        if len(word) < 4 or not word.isalpha():
            return word
        at, vowel = int(self.random.integers(1, len(word))), _VOWELS[self.random.integers(len(_VOWELS))]
        head, letter, tail = word[:at], word[at], word[at + 1 :]
        edits = [head + tail, head + 2 * letter + tail, head + vowel + tail, head[:-1] + letter + head[-1] + tail]
        return edits[self.random.integers(len(edits))]
