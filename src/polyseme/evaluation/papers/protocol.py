"""What the two reproductions share."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from polyseme.records import Instance

FOLDS = 10

_DSO_ID = re.compile(r"\.db#\d")


@cache
def published() -> dict[str, Any]:
    """The papers' own figures."""
    return tomllib.loads(Path(__file__).with_name("published.toml").read_text("utf-8"))


def is_dso(instances: Sequence[Instance]) -> bool:
    return all(_DSO_ID.search(instance.id or "") for instance in instances)
