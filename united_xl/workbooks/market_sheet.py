"""The Market sheet, which the master and the league workbook both have.

Its lots are the coming session's players (§5.4.3) or the close season's coaches (§2.2).
"""

from united_xl.model.club import Coach
from united_xl.model.league import Lot
from united_xl.model.notation import AGES, POSITIONS, SW, Age, Details
from united_xl.sheets import cells
from united_xl.sheets.fields import Blank, Field, ParsedRow, mark_field, name_field, ordinal_field
from united_xl.sheets.grid import Value, label_key

NAME = "Market"
LEVEL = cells.between(0, 99)
USUAL_POSITIONS = (*POSITIONS, "GK/SW", "DF/MF", "DF/FW", "MF/FW", "SW/MF", "SW/FW", "DF/MF/FW")

_COACH = "Coach"  # in the Age column


def _age_or_coach(value: Value) -> Age | str:
    return _COACH if label_key(cells.text(value)) == label_key(_COACH) else cells.age(value)


COACH_VP = Field(
    "Coach VP", "coach_vp", cells.half_vp, "A coach's extra VP a session.", Blank.SILENT, "", "0.0"
)
FIELDS = (
    ordinal_field("Lot", "number", "Lots are sold in the order of their numbers."),
    Field(
        "Position",
        "positions",
        cells.text,  # parsed once Age has said whether this is a player or a coach
        "A player's positions, or the lines that a coach trains.",
        choices=USUAL_POSITIONS,
        width=14,
        strict=False,
    ),
    Field(
        "Age",
        "age",
        _age_or_coach,
        "A player's age, or the word Coach.",
        choices=(*AGES, _COACH),
        width=9,
    ),
    Field(
        "Level",
        "level",
        LEVEL,
        "A player's level, or the highest to which a coach can lift one.",
        number="0",
    ),
    mark_field("Tied", "tied", "Yes for a lot that is offered again after equal highest bids."),
    COACH_VP,
    name_field("Coach name", "coach_name", "For a coach only. It may stay empty.", Blank.SILENT),
)


def lot_values(lot: Lot) -> dict[str, object]:
    """What the lot's row shows, by attribute."""
    offer = lot.offer
    values: dict[str, object] = {"number": lot.number, "tied": lot.tied}
    if isinstance(offer, Coach):
        values |= {"coach_vp": offer.vp, "coach_name": offer.name}
        return values | {"positions": offer.lines, "age": _COACH, "level": offer.cap}
    return values | {"positions": offer.positions, "age": offer.age, "level": offer.level}


def read_lot(row: ParsedRow, is_close_season: bool | None) -> Lot | None:
    """None, with a finding, for a faulty row. `is_close_season` is None where it is not known."""
    typed = row.values
    is_first = "number" in typed and row.once("number", typed["number"])
    offer = read_offer(row, is_close_season)
    return Lot(typed["number"], offer, typed.get("tied", False)) if offer and is_first else None


def read_offer(row: ParsedRow, is_close_season: bool | None) -> Details | Coach | None:
    """The row's player or coach, whatever its number."""
    typed = row.values
    is_coach = typed["age"] == _COACH if "age" in typed else is_close_season is not False
    if is_coach and is_close_season is False:
        row.fault("age", "A coach is on offer only in the close season.", "2.2")
        return None
    if is_close_season and not is_coach:
        row.fault("age", "The close season's lots are coaches, with Coach as Age.", "2.2")
        return None
    parser = cells.lines if is_coach else cells.positions
    positions = row.source.get("Position", parser, None) if "positions" in typed else None
    if positions is None or not row.sound:
        return None
    if not is_coach:
        return Details(positions, typed["age"], typed["level"])
    if SW in positions:
        row.fault("positions", "No coach trains a SW.", "3.4")
        return None
    return Coach(positions, typed["level"], typed.get("coach_vp", 0.0), typed.get("coach_name", ""))
