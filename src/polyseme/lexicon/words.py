"""Splits English into the words that WordNet's entries are made of."""

import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

import regex

#: How many words a cache holds: enough for nine in ten of a text, in a few megabytes.
COMMON = 1 << 13

_LETTER = r"[\p{L}\p{N}\p{M}\xad]"
_CLITIC = rf"(?:n['’ʼ]t|['’ʼ](?:s|re|ve|ll|d|m))(?!{_LETTER})"
_DOMAIN = (
    r"(?:com|org|net|edu|gov|mil|int|info|biz|io|co|uk|de|html?|pdf|txt|docx?|xlsx?|jpe?g|png)"
)

# Bounded repeats keep the time linear in the length of any text.
_WORD = regex.compile(
    rf"""(?=\S)(                                        # or a space would try every branch
      (?-i:[a-zA-Z]++)(?=[,;!?]?\s) | \S(?=\s)          # the usual cases, quickly
    | (?:[a-z]{{2,9}}://|www\.|mailto:)[^\s<>"]*[\w/]   # addresses stay whole
    | [\w.+-]{{0,64}}@\w+(?:[.-]\w+)*
    | (?:[\w-]{{1,63}}\.){{1,6}}(?-i:{_DOMAIN})\b(?:/[^\s<>"]*[\w/])?
    | (?:\p{{L}}\.){{2,}}                               # U.S.
    | \d+(?:[.,]\d+)+
    | (?<={_LETTER}){_CLITIC}
    | (?:(?!(?<={_LETTER}){_CLITIC})(?:{_LETTER}|(?<={_LETTER})['’ʼ](?=\p{{L}})))+
    | \S
    )""",
    regex.VERBOSE | regex.IGNORECASE,
)
_SENTENCE_END = regex.compile(r"""(?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|St))[.!?]["'”’)]*\s+$""")
_UNSPOKEN = regex.compile(r"[\p{M}\xad]")
_PLAIN = str.maketrans("’ʼ‘“”‐‑", "'''\"\"--")


class Words(NamedTuple):
    """The words and marks of a text, and where each starts."""

    text: str
    forms: list[str]
    starts: list[int]

    def end(self, word: int) -> int:
        return self.starts[word] + len(self.forms[word])

    def gap(self, word: int) -> str:
        """The white space before a word."""
        return self.text[self.end(word - 1) if word else 0 : self.starts[word]]

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The first and last word of a span."""
        first = max(bisect_right(self.starts, start) - 1, 0)
        if self.end(first) <= start and first + 1 < len(self.forms):
            first += 1
        return first, max(bisect_left(self.starts, end) - 1, first)

    def opens_paragraph(self, word: int) -> bool:
        return self.gap(word).count("\n") > 1

    def opens_sentence(self, word: int) -> bool:
        """A guess that is good enough to choose where a window ends."""
        before = self.text[max(self.starts[word] - 6, 0) : self.starts[word]]
        if _SENTENCE_END.search(before):
            return not self.forms[word].islower()
        return self.opens_paragraph(word)


def split(text: str) -> Words:
    parts = _WORD.split(text)  # Gaps and words in turn.
    return Words(text, parts[1::2], list(accumulate(map(len, parts)))[:-1:2])


def plain(word: str) -> str:
    """A word with straight quotes and the keyboard's hyphen."""
    return word.translate(_PLAIN)


def fold(word: str) -> str:
    """A word without its case, accents and typography."""
    if word.isascii():
        return word.lower()
    return str(_UNSPOKEN.sub("", unicodedata.normalize("NFKD", plain(word)))).lower()


def spelling(phrase: str) -> str:
    """What `well-known`, `well_known` and `Well known` have in common."""
    words = split(phrase.replace("_", " ")).forms
    return " ".join(word for word in map(fold, words) if word not in ("-", "."))
