"""A progress bar with the throughput, for a terminal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from time import perf_counter

from polyseme.tagging.passages import Passage

#: Called with each batch that is done, and whether an earlier run did it.
Advance = Callable[[Sequence[Passage], bool], None]


def silent(batch: Sequence[Passage], earlier: bool) -> None:
    """Show no progress."""


@contextmanager
def progress_bar(characters: int | None) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = BarColumn(), TaskProgressColumn(), "{task.description}", TimeRemainingColumn()
    with Progress(
        *columns, console=Console(stderr=True), redirect_stdout=False, refresh_per_second=4
    ) as progress:
        bar = progress.add_task("starting", total=characters)
        began, words, done = perf_counter(), 0, 0

        def advance(batch: Sequence[Passage], earlier: bool) -> None:
            nonlocal began, words, done
            done += sum(len(passage.text) for passage in batch)
            if earlier:
                began, note = perf_counter(), "checking finished parts"
            else:
                words += sum(len(passage.text.split()) for passage in batch)
                note = f"{words:,} words, {words / (perf_counter() - began):,.0f} a second"
            progress.update(bar, completed=done, description=note)

        yield advance
        progress.update(bar, total=done)
