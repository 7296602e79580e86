"""Names as sequences of the words that matter, so that a list and its queries are read alike.

Letters and digits are separate words (`X-300`, `X300`), dotted initials are one (`L.L.C.`), and `C++` is not `C`.
Function words and a closing legal form are left out, unless there is nothing else.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from ..arrays.columns import Bools, Columns, Floats, Ints, Keys, Positions
from ..arrays.grouping import SCATTER, places_in_runs, sum_by
from ..arrays.ragged import Ragged, offsets_by, offsets_of
from ..names.keys import Folding, exact_keys
from ..names.lexicon import FUNCTION_WORD, Lexicon
from ..names.variants import SAME_WORDS

MAX_CHARACTERS = 300
_SEPARATOR = "\n"
_MARKS = (_SEPARATOR, "(", ")")
_FOLDING = Folding({ord(mark): mark for mark in "\n()+#.,"} | {ord("&"): " and ", ord("["): "(", ord("]"): ")"})
_FOLDING.update(dict.fromkeys(map(ord, "'’`ʼ‘™®©"), ""))
_INNER_MARKS = re.compile(r"[.,](?:(?<=\b[a-z]\.)(?=[a-z]\b)|(?<=\d,)(?=\d{3}\b))")  # of initials and thousands
_TOKEN = re.compile(r"[^\W\d]+(?:[+#]+(?!\w))?|\d+(?:\.\d+)?|[\n()]")
_NUMBER_WORDS = {
    word: str(number) for number, word in enumerate("one two three four five six seven eight nine ten".split(), 1)
}
_SAME_WORDS = _NUMBER_WORDS | {word: same for word, same in SAME_WORDS.items() if len(word) > 1}  # X is a letter too.
_CODE = re.compile(r"(?<![\w./-])(?=[\w./-]*\d)\w[\w./-]{3,}")
_DIGIT = re.compile(r"\d")
_CODE_MARKS = str.maketrans("", "", "./-_")


@dataclass
class WordTable(Columns):
    """One row for each distinct word."""

    letters: Keys  # a polynomial hash, so that of two words written as one follows from theirs
    stem: Keys
    length: Ints
    initial: Ints  # the code point of the first character
    prefix: Ints  # a hash of the first three
    letter_set: Keys  # a bit for each character that it has
    frequency: Floats  # in the language, on the Zipf scale
    is_number: Bools
    is_given_name: Bools


@dataclass
class WordedTexts:
    """Some texts. All but `spellings`, `table` and `in_brackets` have one row for each."""

    words: Ragged  # positions in `table`
    in_brackets: Bools  # parallel to `words.values`
    spellings: list[str]  # parallel to `table`
    table: WordTable
    exact: Keys  # equal for texts with the same words in the same order, including those that were left out
    legal_form: Ints  # the first letter of the legal form, or 0

    def __len__(self) -> int:
        return len(self.words)

    def squashed(self) -> list[str]:
        """Each text's words, written as one."""
        joined = "".join(map(self.spellings.__getitem__, self.words.values.tolist()))
        bounds = offsets_of(self.table.length[self.words.values])[self.words.offsets].tolist()
        return [joined[start:end] for start, end in zip(bounds, bounds[1:], strict=False)]


