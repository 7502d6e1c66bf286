"""A body as plain text. Nothing is aligned or wrapped, so it suits any width and any font."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from united_xl.reports.body.parts import Item, Paragraph, Part, Section, Subheading, Table


def plain_text(sections: Sequence[Section], block: str) -> str:
    paragraphs = [paragraph for section in sections for paragraph in _paragraphs(section)]
    return "\n\n".join([*paragraphs, block])


def _paragraphs(section: Section) -> Iterator[str]:
    if section.title:
        yield f"\n=== {section.title} ==="
    for is_list, parts in groupby(section.parts, lambda part: isinstance(part, Item)):
        texts = [_words(part) for part in parts]
        yield from ["\n".join(texts)] if is_list else texts


def _words(part: Part) -> str:
    match part:
        case Paragraph(text):
            return text
        case Subheading(text):
            return f"* {text}"
        case Item():
            return _item(part)
        case Table(_, rows, line, marked):
            lines = [line.format(*row) for row in rows]
            if marked is not None:
                lines[marked] += " (you)"
            return "\n".join(lines)


def _item(item: Item) -> str:
    if item.tone:
        first, below = item.label, f"{item.value}. {item.note}"
    else:
        first, below = ": ".join(filter(None, (item.label, item.value))), item.note
    return "- " + "\n  ".join([*first.splitlines(), *below.strip().splitlines()])
