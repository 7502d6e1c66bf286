"""The Settings tab: every number and switch of the rules (§7.7)."""

from functools import partial

from united_xl.model.decisions import SettingChange
from united_xl.model.names import suggestion
from united_xl.model.settings import BadSettings, Setting, SettingValue, described
from united_xl.sheets import cells, style
from united_xl.sheets.grid import Value, label_key
from united_xl.sheets.headings import Cell, Row
from united_xl.sheets.table import Column, Mark, Table
from united_xl.workbooks.master.columns import YES_NO, prose, word
from united_xl.workbooks.master.inputs.master_reader import EVERY_ROW, Reading
from united_xl.workbooks.master.names import SETTINGS
from united_xl.workbooks.master.view import MasterView

# Value is formatted as text, so that 1,5 or 1:12>2 is read as typed in any locale.
COLUMNS = (
    word("Section"),
    Column("Key"),
    Column(
        "Value",
        width=14,
        widest=30,
        wrap=True,
        is_input=True,
        centred=True,
        marks=[Mark('=$C2&""<>$D2&""', style.CAUTION)],
    ),
    word("Default", 12),
    prose("Meaning", 62),
)
VALUE_COLUMN = 2

_HELP = """The rules of your league.

Type over a value to change a rule. It applies from the coming session, and the zine announces it.

A value that differs from the default turns orange."""


def table(view: MasterView) -> Table:
    pending = {change.key: change.value for change in view.pending.settings}
    rows = [
        (s.rule or "Extra", s.key, pending.get(s.key, s.value), s.default, s.meaning)
        for s in described(view.chronicle.league.settings)
    ]
    return Table(SETTINGS, COLUMNS, rows, input_rows=EVERY_ROW, groups=["Section"], help=_HELP)


def dropdown(setting: Setting) -> Column:
    """What guides the typing of this setting's one cell."""
    choices = YES_NO if isinstance(setting.default, bool) else setting.choices
    return Column(setting.key, choices=choices)


def read(reading: Reading) -> tuple[SettingChange, ...]:
    settings = reading.league.settings
    known = {label_key(setting.key): setting for setting in described(settings)}
    rows = reading.table(SETTINGS, COLUMNS, key="Key")
    changes = reading.each(rows, partial(_change, reading, known))
    try:
        settings.changed({change.key: change.value for change in changes})
    except BadSettings as bad:
        return tuple(change for change in changes if _is_sound(reading, change, bad))
    return changes


def _change(reading: Reading, known: dict[str, Setting], row: Row) -> SettingChange | None:
    if (setting := row.need("Key", partial(_setting, known))) is None:
        return None
    reading.once(row, "Key", setting.key, setting.key)
    cell = Cell(setting.key, row.value("Value"), row.place("Value"), reading.findings)
    value = cell.need(partial(_value, setting))
    if value is None or value == _value(setting, setting.value):
        return None
    return SettingChange(setting.key, value, place=cell.place)


def _setting(known: dict[str, Setting], value: Value) -> Setting:
    key = cells.name(value)
    if setting := known.get(label_key(key)):
        return setting
    raise ValueError(f"'{key}' is not a setting{suggestion(key, (s.key for s in known.values()))}")


def _value(setting: Setting, value: Value) -> SettingValue:
    if setting.choices:
        return cells.choice(value, setting.choices)
    return cells.setting(setting.key, value)


def _is_sound(reading: Reading, change: SettingChange, bad: BadSettings) -> bool:
    """Two settings that clash are named in the fault's words, and each changed one is blamed."""
    if change.key in bad.faults:
        reading.fault(f"{change.key} {bad.faults[change.key]}.", change.place)
    elif change.key in bad.faults.get("", "").split():
        reading.fault(f"{bad.faults['']}.", change.place)
    else:
        return True
    return False
