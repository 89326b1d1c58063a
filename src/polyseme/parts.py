"""The settings of a view, member or rule are plain data, so a model file can hold them as JSON."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar

from numpy.typing import NDArray

from polyseme.errors import PolysemeError

Array = NDArray[Any]

#: All that a member or rule has learnt. Numeric arrays only: the model file holds them as they are.
Parameters = dict[str, Array]

_KINDS: dict[str, type[Part]] = {}


@dataclass(frozen=True)
class Part:
    """A frozen dataclass of numbers, strings, tuples and other parts.

    `class Window(View, kind="window")` gives the name by which model files know it, for ever.
    """

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str | None = None) -> None:
        super().__init_subclass__()
        if kind is not None:
            cls.kind = kind
            _KINDS[kind] = cls


def to_json(value: Any) -> Any:
    if isinstance(value, Part):
        settings = {field.name: to_json(getattr(value, field.name)) for field in fields(value)}
        return {"kind": value.kind, **settings}
    return list(map(to_json, value)) if isinstance(value, tuple) else value


def from_json(value: Any) -> Any:
    if isinstance(value, dict):
        settings = {name: from_json(item) for name, item in value.items() if name != "kind"}
        if value["kind"] not in _KINDS:
            raise PolysemeError(
                f"the model has a part, {value['kind']!r}, that this polyseme lacks; install a "
                "newer one, or first import the module that defines it"
            )
        return _KINDS[value["kind"]](**settings)
    return tuple(map(from_json, value)) if isinstance(value, list) else value
