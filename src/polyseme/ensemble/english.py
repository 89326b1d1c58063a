"""What grouping needs to know of English: whether a text is in it, and how its words inflect."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from polyseme.lexicon.wordnet import wordnet
from polyseme.records import Instance, Pos

_SAMPLE = 60
_REACH = 150
_ENGLISH_SHARE = 0.7
_LETTERS = re.compile(r"[^\W\d_]{2,}")

_DETERMINERS = "a an the this these those my your his its our their each every any no some of"
_BEFORE_VERBS = "to i you he she it we they who will would can could may might must should not"
_HINTS: dict[str, Pos] = {
    **dict.fromkeys(_DETERMINERS.split(), "NOUN"),
    **dict.fromkeys(_BEFORE_VERBS.split(), "VERB"),
}
# WordNet has no entries for these.
_OTHERS = (
    "against among and because during for from her him if into shall since than that them toward "
    "towards until upon what when where which while whom whose with without"
)
_FUNCTION_WORDS = frozenset([*_HINTS, *_OTHERS.split()])
_COMMONEST = frozenset(["the", "and", "of", "that", "with", "this", "which", "from", "were"])


def is_english(instances: Sequence[Instance]) -> bool:
    """Judged on a sample that does not depend on the order of the rows.

    Jargon can hide most of a text from the dictionary, so its commonest words count as well.
    """
    sample = sorted(instances, key=lambda row: (len(row.text) % 16, row.start, row.text))[:_SAMPLE]
    nearby = (row.text[max(row.start - _REACH, 0) : row.end + _REACH] for row in sample)
    words = Counter(_LETTERS.findall(" ".join(nearby).lower()))
    if sum(words[word] for word in _COMMONEST) >= 0.06 * words.total():
        return True
    known = (word for word in words if word in _FUNCTION_WORDS or wordnet().lemmas(word))
    return sum(words[word] for word in known) >= _ENGLISH_SHARE * words.total()


def lemmas(form: str, pos: Pos | None, may_be_name: bool) -> list[str]:
    """What a form can be an inflection of, likeliest first. Terms outside WordNet take plurals."""
    entries = wordnet().lemmas(form, pos)
    if not may_be_name:  # Then "banks" is not the botanist.
        entries.sort(key=lambda entry: all(wordnet().capitalised[wordnet().sense_rows(*entry)]))
    listed = [lemma.replace("_", " ") for lemma, _ in entries]
    guessed = [base for base, kind in wordnet().morphology.bases(form) if kind == (pos or "NOUN")]
    return list(dict.fromkeys(listed or [form, *guessed]))


def inflections(lemma: str, pos: Pos) -> set[str]:
    """A verb phrase inflects its first word, and any other phrase its last."""
    words = lemma.split()
    head = 0 if pos == "VERB" else len(words) - 1
    forms = wordnet().inflections(words[head], pos)
    return {" ".join([*words[:head], form, *words[head + 1 :]]) for form in forms}


def parts_of_speech(lemma: str, forms: Collection[str], rows: Sequence[Instance]) -> list[Pos]:
    """What a word was used as: by its labels if they tell, else by its forms and their contexts."""
    keys = [wordnet().normalise(label) for label in {name for row in rows for name in row.labels}]
    if keys and all(keys):
        return sorted({wordnet().sense(key).pos for key in keys if key})
    senses = Counter(sense.pos for sense in wordnet().senses(lemma)) or Counter[Pos](["NOUN"])
    hints = Counter(map(hinted_pos, rows))
    hints["ADJ"] = hints["NOUN"]  # Both follow determiners.

    def support(pos: Pos) -> tuple[int, int, int]:
        return len(inflections(lemma, pos).intersection(forms)), hints[pos], senses[pos]

    return [max(senses, key=support)]


def hinted_pos(instance: Instance) -> Pos | None:
    """The part of speech that the word before the target suggests."""
    before = instance.text[max(instance.start - 12, 0) : instance.start].lower().split()
    return _HINTS.get(before[-1]) if before else None
