"""The whole `tag` command on raw web text and two cores, beside its limit and its peers.

`python -m benchmarks.tagging [FOLDER]` also times an exported model, such as the teacher.
"""

import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import polyseme
from benchmarks.peers import CORES, bert_base, forward_pass, lesk
from benchmarks.timing import POLYSEME, Cost, best_seconds, command_cost, print_table, web_sentences

#: The systems take turns, since a shared machine's speed drifts from minute to minute.
ROUNDS = 3


def systems(folder: Path, models: list[str]) -> Iterator[tuple[str, str, Callable[[], Cost]]]:
    """Each system's name, its text, and a way to time it on that text."""
    sentences = web_sentences()

    def command(text: str, *options: str) -> tuple[str, Callable[[], Cost]]:
        (file := folder / f"{len(text)}.txt").write_text(text, "utf-8")
        return text, partial(command_cost, *POLYSEME, "tag", file, "--jobs", CORES, *options)

    def call(text: str, work: Callable[[], object]) -> tuple[str, Callable[[], Cost]]:
        return text, lambda: Cost(best_seconds(work, 1), 0)

    whole, some, few = (" ".join(sentences[::step]) for step in (1, 4, 20))
    yield "`polyseme tag`, start to exit", *command(whole)
    yield "BERT-base's fp32 forward pass", *call(few, bert_base(few))
    yield "Our encoder's forward pass", *call(some, forward_pass(polyseme.load().encoder, [some]))
    contexts, best_sense = [re.findall(r"\w+", each) for each in sentences[::4]], lesk()
    every_word = lambda: [best_sense(words, word) for words in contexts for word in words]  # noqa: E731
    yield "NLTK's Lesk, one core", *call(some, every_word)
    for model in models:
        yield f"`polyseme tag --model {Path(model).name}`", *command(few, "--model", model)


def rows(folder: Path, models: list[str]) -> Iterator[list[str]]:
    names, texts, timers = zip(*systems(folder, models), strict=True)
    rounds = [[timer() for timer in timers] for _ in range(ROUNDS)]
    ours = None
    for name, text, costs in zip(names, texts, zip(*rounds, strict=True), strict=True):
        rate = len(text.split()) / median(cost.seconds for cost in costs)
        ours, peak = ours or rate, max(cost.megabytes for cost in costs)
        yield [name, f"{rate:,.0f}", f"{ours / rate:.2f}x", f"{peak:.0f}" if peak else ""]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        header = ["System", "Words a second", "`polyseme tag` is", "Peak MB"]
        print_table(header, list(rows(Path(scratch), sys.argv[1:])))
