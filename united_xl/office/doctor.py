"""Checks the installation, the buttons and a league's files, and says what to mend."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from united_xl.model.findings import Refusal
from united_xl.model.league import League
from united_xl.office.disk.conflicts import conflict_warnings
from united_xl.office.disk.folder import Folder, When, files_in, is_open
from united_xl.office.disk.obstacles import held_files
from united_xl.office.inbox.filing import inbox_files
from united_xl.office.inbox.review import review
from united_xl.office.inbox.self_test import must_read_blank_form, must_read_own_form
from united_xl.office.open_league import open_league
from united_xl.office.record import backups
from united_xl.office.result import Unfinished, quietly
from united_xl.rules.briefing import briefings
from united_xl.sheets.files import must_read_own, open_book
from united_xl.sheets.formats.faults import BrokenReader
from united_xl.sheets.grid import Book, Unusable
from united_xl.workbooks.macros.project import find_libreoffice, program_for, read_configuration
from united_xl.workbooks.master.stamp import read_stamp

_PROGRAMS = {"excel": "Excel", "libreoffice": "LibreOffice"}
_ENTRY_POINTS = {"excel": "united_xl.excel.handlers", "libreoffice": "united_xl.excel.bridge"}
_REFRESH = "Close the master, and choose Refresh in the Start menu, or use 'refresh'."
_REINSTALL = "Install united-xl again, with pip, in a virtual environment of its own."
_PATIENCE = 120  # seconds for the engine to start
# What xlwings cannot carry in a path on its command line, as in excel/vba/excel/Host.bas.
_RISKY = {"darwin": '"$`\\|;', "win32": '"^;%'}


class Cure(Enum):
    """A remedy that the program can apply itself."""

    REINSTALL = auto()
    XLWINGS_SCRIPT = auto()
    RESTORE = auto()
    REFRESH = auto()


@dataclass(frozen=True, slots=True)
class Check:
    """One line of the doctor's report."""

    ok: bool
    subject: str
    message: str
    remedy: str = ""
    cure: Cure | None = None


def diagnose(folder: Path | None = None) -> list[Check]:
    """The checks of this computer, and with a folder those of that league's files too."""
    if folder is None:
        return [_reader(None), *_computer("auto")]
    try:
        with open_league(folder) as opened:
            league = opened.league
            coming = f"{league.name}, before season {league.season}, session {league.session}."
            reader, buttons = _reader(league), league.settings.buttons
            checks = [Check(True, "Record", coming), reader, *_computer(buttons)]
            if reader.ok:
                checks += _master(opened.folder, program_for(buttons), opened.record.head.stamp)
                checks += _inbox(opened.folder, league)
            checks += _held(opened.folder, league)
    except (Refusal, Unfinished) as trouble:
        checks = [_record(Folder(folder), str(trouble)), _reader(None), *_computer("auto")]
    return [*checks, *_conflicts(Folder(folder))]


def install_xlwings_script() -> None:
    """On a Mac, give Excel the script with which it starts Python."""
    command = [str(Path(sys.executable).with_name("xlwings")), "runpython", "install"]
    try:
        subprocess.run(command, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise Refusal(f"xlwings could not install its script: {error}") from None


def _record(folder: Folder, trouble: str) -> Check:
    """The failed check of a record. Only a damaged or lost one gets `restore` as its cure."""
    with suppress(OSError):
        if backups.backups(folder) and trouble.endswith(backups.way_back(folder)):
            return Check(False, "Record", trouble, cure=Cure.RESTORE)
    return Check(False, "Record", trouble)


def _reader(league: League | None) -> Check:
    try:
        for suffix in (".xlsx", ".ods", ".xls"):
            must_read_own(suffix)
        if league:
            must_read_own_form(league, briefings(league))
        else:
            must_read_blank_form()
    except BrokenReader as broken:
        return Check(False, "Reader", str(broken), cure=Cure.REINSTALL)
    return Check(True, "Reader", "An order form was written, zipped, attached and read back.")


def _inbox(folder: Folder, league: League) -> Iterator[Check]:
    try:
        unopened = review(league, [folder.inbox], quietly).inbox.inaccessible
    except Refusal as refusal:
        yield Check(False, "Inbox", str(refusal))
        return
    for finding in unopened:
        yield Check(False, "Inbox", f"{finding.place}: {finding.message}", finding.action)


def _held(folder: Folder, league: League) -> Iterator[Check]:
    """The files that the next job may have to move. An open master hinders only the commands."""
    for path in held_files([*inbox_files(folder), *files_in(folder.outbox(When.of(league)))]):
        message = f"{folder.shown(path)} is open in another program."
        yield Check(False, "Files", message, "Close it: a job that has to move it is refused.")
    for path in filter(is_open, folder.masters()):
        message = f"{path.name} is open. Use its buttons, or close it before you type a command."
        yield Check(True, "Files", message)


def _conflicts(folder: Folder) -> Iterator[Check]:
    with suppress(OSError):  # the check of the record has said that there is no such folder
        for warning in conflict_warnings(folder):
            yield Check(False, "Files", f"{warning.place}: {warning.message}", warning.action)


def _computer(buttons: str) -> Iterator[Check]:
    program = program_for(buttons)
    if program == "none":
        cause = "The setting buttons is none" if buttons == "none" else "LibreOffice was not found"
        yield Check(True, "Buttons", f"{cause}, so the master has none. The commands do it all.")
        return
    yield _installed(program)
    yield _python(program)
    if program == "excel" and sys.platform == "darwin":
        yield from _mac()


def _installed(program: str) -> Check:
    found = {"excel": _has_excel(), "libreoffice": bool(find_libreoffice())}
    name = _PROGRAMS[program]
    if found[program]:
        return Check(True, "Buttons", f"They are for {name}, which is installed.")
    instead = next((other for other in found if found[other]), "none")
    remedy = f"Install it, or set buttons to {instead} on the master's Settings tab. {_REFRESH}"
    return Check(False, "Buttons", f"They are for {name}, which was not found.", remedy)


def _has_excel() -> bool:
    if sys.platform == "win32":
        import winreg

        try:
            winreg.OpenKey(winreg.HKEY_CLASSES_ROOT, "Excel.Application").Close()
        except OSError:
            return False
        return True
    homes = (Path("/Applications"), Path.home() / "Applications")
    return any((home / "Microsoft Excel.app").exists() for home in homes)


def _python(program: str) -> Check:
    """Start the engine as a button does: without the terminal's variables or current folder."""
    command = [sys.executable, "-E", "-P", "-c", f"import {_ENTRY_POINTS[program]}"]
    try:
        trial = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=_PATIENCE
        )
    except subprocess.TimeoutExpired:
        message = f"The engine did not answer in {_PATIENCE} seconds."
        return Check(False, "Python", message, "Restart the computer, and check again.")
    except OSError as error:
        return Check(
            False,
            "Python",
            f"{sys.executable} does not start: {error}.",
            _REINSTALL,
            Cure.REINSTALL,
        )
    if trial.returncode == 0:
        return Check(True, "Python", f"The buttons can start the engine with {sys.executable}.")
    cause = trial.stderr.strip().rpartition("\n")[2]
    return Check(
        False,
        "Python",
        f"The buttons cannot start the engine: {cause}.",
        _REINSTALL,
        Cure.REINSTALL,
    )


