"""The nesting of `{{ }}`, in linear time, and the arguments of a template call."""

import re
from collections.abc import Callable

MAX_DEPTH = 40  # calls nested deeper are dropped

Render = Callable[[str, int, str, str], str]
"""Gives a call's text from its content, its offset (-1 inside another call), and the text before and after it."""

_BRACES = re.compile(r"\{\{|\}\}")
_BLOCK_OPENING = re.compile(r"\{\{[^{}|\n]++\s*+\|[^{}=|\n]*=")
_FIELD_LINE = re.compile(r"\n *\|")
_AFTER_FIELDS = re.compile(r"\n(?=\n *+[^|\s]|'''|==)")


def expand(text: str, render: Render) -> str:
    """Replace each call with its rendering, the innermost first."""
    parts = text.split("{{")
    if len(parts) == 1:
        return text
    if len(parts) - 1 > text.count("}}"):
        parts = _repaired(text).split("{{")
    current, offset, start, too_deep = [parts[0]], len(parts[0]), 0, 0
    outer: list[list[str]] = []
    for part in parts[1:]:
        if not outer:
            start = offset
        offset += len(part) + 2
        content, *following = part.split("}}")
        if len(outer) < MAX_DEPTH:
            outer.append(current)
            current = [content]
        else:
            too_deep += 1
        for after in following:
            if too_deep:
                too_deep -= 1
                if too_deep:
                    continue
            elif outer:
                content, current = "".join(current), outer.pop()
                before = current[-1] or (current[-2] if len(current) > 1 else "")
                current.append(render(content, -1 if outer else start, before, after))
            current.append(after)
    return "".join(piece for level in [*outer, current] for piece in level)


def _repaired(text: str) -> str:
    """Balance a page with surplus `{{`, so that neither its infobox nor its prose is lost."""
    opened: list[int] = []
    thieves: dict[int, int] = {}  # by the call around it: a call that ends as an infobox does, but does not begin so
    for brace in _BRACES.finditer(text):
        if brace[0] == "{{":
            opened.append(brace.start())
        elif opened:
            start = opened.pop()
            begins_so = _BLOCK_OPENING.match(text, start) and text[max(start - 4, 0) : start].rstrip(" ")[-1:] in "\n="
            if opened and text[brace.start() - 1] == "\n" and not begins_so:
                thieves.setdefault(opened[-1], start)
    edits: list[tuple[int, int, str]] = []
    for start, limit in zip(opened, [*opened[1:], len(text)], strict=False):
        if not _BLOCK_OPENING.match(text, start):
            edits.append((start, start + 2, ""))
        elif start in thieves:
            edits.append((thieves[start], thieves[start] + 2, ""))
        else:
            line_end = text.find("\n", start, limit)
            end = limit if line_end < 0 else line_end
            if _FIELD_LINE.match(text, end):
                after = _AFTER_FIELDS.search(text, end, limit)
                end = after.start() if after else limit
            edits.append((end, end, "}}"))
    kept, position = [], 0
    for start, end, replacement in sorted(edits):
        kept += text[position:start], replacement
        position = end
    return "".join(kept) + text[position:]


def split_arguments(text: str) -> list[str]:
    """Split at the pipes outside links. A link that is never closed ends with its line."""
    parts = text.split("|")
    if "[[" not in text:
        return parts
    arguments, held, depth = [], [], 0
    for part in parts:
        held.append(part)
        if depth or "[" in part:
            depth += part.count("[[") - part.count("]]")
        if depth <= 0 or part.rstrip(" ").endswith("\n"):
            arguments.append("|".join(held))
            held, depth = [], 0
    return [*arguments, "|".join(held)] if held else arguments


def arguments(text: str) -> dict[str, str]:
    """The values of a call by name. Those without a name are numbered from 1."""
    values, count = {}, 0
    for argument in split_arguments(text) if text else ():
        name, equals, value = argument.partition("=")
        if equals and "[" not in name and "<" not in name:
            values[name.strip()] = value.strip()
        else:
            count += 1
            values[str(count)] = argument.strip()
    return values


def positional(values: dict[str, str]) -> list[str]:
    found: list[str] = []
    while (value := values.get(str(len(found) + 1))) is not None:
        found.append(value)
    return found
