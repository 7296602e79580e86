"""Fitting the three models with LightGBM, on held-out pages of the loaded KBs as they are and as poorer KBs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from ...common.errors import InputError
from ..arrays.columns import Positions
from ..models import text_models as models
from ..models.boosting import fit_trees
from ..models.features import directions
from ..models.text_features import TEXT
from ..models.text_models import Model, Models
from ..text.index.page_mask import page_texts
from ..text.linker import TextLinker
from ..text.passages import batches
from .collection_examples import TextAbout, collection_rows, texts_about
from .entity_examples import entity_rows
from .examples import Example, Rows, example_of
from .hold_out import Condition, HeldOutIndexes, held_out_pages, random_for
from .renaming import Renamer
from .spot_examples import spot_rows

# The background, the collections, and the share of the examples that is used under those conditions.
CONDITIONS: list[tuple[Condition | None, Condition, float]] = [
    ("full", "full", 1),
    (None, "full", 0.15),
    ("facts", "titles", 0.25),
    ("full", "titles", 0.15),
    (None, "titles", 0.15),
    ("full", "small", 0.3),
    ("small", "small", 0.4),
    (None, "small", 0.2),
]
# Only the choice of collection is also trained under these.
CHOICE_CONDITIONS: list[tuple[Condition | None, Condition, float]] = [("small", "full", 0.4)]
MOST_COLLECTIONS = 60
_EXAMPLES = 300  # of each collection
_BACKGROUND_EXAMPLES = 4_000
_CASELESS_EVERY = 6  # One example in so many is read in lower case.
_RENAMED_CHARACTERS = 1500  # The examples up to this length are also read with shorter names.
_LINKING_EXAMPLES = 2_200  # of all collections together, so that they do not drown the background's
_LEAST_ROWS = 2_000  # of each label: with fewer, the shipped model is the better one
_TRIGGER_PAGES, _TRIGGER_CHARACTERS = 200_000, 1_000  # the best known pages are read, and only their openings
_TRIGGER_BATCH = 200  # pages

_COMMON = {"num_leaves": 32, "feature_fraction": 0.5, "lambda_l2": 10, "min_data_in_leaf": 100}
_SETTINGS: dict[str, dict[str, Any]] = {
    "entity": {"objective": "binary", "num_iterations": 112, "learning_rate": 0.14},
    "spot": {"objective": "binary", "num_iterations": 80, "learning_rate": 0.16},
    "collection": {"objective": "lambdarank", "num_iterations": 200, "learning_rate": 0.08, "num_leaves": 16},
}


def joined(parts: Iterable[Rows | None], *, ranking: bool = False) -> Rows | None:
    """All the rows, or None if there are none. For a ranking, the queries of different parts are kept apart."""
    kept = [
        Rows({name: values.astype(np.float32) for name, values in part.features.items()}, *part[1:])
        for part in parts
        if part and len(part.labels)
    ]
    if not kept:
        return None
    weights = [part.weights + (at << 32) * ranking for at, part in enumerate(kept)]
    features = {name: np.concatenate([part.features.pop(name) for part in kept]) for name in list(kept[0].features)}
    return Rows(features, np.concatenate([part.labels for part in kept]), np.concatenate(weights))


def fit(name: str, rows: Rows, features: Sequence[str] | None = None) -> Model:
    """The model called `name`, fitted on the given features or on all."""
    ranking = name == "collection"
    shape = {"group": np.unique(rows.weights, return_counts=True)[1]} if ranking else {"weight": rows.weights}
    chosen = {feature: rows.features[feature] for feature in features or rows.features}
    return Model(fit_trees(chosen, rows.labels, _COMMON | _SETTINGS[name], directions(TEXT[name]), **shape))


def all_held_out(indexes: HeldOutIndexes) -> dict[str, Positions]:
    names = filter(None, [indexes.background_name, *indexes.collections])
    return {name: held_out_pages(indexes.snapshot.index(name)) for name in names}


class Trainer:
    """`pages` holds the held-out pages to learn from, by KB. `labelled` are examples that are no pages."""

    def __init__(
        self, indexes: HeldOutIndexes, pages: Mapping[str, Positions], labelled: Sequence[Example] = ()
    ) -> None:
        self.indexes, self.labelled = indexes, labelled
        self.examples = {name: self._examples(name, chosen) for name, chosen in pages.items()}
        self.counts: dict[str, int] = {}  # of the rows that each model was fitted on

    @classmethod
    def of_all(cls, indexes: HeldOutIndexes, labelled: Sequence[Example] = ()) -> "Trainer":
        return cls(indexes, all_held_out(indexes), labelled)

    def _examples(self, name: str, pages: Positions) -> list[Example]:
        """A small wiki's pages give up to three excerpts each."""
        index, random = self.indexes.snapshot.index(name), random_for(name, "excerpts")
        pages = np.tile(pages[index.spans.lengths(pages) >= 2], 3)
        most = _BACKGROUND_EXAMPLES if name == self.indexes.background_name else _EXAMPLES
        return [example_of(index, page, random) for page in pages[:most].tolist()]

    def _settings(self) -> Iterator[tuple[HeldOutIndexes, str, list[Example]]]:
        """Under each of the CONDITIONS: the indexes, and each KB's name and share of the examples."""
        for background, collections, share in CONDITIONS:
            indexes = self.indexes.variant(background, collections)
            for name, examples in self.examples.items():
                if name in indexes.collections or indexes.background_name:
                    count = (
                        min(len(examples), _LINKING_EXAMPLES // len(indexes.collections))
                        if name in indexes.collections
                        else len(examples)
                    )
                    order = random_for(name, background, collections).permutation(count)
                    yield indexes, name, [examples[at] for at in order[: int(share * count)]]

    def _linking_rows(self, rows_of: Callable[..., Rows | None], *more: Model) -> Iterator[Rows | None]:
        for indexes, name, examples in self._settings():
            background = name == indexes.background_name
            if not background or indexes.condition == "full" or indexes.background_condition != "full":
                examples = [replace(one, caseless=at % _CASELESS_EVERY == 1) for at, one in enumerate(examples)]
                if rows_of is entity_rows and indexes.condition == "full":
                    renamer = Renamer(indexes.mention_index(name), random_for(name, "renaming"))
                    examples += [renamer.renamed(one) for one in examples if len(one.text) <= _RENAMED_CHARACTERS]
                for batch in batches(examples):
                    yield rows_of(batch, indexes.mention_index(name), None if background else indexes.background, *more)

    def entity_rows(self) -> Rows | None:
        by_kb, loaded = defaultdict(list), self.indexes.loaded
        for example in self.labelled:
            if example.kb and example.links:
                by_kb[example.kb].append(example)
        labelled = (
            entity_rows(
                batch, loaded.mention_index(name), None if name == loaded.background_name else loaded.background
            )
            for name, examples in by_kb.items()
            for batch in batches(examples)
        )
        return joined(chain(self._linking_rows(entity_rows), labelled))

    def spot_rows(self, entity: Model) -> Rows | None:
        return joined(self._linking_rows(spot_rows, entity))

    def collection_rows(self) -> Rows | None:
        return joined(self._collection_rows(), ranking=True)

    def _collection_settings(self) -> Iterator[tuple[HeldOutIndexes, str, list[Example]]]:
        """The background's pages are texts about no collection, also where the background is left out."""
        for background, collections, share in [*CONDITIONS, *CHOICE_CONDITIONS]:
            indexes = self.indexes.variant(background, collections)
            for name, examples in self.examples.items():
                order = random_for(name, background, collections, share).permutation(len(examples))
                yield indexes, name, [examples[at] for at in order[: int(share * len(examples))]]

    def _collection_rows(self) -> Iterator[Rows | None]:
        """A page is an example of its collection only if most of its links still have their targets there."""
        among = set(self.examples)
        for indexes, name, examples in self._collection_settings():
            if name in indexes.collections:
                exists = np.append(indexes.exists(name), False)
                examples = [one for one in examples if 2 * sum(exists[link[2]] for link in one.links) > len(one.links)]
            for batch in batches(texts_about(name, examples, self.examples, indexes)):
                yield collection_rows(batch, indexes, among)
        indexes = self.indexes.variant("loaded", "loaded")
        for batch in batches(example for example in self.labelled if not example.links):
            yield collection_rows([TextAbout(one.text, one.kb) for one in batch], indexes, set(indexes.collections))

    def fitted(self, name: str, rows: Rows | None) -> Model:
        """The model, or the shipped one if the KBs give too few examples to beat it."""
        if rows is None or min(np.count_nonzero(rows.labels), np.count_nonzero(~rows.labels)) < _LEAST_ROWS:
            return models.shipped()[name]
        self.counts[name] = len(rows.labels)
        return fit(name, rows)

    def train(self, *, triggers: bool) -> Models:
        """With `triggers`, Stage 1 is trained twice, and its first pass leaves them in `indexes.triggers`."""
        progress = self.indexes.snapshot.progress
        with progress.task("Training the text models", 3 + triggers, "models") as advance:
            entity = self.fitted("entity", self.entity_rows())
            advance(1)
            trained = {"entity": entity, "spot": self.fitted("spot", self.spot_rows(entity))}
            advance(1)
            self.indexes.triggers = {}
            trained["collection"] = self.fitted("collection", self.collection_rows())
            advance(1)
            if triggers and "collection" in self.counts and self.indexes.background_name:
                self.indexes.triggers = find_triggers(self.indexes.variant("loaded", "full"), trained)
                trained["collection"] = self.fitted("collection", self.collection_rows())
        return trained


def find_triggers(indexes: HeldOutIndexes, trained: Models) -> dict[str, list[str]]:
    """For each collection, the ids of the background's pages that Stage 1 takes to be about it."""
    if indexes.background is None:
        raise InputError("triggers are pages of the background, and there is none")
    index, indexes.models = indexes.background.index, trained
    pages = np.flatnonzero(index.texts.sizes() + index.descriptions.sizes())
    pages = pages[np.argsort(-indexes.background.popularity[pages], kind="stable")[:_TRIGGER_PAGES]]
    linker, triggers = TextLinker(indexes), defaultdict(list)
    for batch in np.array_split(pages, 1 + len(pages) // _TRIGGER_BATCH):
        texts = [text[:_TRIGGER_CHARACTERS] for text in page_texts(index, batch)]
        for id, (top,) in zip(index.ids.take(batch), linker.rank(texts, limit=1), strict=True):
            if top.name:
                triggers[top.name].append(id)
    return dict(triggers)


def training_collections(sizes: Mapping[str, int]) -> list[str]:
    """Of very many collections, those with the most links."""
    return sorted(sorted(sizes, key=lambda name: -sizes[name])[:MOST_COLLECTIONS])
