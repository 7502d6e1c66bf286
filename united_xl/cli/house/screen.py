"""Drawing a live game: plain lines in columns, which any terminal and Windows' console show."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from united_xl.model.names import tidy

HEADING, FAINT, NOTICE, ALARM = "bold", "dim", "bold cyan", "bold red"

_GUTTER = 2
_WIDEST = 132


class Screen:
    """Text is never taken for markup. The last column stays empty, as old consoles wrap there."""

    def __init__(self) -> None:
        self._console = Console()
        self.width = max(40, min(self._console.width, _WIDEST)) - 1
        self.height = max(24, self._console.height)

    def draw(self, lines: Iterable[Text]) -> None:
        if self._console.legacy_windows and self._console.is_terminal:
            self._console.line(self.height)  # there, `clear` moves the cursor and erases nothing
        else:
            self._console.clear()
        self.add(lines)

    def add(self, lines: Iterable[Text]) -> None:
        self._console.print(Text("\n").join(lines), soft_wrap=True)

    def wrapped(self, text: str, style: str = "", most: int | None = None) -> list[Text]:
        """The text in lines, of which the last ends in dots if there are more than `most`."""
        lines = list(Text(tidy(text), style).wrap(self._console, self.width))
        if most is not None and len(lines) > most:
            lines[most - 1 :] = [fitted(Text(" ").join(lines[most - 1 :]), self.width)]
        return lines

    def ends(self, left: Text, right: Text) -> Text:
        """One line, with a text at either end."""
        right = fitted(right, min(right.cell_len, self.width * 2 // 3))
        return Text.assemble(fitted(left, self.width - right.cell_len - 1), " ", right)

    def column_width(self, columns: int) -> int:
        return (self.width - _GUTTER * (columns - 1)) // columns


def fitted(text: Text, width: int) -> Text:
    """Exactly so wide: padded, or cut short with dots."""
    text = text.copy()
    if text.cell_len > width:
        text.truncate(max(0, width - 2))
        text.append("..")
    text.truncate(width, pad=True)
    return text


def side_by_side(columns: Sequence[Sequence[Text]], width: int) -> list[Text]:
    lines = [
        Text(" " * _GUTTER).join(fitted(cell, width) for cell in row)
        for row in zip_longest(*columns, fillvalue=Text())
    ]
    for line in lines:
        line.rstrip()
    return lines


def dealt(lines: Sequence[Text], columns: int) -> list[Sequence[Text]]:
    """The lines in columns of equal height, to be read downwards."""
    height = max(1, -(-len(lines) // columns))
    return [lines[top : top + height] for top in range(0, len(lines), height)]


def keys(*meanings: tuple[str, str]) -> Text:
    """A line that says what to type."""
    return Text("  ").join(Text.assemble((key, NOTICE), f" {does}") for key, does in meanings)
