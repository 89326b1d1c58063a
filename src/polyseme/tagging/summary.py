"""What a document is about, from the domains of its words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from polyseme.errors import PolysemeError
from polyseme.lexicon.domains import FACTOTUM, lineages, split_domains
from polyseme.records import Tag


class Topic(NamedTuple):
    """A domain's share of all that a document's words say about any subject."""

    doc: int | str | None
    domain: str
    share: float


def summarise(tags: Iterable[Tag], top: int = 5) -> Iterator[Topic]:
    """The leading domains of each document, from tags that were made with `labels="domain"`.

    A tag weighs its confidence, split among its label's domains. `factotum` names no subject and is
    left out, with what the hierarchy puts under it: `person`, `time_period`, `number` and the like.
    """
    paths = lineages()
    for doc, own in groupby(tags, attrgetter("doc")):
        weights: defaultdict[str, float] = defaultdict(float)
        for tag in own:
            domains = split_domains(tag.label or "")
            for domain in domains:
                if domain not in paths:
                    raise PolysemeError(f"{tag.label!r} is not a domain; tag with --labels domain")
                if paths[domain][0] != FACTOTUM and tag.confidence:
                    weights[domain] += tag.confidence / len(domains)
        total = sum(weights.values())
        for domain in sorted(weights, key=lambda domain: (-weights[domain], domain))[:top]:
            yield Topic(doc, domain, weights[domain] / total)
