"""Builds the VBA projects of the master and of the form's macro edition from the text in vba/."""

import shutil
import sys
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from united_xl.model.findings import Refusal
from united_xl.sheets.grid import Book
from united_xl.workbooks.master.names import CONFIG
from united_xl.workbooks.master.view import Button, Macros

BUTTONS = (
    Button("Fetch mail", "FetchMail"),
    Button("Check orders", "CheckOrders"),
    Button("Run session", "RunSession"),
    Button("Send mail", "SendMail"),
    Button("Undo", "UndoSession"),
    Button("Refresh", "RefreshMaster"),
    Button("Open outbox", "OpenOutbox"),
)

_LIBREOFFICE_HOMES = (
    "/Applications/LibreOffice.app/Contents/MacOS",
    r"C:\Program Files\LibreOffice\program",
)


def find_libreoffice() -> str | None:
    on_path = shutil.which("soffice") or shutil.which("libreoffice")
    at_home = (shutil.which("soffice", path=home) for home in _LIBREOFFICE_HOMES)
    return on_path or next(filter(None, at_home), None)


def program_for(buttons: str) -> str:
    """What the setting `buttons` comes to on this computer: excel, libreoffice or none."""
    if buttons != "auto":
        return buttons
    if sys.platform in ("win32", "darwin"):
        return "excel"
    return "libreoffice" if find_libreoffice() else "none"


def master_macros(buttons: str) -> Macros | None:
    """The master's macros for that value of the setting; None for a plain master.xlsx."""
    program = program_for(buttons)
    if program == "none":
        return None
    return Macros(_master_project(program), BUTTONS, tuple(_configuration(program).items()))


def _configuration(program: str) -> dict[str, str]:
    """The master's hidden sheet, in xlwings' keys. It ties the buttons to this installation."""
    config = {"BUTTONS": program, "INTERPRETER": sys.executable}
    if program == "excel":
        config |= {
            # Both are set, or a user's own xlwings settings would choose another Python.
            "INTERPRETER_WIN": sys.executable,
            "INTERPRETER_MAC": sys.executable,
            "CONDA ENV": "",
            "USE UDF SERVER": "False",
            # Managers' files lie in the league's folder: nothing there may be imported.
            "ADD_WORKBOOK_TO_PYTHONPATH": "false",
        }
    return config


def read_configuration(master: Book) -> dict[str, str]:
    """What a master's hidden sheet says; nothing for a master without buttons."""
    sheet = master.sheet(CONFIG)
    return {str(row[0]): str(row[1]) for row in sheet.rows if len(row) > 1} if sheet else {}


@cache
def form_project() -> bytes:
    """The vbaProject.bin of the order form's macro edition."""
    return _build(_modules("common", "form", "lost_buttons"))


@cache
def _master_project(program: str) -> bytes:
    """Two builds, as xlwings' VBA does not compile in LibreOffice. Each has its own module Host."""
    if program == "excel":
        return _build(_modules("common", "master", "excel"), _xlwings_workbook())
    return _build(_modules("common", "master", "libreoffice", "lost_buttons"))


def _xlwings_workbook() -> Path:
    """Has the VBA of the installed xlwings, so no add-in is needed and the versions agree."""
    spec = find_spec("xlwings")  # importing it would take a second
    path = (
        Path(spec.origin).with_name("quickstart_standalone.xlsm") if spec and spec.origin else None
    )
    if path is None or not path.is_file():
        raise Refusal(
            "The buttons for Excel need xlwings, which is missing or incomplete. "
            "Install united-xl again."
        )
    return path


def _modules(*folders: str) -> dict[str, str]:
    found = (file for folder in folders for file in (files(__package__) / "vba" / folder).iterdir())
    sources = sorted(found, key=lambda file: file.name)
    return {
        Path(source.name).stem: source.read_text("ascii").replace("\n", "\r\n")
        for source in sources
        if source.name.endswith((".bas", ".cls")) and not source.name.startswith(".")
    }


def _build(modules: dict[str, str], start: Path | None = None) -> bytes:
    from pyopenvba import ExcelFile

    with TemporaryDirectory() as scratch:  # pyopenvba works on files only
        path = Path(scratch, "project.xlsm")
        with (
            ExcelFile(shutil.copyfile(start, path)) if start else ExcelFile.create_new(path) as book
        ):
            project = book.vba_project()
            project.delete_module("Module1")  # the sample of either starting point
            for name, source in modules.items():
                if name in book.module_names():
                    book.set_module(name, source)
                else:
                    project.add_module(name, source)
            book.save()
        with ExcelFile(path) as book:
            return bytes(book.vba_project_bytes())
