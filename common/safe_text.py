"""Keeping users' text as text in terminals and spreadsheets."""

import re

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*[=+@-]")
_NUMBER = re.compile(r"\s*[+-]*\s*[$€£]?[\d.,]*(?:e[+-]?\d+)?\s*%?\s*", re.IGNORECASE)
_LONGEST_NUMBER = 40


def printable(text: str) -> str:
    """Without the characters that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def no_formula(cell: str) -> str:
    """With an apostrophe before it, if a spreadsheet would run it. A signed number stays as it is."""
    if _FORMULA.match(cell) and not (len(cell) <= _LONGEST_NUMBER and _NUMBER.fullmatch(cell)):
        return f"'{cell}"
    return cell


def is_web_address(uri: str) -> bool:
    """Whether a page may link to it. Other schemes, such as `javascript:`, can run code."""
    return uri.lower().startswith(("http://", "https://"))
