"""CoNLL-U: every token, with the tags in the MISC column."""

from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import quote

from polyseme.lexicon.words import split
from polyseme.output.writer import TextWriter
from polyseme.records import Span, Tag
from polyseme.tagging.passages import Passage

_ESCAPES = {ord(mark): quote(mark) for mark in "|= \t\r\n"}


class Conllu(TextWriter):
    suffix = ".conllu"

    def passage(self, passage: Passage, tags: list[Tag]) -> str:
        doc, offset, text = passage
        name = str(doc).translate(_ESCAPES)
        starting = {tag.start - offset: tag for tag in tags}
        lines: list[str] = []
        for spans in _sentences(passage, tags):
            first, last = spans[0][0], spans[-1][1]
            if not lines and not offset:
                lines.append(f"# newdoc id = {name}")
            lines.append(f"# sent_id = {name}:{offset + first}")
            lines.append(f"# text = {' '.join(text[first:last].split())}")
            for number, (start, end) in enumerate(spans, 1):
                tag = starting.get(start)
                misc = _annotation(tag, offset + end) if tag else {}
                if text[end : end + 1].strip():
                    misc["SpaceAfter"] = "No"
                misc["TokenRange"] = f"{offset + start}:{offset + end}"
                lemma, pos = (" ".join((tag.lemma or "").split()), tag.pos) if tag else (None, None)
                notes = "|".join(f"{key}={misc[key].translate(_ESCAPES)}" for key in sorted(misc))
                columns = [str(number), text[start:end], lemma or "_", pos or "_", *"_____", notes]
                lines.append("\t".join(columns))
            lines.append("")
        return "".join(f"{line}\n" for line in lines)


def _annotation(tag: Tag, token_end: int) -> dict[str, str]:
    misc = {
        "Label": tag.label,
        "Confidence": f"{tag.confidence:.3f}",
        "Sense": tag.sense,
        "Synset": tag.synset,
        "Supersense": tag.supersense,
        "Candidates": ",".join(f"{label}/{p:.3f}" for label, p in tag.candidates or ()),
        "Span": f"{tag.start}:{tag.end}" if tag.end > token_end else None,
    }
    return {key: value for key, value in misc.items() if value}


def _sentences(passage: Passage, tags: list[Tag]) -> Iterator[list[Span]]:
    """The tokens of each sentence. A token ends wherever a tag begins or ends."""
    words = split(passage.text)
    edges = {edge - passage.offset for tag in tags for edge in (tag.start, tag.end)}
    sentence: list[Span] = []
    for word, start in enumerate(words.starts):
        if words.forms[word].isspace():
            continue
        if sentence and words.opens_sentence(word):
            yield sentence
            sentence = []
        end = words.end(word)
        sentence += pairwise([start, *filter(edges.__contains__, range(start + 1, end)), end])
    if sentence:
        yield sentence
