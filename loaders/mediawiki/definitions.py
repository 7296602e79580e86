"""What a wiki's own template pages say that their templates do."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple
from urllib.parse import quote

from .markup import strip_hidden

MAX_INLINE_LENGTH = 600
_MAX_INLINE_WORDS = 4  # with more words of its own, a template is a notice

# The names by which wikis link to Wikipedia, where the dump does not define them.
WIKIPEDIA_LINK = re.compile(r"w|wp[a-z]?|wiki|wikipedia ?link")
WIKIPEDIA_BANNER = re.compile(
    r"(?:(?:from|see|en|uses?)[ -]?)?(?:wikipedia|wp)(?:[ -]?(?:content|text|credit|article))?"
)


class Use(Enum):
    INLINE = auto()  # short enough to expand
    INFOBOX = auto()
    DISAMBIGUATION = auto()
    BANNER = auto()  # credits the page's counterpart in Wikipedia
    OTHER = auto()  # none of these, whatever its name suggests


class Definition(NamedTuple):
    use: Use
    text: str = ""  # the wikitext of an inline template, or the links of a banner
    name: str = ""  # its own, which differs from the name in a call that is redirected


def _ifeq(values: list[str]) -> str:
    return values[2] if values[0] == values[1] else values[3]


def _switch(values: list[str]) -> str:
    matched, default = False, ""
    for case in filter(None, values[1:]):
        label, equals, value = (part.strip() for part in case.partition("="))
        matched = matched or label == values[0]
        if matched and equals:
            return value
        if label == "#default" or not equals:
            default = value if equals else label
    return default


def _escaped(values: list[str]) -> str:
    return quote(values[0].replace(" ", "_"), safe="/:(),")


# Each takes at least four values.
FUNCTIONS: dict[str, Callable[[list[str]], str]] = {
    "#if": lambda values: values[1] if values[0] else values[2],
    "#ifeq": _ifeq,
    "#ifexist": lambda values: values[1],
    "#switch": _switch,
    "lc": lambda values: values[0].lower(),
    "uc": lambda values: values[0].upper(),
    "lcfirst": lambda values: values[0][:1].lower() + values[0][1:],
    "ucfirst": lambda values: values[0][:1].upper() + values[0][1:],
    "formatnum": lambda values: values[0],
    "urlencode": _escaped,
    "anchorencode": _escaped,
    "localurl": lambda values: f"/wiki/{_escaped(values)}",
}

_ONLY_INCLUDED = re.compile(r"<onlyinclude>(.*?)(?:</onlyinclude>|\Z)", re.S | re.I)
_NOT_INCLUDED = re.compile(
    r"<noinclude>.*?(?:</noinclude>|\Z)|</?includeonly>|(?:safe)?subst:|\{\{\{\|\}\}\}", re.S | re.I
)
_INFOBOX = re.compile(r"<infobox[\s>]|class ?= ?[\"']?[\w -]{0,60}infobox|\{\{\s*(?:#invoke:)?infobox", re.I)
_DISAMBIGUATION = re.compile(r"__DISAMBIG__|\[\[category: ?disambig\w*(?: pages?)?[|\]]", re.I)
_BLOCK = re.compile(r"\{\||<(?:div|table|center|blockquote)|\n[*#=]|^[:*#=]|\{\{\s*(?:#invoke|#tag|\w*box)", re.I)
_PARAMETER = re.compile(r"\{\{\{([^{}|]*)(?:\|((?:[^{}]++|\{\{[^{}]*\}\})*+))?\}\}\}")
_ON_WIKIPEDIA = re.compile(
    r"\[\[:?(?:wikipedia|wp|w):(?=[^\[\]|]{0,20}\{\{)[^\[\]]{1,200}\]\]"
    r"|\[(?:https?:)?//[\w.]{0,20}wikipedia\.org(?:/wiki/\{\{|\{\{localurl)[^\[\]]{1,200}\]",
    re.I,
)
_NOT_WORDS = re.compile(r"<[^<>]*>|\[\[[^\[\]]*\]\]|\{\{+[^{}|]*|\w+://\S*|&\w+;")


def define(name: str, wikitext: str) -> Definition | None:
    """Classify a template page. None leaves its calls to the conventions that wikis share."""
    text = _NOT_INCLUDED.sub("", "".join(_ONLY_INCLUDED.findall(wikitext)) or wikitext)
    if _INFOBOX.search(text) and "{{{" in text or "<infobox" in text:
        return Definition(Use.INFOBOX, name=name)
    text = strip_hidden(text, []).strip()
    if _DISAMBIGUATION.search(text):
        return Definition(Use.DISAMBIGUATION, name=name)
    if len(text) <= MAX_INLINE_LENGTH and not _BLOCK.search(text):
        own_words = re.findall(r"[^\W\d]{2,}", _NOT_WORDS.sub(" ", text))
        if len(own_words) <= _MAX_INLINE_WORDS:
            return Definition(Use.INLINE, text, name)
    if link := _ON_WIKIPEDIA.search(text):
        return Definition(Use.BANNER, link[0], name)
    if WIKIPEDIA_LINK.fullmatch(name.lower()) and "wikipedia" not in text.lower():
        return Definition(Use.OTHER, name=name)
    return None


def substitute(text: str, values: dict[str, str], missing: str = "") -> str:
    """Fill in the `{{{parameters}}}` of a definition. Values go in last, so that they are never read as parameters."""
    used: list[str] = []

    def fill(parameter: re.Match[str]) -> str:
        value = values.get(parameter[1].strip())
        if value is None and parameter[2] is not None:
            return parameter[2]
        used.append(missing if value is None else value)
        return f"\0{len(used) - 1}\0"

    count = 1
    while count:
        text, count = _PARAMETER.subn(fill, text)
    return re.sub("\0(\\d+)\0", lambda mark: used[int(mark[1])], text)
