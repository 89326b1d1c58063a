"""What the benchmarks share: clocks, a memory meter, sample text and a Markdown table."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import psutil

from polyseme.catalog import locate

POLYSEME = (sys.executable, "-m", "polyseme")


class Cost(NamedTuple):
    seconds: float
    #: The peak of resident memory, summed over the process and all its children.
    megabytes: float


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def steady_seconds(work: Callable[[], object]) -> float:
    """One run of slow work, and the best of three of quick work."""
    first = best_seconds(work, 1)
    return first if first > 1.5 else min(first, best_seconds(work, 2))


def command_cost(*command: str | Path) -> Cost:
    """Run a command to its end, discarding its output."""
    began, peak, pause = time.perf_counter(), 0, 0.01
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with contextlib.suppress(psutil.TimeoutExpired):
                process.wait(pause)
            pause = min(1.2 * pause, 0.25)  # Looking takes time from the cores being measured.
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - began, peak / 1e6)


def web_sentences() -> list[str]:
    """The 14,545 raw sentences of the English Web Treebank, from `ud-ewt` in POLYSEME_DATA."""
    files = sorted(locate("ud-ewt").glob("*.conllu"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    return [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print()
