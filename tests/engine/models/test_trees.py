import lightgbm
import numpy as np
import pytest

from kilolink.engine.models.boosting import fit_trees
from kilolink.engine.models.trees import Trees


def columns(rows):
    return {f"Column_{at}": column for at, column in enumerate(rows.T)}


@pytest.mark.parametrize("leaves", [2, 16, 31, 64, 100])
def test_predictions_are_lightgbms(leaves):
    random = np.random.default_rng(0)
    rows = random.normal(size=(3000, 6)).round(1).astype(np.float32)
    labels = rows[:, 0] * rows[:, 1] + rows[:, 2:].sum(axis=1) > 0
    rows[labels & (random.random(3000) < 0.2), 0] = np.nan
    options = {"objective": "binary", "num_leaves": leaves, "verbose": -1, "num_threads": 1}
    model = lightgbm.train(options, lightgbm.Dataset(rows, labels), 20)
    rows[random.random(rows.shape) < 0.1] = np.nan  # also where training saw none
    trees = Trees(model.model_to_string())
    assert trees.probabilities(columns(rows)) == pytest.approx(model.predict(rows))
    assert len(trees.scores(columns(rows[:0]))) == 0


def test_a_fitted_model_keeps_to_its_directions():
    random = np.random.default_rng(0)
    features = {"up": random.random(2000), "free": random.random(2000)}
    labels = (np.sin(9 * features["up"]) > 0) ^ (features["free"] > 0.9)
    trees = Trees(fit_trees(features, labels, {"objective": "binary", "num_iterations": 20}, {"up": 1}))
    assert (np.diff(trees.scores({"up": np.linspace(0, 1, 50), "free": np.zeros(50)})) >= 0).all()


def test_a_model_without_splits_gives_its_constant():
    features, options = {"only": np.arange(100.0)}, {"objective": "binary", "min_gain_to_split": 1e9}
    trees = Trees(fit_trees(features, np.arange(100) < 25, options, {}))
    assert trees.probabilities(features) == pytest.approx(np.full(100, 0.25), abs=1e-4)
