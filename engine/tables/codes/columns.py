"""Which standard a column follows, if any. A code means nothing alone: `CA` is Canada or California by its column."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from ...names.keys import fold
from ...names.standards import (
    COUNTRY,
    CURRENCY,
    LANGUAGE,
    NORTH_AMERICA,
    STATE,
    Register,
    Standard,
    registers,
    states_key,
)
from ...names.variants import heading_words

HEADINGS = {
    COUNTRY: frozenset("country countrycode ctry cntry nation nationality iso iso2 iso3 land pay pais pai".split()),
    STATE: frozenset("state st province prov region territory canton subdivision bundesland estado uf".split()),
    CURRENCY: frozenset("currency ccy cur curr wahrung devise moneda".split()),
    LANGUAGE: frozenset("language lang locale sprache langue idioma".split()),
}
_COMMON = (COUNTRY, NORTH_AMERICA, CURRENCY, LANGUAGE)
_CODE = re.compile(r"[A-Za-z]{2,3}|[A-Z]{2}-[A-Z\d]{1,3}")
_SAMPLE = 300  # distinct cells
_SHARE, _SHARE_UNDER_HEADING = 0.85, 0.5  # So much of a column must be in the register.
# These are in log odds. A register is taken where its codes are unlikely to fit by chance.
_PRIOR, _PRIOR_OF_OTHER_STATES, _HEADING, _NAME = -6.0, -11.0, 9.0, 4.0


def entry_of(register: Register, text: str) -> Standard | None:
    """The entry that has this code, in either case, or this name."""
    return (register.codes.get(text.upper()) if is_code(text) else None) or register.names.get(fold(text))


def is_code(text: str) -> bool:
    return _CODE.fullmatch(text) is not None and (text.isupper() or text.islower())


def kinds_of_heading(heading: str) -> set[str]:
    words = set(map(fold, heading_words(heading)))
    return {kind for kind, own in HEADINGS.items() if words & own}


def register_of(heading: str, cells: Iterable[str]) -> Register | None:
    """The register that explains the cells best, if one does so well enough."""
    texts = list(filter(None, dict.fromkeys(cells)))[:_SAMPLE]
    announced, codes = kinds_of_heading(heading), list(filter(is_code, texts))
    if not texts:
        return None
    # Columns of plain names are only compared with the common registers, which keeps most tables quick.
    keys: Sequence[str] = list(registers()) if len(codes) >= _SHARE * len(texts) else _COMMON
    names = [fold(text) for text in texts if not is_code(text)]
    if not codes and all(registers()[key].names.keys().isdisjoint(names) for key in _COMMON):
        return None
    best, best_odds = None, 0.0
    for key in keys:
        register, kind = registers()[key], key if key in HEADINGS else STATE
        is_announced = kind in announced
        # Without a heading, codes must be in their usual case.
        own = [code.upper() for code in codes if is_announced or code.islower() == (kind == LANGUAGE)]
        coded = [code for code in own if code in register.codes]
        named = sum(name in register.names for name in names) if key in _COMMON else 0
        found = len(coded) + named
        if not found or found < (_SHARE_UNDER_HEADING if is_announced and key in _COMMON else _SHARE) * len(texts):
            continue
        odds = (_PRIOR if key in _COMMON else _PRIOR_OF_OTHER_STATES) + _HEADING * is_announced + _NAME * named
        odds += sum(_surprise(key, len(code)) for code in coded) + (len(texts) - found) * math.log(1 - _SHARE)
        if odds > best_odds:
            best, best_odds = register, odds
    return best


def is_code_among(text: str, heading: str, cells: Sequence[str]) -> bool:
    """Whether a text that would pass for a blank is a code like these cells, as Namibia's `NA` can be."""
    if len(text) not in map(len, cells) or not all(map(is_code, cells)):
        return False
    register = register_of(heading, cells)
    return register is not None and text in register.codes


@cache
def _surprise(key: str, length: int) -> float:
    """Minus the logarithm of the chance that so many letters are a code of the register."""
    return math.log(26**length / Counter(map(len, registers()[key].codes))[length])


def state_in(country: Standard, code: str) -> Standard | None:
    """The state that has this code in one country."""
    owner = country.codes[0]
    register = registers().get(states_key(owner))
    return register and register.codes.get(f"{owner}-{code.upper()}")
