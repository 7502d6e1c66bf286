"""An HTML body as the lines that its reader sees, with quotes under `>` marks."""

import re
from html.parser import HTMLParser

from united_xl.office.inbox.saved_mail.text import decoded, quoted

_BLOCK = re.compile(r"div|p|li|tr|blockquote|pre|h[1-6r]|[uod]l|d[dt]|table|section|article")
_UNSEEN = ("script", "style", "title")
_DEEPEST_QUOTE = 20
_CHARSET = re.compile(rb"""<meta[^<>]*charset=["']?([\w-]+)""", re.I)
# Python's parser fails on some declarations, and is very slow on tags that never end.
_REMARK = re.compile(r"<!--.*?(?:-->|\Z)|<![^<>]*>", re.S)
_NO_TAG = re.compile(r"<(?!/?[a-zA-Z?][^<>@\s]*(?:\s[^<>]*)?>)")


def html_text(data: bytes, charset: str | None) -> str:
    if not charset and (declared := _CHARSET.search(data[:4096])):
        charset = declared[1].decode()
    page = _Page()
    page.feed(_NO_TAG.sub("&lt;", _REMARK.sub("", decoded(data, charset))))
    page.close()
    page.end_block()
    return "\n".join(page.lines)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line: list[str] = []
        self._quotes = 0
        self._unseen = False
        self._keeps_lines: str | None = None  # the tag in which a line feed ends a line
        self._link = ""  # where the open link leads, until its own words have said so

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._unseen = tag in _UNSEEN
        if _BLOCK.fullmatch(tag):
            self.end_block()
        if tag == "pre" or re.search(r"white-space:\s*pre", given.get("style", "")):
            self._keeps_lines = self._keeps_lines or tag
        if tag == "br":
            self._end_line()
        elif tag == "blockquote":
            self._quotes += 1
        elif tag in ("td", "th"):
            self._line.append(" ")
        elif tag == "a" and given.get("href", "").startswith("http"):
            self._link = given["href"]

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        if _BLOCK.fullmatch(tag):
            self.end_block()
        if tag == self._keeps_lines:
            self._keeps_lines = None
        if tag == "blockquote":
            self._quotes = max(self._quotes - 1, 0)
        elif tag == "a" and self._link:
            self._line.append(f" <{self._link}>")
            self._link = ""

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if "." in data and data.strip().lower() in self._link.lower():
            self._link = ""
        first, *others = data.split("\n") if self._keeps_lines else [data]
        self._line.append(first)
        for line in others:
            self._end_line()
            self._line.append(line)

    def end_block(self) -> None:
        if "".join(self._line).strip(" \t\n"):  # a no-break space makes an empty line
            self._end_line()
        self._line.clear()

    def _end_line(self) -> None:
        typed = "".join(self._line).replace("\xa0", " ")
        line = "-- " if typed.lstrip() == "-- " else " ".join(typed.split())
        self.lines.append(quoted(line, min(self._quotes, _DEEPEST_QUOTE)))
        self._line.clear()
