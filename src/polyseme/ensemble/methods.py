"""Methods by name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from inspect import signature
from typing import Any

from polyseme.ensemble import auto, members, published, weighted
from polyseme.ensemble.maxent import maxent
from polyseme.ensemble.method import Method, most_frequent
from polyseme.ensemble.rules import Best, Max, Mean, Median, Min, Product, Rule, Vote
from polyseme.errors import DataError, PolysemeError
from polyseme.lexicon.wordnet import wordnet
from polyseme.records import Instance

METHODS: dict[str, Callable[..., Method]] = {
    auto.AUTO: auto.auto,
    "combination": published.combination,
    "pedersen": published.pedersen,
    "nine-windows": published.nine_windows,
    "five-kinds": published.five_kinds,
    "maxent": maxent,
    "most-frequent": most_frequent,
    "joint": members.joint,
    "encoder-linear": members.encoder_linear,
    "encoder-nearest": members.encoder_nearest,
    "ridge": members.ridge,
    "logistic": members.logistic,
    "svm": members.svm,
    "nearest": members.nearest,
    "bundled": members.bundled,
    "gloss-overlap": members.gloss_overlap,
    "pagerank": members.pagerank,
}

RULES: dict[str, Rule] = {
    rule.kind: rule
    for rule in (
        *(Product(), Mean(), Median(), Max(), Min(), Vote(), Best()),
        *(weighted.WeightedProduct(), weighted.WeightedMean(), weighted.WeightedVote()),
        weighted.Stacking(),
    )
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
        pairs = {pair.name: pair for part in parts for pair in part.members}
        joined = Method(method, tuple(pairs.values()), weighted.WeightedProduct())
        method = parts[0] if len(parts) == 1 else joined
    if not method.members:
        raise PolysemeError(f"the method {method.name} has no members; give it at least one")
    return method if rule is None else replace(method, rule=_rule(rule))


def options_of(method: str | Method) -> set[str]:
    factories = _factories(method) if isinstance(method, str) else []
    return {"rule"}.union(*(signature(factory).parameters for factory in factories))


def for_corpus(method: Method, instances: Sequence[Instance]) -> Method:
    """The method as it suits these examples."""
    labelled = {label: row for row in reversed(instances) for label in row.labels}
    foreign = next((label for label in reversed(labelled) if not wordnet().normalise(label)), None)
    untrained = [pair.name for pair in method.members if not pair.member.needs_examples]
    if foreign and untrained:
        raise DataError(
            labelled[foreign].origin,
            f"{untrained[0]} knows only WordNet 3.0 sense keys, and {foreign[:60]!r} is not one; "
            "choose another method",
        )
    return auto.suited(method, instances, not foreign) if method.name == auto.AUTO else method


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
