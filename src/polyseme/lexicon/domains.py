"""WordNet Domains: subject labels, carried over from WordNet 2.0's synsets to 3.0's."""

import re
from collections.abc import Iterable
from functools import cache

from polyseme.catalog import locate

FACTOTUM = "factotum"
DEEPEST = 4

_MAP_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# One domain has the joining sign in its own name.
_DOMAIN = re.compile(r"radio\+tv|[^+]+")


@cache
def domain_table(depth: int | None = None) -> dict[str, str]:
    """Each WordNet 3.0 synset's label, no deeper than `depth`. One that is absent is `factotum`."""
    if depth is not None:
        fine = domain_table()
        coarse = {label: coarsen(label, depth) for label in set(fine.values())}
        return {synset: coarse[label] for synset, label in fine.items()}
    successors = synset_map("20")
    source = locate("wordnet-domains") / "wn-domains-3.2-20070223"
    united: dict[str, str] = {}
    for line in source.read_text("latin-1").replace("-s\t", "-a\t").splitlines():
        old, _, domains = line.partition("\t")
        if new := successors.get(old):
            united[new] = f"{united[new]} {domains}" if new in united else domains
    labels = {domains: join_domains(domains.split()) for domains in set(united.values())}
    return {synset: labels[domains] for synset, domains in united.items()}


def synset_map(version: str) -> dict[str, str]:
    """The likeliest WordNet 3.0 synset for each synset of version "15", "16" or "20"."""
    folder = locate("wn-mappings") / f"mapping-{version}-30"
    successors = {}
    for letter, suffix in _MAP_FILES.items():
        for line in (folder / f"wn{version}-30.{suffix}").read_text("latin-1").splitlines():
            old, new, *rest = line.split()
            if len(rest) > 1:
                weights = [float(weight) for weight in rest[::2]]
                new = [new, *rest[1::2]][weights.index(max(weights))]
            successors[f"{old}-{letter}"] = f"{new}-{letter}"
    return successors


def join_domains(domains: Iterable[str]) -> str:
    """One label for several domains. `factotum` gives way to anything more specific."""
    return "+".join(sorted(set(domains) - {FACTOTUM})) or FACTOTUM


def split_domains(label: str) -> list[str]:
    return _DOMAIN.findall(label)


def coarsen(label: str, depth: int) -> str:
    """The label with each domain replaced by its ancestor `depth` levels from the top."""
    return join_domains(lineages()[domain][:depth][-1] for domain in split_domains(label))


@cache
def lineages() -> dict[str, tuple[str, ...]]:
    """For each domain, the path down the hierarchy that ends in it."""
    outline = (locate("wordnet-domains") / "WND_hierarchy.txt").read_text("latin-1")
    paths: dict[str, tuple[str, ...]] = {}
    path: tuple[str, ...] = ()
    for indent, domain in re.findall(r"^(\t*)(\S+)", outline.lower(), re.MULTILINE):
        path = paths[domain] = (*path[: len(indent)], domain)
    return paths
