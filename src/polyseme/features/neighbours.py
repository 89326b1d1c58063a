"""The tokens around every target of a corpus, as arrays of keys."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from polyseme.errors import DataError, PolysemeError
from polyseme.features.sparse import hashed
from polyseme.features.tokens import plain, token_spans
from polyseme.features.view import Contexts
from polyseme.parts import Array
from polyseme.records import Span

#: The number of the token that stands beyond either end of a text.
EDGE = 0
MAX_REACH = 500


@dataclass(frozen=True, eq=False)
class Neighbours:
    """One layer of a corpus (words or tags), with every text laid end to end once."""

    spellings: list[str]
    keys: Array  # of each spelling
    tokens: Array  # numbers of spellings
    targets: Array  # the same for each target, which may span several tokens
    places: Array  # in `tokens`, for each instance: text start, target start and end, text end

    def around(self, rows: Array, left: int, right: int) -> Array:
        """The numbers of the tokens at -left..right, a row for each instance."""
        if max(left, right) > MAX_REACH:
            raise PolysemeError(f"a feature reaches too far: the limit is {MAX_REACH} tokens")
        first, start, end, last = self.places[rows].T[:, :, None]
        before, after = start + np.arange(-left, 0), end + np.arange(right)
        return np.hstack([
            np.where(before >= first, self.tokens.take(before, mode="clip"), EDGE),
            self.targets[rows, None],
            np.where(after < last, self.tokens.take(after, mode="clip"), EDGE),
        ])  # fmt: skip


def words(contexts: Contexts) -> Neighbours:
    """Words in lower case: the corpus's own tokens where it has them."""
    tokens: list[str] = []
    places: list[tuple[int, int, int, int]] = []
    laid: dict[object, tuple[int, Sequence[Span]]] = {}
    for instance in contexts.instances:
        text, own = instance.text, instance.tokens
        if (own or text) not in laid:
            spans = own.spans if own else token_spans(text)
            laid[own or text] = len(tokens), spans
            tokens += [text[start:end] for start, end in spans]
        first, spans = laid[own or text]
        start = bisect_right(spans, instance.start, key=itemgetter(1))
        end = bisect_left(spans, instance.end, start, key=itemgetter(0))
        places.append((first, first + start, first + end, first + len(spans)))
    return _layer(tokens, [instance.form for instance in contexts.instances], np.array(places))


def tags(contexts: Contexts) -> Neighbours:
    """The part-of-speech tags that the corpus gives."""
    tokens: list[str] = []
    laid = set()
    for instance in contexts.instances:
        if not (instance.tokens and instance.tokens.tags):
            raise DataError(
                instance.origin,
                "this method reads part-of-speech tags, and the text has none. Give a tagged "
                "corpus, or choose representations made of words alone",
            )
        if instance.tokens not in laid:
            laid.add(instance.tokens)
            tokens += instance.tokens.tags
    places = contexts.once(words).places - 1  # As they were before EDGE was put in front.
    return _layer(tokens, [tokens[min(start, last - 1)] for _, start, _, last in places], places)


def _layer(tokens: list[str], targets: list[str], places: Array) -> Neighbours:
    everything = ["", *tokens, *targets]
    numbers = {"": EDGE}
    number = {
        token: numbers.setdefault(plain(token).lower(), len(numbers))
        for token in dict.fromkeys(everything)
    }
    coded = np.fromiter(map(number.__getitem__, everything), np.int32, len(everything))
    split = 1 + len(tokens)
    return Neighbours(list(numbers), hashed(numbers), coded[:split], coded[split:], places + 1)
