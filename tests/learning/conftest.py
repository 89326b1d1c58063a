import pytest

from polyseme import Instance


@pytest.fixture(scope="session")
def marked():
    """Makes Instances of lines like `label: the [target] in context`."""

    def instance(number, line, fields):
        labels, _, text = line.rpartition(": ")
        start, end = text.index("["), text.index("]") - 1
        text = text.replace("[", "").replace("]", "")
        labels = tuple(filter(None, labels.split("|")))
        return Instance(text, start, end, labels, id=str(number), **fields)

    return lambda *lines, **fields: [instance(n, line, fields) for n, line in enumerate(lines, 1)]


@pytest.fixture(scope="session")
def cranes(examples):
    import polyseme

    return [row for row in polyseme.read(examples / "cranes.csv") if "crane" in row.form.lower()]
