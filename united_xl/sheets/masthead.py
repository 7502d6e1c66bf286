"""What is drawn around a table: its title, a link and its help.

They are shapes and not cells, so the headings stay in row 1 and a script sees only the table.
Lengths are in Excel's pixels.
"""

from dataclasses import dataclass
from math import ceil
from string import ascii_uppercase

from xlsxwriter.utility import quote_sheetname

from united_xl.sheets import style
from united_xl.sheets.style import Look
from united_xl.sheets.wrapping import line_count
from united_xl.sheets.writer import Worksheet

SCREEN = 1120
"""How much of a sheet shows on a screen 1366 wide. LibreOffice draws columns a ninth wider."""

_SMALLEST_ZOOM = 85
_EDGE = 8
_LINK = 66
_TITLE_LEFT = _EDGE + _LINK + 4
_TITLE_HEIGHT = 50
_NARROWEST_HELP, _WIDEST_HELP = 215, 280
_INSET = 10  # between a shape's edge and its text
_LETTER, _LINE = 5.5, 16  # an average letter's width, and a line's height, at 10 points
_BARE: Look = {"fill": {"none": True}, "line": {"none": True}}
_PANEL: Look = {"fill": {"color": style.PAPER}, "line": {"color": style.RULE}}
_HEADING: Look = {
    "bold": True,
    "font_size": 10,
    "font_color": style.PITCH,
    "bg_color": style.PAPER,
    "bottom": 2,
    "bottom_color": style.PITCH,
    "valign": "bottom",
    "text_wrap": True,
}
# In the unit of a column's width, which is a digit.
_ARROW, _MARGIN = 2.4, 1.3
_HEADING_LETTERS = (
    dict.fromkeys(ascii_uppercase, 1.15)
    | dict.fromkeys("MWmw", 1.45)
    | dict.fromkeys("fijlrt -", 0.55)
)
_OTHER_LETTER = 0.92
_IN_LIBREOFFICE = 1.12  # how much wider a column is there


@dataclass(frozen=True, slots=True)
class Heading:
    """A column's heading at the foot of the masthead, where a filter's arrow must not hide it."""

    text: str
    has_arrow: bool

    @property
    def roomy_width(self) -> int:
        return self._room(self.text) + (2 if self.has_arrow else 1)

    def widened(self, width: int) -> int:
        """The least width from `width` up that shows the heading, in one line or two."""
        words = self.text.split(" ")
        halves = ((" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words)))
        width = max(width, min(max(map(self._room, pair)) for pair in halves))
        surely_breaks = _length(self.text) > _IN_LIBREOFFICE * width + 1
        return width if surely_breaks else max(width, self._room(self.text))

    def lines(self, width: int) -> int:
        return 1 if self._room(self.text) <= width else 2

    def look(self, column: Look, width: int) -> Look:
        """Aligned as its column, or as nearly as keeps it clear of the arrow."""
        last_line = self.text if self.lines(width) == 1 else self.text.rpartition(" ")[2]
        spare = width - self._room(last_line)
        look = column | _HEADING
        if self.has_arrow and column["align"] != "left":
            look |= (
                {"align": "center", "indent": 0} if spare >= 2 else {"align": "left", "indent": 1}
            )
        is_tight = not spare or self.lines(width) == 2
        return look | {"indent": 0} if self.has_arrow and is_tight else look

    def _room(self, line: str) -> int:
        return ceil(_length(line) + (_ARROW if self.has_arrow else _MARGIN))


@dataclass(frozen=True, slots=True)
class Masthead:
    """The upper part of a tall heading row."""

    title: str
    about: str
    home: str  # the sheet that the link leads to
    help: str = ""  # its paragraphs stand side by side under the title

    def row_height(self, heading_lines: int) -> float:
        """In points."""
        return (_TITLE_HEIGHT + self._help_height) * 3 / 4 + 13 * heading_lines + 5

    def draw(self, sheet: Worksheet) -> None:
        link = _text(10, "#FFFFFF", bold=True, across="center") | {
            "fill": {"color": style.PITCH},
            "line": {"none": True},
            "url": f"internal:{quote_sheetname(self.home)}!A1",
            "tip": f"Back to {self.home}",
        }
        _shape(sheet, f"‹ {self.home}", (_EDGE, 11, _LINK, 28), link)
        title = _BARE | _text(16, style.PITCH, bold=True)
        _shape(sheet, self.title, (_TITLE_LEFT, 0, 320, 34), title)
        if self.about:
            width = min(SCREEN - _TITLE_LEFT, round(len(self.about) * _LETTER) + 6 * _INSET)
            _shape(sheet, self.about, (_TITLE_LEFT, 26, width, 24), _BARE | _text(10, style.MUTED))
        left = _EDGE
        for paragraph, width in self._panels:
            box = (left, _TITLE_HEIGHT + 2, width, self._help_height - 6)
            _shape(sheet, paragraph, box, _help_look() | {"fill": {"color": "#FFFFFF"}})
            left += width + _EDGE

    @property
    def _panels(self) -> list[tuple[str, int]]:
        """Each paragraph, with a width that makes them all about equally tall."""
        paragraphs = self.help.split("\n\n") if self.help else []
        shares = [len(paragraph) + 30 for paragraph in paragraphs]
        room = SCREEN - _EDGE * (len(paragraphs) + 1)
        return [(p, room * n // sum(shares)) for p, n in zip(paragraphs, shares, strict=True)]

    @property
    def _help_height(self) -> int:
        return max((_height(*panel) + 6 for panel in self._panels), default=0)


def pixels(width: int) -> int:
    """Of a column that is `width` characters wide."""
    return 7 * width + 5


def zoom_to_fit(table_width: int) -> int:
    """In percent. A table that is a little too wide, as with long names, is shown smaller."""
    return max(_SMALLEST_ZOOM, min(100, 100 * SCREEN // table_width))


def help_fits_beside(table_width: int) -> bool:
    return _room_beside(table_width) >= _NARROWEST_HELP


def draw_help_beside(sheet: Worksheet, text: str, columns: int, table_width: int) -> None:
    """A box to the right of the table's first rows."""
    fits = help_fits_beside(table_width)
    width = min(_WIDEST_HELP, _room_beside(table_width)) if fits else _WIDEST_HELP
    box = (2 * _EDGE, _EDGE, width, _height(text, width) + _EDGE)
    _shape(sheet, text, box, _help_look(), cell=(1, columns))


def _length(heading: str) -> float:
    return sum(_HEADING_LETTERS.get(letter, _OTHER_LETTER) for letter in heading)


def _room_beside(table_width: int) -> int:
    return SCREEN - table_width - 2 * _EDGE


def _height(text: str, width: int) -> int:
    return _LINE * line_count(text, int((width - 2 * _INSET) / _LETTER)) + _INSET


def _help_look() -> Look:
    return _PANEL | {"font": {"size": 10, "color": style.INK}}


def _text(size: int, colour: str, *, bold: bool = False, across: str = "left") -> Look:
    font = {"size": size, "color": colour, "bold": bold}
    return {"font": font, "align": {"vertical": "middle", "text": across}}


def _shape(
    sheet: Worksheet,
    text: str,
    box: tuple[int, int, int, int],
    look: Look,
    cell: tuple[int, int] = (0, 0),
) -> None:
    """`box` is left, top, width and height, from the corner of `cell`."""
    place = dict(zip(("x_offset", "y_offset", "width", "height"), box, strict=True))
    stays_put = {"object_position": 3}  # when rows are sorted, filtered or deleted
    sheet.insert_textbox(*cell, text, look | place | stays_put)
