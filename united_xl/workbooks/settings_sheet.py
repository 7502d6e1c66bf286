"""The Settings sheet, which the master and the league workbook both have (§7.7).

Its rows, dropdowns and parsers all follow from the fields of `Settings`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files

from xlsxwriter.utility import xl_col_to_name

from united_xl.model.names import suggestion
from united_xl.model.settings import BadSettings, Setting, Settings, SettingValue, described
from united_xl.sheets import cells, style
from united_xl.sheets.cells import Parser
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.grid import Value, label_key
from united_xl.sheets.headings import Cell, values_by_key
from united_xl.sheets.reader import Reader
from united_xl.sheets.table import Column, Mark, Table, guide_input
from united_xl.sheets.writer import Plain, Worksheet

NAME = "Settings"
NO_SECTION = "Extra"

_SUBJECTS = {  # each from this section of the rulebook on
    (2,): "Players and squads",
    (2, 4): "Starting team",
    (3,): "The match",
    (3, 7): "Hard game",
    (3, 8): "Extras and points",
    (4,): "Coaching",
    (4, 2): "Ageing",
    (4, 3): "Apprentices",
    (5,): "Income",
    (5, 3): "Prizes",
    (5, 4): "Non-league sales",
    (5, 4, 2): "Transfers",
    (6,): "Cups",
    (7,): "Scouts",
    (7, 2): "NMRs",
    (7, 3): "End of the season",
}
_HOUSE_RULES = ("free_agency", "golden_minutes")
_WORKBOOKS = ("publish_", "advice", "form_", "buttons")

# Value is formatted as text, so that 1,5 or 1:12>2 is read as typed in any locale.
_COLUMNS = (
    Column("Section", centred=True),
    Column("Key"),
    Column("Value", width=14, widest=30, wrap=True, is_input=True, centred=True),
    Column("Default", width=12, centred=True),
    Column("Meaning", width=70, widest=70, wrap=True),
    Column("Subject", width=20, look={"font_color": style.PITCH}),
)


def table(settings: Sequence[Setting], headings: Sequence[str]) -> Table:
    """A row for each setting. Each workbook has its own released order of `headings`."""
    value, default = (xl_col_to_name(headings.index(name)) for name in ("Value", "Default"))
    changed = Mark(f'=${value}2&""<>${default}2&""', style.CAUTION)
    columns = {c.heading: replace(c, marks=[changed]) if c.is_input else c for c in _COLUMNS}
    rows: list[dict[str, Plain]] = [
        dict(zip(columns, (s.rule, s.key, s.value, s.default, s.meaning, _subject(s)), strict=True))
        for s in settings
    ]
    return Table(NAME, [columns[h] for h in headings], [[row[h] for h in headings] for row in rows])


def _subject(setting: Setting) -> str:
    if setting.rule not in ("", NO_SECTION):
        section = tuple(map(int, setting.rule.split(".")))
        return _SUBJECTS[max(start for start in _SUBJECTS if start <= section)]
    if setting.key.startswith(_HOUSE_RULES):
        return "House rules"
    return "Zine and workbooks" if setting.key.startswith(_WORKBOOKS) else "Deadline and mail"


def add_dropdowns(sheet: Worksheet, headings: Sequence[str]) -> None:
    """Give each Value cell of the written sheet the choices of its own setting."""
    for row, setting in enumerate(described(Settings()), 1):
        choices = YES_NO if isinstance(setting.default, bool) else setting.choices
        guide_input(sheet, Column(setting.key, choices=choices), headings.index("Value"), row, row)


def value_cells(reader: Reader) -> dict[str, Cell]:
    """The Value cell of each setting that has a row, by key."""
    if (listing := reader.table(NAME, ("Key", "Value"))) is None:
        return {}
    found, unknown = values_by_key(listing, Settings.model_fields)
    for place, typed in unknown.items():
        reader.fault(
            f"'{typed}' is not a setting{suggestion(typed, Settings.model_fields)}.", place
        )
    return found


def left_empty(found: Mapping[str, Cell]) -> list[str]:
    """The settings whose cell is blank, unless that is their default."""
    blank = (key for key, cell in found.items() if cells.is_blank(cell.value))
    return [key for key in blank if Settings.model_fields[key].default != ""]


def read_changes(found: Mapping[str, Cell], before: Settings) -> dict[str, SettingValue]:
    """The values that differ from `before`. Each that cannot be used gets a finding instead."""
    changes = {}
    for setting in described(before):
        if cell := found.get(setting.key):
            value = cell.get(partial(_value, setting), None)
            if value is not None and value != _value(setting, setting.value):
                changes[setting.key] = value
    while faults := _faults(before, changes):
        for key, message in faults.items():
            found[key].fault(message)
            del changes[key]
    return changes


def _value(setting: Setting, value: Value) -> SettingValue:
    """A value of the kind that this setting takes. Its range is for `Settings` to check."""
    if setting.choices:
        return cells.choice(value, setting.choices)
    if setting.key == "time_zone":
        return _time_zone(value)
    if setting.key.endswith("_percent"):
        return cells.percentage(value)
    parsers: dict[type, Parser[SettingValue]]
    parsers = {bool: cells.yes, int: cells.whole, float: cells.number, str: cells.text}
    return parsers[type(setting.default)](value)


def _time_zone(value: Value) -> str:
    """The zone's IANA name, in any case or spacing."""
    if not (typed := cells.text(value)):
        return ""
    zones = _time_zones()
    if found := next((zone for zone in zones if label_key(zone) == label_key(typed)), None):
        return found
    raise ValueError(
        f"'{typed}' is not a time zone such as Europe/Berlin{suggestion(typed, zones)}"
    )


@cache
def _time_zones() -> list[str]:
    """From tzdata, not from the system, so that a league's zone is known on every computer."""
    return files("tzdata").joinpath("zones").read_text("ascii").split()


def _faults(before: Settings, changes: dict[str, SettingValue]) -> dict[str, str]:
    """A sentence for each change at fault. A clash is blamed on each change that it names."""
    try:
        before.changed(changes)
    except BadSettings as bad:
        if clash := bad.faults.get(""):
            named = [key for key in changes if key in clash.split()]
            return dict.fromkeys(named or changes, f"{clash}.")
        return {key: f"{key} {cause}." for key, cause in bad.faults.items()}
    return {}
