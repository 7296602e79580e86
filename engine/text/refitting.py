"""`train` for text: keeping what a user teaches, and replacing the store's models."""

import os
from collections.abc import Sequence

from ...cypher.text_training import add_lessons, read_labelled, replace_models
from ..index.library import no_default_kb
from .hold_out import HeldOutShelf
from .lessons import labelled_examples, read_clicks, stored_form
from .models import NAMES
from .reading import read_documents
from .shelf import Shelf
from .training import Trainer, training_collections


def keep_lessons(
    shelf: Shelf, labelled: Sequence[str | os.PathLike[str]], clicks: str | os.PathLike[str] | None
) -> None:
    if not shelf.kbs:
        raise no_default_kb(shelf.kbs)
    documents = stored_form(shelf, read_documents(labelled))
    connections = read_clicks(shelf, clicks) if clicks else {}
    if clicks and not connections:
        shelf.library.progress.note(f"No search in {clicks} led to both the background and a collection")
    if documents or connections:
        add_lessons(shelf.library.graph, next(iter(shelf.kbs)), documents, connections)


def refit(loaded: Shelf) -> str:
    graph = loaded.library.graph
    labelled = list(labelled_examples(loaded, read_labelled(graph)))
    shelf = HeldOutShelf(loaded, training_collections({name: loaded.kbs[name].links for name in loaded.collections}))
    trainer = Trainer.of_all(shelf, labelled)
    trained = trainer.train(triggers=True)
    replace_models(graph, next(iter(loaded.kbs)), {name: trained[name].text for name in trainer.counts}, shelf.triggers)
    outcomes = (
        f"{name} on {trainer.counts[name]:,} examples"
        if name in trainer.counts
        else f"{name} as shipped (too few examples)"
        for name in NAMES
    )
    return f"Text models: {', '.join(outcomes)}"
