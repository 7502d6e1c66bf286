"""The Settings tab: every number and switch of the rules (§7.7)."""

from dataclasses import replace

from united_xl.model.decisions import SettingChange
from united_xl.model.settings import described
from united_xl.sheets.table import Table
from united_xl.workbooks import settings_sheet
from united_xl.workbooks.master.columns import EVERY_ROW
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.view import MasterView

HEADINGS = ("Section", "Key", "Value", "Default", "Meaning", "Subject")

_EVERY_OTHER_SUBJECT = '=IF($F2="",FALSE,MOD(SUMPRODUCT(--($F$2:$F2<>$F$1:$F1)),2)=0)'
_ABOUT = (
    "Type over a value to change a rule. It applies from the coming session, and the zine "
    "announces it. A value that is not the default turns orange."
)


def table(view: MasterView) -> Table:
    pending = {change.key: change.value for change in view.pending.settings}
    shown = [
        replace(s, value=pending.get(s.key, s.value), rule=s.rule or settings_sheet.NO_SECTION)
        for s in described(view.chronicle.league.settings)
    ]
    sheet = settings_sheet.table(shown, HEADINGS)
    return replace(
        sheet, input_rows=EVERY_ROW, groups=["Subject"], bands=_EVERY_OTHER_SUBJECT, about=_ABOUT
    )


def read(reader: MasterReader) -> tuple[SettingChange, ...]:
    """The changed settings. An emptied value is a fault: it could mean default or no change."""
    found = settings_sheet.value_cells(reader)
    for key in settings_sheet.left_empty(found):
        found[key].fault(f"{key} is not filled in.")
    changes = settings_sheet.read_changes(found, reader.league.settings)
    return tuple(SettingChange(key, changes[key], place=found[key].place) for key in changes)
