"""The paper's methods by name, alone or combined as in Table VI."""

import numpy as np

from ..grid import Grid, Ranking
from ..table import Options
from .context_lookup import context_lookup
from .embedding import embedding
from .lookup import lookup
from .looping import looping
from .surface_forms import Annotations, SurfaceForms, as_ranking


def annotate(grid: Grid, options: Options) -> Ranking:
    """The second method of a hybrid fills only the cells that the first left unanswered."""
    forms, ranker = SurfaceForms.of(grid), options.graph_ranker
    methods = {
        "lookup": lambda: lookup(grid, forms),
        "context-lookup": lambda: context_lookup(grid, forms),
        "embedding": lambda: embedding(grid, forms, ranker),
        "looping": lambda: looping(grid, forms, ranker, levenshtein=options.levenshtein),
    }
    annotations: Annotations = {}
    for method in options.method.split("+"):
        annotations = methods[method]() | annotations
    for cell, entity in zip(*map(np.ndarray.tolist, grid.settled), strict=True):
        annotations[cell] = [(entity, 1.0)] if entity >= 0 else []
    return as_ranking(annotations)
