"""Reading lists as a zine prints them: captions, short headings, and a value named only once."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from united_xl.sheets import cells
from united_xl.sheets.fields import Blank, Field, ParsedRow, parse_row
from united_xl.sheets.grid import Grid, Value, label_key
from united_xl.sheets.headings import Listing, Row
from united_xl.workbooks.league.sheets import Joined, Sheet

IsClub = Callable[[str], bool]

_NOUN = r"(?:division|divisie|div\.?|league|liga)"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_DIVISION = re.compile(
    rf"{_NOUN} ?([0-9]+):?|([0-9]+) ?(?:st|nd|rd|th|e|\.)? ?{_NOUN}:?"
    rf"|({'|'.join(_ORDINALS)}) {_NOUN}:?"
)


def division(value: Value) -> int:
    """2, `Division 2`, `League 2`, `Div. 2`, `2nd League` or `Second Division`."""
    return cells.whole(_named_division(cells.text(value)) or value, least=1)


def place(value: Value) -> int:
    """3, `3.` or `3rd`."""
    return cells.whole(re.sub(r"(?<=[0-9])(\.|st|nd|rd|th)$", "", cells.text(value)), least=1)


def details(value: Value) -> dict[str, object]:
    read = cells.details(value)
    return {"positions": read.positions, "age": read.age, "level": read.level}


def goals(value: Value) -> dict[str, object]:
    """Goals for and against: `12-7`, `12–7` or `12:7`."""
    if not (found := re.fullmatch(r"([0-9]{1,4}) ?[-–—−:] ?([0-9]{1,4})", cells.text(value))):
        raise ValueError(f"'{cells.text(value)[:20]}' is not goals for and against such as 12-7")
    return {"scored": int(found[1]), "conceded": int(found[2])}


def _named_division(text: str) -> int | None:
    if not (found := _DIVISION.fullmatch(text.casefold())):
        return None
    return _ORDINALS.index(found[3]) + 1 if found[3] else int(found[1] or found[2])


def _alone(grid: Grid) -> dict[int, str]:
    """The rows that hold one text and nothing else."""
    found = {}
    for index, row in enumerate(grid.rows):
        filled = [value for value in row if not cells.is_blank(value)]
        if len(filled) == 1 and isinstance(filled[0], str):
            found[index] = cells.text(filled[0])
    return found


def _captions(grid: Grid, is_club: IsClub) -> dict[int, int]:
    """The rows that hold nothing but the name of a division, and its number."""
    texts = _alone(grid).items()
    return {at: n for at, text in texts if (n := _named_division(text)) and not is_club(text)}


def with_full_headings(grid: Grid, sheet: Sheet) -> Grid:
    """The grid with Won for W and so on, in each row that has two or more of the headings."""
    if not sheet.short_headings:
        return grid
    own = {label_key(field.heading) for field in sheet.fields}
    short = {label_key(word): heading for word, heading in sheet.short_headings.items()}

    def spelt_out(row: Sequence[Value]) -> Sequence[Value]:
        keys = [label_key(value) if isinstance(value, str) else "" for value in row]
        if sum(key in own or key in short for key in keys) < 2:
            return row
        return [
            short[key] if key in short and label_key(short[key]) not in keys else value
            for key, value in zip(keys, row, strict=True)
        ]

    return replace(grid, rows=[spelt_out(row) for row in grid.rows])


def required_headings(grid: Grid, sheet: Sheet, is_club: IsClub) -> list[str]:
    """The required headings, less those with a stand-in: a joined column, or captions."""
    labels = {label_key(value) for row in grid.rows for value in row if isinstance(value, str)}
    waived = set()
    if sheet.joined and label_key(sheet.joined.field.heading) in labels:
        waived |= set(sheet.joined.parts)
    if sheet.has_captions and _captions(grid, is_club):
        waived.add("division")
    if sheet.name_column and any(is_club(value) for value in _alone(grid).values()):
        waived.add("club")
    return [f.heading for f in sheet.fields if f.blank is Blank.FAULT and f.attribute not in waived]


class PrintedList:
    """Parses a table's rows from the top down, and remembers what an empty cell repeats."""

    def __init__(
        self, sheet: Sheet, fields: Sequence[Field], is_club: IsClub, *, dash_is_text: bool
    ) -> None:
        self._sheet, self._fields, self._is_club = sheet, fields, is_club
        self._dash_is_text = dash_is_text
        self._above: dict[str, object] = {}  # None for a cell that is faulty
        self.repeats = False  # whether any row has taken a value from above

    def rows(self, table: Listing) -> Iterator[ParsedRow]:
        divisions = _captions(table.grid, self._is_club) if self._sheet.has_captions else {}
        rows = {row.index: row for row in table}
        for index in sorted({*rows, *divisions}):
            if index in divisions:
                self._above["division"] = divisions[index]
            elif not self._take_caption(rows[index]):
                yield self._parsed(rows[index])

    def _take_caption(self, row: Row) -> bool:
        """Whether the row only names the club, session or match of the rows below it."""
        filled = [f for f in self._fields if not cells.is_blank(row.value(f.heading))]
        if filled and all(field.attribute in self._sheet.repeated for field in filled):
            self._above |= {f.attribute: row.get(f.heading, f.parse, None) for f in filled}
            return True
        if [field.heading for field in filled] == [self._sheet.name_column]:
            name = row.value(self._sheet.name_column)
            if isinstance(name, str) and self._is_club(cells.text(name)):
                club = next(field for field in self._fields if field.names_club)
                self._above[club.attribute] = club.parse(name)
                return True
        return False

    def _parsed(self, row: Row) -> ParsedRow:
        empty = {f.attribute for f in self._fields if cells.is_blank(row.value(f.heading))}
        repeated = empty & self._above.keys() & set(self._sheet.repeated)
        joined = self._sheet.joined
        if joined is None or joined.field.heading not in row.table.columns:
            return self._parse(row, repeated, repeated)
        if joined.field.attribute in empty and not empty >= set(joined.parts):
            return self._parse(row, repeated, repeated)
        parsed = self._parse(row, repeated | (empty & set(joined.parts)), repeated)
        _split(parsed, joined)
        return parsed

    def _parse(self, row: Row, skipped: set[str], repeated: set[str]) -> ParsedRow:
        joined = self._sheet.joined
        fields = [
            field
            for field in self._fields
            if field.attribute not in skipped and not (joined and field == joined.field)
        ]
        parsed = parse_row(row, fields, dash_is_text=self._dash_is_text)
        parsed.headings = {field.attribute: field.heading for field in self._fields}
        for attribute in self._sheet.repeated:
            if attribute not in repeated:
                self._above[attribute] = parsed.values.get(attribute)
            elif self._above[attribute] is None:
                parsed.sound = False  # the cell above has the finding
            else:
                parsed.values[attribute] = self._above[attribute]
                self.repeats = True
        return parsed


def _split(row: ParsedRow, joined: Joined) -> None:
    """Add the joined cell's values. Beside all its parts, it may be a remark of the GM's own."""
    field, cell = joined.field, row.source.cell(joined.field.heading)
    if row.filled >= set(joined.parts):
        cell = replace(cell, findings=[])
    if cells.is_blank(cell.value) and not joined.is_needed:
        return
    if (parts := cell.need(field.parse)) is None:
        row.sound = row.sound and row.filled >= set(joined.parts)
        return
    for attribute, value in parts.items():
        if attribute not in row.filled:
            row.values[attribute], row.headings[attribute] = value, field.heading
        elif row.values.get(attribute, value) != value:
            heading = row.headings[attribute]
            row.fault(attribute, f"{heading} and {field.heading} disagree: keep one of them.")
            row.sound = False
