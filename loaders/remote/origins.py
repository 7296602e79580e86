"""Where a KB comes from: the name that it gets by default, and the record by which it is updated."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ...common.errors import InputError
from ...cypher.model import KB
from ...cypher.sites import name_for, site_of
from ..dumps import has_dump_suffix, is_url
from .names import named_kb, unknown_source


@dataclass(frozen=True)
class Provenance:
    """What `kb update` repeats. It is stored in the graph, so it holds no secret."""

    source: str  # the name of a KB, or the address of a wiki's API
    language: str
    types: list[str]
    url: str  # as the user gave it
    title: str  # likewise
    release: str  # the date of the published files

    def __str__(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def of(cls, kb: KB) -> "Provenance":
        if not kb.origin:
            raise InputError(f"{kb.name} was not loaded by name or from a live wiki alone: update it with `load`")
        return cls(**json.loads(kb.origin))


@dataclass(frozen=True)
class Login:
    user: str
    password: str = field(repr=False)


def is_remote(source: object) -> bool:
    return isinstance(source, str) and (is_url(source) or named_kb(source) is not None)


def default_name(sources: Sequence[object], language: str) -> str:
    if len(sources) == 1 and isinstance(source := sources[0], str):
        if named := named_kb(source, language):
            return named.kb
        if is_url(source):
            if not has_dump_suffix(source):
                return name_for(site_of(source)).replace(".fandom.com/", "-")
        elif not Path(source).exists():
            raise unknown_source(source)
    raise InputError("name the KB with --kb, or load a folder of collections with --each")


def copies_folder(home: Path, kb: str) -> Path:
    """Where the copies of a KB's live wikis are."""
    return home / "wikis" / short_digest(kb)


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
