import pytest


@pytest.fixture
def corpus(tmp_path, examples):
    """About 40 batches, and so five parts, with few tags in each."""
    text = (examples / "harbour.txt").read_text()
    path = tmp_path / "corpus.txt"
    path.write_text("".join(f"{text}\n{f'Page {n} is blank. ' * 300}\n\n" for n in range(120)))
    return path
