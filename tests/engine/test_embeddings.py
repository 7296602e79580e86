"""The embeddings of a graph that has more nodes than are trained."""

import numpy as np
import pytest
from offline import snapshot_of

from kilolink.engine import embeddings


def test_an_untrained_entity_gets_the_direction_of_its_trained_neighbours(tmp_path, monkeypatch):
    pages = {"Alone": "No links.", "Hub": "[[A]] [[B]] [[Both]]", "Other": "[[C]] [[D]] [[Both]]"}
    index = snapshot_of(tmp_path, oz=pages).index("oz")
    monkeypatch.setattr(embeddings, "_MOST_NODES", 2)
    graph = embeddings._graph(index)
    nodes = embeddings._best_connected(graph)
    assert index.titles.take(nodes) == ["Hub", "Other"]
    learnt = np.eye(2, embeddings._DIMENSIONS, dtype=np.float32)
    vectors = embeddings._vectors(graph, index.find(["Hub", "C", "Both", "Alone"]), nodes, learnt)
    assert vectors[:, :2] == pytest.approx(np.array([[1, 0], [0, 1], [0.707, 0.707], [0, 0]]), abs=0.001)