def _mac() -> Iterator[Check]:
    if sign := _first_of(_RISKY["darwin"] + " '&()<>", sys.executable):
        remedy = f"Install united-xl in a folder with a plain name, such as ~/united. {_REFRESH}"
        yield Check(False, "Python", f"xlwings cannot start it with {sign!r} in its path.", remedy)
    try:
        script = f"xlwings-{version('xlwings')}.applescript"
    except PackageNotFoundError:  # the check of Python has said so
        return
    if (Path.home() / "Library/Application Scripts/com.microsoft.Excel" / script).is_file():
        yield Check(True, "xlwings", "Excel has the script with which it starts Python.")
    else:
        remedy = f"Run this once: {Path(sys.executable).with_name('xlwings')} runpython install"
        message = "Excel lacks the script with which it starts Python."
        yield Check(False, "xlwings", message, remedy, Cure.XLWINGS_SCRIPT)


def _master(folder: Folder, program: str, stamp: str) -> Iterator[Check]:
    if not folder.masters():
        remedy = "Choose Refresh in the Start menu, or use 'refresh'."
        yield Check(False, "Master", "There is none in the folder.", remedy, Cure.REFRESH)
        return
    path = folder.masters()[0]
    try:
        fault = _master_fault(open_book(path), program, stamp)
    except Unusable as error:
        fault = f"cannot be read: {error.finding.message.removesuffix('.')}"
    if fault:
        yield Check(False, "Master", f"{path.name} {fault}.", _REFRESH, Cure.REFRESH)
    else:
        yield Check(True, "Master", f"{path.name} is up to date and suits this computer.")
    if program == "excel":
        yield from _excel_path(path.resolve())


def _master_fault(master: Book, program: str, stamp: str) -> str:
    config = read_configuration(master)
    built_for = config.get("BUTTONS", "none") if master.file.endswith(".xlsm") else "none"
    if built_for != program:
        has, wanted = (_PROGRAMS.get(name, "no program") for name in (built_for, program))
        return f"has buttons for {has}, and should have them for {wanted}"
    if program != "none" and config.get("INTERPRETER") != sys.executable:
        return f"starts another Python than this one: {config.get('INTERPRETER')}"
    return "" if read_stamp(master) == stamp else "does not show the record as it is now"


def _excel_path(master: Path) -> Iterator[Check]:
    if sign := _first_of(_RISKY.get(sys.platform, ""), str(master)):
        message = f"The buttons cannot work with {sign} in the path {master.parent}."
        yield Check(False, "Folder", message, "Rename the folder.")
    if sys.platform == "win32" and Path(f"{master}:Zone.Identifier").exists():
        message = "Windows marks it as downloaded, so Excel blocks its macros."
        remedy = f"Right-click {master.name}, choose Properties, and tick Unblock."
        yield Check(False, "Master", message, remedy)


def _first_of(signs: str, text: str) -> str:
    return next((sign for sign in signs if sign in text), "")
