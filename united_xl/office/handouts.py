"""Single workbooks that are written where the user says: the export and the blank templates."""

from pathlib import Path

from united_xl.model.findings import Refusal
from united_xl.model.settings import Settings
from united_xl.office.errands import write_whole
from united_xl.office.folder import Folder, is_as_written, workbook_suffix
from united_xl.office.opening import open_office, plain_failures
from united_xl.workbooks.form import blank_form
from united_xl.workbooks.league import blank_league, blank_team, write_league


def export(folder: Path, file: Path, *, force: bool = False) -> None:
    """Write the league workbook. An earlier one gives way, unless somebody has worked in it."""
    with open_office(folder) as office:
        data = write_league(office.league)
        if office.folder.root.resolve() == file.resolve().parent and file.stem.lower() == "master":
            raise Refusal(f"{file} is the name of the league's master. Choose another.")
        hand_out(file, data, force=force or (file.is_file() and is_as_written(file)))


def template(file: Path, *, macros: bool, league: bool, team: bool, force: bool) -> None:
    """Write the blank league workbook, the starting-team sheet, or else the order form."""
    data = blank_league() if league else blank_team(Settings()) if team else blank_form(macros)
    hand_out(file, data, macros=macros, force=force)


def hand_out(file: Path, data: bytes, *, macros: bool = False, force: bool = False) -> None:
    suffix = workbook_suffix(macros)
    with plain_failures(Folder(file.parent)):
        if file.is_dir():
            raise Refusal(f"{file} is a folder. Give the name of a file that ends in {suffix}.")
        if file.suffix.lower() != suffix:
            raise Refusal(f"Excel opens this workbook only if its name ends in {suffix}.")
        if file.exists() and not force and file.read_bytes() != data:
            raise Refusal(f"{file} exists. Choose another name, or add --force to overwrite it.")
        write_whole(file, data)
