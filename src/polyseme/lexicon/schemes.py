"""Label schemes: mappings from senses to the coarser classes that a user wants."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile
from os import PathLike, fspath
from pathlib import Path

from polyseme.errors import DataError, PolysemeError
from polyseme.lexicon.domains import DEEPEST, FACTOTUM, domain_table
from polyseme.lexicon.wordnet import is_synset_id, wordnet
from polyseme.records import Instance, Origin
from polyseme.tables import read_cells
from polyseme.tables.cells import column_name

_DOMAIN_DEPTHS = {"domain": None} | {f"domain:{depth}": depth for depth in range(1, DEEPEST + 1)}
_HEADERS = ("sense", "synset", "key", "label")


@dataclass(frozen=True)
class Scheme:
    """`classify` gives the class of a label, or None where the scheme leaves it out."""

    name: str
    classify: Callable[[str], str | None]
    listed: Collection[str] = ()  # The senses in a user's table.

    def relabel(self, instances: Iterable[Instance]) -> list[Instance]:
        """The instances with classes in place of their senses."""
        return [replace(instance, labels=self._classes(instance)) for instance in instances]

    def pool(
        self, labels: Sequence[str], chances: Sequence[float]
    ) -> tuple[list[str], list[float], int]:
        """The classes, best first; their summed chances; and where the winner's best label is."""
        totals: dict[str, float] = {}
        classes = list(map(self.classify, labels))
        for name, chance in zip(classes, chances, strict=True):
            if name is not None:
                totals[name] = min(totals.get(name, 0.0) + chance, 1.0)
        ranked = sorted(totals, key=totals.__getitem__, reverse=True)
        return ranked, [totals[name] for name in ranked], classes.index(ranked[0]) if ranked else 0

    def _classes(self, instance: Instance) -> tuple[str, ...]:
        try:
            classes = [self.classify(label) for label in instance.labels]
        except PolysemeError as error:
            raise DataError(instance.origin, f"{error}, which {self.name} labels need") from None
        return tuple(dict.fromkeys(name for name in classes if name is not None))


def load_scheme(labels: str | PathLike[str] | Scheme | None) -> Scheme:
    """The scheme of this name, or the one in this table of senses and their classes.

    A scheme holds its whole table, so that a cluster's workers get it from the driver.
    """
    if isinstance(labels, Scheme):
        return labels
    name = fspath(labels or "sense")
    if (known := name.lower()) == "sense":
        return Scheme(known, str)
    if known == "supersense":
        return Scheme(known, _supersense)
    if known in _DOMAIN_DEPTHS:
        return Scheme(known, partial(_domain, domain_table(_DOMAIN_DEPTHS[known])))
    if not Path(name).is_file():
        raise PolysemeError(
            f"the labels {name!r} are neither a file nor one of sense, supersense, domain, "
            f"and domain:1 to domain:{DEEPEST}"
        )
    classes = _read_classes(name)
    return Scheme(name, classes.get, tuple(classes))


def _supersense(key: str) -> str:
    return wordnet().sense(key).supersense


def _domain(table: Mapping[str, str], key: str) -> str:
    return table.get(wordnet().sense(key).synset, FACTOTUM)


def _read_classes(path: str) -> dict[str, str]:
    """A table's rows as a mapping. A synset id stands for all its senses."""
    classes: dict[str, str] = {}
    for origin, sense, name in _pairs(path):
        try:
            keys = [found.key for found in wordnet().lookup(sense)] if is_synset_id(sense) else []
        except PolysemeError as error:
            raise DataError(origin, str(error)) from None
        for key in keys or [wordnet().normalise(sense) or sense]:
            if classes.setdefault(key, name) != name:
                cause = f"{key!r} is in both {classes[key]!r} and {name!r}; keep one"
                raise DataError(origin, cause)
    if not classes:
        raise DataError(Origin(path), "the table is empty; give a sense and its class on each row")
    return classes


def _pairs(path: str) -> Iterator[tuple[Origin, str, str]]:
    """Each row's sense and class: from the columns of those names, or else from its two cells."""
    rows = ((origin, list(map(str.strip, cells))) for origin, cells in read_cells(path, _HEADERS))
    columns: list[int] = []
    below_title = dropwhile(lambda row: sum(map(bool, row[1])) < 2, rows)
    for number, (origin, cells) in enumerate(below_title):
        names = list(map(column_name, cells))
        if number == 0 and (named := [names.index(name) for name in _HEADERS if name in names]):
            others = [at for at, name in enumerate(names) if name and at != named[0]]
            columns = [named[0], names.index("class") if "class" in names else others[0]]
            continue
        pair = list(filter(None, [cells[at] for at in columns if at < len(cells)] or cells))
        if len(pair) != 2:
            cause = (
                "a row needs a sense and its class; beside other columns, head them sense and class"
            )
            raise DataError(origin, cause)
        yield origin, pair[0], pair[1]
