"""The whole `tag` command on raw web text and two cores, beside its limit and its peers.

`python -m benchmarks.tagging [FOLDER]` also times an exported model, such as the teacher.
"""

import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import polyseme
from benchmarks.peers import CORES, bert_base, forward_pass, lesk
from benchmarks.timing import POLYSEME, best_seconds, command_cost, print_table, web_sentences


def measurements(file: Path, models: list[str]) -> Iterator[tuple[str, float, str]]:
    sentences = web_sentences()

    def command(text: str, *options: str) -> tuple[float, str]:
        file.write_text(text, "utf-8")
        seconds, peak = command_cost(*POLYSEME, "tag", file, "--jobs", str(CORES), *options)
        return len(text.split()) / seconds, f"{peak:.0f}"

    def rate(work, text: str) -> tuple[float, str]:
        return len(text.split()) / best_seconds(work, 2), ""

    whole, some, few = (" ".join(sentences[::step]) for step in (1, 4, 30))
    yield "`polyseme tag`, start to exit", *command(f"{whole} {whole}")
    yield "Our encoder's forward pass", *rate(forward_pass(polyseme.load().encoder, [some]), some)
    yield "BERT-base's fp32 forward pass", *rate(bert_base(few), few)
    contexts, best_sense = [re.findall(r"\w+", each) for each in sentences[::4]], lesk()
    every_word = lambda: [best_sense(words, word) for words in contexts for word in words]  # noqa: E731
    yield "NLTK's Lesk, one core, warm", *rate(every_word, some)
    for model in models:
        yield f"`polyseme tag --model {Path(model).name}`", *command(some, "--model", model)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        found = list(measurements(Path(folder, "web.txt"), sys.argv[1:]))
    print_table(
        ["System", "Words a second", "`polyseme tag` is", "Peak MB"],
        ([name, f"{rate:,.0f}", f"{found[0][1] / rate:.2f}x", peak] for name, rate, peak in found),
    )
