"""Corpora come tokenised and users' text does not, so corpora are turned back into prose here."""

from collections.abc import Iterable, Sequence

from polyseme.records import Span, Tokens

_SPELLINGS = {
    "``": '"', "''": '"', "`": "'",
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
}  # fmt: skip
_OPENERS = {"``", "`", "(", "[", "{", "$", "-LRB-", "-LSB-", "-LCB-"}
_CLOSERS = {"''", "'", ")", "]", "}", "%", "-RRB-", "-RSB-", "-RCB-", *".,;:!?"}
_CLITICS = {"n't", "'s", "'re", "'ve", "'ll", "'d", "'m"}


def to_prose(
    sentences: Iterable[Sequence[str]], tags: Sequence[str] | None = None
) -> tuple[str, Tokens]:
    """Join Treebank-style tokens as a person would type them, and say where each one went."""
    parts: list[str] = []
    spans: list[Span] = []
    bounds: list[Span] = []
    end = 0
    for sentence in filter(None, sentences):
        glued = not parts
        for token in sentence:
            if not (glued or token in _CLOSERS or token.lower() in _CLITICS):
                parts.append(" ")
                end += 1
            word = _SPELLINGS.get(token) or token.replace("_", " ").strip() or token
            parts.append(word)
            spans.append((end, end + len(word)))
            end += len(word)
            glued = token in _OPENERS
        bounds.append((spans[-len(sentence)][0], end))
    return "".join(parts), Tokens(spans, tags, bounds)