def read_phrases(texts: Sequence[str], lexicon: Lexicon) -> WordedTexts:
    """Split texts into words.

    >>> from ..names.lexicon import lexicon
    >>> read_phrases(["Baxter & Cole, L.L.P.", "The X-300 (C++)", "The Who"], lexicon("en")).squashed()
    ['baxtercole', 'x300c++', 'who']
    """
    joined = "".join([text[:MAX_CHARACTERS].replace(_SEPARATOR, " ") + _SEPARATOR for text in texts])
    found = _TOKEN.findall(_INNER_MARKS.sub("", joined.translate(_FOLDING)))
    numbers = dict(zip(dict.fromkeys([*_MARKS, *found]), count()))
    tokens = np.fromiter(map(numbers.__getitem__, found), np.int32, len(found))
    spellings = list(map(_usual_spelling, numbers))
    table = _describe(spellings, lexicon)

    is_word = tokens >= len(_MARKS)
    last_mark = tokens[np.maximum.accumulate(np.arange(len(tokens)) * ~is_word)]
    in_brackets = (last_mark == _MARKS.index("("))[is_word]
    owner, words = np.cumsum(tokens == 0)[is_word], tokens[is_word]
    place = places_in_runs(owner)
    exact = np.zeros(len(texts), np.uint64)
    np.add.at(exact, owner, mixed(table.letters[words] + place.astype(np.uint64)))
    wordless = np.flatnonzero(exact == 0)
    exact[wordless] = exact_keys([texts[at].strip() for at in wordless.tolist()])

    is_function = ((table.frequency >= FUNCTION_WORD) & (table.length > 1))[words]
    is_form = np.fromiter(map(lexicon.legal_forms.__contains__, spellings), bool, len(spellings))[words]
    is_form &= (place > 0) & ~np.roll(table.is_number[words], 1)
    others_so_far = np.cumsum(~(is_form | is_function))
    is_form &= others_so_far == others_so_far[offsets_by(owner, len(texts))[owner + 1] - 1]
    legal_form = np.zeros(len(texts), np.int32)
    legal_form[owner[is_form]] = table.initial[words[is_form]]

    kept = ~(is_form | is_function)
    kept |= (sum_by(owner, kept, len(texts)) == 0)[owner]
    lists = Ragged(offsets_by(owner[kept], len(texts)), words[kept])
    return WordedTexts(lists, in_brackets[kept], spellings, table, exact, legal_form)


def mixed(keys: Keys) -> Keys:
    """Keys whose bits all depend on all bits of the given ones, so that their sums and parts are good keys too."""
    keys = (keys ^ (keys >> np.uint64(31))) * SCATTER
    return keys ^ (keys >> np.uint64(29))


def code_points(strings: Sequence[str]) -> Ragged:
    lengths = np.fromiter(map(len, strings), np.int64, len(strings))
    return Ragged(offsets_of(lengths), np.frombuffer("".join(strings).encode("utf-32-le"), np.uint32))


def model_code(text: str) -> str:
    """The longest run of letters and digits that has a digit, without its hyphens, or nothing.

    >>> model_code("Panasonic KX-TG1032S 2-line phone"), model_code("Top 10")
    ('kxtg1032s', '')
    """
    codes = _DIGIT.search(text) and _CODE.findall(text[:MAX_CHARACTERS])
    return max(reversed(codes), key=_code_worth).translate(_CODE_MARKS).lower() if codes else ""


def _code_worth(code: str) -> int:
    return sum(map(str.isdigit, code)) + sum(not character.islower() for character in code) + len(code)


def _usual_spelling(word: str) -> str:
    if word[0].isdigit():
        return word.removesuffix(".0").lstrip("0") or "0"
    return _SAME_WORDS.get(word, word)


def _describe(spellings: list[str], lexicon: Lexicon) -> WordTable:
    characters = code_points(spellings)
    codes, starts = characters.values.astype(np.uint64), characters.offsets[:-1]
    place = places_in_runs(characters.owners())
    terms = codes * SCATTER ** place.astype(np.uint64)
    initial = codes[starts].astype(np.int32)
    return WordTable(
        letters=np.add.reduceat(terms, starts),
        stem=exact_keys(lexicon.stems(spellings)),
        length=np.diff(characters.offsets).astype(np.int16),
        initial=initial,
        prefix=mixed(np.add.reduceat(terms * (place < 3), starts)).astype(np.uint32),
        letter_set=np.bitwise_or.reduceat(np.uint64(1) << (codes & np.uint64(63)), starts),
        frequency=lexicon.frequency(spellings),
        is_number=(initial >= ord("0")) & (initial <= ord("9")),
        is_given_name=np.fromiter(map(lexicon.given_names.__contains__, spellings), bool, len(spellings)),
    )


def short_keys(stems: Keys) -> Positions:
    """Keys of 31 bits, which `pair` can join with a position."""
    return (stems >> np.uint64(33)).astype(np.int64)
