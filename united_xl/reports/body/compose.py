"""Sections and a block of orders, made into a body that is safe to answer and is not clipped."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import lru_cache
from typing import Any

from united_xl.reports.body.html import html_text
from united_xl.reports.body.parts import Paragraph, Section, Tone
from united_xl.reports.body.plain import plain_text
from united_xl.text.keys import without_keys
from united_xl.text.read.blocks import find_blocks
from united_xl.text.syntax import ORDERS

LONGEST_HTML = 80_000  # bytes. Encoded, it stays under the 100 KB or so at which Gmail clips

_OPENING = re.compile(rf"(?i)(?<![^\s,;:>]){ORDERS}(?![^\s:])")


@dataclass(frozen=True, slots=True)
class Body:
    plain: str
    html: str


def compose(sections: Iterable[Section], block: str, key: str) -> Body:
    """The block comes last, which is what clipping takes first. So long sections give way to it."""
    shown = [_safe(section, key) for section in sections if section.parts]
    html = html_text(shown, block)
    while len(html.encode()) > LONGEST_HTML and (spare := [s for s in shown if s.also_in]):
        longest = max(spare, key=lambda section: len(html_text([section])))
        pointer = Paragraph(f"This is too long for a mail: see {longest.also_in}.", Tone.QUIET)
        shown[shown.index(longest)] = Section(longest.title, (pointer,))
        html = html_text(shown, block)
    return Body(plain_text(shown, block), html)


def _safe(section: Section, key: str) -> Section:
    """One search through all its words shows that most sections can stay as they are."""
    words = _all_words(section)
    if without_keys(words, key) == words and not _OPENING.search(words):
        return section
    safe: Section = _reworded(section, lambda text: _harmless(text, key))
    return safe


@lru_cache(maxsize=32)  # the longest sections are the same in every club's mail
def _all_words(section: Section) -> str:
    return "\n".join(_texts(section))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for each in value:
            yield from _texts(each)
    elif is_dataclass(value):
        for field in fields(value):
            yield from _texts(getattr(value, field.name))


def _harmless(text: str, key: str) -> str:
    """Without a key, and without a block that would be read when a reply quotes it.

    The GM's own words may have one as an example. In quotes, its first word opens nothing.
    """
    text = without_keys(text, key)
    at_line_starts, count = _OPENING.subn(r"\n\g<0>", text)  # where wrapping may put the word
    if count and (ORDERS in text or find_blocks(at_line_starts)):
        return _OPENING.sub(r"“\g<0>”", text)
    return text


def _reworded(value: Any, change: Callable[[str], str]) -> Any:
    """A section or a part of one, with every text in it changed."""
    if isinstance(value, str):
        return value and change(value)
    if isinstance(value, tuple):
        return tuple(_reworded(each, change) for each in value)
    if is_dataclass(value) and not isinstance(value, type):
        changed = {f.name: _reworded(getattr(value, f.name), change) for f in fields(value)}
        return replace(value, **changed)
    return value
