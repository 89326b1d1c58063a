"""How corpora name an ambiguous word and its senses."""

import re
from collections.abc import Iterable

from polyseme.records import Pos

_SPELLINGS: dict[Pos, str] = {
    "NOUN": "noun n nn nns",
    "VERB": "verb v vb vbd vbg vbn vbp vbz",
    "ADJ": "adj adjective a s j jj jjr jjs",
    "ADV": "adv adverb r rb rbr rbs",
}
_PARTS = {name: pos for pos, names in _SPELLINGS.items() for name in names.split()}


def part_of_speech(name: str) -> Pos | None:
    return _PARTS.get(name.lower())


def split_item(item: str, pos: str | None = None) -> tuple[str, Pos | None]:
    """The lemma and part of speech of `art.n`, `line-n` or `actuar`."""
    match = re.fullmatch(r"(.+)[.-]([nvajr])", item)
    return (match[1], _PARTS[match[2]]) if match else (item, part_of_speech(pos or ""))


def ordered(labels: Iterable[str]) -> tuple[str, ...]:
    """Each label once, with Senseval's tags for "a proper name" and "unassignable" last."""
    return tuple(sorted(dict.fromkeys(filter(None, labels)), key=("P", "U").__contains__))
