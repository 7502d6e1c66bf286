"""Sections and a block of orders, made into a body that is safe to answer and is not clipped."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, is_dataclass, replace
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
    shown = [_reworded(s, lambda text: _harmless(text, key)) for s in sections if s.parts]
    html = html_text(shown, block)
    while len(html.encode()) > LONGEST_HTML and (spare := [s for s in shown if s.also_in]):
        longest = max(spare, key=lambda section: len(html_text([section])))
        pointer = Paragraph(f"This is too long for a mail: see {longest.also_in}.", Tone.QUIET)
        shown[shown.index(longest)] = Section(longest.title, (pointer,))
        html = html_text(shown, block)
    return Body(plain_text(shown, block), html)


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
