"""The errors that a user can put right."""

from polyseme.records import Origin


class PolysemeError(Exception):
    """A mistake in what polyseme was given. The message names the cause and the remedy."""


class DataError(PolysemeError):
    """A mistake at a known place in a user's file."""

    def __init__(self, origin: Origin, cause: str) -> None:
        super().__init__(origin, cause)
        self.origin = origin
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.origin}: {self.cause}"


class MissingExtraError(PolysemeError):
    """A feature needs an optional dependency that is not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)

    def __str__(self) -> str:
        feature, extra = self.args
        return (
            f'{feature} needs the {extra} extra. In the polyseme folder: pip install ".[{extra}]"'
        )
