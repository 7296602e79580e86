"""Passing a KB on as one file."""

import os
from pathlib import Path

from ..common.errors import InputError
from ..common.files import expanded, open_draft, replacing
from ..cypher.model import KB, pick_kb
from .base import StoreBase


class Exporting(StoreBase):
    def export(self, name: str, path: str | os.PathLike[str]) -> KB:
        """Write a loaded KB to a file that `load` takes, and that can be given as `kb` for linking.

        It has nothing of other KBs, saved results, corrections or users' own nodes.
        """
        from ..common.spill import Spill
        from ..cypher.bulk import within
        from ..cypher.catalog import kb_of
        from ..cypher.export import export_loaded
        from ..loaders.exports.writing import write_export

        pick_kb(self.graph.catalog.read(), name)
        path = _destination(expanded(path))
        with replacing(path) as draft, open_draft(draft, path) as file:
            with self.graph.reading() as transaction, self.progress.task(f"Reading {name} from the graph"):
                run = within(transaction)
                content = export_loaded(run, name, path.parent)
                kb = kb_of(run("kb/get", kbs=[name])[0]["kb"])
            write_export(file, kb, content, Spill(path.parent), self.progress)
        return kb


def _destination(path: Path) -> Path:
    """Only an earlier export is replaced, so that a slip cannot cost the dump that the KB came from."""
    from ..loaders.dumps import Dump
    from ..loaders.exports.recognition import SUFFIX, is_export

    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_export(Dump(str(path), path)))):
        raise InputError(f"{path} exists and is no export: name another file, such as one that ends in {SUFFIX}")
    return path.resolve() if path.is_symlink() else path
