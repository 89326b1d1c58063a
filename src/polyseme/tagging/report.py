"""What `train` tells the user."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from polyseme.ensemble.words import Word
from polyseme.learners.member import Labels
from polyseme.messages import printable
from polyseme.parts import Array
from polyseme.records import Instance

FEW_EXAMPLES = 5

_MOST_WORDS, _MOST_NOTES, _MOST_NAMED = 40, 20, 8


class WordReport(NamedTuple):
    """Of `tested` examples, how many are right when held out, and by the commonest label."""

    word: Word
    examples: int
    senses: dict[str, int]
    tested: int
    right: int
    baseline: int

    @classmethod
    def of(cls, word: Word, labels: Labels, held_out: Array | None, usable: Array) -> WordReport:
        sizes = zip(labels.classes, labels.counts.tolist(), strict=True)
        senses = {name: size for name, size in sizes if size}
        if held_out is None:
            return cls(word, len(labels), senses, 0, 0, 0)
        right = labels.right[usable]
        hits = right[range(len(right)), held_out[usable].argmax(axis=1)].sum()
        baseline = right[:, labels.counts.argmax()].sum()
        return cls(word, len(labels), senses, len(right), int(hits), int(baseline))


@dataclass(frozen=True)
class Report:
    method: str
    words: Sequence[WordReport]
    remarks: Sequence[str]

    @property
    def accuracy(self) -> float | None:
        """Estimated on held-out examples of the words that have several senses."""
        tested = sum(word.tested for word in self.words)
        return sum(word.right for word in self.words) / tested if tested else None

    @property
    def baseline(self) -> float | None:
        tested = sum(word.tested for word in self.words)
        return sum(word.baseline for word in self.words) / tested if tested else None

    @property
    def notes(self) -> list[str]:
        """What deserves a look."""
        lone = [str(each.word) for each in self.words if len(each.senses) == 1]
        rare = [
            f"{sense} of {each.word} ({size})"
            for each in self.words
            for sense, size in each.senses.items()
            if size < FEW_EXAMPLES and len(each.senses) > 1
        ]
        lists = {
            "Only one label, which will always be the answer": lone,
            f"Fewer than {FEW_EXAMPLES} examples": rare,
        }
        notes = [f"{title}: {_some(names)}." for title, names in lists.items() if names]
        return [*notes, *self.remarks]

    def __str__(self) -> str:
        words, notes = self.words, self.notes
        lines = [
            f"Trained {self.method} on {_count(sum(each.examples for each in words), 'example')}: "
            f"{_count(len(words), 'word')}, {_count(sum(len(w.senses) for w in words), 'sense')}."
        ]
        if self.accuracy is None:
            lines.append("No estimate of accuracy: no word has two senses and examples to spare.")
        else:
            lines.append(
                f"Accuracy on held-out examples: {self.accuracy:.1%} "
                f"(most frequent sense: {self.baseline:.1%})."
            )
        if len(words) > 1:
            lines += ["", *self._table(), *([""] if notes else [])]
        lines += notes[:_MOST_NOTES]
        if len(notes) > _MOST_NOTES:
            lines.append(f"... and {len(notes) - _MOST_NOTES:,} more, in model.report.notes.")
        return printable("\n".join(lines), keep_lines=True)

    def _table(self) -> Iterator[str]:
        shown = sorted(self.words, key=lambda each: -each.examples)[:_MOST_WORDS]
        width = max(4, *(len(str(each.word)) for each in shown))
        yield f"{'word':{width}}  examples  senses  accuracy  baseline"
        for word, examples, senses, tested, *hits in shown:
            shares = (f"{count / tested:10.1%}" if tested else f"{'-':>10}" for count in hits)
            yield f"{word!s:{width}}{examples:10,}{len(senses):8}{''.join(shares)}"
        if len(self.words) > len(shown):
            yield f"... and {len(self.words) - len(shown):,} more words"


def warnings(word: Word, examples: Sequence[Instance], contexts: Array) -> Iterator[str]:
    """What looks like a slip in a word's labels."""
    spellings: dict[str, list[str]] = defaultdict(list)
    for label in sorted({label for example in examples for label in example.labels}):
        spellings[label.casefold()].append(label)
    for twins in spellings.values():
        if len(twins) > 1:
            yield f"Labels of {word} differ only in case, and count as different: {_some(twins)}."
    first: dict[int, Instance] = {}
    for example, context in zip(examples, contexts.tolist(), strict=True):
        twin = first.setdefault(context, example)
        if twin is not example and set(twin.labels).isdisjoint(example.labels):
            places = (f"{_place(row)} has {'|'.join(row.labels)}" for row in (twin, example))
            yield f"One context of {word} has different labels: {'; '.join(places)}."


def _place(instance: Instance) -> str:
    return str(instance.origin) if instance.origin.row else f"id {instance.id}"


def _some(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
