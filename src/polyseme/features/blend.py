"""One sparse view for any language: the target, its neighbours, their letters, and the topic."""

from dataclasses import dataclass, replace

import numpy as np

from polyseme.features.neighbours import EDGE, words
from polyseme.features.representations import Ngrams
from polyseme.features.sparse import Sparse, hashed, in_slot, joined, slots
from polyseme.features.view import Contexts, View
from polyseme.parts import Array

_PLACES = Ngrams(((-1, -1), (1, 1), (-2, -2), (2, 2), (-2, -1), (1, 2), (-1, 0), (0, 1), (-1, 1)))
_PLACE_VALUES = np.array([1.3, 1.3, 1, 1, 1, 1, 1, 1, 1])
_NEAR, _FAR = 4, 100
_STEM, _GRAM, _LONGEST = 5, 3, 20

#: Rows, keys and values.
_Cells = tuple[Array, Array, Array]


@dataclass(frozen=True)
class Blend(View, kind="blend"):
    """Rows have a length of about 1, of whose square each kind of feature has its `shares`."""

    shares: tuple[float, float, float, float] = (0.1, 0.15, 0.2, 0.55)

    def features(self, contexts: Contexts, rows: Array) -> Sparse:
        kinds = [cells(contexts, rows) for cells in (_target, _places, _letters, _topic)]
        marked = [
            (at, in_slot(keys, slot), values) for slot, (at, keys, values) in enumerate(kinds)
        ]
        raw = Sparse.of(len(rows), *map(np.concatenate, zip(*marked, strict=True)))
        slot = slots(raw.keys)[raw.columns]
        block = raw.rows * len(kinds) + slot
        scale = np.sqrt(np.take(self.shares, slot) / np.bincount(block, raw.values**2)[block])
        return replace(raw, values=(raw.values * scale).astype(np.float32))

    def names(self, contexts: Contexts, row: int) -> dict[int, str]:
        """A feature of some letters goes by the word that they are in."""
        rows, layer = np.array([row]), contexts.once(words)
        form = contexts.instances[row].form
        named = [(0, _target(contexts, rows)[1], [f"{form} (+0)"] * 3)]
        named.append((1, _PLACES.keys(contexts, rows)[0], _PLACES.names(contexts, row)))
        around = layer.around(rows, _FAR, _FAR)[0]
        for place in sorted(range(-_FAR, _FAR + 1), key=abs, reverse=True)[:-1]:
            word = layer.spellings[token := around[_FAR + place]]
            named.append((3, contexts.once(_stems)[0][[token]], [word]))
            if abs(place) <= _NEAR and word:
                keys = _sided(hashed(_grams(word)), np.array([place]))
                named.append((2, keys, [word] * len(keys)))
        return {
            int(key): name
            for slot, keys, names in named
            for key, name in zip(in_slot(keys, slot), names, strict=True)
        }


def _target(contexts: Contexts, rows: Array) -> _Cells:
    layer = contexts.once(words)
    forms = [layer.spellings[number] for number in layer.targets[rows]]
    keys = hashed(
        name
        for form, row in zip(forms, rows, strict=True)
        for name in (f"={form}", f"-{form[-2:]}", str(contexts.instances[row].form[0].isupper()))
    )
    return np.arange(len(rows)).repeat(3), keys, np.ones(len(keys))


def _places(contexts: Contexts, rows: Array) -> _Cells:
    keys = _PLACES.keys(contexts, rows)
    return (
        np.arange(len(rows)).repeat(keys.shape[1]),
        keys.ravel(),
        np.tile(_PLACE_VALUES, len(rows)),
    )


def _letters(contexts: Contexts, rows: Array) -> _Cells:
    """Character n-grams of the nearest words: what inflections and agreement leave in common."""
    at, places, tokens = _window(contexts, rows, _NEAR)
    distinct, word = np.unique(tokens, return_inverse=True)
    grams = [_grams(contexts.once(words).spellings[number]) for number in distinct]
    sizes = np.array([len(each) for each in grams], np.intp)
    keys, counts = hashed(gram for each in grams for gram in each), sizes[word]
    cells = np.repeat(sizes.cumsum()[word] - counts.cumsum(), counts) + np.arange(counts.sum())
    places = places.repeat(counts)
    return at.repeat(counts), _sided(keys[cells], places), 1 / np.abs(places)


def _topic(contexts: Contexts, rows: Array) -> _Cells:
    """The beginnings of words. Near ones count more, and so do long ones, as they are rarer."""
    at, places, tokens = _window(contexts, rows, _FAR)
    keys, lengths = contexts.once(_stems)
    return at, keys[tokens], np.abs(places) ** -0.6 * lengths[tokens] ** 1.5


def _window(contexts: Contexts, rows: Array, reach: int) -> tuple[Array, Array, Array]:
    tokens = contexts.once(words).around(rows, reach, reach)
    tokens[:, reach] = EDGE
    at, columns = np.nonzero(tokens != EDGE)
    return at, columns - reach, tokens[at, columns]


def _stems(contexts: Contexts) -> tuple[Array, Array]:
    stems = [word[:_STEM] for word in contexts.once(words).spellings]
    return hashed(stems), np.array([len(stem) for stem in stems])


def _grams(word: str) -> list[str]:
    marked = f"<{word[:_LONGEST]}>"
    return [marked[start : start + _GRAM] for start in range(len(marked) - _GRAM + 1)]


def _sided(keys: Array, places: Array) -> Array:
    return joined(keys, (places > 0).astype(np.uint64))
