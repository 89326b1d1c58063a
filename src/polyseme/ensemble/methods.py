"""Methods by name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from inspect import signature
from typing import Any

from polyseme.ensemble import published
from polyseme.ensemble.maxent import maxent
from polyseme.ensemble.method import Method, Pair
from polyseme.ensemble.rules import RULES, Rule
from polyseme.errors import PolysemeError
from polyseme.features.view import Nothing
from polyseme.learners.bayes import MostFrequent
from polyseme.records import Instance


def most_frequent() -> Method:
    return Method("most-frequent", (Pair("most-frequent", Nothing(), MostFrequent()),))


METHODS: dict[str, Callable[..., Method]] = {
    "combination": published.combination,
    "pedersen": published.pedersen,
    "nine-windows": published.nine_windows,
    "five-kinds": published.five_kinds,
    "maxent": maxent,
    "most-frequent": most_frequent,
}


def build_method(method: str | Method = "auto", **options: Any) -> Method:
    """The method of this name, or an ensemble of the members of several, as in `svm+maxent`.

    An option of None has its default. Every method takes a `rule`.
    """
    given = {name: value for name, value in options.items() if value is not None}
    for option in sorted(given.keys() - options_of(method)):
        takers = [name for name in METHODS if option in options_of(name)]
        remedy = f"it belongs to {', '.join(takers)}" if takers else "no method has"
        name = method if isinstance(method, str) else method.name
        raise PolysemeError(f"the method {name} has no option {option!r}; {remedy}")
    rule = given.pop("rule", None)
    if isinstance(method, str):
        parts = [
            factory(
                **{name: given[name] for name in given if name in signature(factory).parameters}
            )
            for factory in _factories(method)
        ]
        members = tuple(dict.fromkeys(pair for part in parts for pair in part.members))
        method = parts[0] if len(parts) == 1 else Method(method, members, RULES["mean"])
    if not method.members:
        raise PolysemeError(f"the method {method.name} has no members; give it at least one")
    return method if rule is None else replace(method, rule=_rule(rule))


def options_of(method: str | Method) -> set[str]:
    factories = _factories(method) if isinstance(method, str) else []
    return {"rule"}.union(*(signature(factory).parameters for factory in factories))


def for_corpus(method: Method, instances: Sequence[Instance]) -> tuple[Method, list[str]]:
    """The method as it suits these examples, and what the user should know of the changes."""
    return method, []


def _factories(names: str) -> list[Callable[..., Method]]:
    try:
        return [METHODS[name.strip().lower()] for name in names.split("+")]
    except KeyError as error:
        raise PolysemeError(
            f"there is no method {error}; choose from {', '.join(METHODS)}"
        ) from None


def _rule(rule: str | Rule) -> Rule:
    if isinstance(rule, Rule):
        return rule
    if rule not in RULES:
        raise PolysemeError(f"there is no rule {rule!r}; choose from {', '.join(RULES)}")
    return RULES[rule]
