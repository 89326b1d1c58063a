"""How an exported English model turns its scores into chances."""

import json
from pathlib import Path
from typing import NamedTuple, Self

from polyseme.errors import PolysemeError

SETTINGS = "settings.json"
_FORMAT = 1


class Settings(NamedTuple):
    """What the recipe chose on its development sets, and a digest of the model's files."""

    prior_weight: float
    temperature: float
    no_sense_above: float
    digest: str

    @classmethod
    def load(cls, folder: Path) -> Self:
        saved = json.loads((folder / SETTINGS).read_bytes())
        if saved["format"] != _FORMAT:
            raise PolysemeError(f"{folder} was made by a newer polyseme; upgrade to open it")
        return cls(**{name: kind(saved[name]) for name, kind in cls.__annotations__.items()})

    def save(self, folder: Path) -> None:
        saved = {"format": _FORMAT, **self._asdict()}
        (folder / SETTINGS).write_text(json.dumps(saved, indent=2) + "\n")
