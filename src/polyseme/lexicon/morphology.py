"""English inflection, by WordNet's lists of exceptions and its rules for endings."""

from collections.abc import Iterator, Mapping, Sequence

from polyseme.records import Pos

_ENDINGS: dict[Pos, list[tuple[str, str]]] = {
    "NOUN": [
        ("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"),
        ("men", "man"), ("ies", "y"),
    ],
    "VERB": [
        ("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
    ],
    "ADJ": [("er", "e"), ("est", "e"), ("er", ""), ("est", "")],
    "ADV": [],
}  # fmt: skip
_CONTRACTIONS = {"'s": ["be", "have"], "'re": ["be"], "'m": ["be"], "'ve": ["have"]}
_VOWELS = "aeiou"
_HISSES = ("s", "x", "z", "ch", "sh")


class Morphology:
    def __init__(self, exceptions: Mapping[Pos, Mapping[str, Sequence[str]]]) -> None:
        self._exceptions = {**exceptions, "VERB": {**exceptions["VERB"], **_CONTRACTIONS}}

    def bases(self, word: str) -> Iterator[tuple[str, Pos]]:
        """What a word might be an inflection of, whether or not that is in the lexicon."""
        for pos, endings in _ENDINGS.items():
            listed = self._exceptions[pos].get(word, ())
            yield from ((base, pos) for base in listed if base != word)
            if word in listed:  # WordNet's way to say that "gas" is no plural.
                continue
            for ending, restored in endings:
                base = word.removesuffix(ending) + restored
                if word.endswith(ending) and _takes(base, ending, restored):
                    yield base, pos

    def inflections(self, lemma: str, pos: Pos) -> set[str]:
        """The lemma and the forms that could be its inflections."""
        regular = {
            lemma.removesuffix(restored) + ending
            for ending, restored in _ENDINGS[pos]
            if lemma.endswith(restored) and _takes(lemma, ending, restored)
        }
        listed = {form for form, bases in self._exceptions[pos].items() if lemma in bases}
        return {lemma} | regular | listed - _CONTRACTIONS.keys()


def _takes(base: str, ending: str, restored: str) -> bool:
    """Whether English spelling allows this regular ending: "hoped" cannot come from "hop"."""
    if len(base) < 2:
        return False
    if restored:
        return base not in ("be", "see") or ending == "s"
    if ending == "s":
        return not base.endswith(("s", "x", "z", "sh"))
    if ending == "es":
        return base.endswith((*_HISSES, "o"))
    if base.endswith("e"):
        return ending == "ing" and (base == "be" or base.endswith(("ee", "ye", "oe", "ge", "ue")))
    vowels = sum(letter in _VOWELS + "y" for letter in base)
    return not (vowels == 1 and base[-2] in _VOWELS and base[-1] not in "wx")
