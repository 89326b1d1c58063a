"""Parses corpus markup, which is seldom quite XML. No DTD is read and no entity is expanded."""

import codecs
import html
import re
from html.entities import html5
from pathlib import Path

from lxml import etree

from polyseme.errors import DataError
from polyseme.files import opened, read_text
from polyseme.records import Origin

Element = etree._Element

_DECLARED_ENCODING = re.compile(rb"""<\?xml[^<>]{,99}encoding=["']([\w-]+)""")
_PROLOGUE = re.compile(r"<\?xml[^<>]*>|<!DOCTYPE[^<>]*>")
_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(?:(\w{1,30});)?")
# The British National Corpus's own names. Its rarer ones, such as &formula;, become a space.
_BNC_ENTITIES = {"bquo": "“", "equo": "”", "rehy": "-", "ins": "″", "ft": "′"}


def read_markup(path: Path) -> str:
    with opened(path) as source:
        declared = _DECLARED_ENCODING.search(source.head, 0, 200)
    try:
        encoding = codecs.lookup(declared[1].decode()).name if declared else "cp1252"
    except LookupError as error:
        raise DataError(Origin(str(path), 1), f"{error}; save it as UTF-8") from error
    text = read_text(path, "cp1252" if encoding.startswith("utf") else encoding)
    if "<!ENTITY" in text:
        cause = "it declares entities of its own, as entity bombs do; write their text in place"
        raise DataError(Origin(str(path)), cause)
    return _PROLOGUE.sub(lambda match: "\n" * match[0].count("\n"), text)


def parse(markup: str, path: Path) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(_AMPERSAND.sub(_character, markup), parser)
    except etree.XMLSyntaxError as error:
        cause = f"the XML is broken or cut short ({error.msg}); mend it or get a whole copy"
        raise DataError(Origin(str(path), error.lineno), cause) from error


def attribute(element: Element, name: str, path: Path) -> str:
    value = (element.get(name) or "").strip()
    if not value:
        raise DataError(origin(element, path), f"<{element.tag}> needs the attribute {name}")
    return value


def origin(element: Element, path: Path) -> Origin:
    return Origin(str(path), element.sourceline)  # type: ignore[arg-type]


def _character(match: re.Match[str]) -> str:
    name = match[1]
    if name is None:
        return "&amp;"
    return html.escape(_BNC_ENTITIES.get(name) or html5.get(f"{name};", " "))
