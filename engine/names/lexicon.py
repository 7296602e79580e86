"""What libraries know about the words of a language: how common they are, their stems, given names and legal forms.

Those libraries are slow to import, so their data is kept in one mapped file for each language, in the user's cache.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np
import platformdirs

from ..arrays.cache_files import cached
from ..arrays.columns import Bools, Floats
from ..arrays.grouping import look_up
from ..arrays.storage import Arrays
from ..arrays.strings import Strings, pack_strings
from .keys import exact_keys, fold
from .languages import ENGLISH, KOREAN, primary_language

_VERSION = 1
FUNCTION_WORD = 6.6
"""The Zipf frequency from which a word is taken for an article, preposition or conjunction."""
_LEAST_FUNCTIONAL = 6.2  # This also takes in the commonest pronouns and auxiliary verbs.
_LEAST_STEM = 3  # in letters
# Snowball lacks Korean, whose particles are written as part of the word before them.
_PARTICLES = fold("은 는 이 가 을 를 의 에 에서 에게 으로 로 와 과 도 만 부터 까지 보다").replace(" ", "|")
_KOREAN_PARTICLE = re.compile(f"(?<=....)(?:{_PARTICLES}){{1,2}}$")
_HAN = re.compile("[\u3400-\u9fff]")


class Lexicon:
    """All words are folded. A language that a library lacks has no frequencies, or is its own stem."""

    def __init__(self, language: str) -> None:
        self.language = language
        path = platformdirs.user_cache_path("kilolink") / f"lexicon-{_VERSION}-{language}.arrays"
        self._arrays = cached(path, lambda: _compile(language))

    def frequency(self, words: Sequence[str]) -> Floats:
        """On the Zipf scale: 3 is once in a million words, 6 once in a thousand, and 0 is unknown."""
        return look_up(self._arrays["keys"], self._arrays["frequencies"], exact_keys(words))

    def are_function_words(self, words: Sequence[str]) -> Bools:
        """The commonest words of the language. Numbers and Chinese characters never count."""
        plain = np.array([word.isalpha() and not _HAN.match(word) for word in words], bool)
        return plain & (self.frequency(words) >= _LEAST_FUNCTIONAL)

    @cached_property
    def has_stems(self) -> bool:
        from Stemmer import Stemmer

        try:
            return self.language == KOREAN or Stemmer(self.language, 0) is not None
        except KeyError:
            return False

    def stems(self, words: Sequence[str]) -> list[str]:
        from Stemmer import Stemmer

        if self.language == KOREAN:
            return [_KOREAN_PARTICLE.sub("", word) for word in words]
        if not self.has_stems:
            return list(words)
        stemmer = Stemmer(self.language, 0)  # It cannot be shared between threads.
        stems = stemmer.stemWords(words)
        if self.language == ENGLISH:
            return stems
        # A name may itself end like an inflection: `Газпрома` gives `газпром`, but that gives `газпр`.
        return [
            again if len(again) >= _LEAST_STEM else stem
            for stem, again in zip(stems, stemmer.stemWords(stems), strict=True)
        ]

    @cached_property
    def legal_forms(self) -> frozenset[str]:
        """Single words, without their dots: `ltd`, `gmbh`, `llc`."""
        return frozenset(Strings(self._arrays, "legal_forms").all())

    def is_legal_form(self, word: str) -> bool:
        """In any spelling, such as `GmbH` or `S.A.`."""
        return fold(word).replace(" ", "") in self.legal_forms

    @cached_property
    def given_names(self) -> dict[str, frozenset[str]]:
        """Each given name, with its nicknames and the names that it is short for."""
        lines = map(str.split, Strings(self._arrays, "given_names").all())
        return {name: frozenset(others) for name, *others in lines}


@cache
def lexicon(language: str) -> Lexicon:
    """`language` is a code such as `en` or `pt-BR`."""
    return Lexicon(primary_language(language))


def _compile(language: str) -> Arrays:
    import wordfreq
    from cleanco.termdata import terms_by_country, terms_by_type
    from nicknames import NickNamer

    shares = wordfreq.get_frequency_dict(language) if language in wordfreq.available_languages() else {}
    # The commonest spelling comes first, so it is the one that is kept of those that fold alike.
    keys, first = np.unique(exact_keys(list(map(fold, shares))), return_index=True)
    frequencies = np.log10(np.array(list(shares.values()))[first]) + 9

    forms = {form for terms in (*terms_by_country.values(), *terms_by_type.values()) for form in terms}
    words = {fold(word.replace(".", "")).replace(" ", "") for form in forms for word in form.split()[:2]}

    related = defaultdict(set)
    for name, nicknames in NickNamer().nickname_lookup.items():
        for nickname in nicknames:
            related[name].add(nickname)
            related[nickname].add(name)
    return {
        "keys": keys,
        "frequencies": frequencies.astype(np.float32),
        **pack_strings("legal_forms", sorted(word for word in words if len(word) > 1)),
        **pack_strings("given_names", (" ".join([name, *sorted(related[name])]) for name in sorted(related))),
    }
