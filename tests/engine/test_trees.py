import lightgbm
import numpy as np
import pytest

from kilolink.engine.trees import Trees


@pytest.mark.parametrize("leaves", [2, 16, 31, 64])
def test_predictions_are_lightgbms(leaves):
    random = np.random.default_rng(0)
    rows = random.normal(size=(3000, 6)).round(1)
    labels = rows[:, 0] * rows[:, 1] + rows[:, 2:].sum(axis=1) > 0
    rows[labels & (random.random(3000) < 0.2), 0] = np.nan
    options = {"objective": "binary", "num_leaves": leaves, "verbose": -1, "num_threads": 1}
    model = lightgbm.train(options, lightgbm.Dataset(rows, labels), 20)
    rows[random.random(rows.shape) < 0.1] = np.nan  # also where training saw none
    trees = Trees(model.model_to_string())
    assert trees.probabilities(rows) == pytest.approx(model.predict(rows))
    assert len(trees.scores(rows[:0])) == 0
