"""Files that give labels by id: gold keys, and a system's answers."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from polyseme.corpora.examples import split_labels
from polyseme.errors import DataError
from polyseme.files import StrPath, opened, read_text, suffix
from polyseme.records import Instance, Origin
from polyseme.tables import TABLE_SUFFIXES, read_rows

Answers = dict[str, dict[str, float]]

_WEIGHTED = re.compile(r"(.+)/(\d{1,9}(?:\.\d*)?|\.\d+)")


def read_answers(path: StrPath, instances: Sequence[Instance]) -> Answers:
    """For each answered id, its labels and their shares of the answer, which sum to one.

    The file holds `id label...` or `item id label[/weight]...` lines, or is a table with `id` and
    `label` columns. Ids that none of `instances` has are kept, but at least one must match.
    """
    ids = Counter(instance.id for instance in instances)
    answers = _from_table(path) if _is_table(path) else _from_lines(path, instances)
    if ids and answers and ids.keys().isdisjoint(answers):
        raise DataError(
            Origin(str(path)),
            f"none of its ids, such as {next(iter(answers))[:60]!r}, is in the data, whose first "
            f"is {instances[0].id!r}; give the file that belongs to this data",
        )
    if shared := next((name for name in answers if ids[name] > 1), None):
        cause = f"{ids[shared]} examples have the id {shared[:60]!r}; give each an id of its own"
        raise DataError(Origin(str(path)), cause)
    return {
        name: {label: weight / total for label, weight in weights.items()}
        for name, weights in answers.items()
        if (total := sum(weights.values()))
    }


def key_beside(corpus: Path) -> Path | None:
    """A corpus file's gold key. Only the customary names count, lest answers pass for gold."""
    stem = corpus.name.partition(".xml")[0].removesuffix(".data")
    names = [f"{stem}.gold.key.txt", f"{stem}.key"]
    if stem == "eng-lex-samp.evaluation":
        names.insert(0, "Senseval2.key")
    return next((key for name in names if (key := corpus.with_name(name)).is_file()), None)


def key_field(text: str) -> str:
    """An id or label as a key file holds it, where spaces separate the fields."""
    return "_".join(text.split())


def _is_table(path: StrPath) -> bool:
    with opened(path) as source:
        return suffix(path) in TABLE_SUFFIXES or source.head.startswith((b"{", b"id,"))


def _from_table(path: StrPath) -> Answers:
    answers: Answers = {}
    for origin, row in read_rows(path, ["id", "label"]):
        _add(answers, row["id"].strip(), dict.fromkeys(split_labels(row["label"]), 1.0), origin)
    return answers


def _from_lines(path: StrPath, instances: Sequence[Instance]) -> Answers:
    ids = {key_field(instance.id or ""): instance.id or "" for instance in instances}
    labels = {key_field(label): label for instance in instances for label in instance.labels}
    lines = [line.partition("!!")[0].split() for line in read_text(path).splitlines()]
    first, second = (sum(line[n] in ids for line in lines if line[n:]) for n in (0, 1))
    # Senseval's keys name the item before the id.
    column = int(second > first and any(line[2:] for line in lines))
    answers: Answers = {}
    for row, line in enumerate(lines, 1):
        if not line[column:] or (line[0].startswith("#") and line[column] not in ids):
            continue
        name, *fields = line[column:]
        weights = {}
        for field in fields:
            weighted = None if field in labels else _WEIGHTED.fullmatch(field)
            label, weight = (weighted[1], float(weighted[2])) if weighted else (field, 1.0)
            weights[labels.get(label, label)] = weight
        _add(answers, ids.get(name, name), weights, Origin(str(path), row))
    return answers


def _add(answers: Answers, name: str, weights: dict[str, float], origin: Origin) -> None:
    if answers.setdefault(name, weights) != weights:
        raise DataError(origin, f"{name[:60]!r} has another answer above; give each id one row")
