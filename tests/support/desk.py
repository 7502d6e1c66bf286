"""A small league on disk for the buttons to work on, and ways to look at what they did."""

import shutil
from dataclasses import replace

import openpyxl

from tests.support.builders import league, lineup
from united_xl.demo.run import send_forms
from united_xl.model.notation import Slot
from united_xl.model.orders import Orders
from united_xl.office.founding import found
from united_xl.office.open_league import open_league

AWKWARD = "Ligue d'été & Søn (2)"
TRICKY_TEXTS = ["3-1", "=1+1", "007", "'t Gooi", "TRUE", "12:30"]


def small_league(folder, buttons):
    """Clubs A to F, with every form in the inbox. A's first line-up is a player short."""
    start = league()
    start = replace(start, settings=start.settings.changed({"buttons": buttons}))
    start = found(folder, start).league
    legal = {Slot.FIRST: lineup(), Slot.SECOND: lineup()}
    orders = {club.name: Orders(lineups=legal) for club in start.clubs}
    orders["A"] = Orders(lineups=legal | {Slot.FIRST: lineup(D4=None)})
    send_forms(folder, start, orders)
    return folder


def copy_of(folder, parent, name=AWKWARD):
    """The master of a copy, which still remembers the folder that it came from."""
    return shutil.copytree(folder, parent / name) / "master.xlsm"


def recorded(master):
    with open_league(master.parent) as office:
        return office.league


def empty_inbox(master):
    for form in (master.parent / "inbox").iterdir():
        form.unlink()


def saved_values(master):
    """Every filled cell of the file, by sheet and address."""
    book = openpyxl.load_workbook(master, data_only=True)
    return {
        sheet.title: {
            cell.coordinate: round(cell.value, 9) if isinstance(cell.value, float) else cell.value
            for row in sheet.iter_rows()
            for cell in row
            if cell.value not in (None, "")
        }
        for sheet in book
    }


def shown_by(master):
    """The saved values, but for those that name the folder or the moment of the job."""
    sheets = saved_values(master)
    # The working cells of its formulas, from column AA on, are stored without results.
    sheets["Lists"] = {cell: value for cell, value in sheets["Lists"].items() if cell[1].isdigit()}
    stamps = sheets["Stamp"]
    for cell, value in list(stamps.items()):
        if value in ("(folder)", "(state)"):
            del stamps[cell.replace("A", "B")]
    return sheets


def table(rows):
    """A tab's filled rows as dictionaries."""
    headings, *rest = rows
    return [dict(zip(headings, row, strict=True)) for row in rest if any(row)]


def exception(club="B", change="Cash", value="4321", reason="Found in the sofa"):
    """The cells of a row on the Exceptions tab."""
    return {"A2": club, "C2": change, "D2": value, "E2": reason}
