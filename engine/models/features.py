"""What a feature is. The other `*_features.py` here list those of each model, with meaning and direction.

Training holds a model to the directions, which helps it on KBs that it has never seen. A new feature is computed in
its stage and listed there, and has an effect once the model is trained again. Stored models name their features, so a
name never changes: `general` in one means the background, `fame` the popularity rank, and `role` a use of a property.
"""

from collections.abc import Mapping
from typing import NamedTuple

RISING, FREE, FALLING = 1, 0, -1  # A greater value can only raise the score, can do either, or can only lower it.


class Feature(NamedTuple):
    direction: int
    meaning: str


def directions(features: Mapping[str, Feature]) -> dict[str, int]:
    """The constraints for `fit_trees`."""
    return {name: feature.direction for name, feature in features.items()}


def leads(direction: int, names: str) -> dict[str, Feature]:
    return {f"{name}_lead": Feature(direction, f"Its `{name}`, less that of its rivals.") for name in names.split()}
