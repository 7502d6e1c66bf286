"""A body as HTML for a phone. It is built as a tree, so that no text is ever taken for markup.

Mail programs drop style sheets, so every style is inline. The reader's own text and background
colours are left alone, and lines and tints are translucent: that suits light and dark mode alike.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, tostring

from united_xl.reports.body.parts import Item, Paragraph, Section, Subheading, Table, Tone

_PAGE = (
    "max-width:36em;margin:0 auto;overflow-wrap:anywhere;word-break:break-word;"
    "font:16px/1.4 -apple-system,Segoe UI,Roboto,Helvetica,Arial,sans-serif"
)
_TITLE = "margin:28px 0 8px;font-size:19px;border-bottom:2px solid #2e8b57"
_SUBHEADING = "margin:16px 0 4px;font-size:16px"
_TABLE = "width:100%;margin:0 0 10px;border-collapse:collapse;font-size:15px"
_ROW = "border-top:1px solid rgba(128,128,128,.3)"
_OWN_ROW = f"{_ROW};font-weight:bold;background:rgba(46,139,87,.2)"
_FIGURE = "white-space:nowrap"
_QUIET = "font-size:14px;opacity:.8"
_BLOCK = "padding:10px;background:rgba(128,128,128,.13);font:14px/1.5 Menlo,Consolas,monospace"
_PARAGRAPHS = {
    Tone.QUIET: f"margin:6px 0;{_QUIET}",
    Tone.ALERT: "margin:10px 0;padding:8px 10px;border-left:4px solid #d99a00;"
    "background:rgba(217,154,0,.16)",
}
_BADGE = "padding:2px 6px;border-radius:4px;font-size:13px;color:#fff;background:"
_BADGES = {Tone.GOOD: "#186b38", Tone.CAUTION: "#8a5a00", Tone.BAD: "#b42323"}
_GREY = "#55606b"


def html_text(sections: Sequence[Section], block: str = "") -> str:
    """What stands in the page's body."""
    end = _markup(_add(Element("div"), "div", block, style=_BLOCK)) if block else ""
    return f'<div style="{_PAGE}">{"".join(map(_section_text, sections))}{end}</div>'


@lru_cache(maxsize=32)  # the longest sections are the same in every club's mail
def _section_text(section: Section) -> str:
    page = Element("div")
    _section(page, section)
    return "".join(map(_markup, page))


def _markup(element: Element) -> str:
    return tostring(element, "unicode", method="html")


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    """Lines end in `br`, which a reply keeps even if it drops every style."""
    element = SubElement(parent, tag, attributes)
    element.text, *others = text.split("\n")
    for line in others:
        SubElement(element, "br").tail = line
    return element


def _section(page: Element, section: Section) -> None:
    if section.title:
        _add(page, "h2", section.title, style=_TITLE)
    for _, alike in groupby(section.parts, type):
        parts = list(alike)
        if items := [part for part in parts if isinstance(part, Item)]:
            _list(page, items)
        for part in parts:
            match part:
                case Paragraph(text, tone):
                    _add(page, "p", text, style=_PARAGRAPHS.get(tone, "margin:10px 0"))
                case Subheading(text):
                    _add(page, "h3", text, style=_SUBHEADING)
                case Table():
                    _table(page, part)


def _list(page: Element, items: Iterable[Item]) -> None:
    table = _add(page, "table", role="presentation", cellpadding="4", style=_TABLE)
    for item in items:
        row = _add(table, "tr", valign="top", style=_ROW)
        cell = _add(row, "td", item.label)
        if item.note:
            _add(cell, "div", item.note, style=_QUIET)
        beside = _add(row, "td", align="right", style=_FIGURE)
        if item.tone:
            _add(beside, "b", item.value, style=_BADGE + _BADGES.get(item.tone, _GREY))
        else:
            _add(beside, "b", item.value)


def _table(page: Element, table: Table) -> None:
    element = _add(page, "table", cellpadding="4", style=_TABLE)
    _cells(_add(element, "tr", style=_QUIET), "th", table.headings)
    for index, cells in enumerate(table.rows):
        _cells(_add(element, "tr", style=_OWN_ROW if index == table.marked else _ROW), "td", cells)


def _cells(row: Element, tag: str, cells: Sequence[str]) -> None:
    name, *figures = cells
    _add(row, tag, name, align="left")
    for figure in figures:
        _add(row, tag, figure, align="right", style=_FIGURE)
