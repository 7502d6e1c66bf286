"""The VBA projects, and which of them a master gets."""

import re
import sys
from pathlib import Path

import pytest
import xlwings
from pyopenvba import ExcelFile

from united_xl.workbooks.macros import project

SOURCES = Path(project.__file__).with_name("vba")


@pytest.mark.parametrize(
    ("platform", "libreoffice", "program"),
    [
        ("win32", "soffice", "excel"),
        ("darwin", None, "excel"),
        ("linux", "soffice", "libreoffice"),
        ("linux", None, "none"),
    ],
)
def test_auto_suits_the_computer(monkeypatch, platform, libreoffice, program):
    monkeypatch.setattr(project, "find_libreoffice", lambda: libreoffice)
    monkeypatch.setattr(sys, "platform", platform)
    assert project.program_for("auto") == program
    assert project.program_for("libreoffice") == "libreoffice"


def test_no_buttons_is_a_plain_workbook():
    assert project.master_macros("none") is None


def test_the_excel_build_is_our_text_and_the_installed_xlwings(for_excel):
    standalone = Path(xlwings.__file__).with_name("quickstart_standalone.xlsm")
    with ExcelFile(for_excel / "master.xlsm") as master, ExcelFile(standalone) as original:
        assert master.validate() == []
        for name in ("xlwings", "Dictionary"):
            assert master.get_module(name) == original.get_module(name)
        for folder in ("common", "master", "excel"):
            for source in (SOURCES / folder).iterdir():
                assert (
                    master.get_module(source.stem).splitlines()[1:]
                    == source.read_text().splitlines()
                )


def test_no_public_name_is_ambiguous_in_excel(for_excel):
    """Excel refuses to compile a call to a name that two modules offer."""
    declaration = re.compile(r"^(?:Public )?(?:Sub|Function) (\w+)", re.M)
    with ExcelFile(for_excel / "master.xlsm") as master:
        modules = [name for name in master.module_names() if name != "Dictionary"]
        offered = [
            name.lower()
            for module in modules
            for name in set(declaration.findall(master.get_module(module)))
        ]
    names = [*offered, *map(str.lower, modules)]
    assert {"runpython", "fileexists", *(b.macro.lower() for b in project.BUTTONS)} <= set(offered)
    assert len(names) == len(set(names))
