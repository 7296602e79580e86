"""The KBs that are known by name, such as `wikipedia:en`, and where their publishers are."""

import os
import re
from dataclasses import dataclass

from ...common.errors import InputError
from ...cypher.model import Role

_ADDRESSES = {
    "WIKIMEDIA": "https://dumps.wikimedia.org",
    "DBPEDIA": "https://downloads.dbpedia.org/repo/dbpedia",
    "FANDOM": "https://s3.amazonaws.com/wikia_xml_dumps",
    "FANDOM_WIKI": "https://{wiki}.fandom.com",
}
_LANGUAGE = r"[a-z]{2,12}(?:-[a-z]+)*"
_FORMS = {
    "wikipedia": (re.compile(rf"(?P<language>{_LANGUAGE})"), "wikipedia:en"),
    "dbpedia": (re.compile(rf"(?P<language>{_LANGUAGE})?"), "dbpedia or dbpedia:de"),
    "wikidata": (re.compile(rf"(?P<language>{_LANGUAGE})?"), "wikidata or wikidata:de"),
    "fandom": (re.compile(rf"(?P<wiki>[a-z0-9][a-z0-9-]*)(?:/(?P<language>{_LANGUAGE}))?"), "fandom:harrypotter"),
}


def address_of(publisher: str) -> str:
    return (os.environ.get(f"KILOLINK_{publisher}_MIRROR") or _ADDRESSES[publisher]).rstrip("/")


@dataclass(frozen=True)
class NamedKB:
    publisher: str
    language: str
    wiki: str = ""

    def __str__(self) -> str:
        return f"{self.publisher}:{self.wiki}/{self.language}" if self.wiki else f"{self.publisher}:{self.language}"

    @property
    def kb(self) -> str:
        name = self.wiki or self.publisher
        return name if self.language == "en" else f"{name}-{self.language}"

    @property
    def role(self) -> Role:
        if self.publisher == "wikipedia":
            return "background"
        return "collection" if self.wiki else "reference"

    @property
    def language_path(self) -> str:
        return "" if self.language == "en" else f"/{self.language}"

    @property
    def url(self) -> str:
        if self.wiki:
            return f"https://{self.wiki}.fandom.com{self.language_path}"
        return f"https://{self.language}.wikipedia.org" if self.publisher == "wikipedia" else ""


def unknown_source(source: str, example: str = "wikipedia:en or fandom:harrypotter") -> InputError:
    return InputError(f"{source!r} is neither a file nor the name of a KB, such as {example}")


def named_kb(source: object, language: str = "en") -> NamedKB | None:
    """The KB that a source names, unless there is a file or folder of that name."""
    if not isinstance(source, str) or os.path.exists(source):
        return None
    publisher, _, rest = source.lower().partition(":")
    if publisher not in _FORMS:
        return None
    form, example = _FORMS[publisher]
    if not (parts := form.fullmatch(rest)):
        raise unknown_source(source, example)
    return NamedKB(publisher, parts["language"] or language, parts.groupdict().get("wiki", ""))
