"""Senseval lexical samples: one context for each instance, grouped by word."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from polyseme.corpora.markup import Element, attribute, origin, parse, read_markup
from polyseme.corpora.prose import to_prose
from polyseme.corpora.words import ordered, split_item
from polyseme.errors import DataError
from polyseme.records import Instance, Span, Tokens

# Pedersen's own files put a tag after its word: bank <p="NN"/>
_TRAILING_TAG = re.compile(r'(?<![^\s>])([^\s<>]+)\s*(</head>)?\s*<p="([^\s<>]*)"/>')
# Only these elements carry meaning. Others are dropped, and a bracket that opens none is text.
_OTHER_MARKUP = re.compile(
    r"<(?!/?(?:wf|head|context|answer|instance|lexelt|corpus)[\s/>]|!--|!\[CDATA)"
    r"(/?(?:[a-zA-Z]+(?: [^<>\n]*)?/?|@)>)?"
)
_BNC_MARKUP = re.compile(r"\[/?[a-z]{1,8}\]")
_GAP = re.compile(r"\s{2,}")


def read_senseval(path: Path) -> Iterator[Instance]:
    for lexelt in parse(_mended(read_markup(path)), path).iter("lexelt"):
        lemma, pos = split_item(attribute(lexelt, "item", path), lexelt.get("pos"))
        for element in lexelt.iter("instance"):
            name, where = attribute(element, "id", path), origin(element, path)
            context, head = element.find("context"), element.find("context/head")
            if context is None or head is None or not _words(head):
                raise DataError(where, f"{name} marks no target; put <head> around it in <context>")
            text, (start, end), tokens = (_plain if head.find("wf") is None else _tagged)(
                context, head
            )
            senses = ((answer.get("senseid") or "").strip() for answer in element.iter("answer"))
            labels = ordered(senses)
            yield Instance(text, start, end, labels, lemma, pos, name, tokens, where)


def _mended(markup: str) -> str:
    if '<p="' in markup:
        markup = _TRAILING_TAG.sub(
            lambda word: f'<wf pos="{html.escape(word[3])}">{word[1]}</wf>{word[2] or ""}', markup
        )
    markup = _OTHER_MARKUP.sub(lambda match: "" if match[1] else "&lt;", markup)
    return _BNC_MARKUP.sub(" ", markup)


def _words(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())  # type: ignore[arg-type]


def _plain(context: Element, head: Element) -> tuple[str, Span, None]:
    pieces = [context.text or ""]
    for child in context:
        pieces += _words(child), child.tail or ""
    place = 2 * context.index(head) + 1
    left, right = _tidy("".join(pieces[:place])).lstrip(), _tidy("".join(pieces[place + 1 :]))
    # The space beside the head is often lost: <head>art</head>gallery
    left += " " * left[-1:].isalnum()
    right = " " * right[:1].isalnum() + right.rstrip()
    return left + pieces[place] + right, (len(left), len(left) + len(pieces[place])), None


def _tidy(text: str) -> str:
    return _GAP.sub(lambda gap: "\n" if "\n" in gap[0] else " ", text)


def _tagged(context: Element, head: Element) -> tuple[str, Span, Tokens]:
    elements = list(context.iter("wf"))
    words = [element.text or "" for element in elements]
    text, tokens = to_prose([words], [element.get("pos", "") for element in elements])
    heads = list(head.iter("wf"))
    first = elements.index(heads[0])
    span = tokens.spans[first][0], tokens.spans[first + len(heads) - 1][1]
    return text, span, Tokens(tokens.spans, tokens.tags)  # Its sentences are not marked.
