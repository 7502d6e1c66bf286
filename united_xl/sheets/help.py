"""The Help sheet of any workbook."""

from collections.abc import Mapping, Sequence

from united_xl.sheets import style
from united_xl.sheets.page import Flow, Page
from united_xl.sheets.writer import Writer

HELP = "Help"

_LOOKS = {
    "title": style.TITLE,
    "section": style.SUBTITLE,
    "paragraph": style.WRAP,
    "topic": style.CELL | style.WRAP | {"bold": True, "font_color": style.PITCH},
    "advice": style.CELL | style.WRAP,
}


def write_help(
    writer: Writer,
    title: str,
    sections: Mapping[str, Sequence[str | tuple[str, str]]],
    name: str = HELP,
) -> Page:
    """A section has a heading, which may be empty, over paragraphs or (topic, advice) pairs."""
    has_topics = any(isinstance(item, tuple) for items in sections.values() for item in items)
    page = Page(writer, name, (22, 104) if has_topics else (95,), landscape=has_topics)
    flow = Flow(page, _LOOKS)
    flow.row((title, "title", 1), padding=11)
    for heading, items in sections.items():
        if heading:
            flow.row(padding=-5)
            flow.row((heading, "section", 1), padding=3)
        for item in items:
            if isinstance(item, str):
                flow.text(item, "paragraph", padding=3)
            else:
                flow.row((item[0], "topic", 1), (item[1], "advice", 1), padding=6)
    return page
