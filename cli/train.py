"""`train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from ..common.wording import count_of
from .app import app, open_store
from .kb_options import chosen_kbs, loaded_kbs
from .output import Encoding


@app.command()
def train(
    kb: Annotated[list[str] | None, Option(metavar="NAME", help="Train only this list or KB. Repeatable.")] = None,
    embeddings: Annotated[
        bool | None,
        Option(help="Train embeddings, for the table methods that use them. Default: with gensim, and no labels."),
    ] = None,
    text: Annotated[
        bool | None, Option(help="Refit the text models on the KBs' own links. Default: without --kb or labels.")
    ] = None,
    labelled: Annotated[
        list[Path] | None, Option(exists=True, help="Learn from these labelled documents or tables. Repeatable.")
    ] = None,
    clicks: Annotated[
        Path | None, Option(exists=True, dir_okay=False, help="A log with session, query, url and seconds.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Learn from labels and corrections, refit the text models, and train embeddings. Linking works without it."""
    with open_store() as store:
        kb = loaded_kbs(store, chosen_kbs(store, kb, encoding), "Training")
        if summary := store.train(labelled=labelled or (), clicks=clicks, kb=kb, text=text, encoding=encoding):
            store.progress.note(summary)
        if embeddings or (embeddings is None and not labelled and find_spec("gensim")):
            store.progress.note(f"Embeddings are ready for {count_of(len(store.train_embeddings(kb)), 'KB')}")
