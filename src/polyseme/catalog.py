"""The public data sets: where each one is on this machine, and how to get it."""

import os
import shutil
import tempfile
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from polyseme.errors import PolysemeError


class DataSet(NamedTuple):
    about: str
    licence: str
    address: str
    files: Mapping[str, str]


@cache
def catalog() -> dict[str, DataSet]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {name: DataSet(**entry) for name, entry in entries.items()}


def home() -> Path:
    """The folder that POLYSEME_DATA names, or else the user's cache."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("POLYSEME_DATA") or user_cache_path("polyseme")).expanduser()


def locate(name: str) -> Path:
    """Where a data set is. On first use it is downloaded, unless POLYSEME_DATA is set."""
    path = home() / name
    if path.exists():
        return path
    if name in catalog() and os.environ.get("POLYSEME_DATA"):
        raise PolysemeError(
            f"POLYSEME_DATA is {home()}, which has no {name}; "
            f"unset it, or run: polyseme data fetch {name}"
        )
    return fetch(name)


def fetch(name: str) -> Path:
    """Download a data set if it is not here. It appears whole and checked, or not at all."""
    if name not in catalog():
        raise PolysemeError(
            f"there is no public data set {name}; choose from {', '.join(catalog())}"
        )
    path = home() / name
    if path.exists():
        return path
    home().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".download-", dir=home()) as aside:
        folder = _download(name, Path(aside))
        path.parent.mkdir(exist_ok=True)
        try:
            folder.rename(path)
        except OSError:
            if not path.exists():  # Otherwise another process fetched it first.
                raise
    return path


def _download(name: str, aside: Path) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")
    entry, folder = catalog()[name], aside / "files"
    for file, digest in entry.files.items():
        address, target = entry.address + file, folder / file
        try:
            pooch.retrieve(address, f"sha256:{digest}", target.name, target.parent)
        except OSError as error:
            raise PolysemeError(
                f"could not download {name} from {address} ({type(error).__name__}); check the "
                f"connection, or set POLYSEME_DATA to a folder that holds {name}"
            ) from error
        except ValueError as error:
            raise PolysemeError(
                f"{address} does not have the expected SHA-256, so it was discarded; try again"
            ) from error
        if target.suffix == ".zip":
            shutil.unpack_archive(target, aside / "unpacked")
            return aside / "unpacked" / target.stem
    return folder
