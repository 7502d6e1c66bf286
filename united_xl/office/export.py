"""Single workbooks that are written where the user says: the export and the blank templates."""

from pathlib import Path

from united_xl.model.findings import Refusal
from united_xl.model.settings import Settings
from united_xl.office.disk.folder import workbook_suffix
from united_xl.office.disk.saving import save
from united_xl.office.open_league import open_league
from united_xl.workbooks.form import blank_form
from united_xl.workbooks.league import blank_league, blank_team, write_league


def export_league(folder: Path, file: Path, *, force: bool = False) -> None:
    """Write the league workbook. It replaces an earlier one, unless somebody has worked in it."""
    with open_league(folder) as opened:
        if file.stem.lower() == "master" and file.resolve().is_relative_to(folder.resolve()):
            raise Refusal(f"{file} is a name for the league's master. Choose another.")
        save(file, write_league(opened.league), force=force)


def write_template(file: Path, *, macros: bool, league: bool, team: bool, force: bool) -> None:
    """Write the blank league workbook, the starting-team sheet, or else the order form."""
    data = blank_league() if league else blank_team(Settings()) if team else blank_form(macros)
    save(file, data, suffix=workbook_suffix(macros), force=force)
