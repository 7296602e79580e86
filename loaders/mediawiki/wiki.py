"""All that the parsing of a page needs to know about its wiki."""

from dataclasses import dataclass

from ..records import Site
from .definitions import Definition
from .titles import Titles


@dataclass(frozen=True)
class Wiki:
    site: Site
    titles: Titles
    definitions: dict[str, Definition]  # by template name
    text_limit: int | None  # about how many characters of each page's text are kept
