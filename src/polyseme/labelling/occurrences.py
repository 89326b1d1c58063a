"""A bounded, even sample of a word's occurrences in any amount of text."""

import re
from hashlib import blake2b
from typing import NamedTuple
from unicodedata import normalize

from polyseme.ensemble.words import Vocabulary
from polyseme.messages import CONTROLS
from polyseme.records import Instance
from polyseme.tagging.finder import Finder
from polyseme.tagging.passages import Passage

_REACH = 250  # Characters on each side: about what the encoder reads, and a person will.
# A blank line, a line that ends a sentence, or one that opens with a bullet. Others only wrap.
_BREAK = re.compile(r"\n\s*\n|(?<=[.!?。\"”)])[^\S\n]*\n|\n(?=[^\S\n]*[-=+@*•#>])")
_FIRST_PART, _LAST_PART = re.compile(r"^\S{0,40}\s"), re.compile(r"\s\S{0,40}$")
_GAP = re.compile(rf"(?:\s|{CONTROLS.pattern})+|(?<=\[)(?=\[)|(?<=\])(?=\])")


class Occurrence(NamedTuple):
    """A target in its near context, on one line, and where the target starts in its document."""

    instance: Instance
    doc: int | str
    offset: int


class Sample:
    """Keeps the `size` distinct contexts with the lowest digests, whatever order they come in.

    An instance's id is made of that digest, so it is the same in every run. Those with `taken`
    ids are passed over.
    """

    def __init__(self, vocabulary: Vocabulary, size: int, taken: set[str | None]) -> None:
        self._finder = Finder(vocabulary)
        self._likely = _pattern(vocabulary)
        self._prefix = f"{vocabulary.entries[0].word.lemma}-"
        self._size, self._taken = size, taken
        self._kept: dict[str, Occurrence] = {}
        self._ceiling: str | None = None

    def add(self, passage: Passage) -> None:
        for match in self._likely.finditer(passage.text):
            before, rest = _context(passage.text, *match.span())
            name = self._prefix + blake2b(f"{before}\0{rest}".encode(), digest_size=6).hexdigest()
            if name in self._kept or name in self._taken or name > (self._ceiling or name):
                continue
            for target in self._finder.targets(before + rest):
                if target.start == len(before):
                    instance = Instance(target.text, target.start, target.end, id=name)
                    offset = passage.offset + match.start()
                    self._kept[name] = Occurrence(instance, passage.doc, offset)
            if len(self._kept) == 2 * self._size:
                self._kept = dict(sorted(self._kept.items())[: self._size])
                self._ceiling = max(self._kept)

    def occurrences(self) -> list[Occurrence]:
        return [self._kept[name] for name in sorted(self._kept)[: self._size]]


def _pattern(vocabulary: Vocabulary) -> re.Pattern[str]:
    """Matches wherever the word may be, so that the rest of the text is never tokenised."""
    choices = []
    forms = {normalize(kind, form) for form in vocabulary.forms for kind in ("NFC", "NFD")}
    for form in sorted(forms, key=len, reverse=True):
        letters = re.sub(r"\W", lambda mark: r"\W+" if mark[0] == " " else r"\W", form)
        choices.append(f"(?i:{letters})" if form == form.lower() else letters)
    return re.compile(rf"(?<![A-Za-z])(?:{'|'.join(choices)})(?![a-z])")


def _context(text: str, start: int, end: int) -> tuple[str, str]:
    """The text before a span, and from its start on. Neither has a `[[` or `]]` left in it."""
    *earlier, before = _BREAK.split(text[max(start - _REACH, 0) : start])
    after, *later = _BREAK.split(text[end - 1 : end + _REACH], maxsplit=1)
    if not earlier and start > _REACH:
        before = _FIRST_PART.sub("", before)
    if not later and end + _REACH < len(text):
        after = _LAST_PART.sub("", after)
    return _GAP.sub(" ", before).lstrip(), _GAP.sub(" ", text[start : end - 1] + after).rstrip()
