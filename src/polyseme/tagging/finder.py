"""Finds a model's words in running text."""

import re
from itertools import compress, count

from polyseme.ensemble.words import Vocabulary
from polyseme.features.tokens import plain, token_spans
from polyseme.records import Instance, Tokens

_FEW_FORMS = 200
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")


class Finder:
    """Matches whole tokens, and of terms that overlap takes the first and longest."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        #: By a form's first token, the most tokens that it can have if hyphens join its words.
        self._longest: dict[str, int] = {}
        for form in vocabulary.forms:
            if spans := token_spans(form):
                first = form[slice(*spans[0])].lower()
                self._longest[first] = max(2 * len(spans) - 1, self._longest.get(first, 0))

    def targets(self, text: str) -> list[Instance]:
        if len(self._longest) <= _FEW_FORMS and not self._may_hold_a_word(text):
            return []
        spans = token_spans(text)
        tokens, targets, taken = Tokens(spans), [], 0
        forms = [text[start:end] for start, end in spans]
        longest = {form: self._longest.get(plain(form).lower(), 0) for form in set(forms)}
        for first in compress(count(), map(longest.get, forms)):
            if (start := spans[first][0]) < taken:
                continue
            for _, end in reversed(spans[first : first + longest[forms[first]]]):
                form = text[start:end]
                if self._vocabulary.spelt(form) and not _PARAGRAPH_BREAK.search(form):
                    targets.append(Instance(text, start, end, tokens=tokens))
                    taken = end
                    break
        return targets

    def _may_hold_a_word(self, text: str) -> bool:
        """Searching for each form costs far less than tokenising."""
        return any(map(plain(text).casefold().__contains__, map(str.casefold, self._longest)))
