"""The other ways in which a name or a word is written. The rules are for English."""

import re

_SHORT_WORDS = {"saint": "st", "mount": "mt", "fort": "ft", "junior": "jr", "senior": "sr", "versus": "vs"}
_ROMAN = "ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii"
SAME_WORDS = _SHORT_WORDS | {numeral: str(number) for number, numeral in enumerate(_ROMAN.split(), 2)}
"""Folded words, each with the shorter spelling that means the same."""

_RESPELT = {long.title(): short.title() for long, short in _SHORT_WORDS.items()}
_RESPELT |= {short: long for long, short in _RESPELT.items()}
_RESPELT |= {numeral.upper(): SAME_WORDS[numeral] for numeral in _ROMAN.split() if len(numeral) > 1}
_RESPELLABLE = re.compile(rf"\b({'|'.join(_RESPELT)})\b\.?")
_ISATION = re.compile(r"(?<=\w\wi)[sz](?=ation)")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SIBILANTS = ("ss", "x", "ch", "sh")


def respelt(name: str) -> str:
    """A name of several words, with those of `SAME_WORDS` and those in -isation spelt the other way.

    >>> respelt("St. Louis"), respelt("Mount Hood"), respelt("World War II"), respelt("Saint")
    ('Saint Louis', 'Mt Hood', 'World War 2', 'Saint')
    """
    if " " not in name:
        return name
    name = _ISATION.sub(lambda letter: "s" if letter[0] == "z" else "z", name)
    return _RESPELLABLE.sub(lambda word: _RESPELT[word[1]], name)


def singular(word: str) -> str:
    """The singular of a word in lower case, or of a phrase that ends in it. Any other word stays as it is.

    >>> [singular(word) for word in ("dragons", "cities", "churches", "class", "virus", "gas")]
    ['dragon', 'city', 'church', 'class', 'virus', 'gas']
    """
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith("es") and word[:-2].endswith(_SIBILANTS) else word[:-1]


def inflected(word: str) -> str:
    """The singular of a plural, or the plural of a singular, in lower case.

    >>> [inflected(word) for word in ("Dragon", "dragons", "city", "day", "church")]
    ['dragons', 'dragon', 'cities', 'days', 'churches']
    """
    word = word.lower()
    if (one := singular(word)) != word:
        return one
    if word.endswith(("s", *_SIBILANTS)):
        return word + "es"
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeou" else word + "s"


def heading_words(heading: str) -> list[str]:
    """The words of a column's heading, or of a type's or property's title, in the singular and in lower case.

    >>> heading_words("homeTowns of_Players")
    ['home', 'town', 'of', 'player']
    """
    return list(map(singular, re.findall(r"[^\W_]+", CAMEL_HUMP.sub(" ", heading).lower())))
