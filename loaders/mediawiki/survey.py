"""The pages that must be known before any article is parsed: templates, and the main page."""

import re
from threading import Lock
from xml.sax.saxutils import escape

from .address import main_page_in, title_in
from .definitions import Definition, Use, define
from .export import Header, Page, Piece, pages_titled
from .pages import redirect_of
from .titles import MAIN_PAGE, MESSAGE, TEMPLATE, Titles, spaced

MAX_DEFINITIONS = 20_000  # every job carries them
_MAX_REDIRECTS = 500_000


class Survey:
    """Looks through pieces, which may come from several threads in any order."""

    def __init__(self, header: Header, titles: Titles, url: str, language: str) -> None:
        self._titles, self._language = titles, language
        guesses = [main_page_in(header.base), title_in(url), MAIN_PAGE, header.name]
        self._guesses = [spaced(title) for title in guesses if spaced(title)]
        template, message = header.namespaces.get(TEMPLATE, "Template"), header.namespaces.get(MESSAGE, "MediaWiki")
        starts = [f"{template}:", f"{message}:Mainpage", *self._guesses]
        ends = ["", "<", *"<" * len(self._guesses)]
        choices = "|".join(re.escape(escape(start)) + end for start, end in zip(starts, ends, strict=True))
        self._wanted = re.compile(f"<title>(?:{choices})".encode())
        self._lock = Lock()
        self._templates: dict[str, tuple[str, Definition | str | None]] = {}  # stamp, and a definition or redirect
        self._main_pages: dict[str, Page] = {}
        self._stated = Page("", MESSAGE, None, "", "")

    def look(self, piece: Piece) -> None:
        for page in pages_titled(piece, self._wanted):
            namespace, name = self._titles.split(page.title)
            with self._lock:
                if namespace == TEMPLATE:
                    self._note_template(self._titles.normal(name, TEMPLATE), page)
                elif namespace == MESSAGE:
                    self._stated = max(page, self._stated, key=lambda version: version.stamp)
                elif page.stamp >= self._main_pages.get(page.title, page).stamp:
                    self._main_pages[page.title] = page

    def _note_template(self, name: str, page: Page) -> None:
        known = self._templates.get(name)
        if name.endswith(("/doc", "/sandbox", "/testcases")) or (known and known[0] > page.stamp):
            return
        if (target := redirect_of(page, self._language)) is not None:
            meaning = self._titles.normal(self._titles.split(target)[1], TEMPLATE)
        else:
            meaning = define(name, page.text)
            # Wikipedia's small templates are countless, and lean on Lua: the conventions cover the common ones.
            if meaning and meaning.use is Use.INLINE and self._titles.on_wikipedia:
                meaning = None
        if known or (meaning and len(self._templates) < _MAX_REDIRECTS):
            self._templates[name] = page.stamp, meaning

    def definitions(self) -> dict[str, Definition]:
        found = {}
        for name in sorted(self._templates, key=lambda name: (len(name), name)):  # short names are the most used
            meaning: Definition | str | None = name
            for _ in range(4):
                if isinstance(meaning, str):
                    meaning = self._templates.get(meaning, ("", None))[1]
            if isinstance(meaning, Definition) and len(found) < MAX_DEFINITIONS:
                found[name] = meaning
        return found

    def homepage(self) -> str:
        """The id of the main page: the one that the wiki's settings name, or else the likeliest that the dump has."""
        present = (title for title in self._guesses if title in self._main_pages)
        title = spaced(self._stated.text) or next(present, self._guesses[0])
        if title in self._main_pages:
            title = redirect_of(self._main_pages[title], self._language) or title
        target = self._titles.target(title)
        return target if isinstance(target, str) else self._guesses[0]
