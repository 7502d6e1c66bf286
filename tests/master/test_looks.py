"""How the master looks on a screen of 1366 x 768, and that a script sees only its tables."""

import re
import zipfile
from io import BytesIO
from itertools import groupby
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pytest

from tests.support import builders as make
from tests.support.master import Tabs, view_of
from united_xl.sheets.table import Column, Table, write_table
from united_xl.sheets.writer import writing
from united_xl.workbooks.master.tabs import sections
from united_xl.workbooks.master.view import MasterView
from united_xl.workbooks.master.write import write_master

# Measured in LibreOffice 7.4. Excel shows more, and takes 7 pixels for a character.
VISIBLE, CHARACTER = 1265, 7.83
EMU = 9525  # to a pixel of Excel's


@pytest.fixture(scope="module", params=[0, 2], ids=["new", "played"])
def view(request):
    return MasterView(make.chronicle(request.param, divisions=5, size=12))


@pytest.fixture(scope="module")
def tables(view):
    return [tab for section in sections(view) for tab in section.tabs]


@pytest.fixture(scope="module")
def data(view):
    return write_master(view)


@pytest.fixture(scope="module")
def loaded(data):
    return openpyxl.load_workbook(BytesIO(data))


def shapes(data, number):
    """The text, right edge (in characters) and link of each shape on the sheet of that number."""
    with zipfile.ZipFile(BytesIO(data)) as parts:
        links = parts.read(f"xl/worksheets/_rels/sheet{number}.xml.rels").decode()
        name = re.search(r"drawings/(drawing\d+\.xml)", links)[1]
        drawing = ElementTree.fromstring(parts.read(f"xl/drawings/{name}"))
    for shape in drawing.iterfind(".//{*}sp"):
        right = int(shape.find(".//{*}off").get("x")) + int(shape.find(".//{*}ext").get("cx"))
        text = " ".join(run.text for run in shape.iterfind(".//{*}t"))
        yield text, right / EMU / 7, shape.find(".//{*}hlinkClick") is not None


def drawn(data, loaded, table):
    return list(shapes(data, loaded.sheetnames.index(table.name) + 1))


def test_every_tab_and_its_help_fit_the_screen(tables, data, loaded):
    too_wide = {}
    for table in tables:
        sheet = loaded[table.name]
        columns = sum(c.width * (c.max - c.min + 1) for c in sheet.column_dimensions.values())
        width = max(columns, *(right for _, right, _ in drawn(data, loaded, table)))
        zoom = sheet.sheet_view.zoomScale or 100
        least_zoom = 85 if table.name == "Cup" else 90  # six rounds side by side
        if width * CHARACTER * zoom / 100 > VISIBLE or zoom < least_zoom:
            too_wide[table.name] = (round(width), zoom)
    assert too_wide == {}


def test_the_frozen_row_leaves_most_of_the_screen_to_the_table(tables, loaded):
    heights = {table.name: loaded[table.name].row_dimensions[1].height for table in tables}
    assert {name: points for name, points in heights.items() if points > 130} == {}


def test_every_tab_says_in_one_line_what_it_holds(tables):
    assert [table.name for table in tables if not 0 < len(table.about) <= 175] == []


def test_every_tab_has_its_link_title_and_all_its_help(tables, data, loaded):
    for table in tables:
        (link, _, is_link), (title, *_), *rest = drawn(data, loaded, table)
        assert (link, is_link, title) == ("‹ Desk", True, table.name)
        words = " ".join(text for text, *_ in rest).split()
        assert words == f"{table.about} {table.help}".split()


def test_a_script_sees_only_the_headings_and_the_rows(tables, data):
    frames = pd.read_excel(BytesIO(data), [table.name for table in tables if table.name != "Cup"])
    for table in tables:
        if (frame := frames.get(table.name)) is not None:
            assert list(frame.columns) == [column.heading for column in table.columns]
            assert len(frame) == len(table.rows), table.name


def test_no_sheet_has_what_makes_libreoffice_draw_page_breaks(loaded):
    assert [sheet.title for sheet in loaded if sheet.print_titles or sheet.print_area] == []


def test_a_table_of_another_workbook_has_no_masthead():
    with writing("Other") as writer:
        write_table(writer, Table("Plain", [Column("Name")], [["Kim"]], help="Type names."))
    assert [(text, is_link) for text, _, is_link in shapes(writer.data, 1)] == [
        ("Type names.", False)
    ]


def test_each_subject_of_the_settings_is_one_run_of_rows():
    rows = Tabs(view_of(make.league())).records("Settings")
    runs = [subject for subject, _ in groupby(row["Subject"] for row in rows)]
    assert len(runs) == len(set(runs))
    subjects = {row["Key"]: row["Subject"] for row in rows}
    expected = {
        "max_level": "Players and squads",
        "points_win": "Extras and points",
        "prize_fair_play": "Prizes",
        "nl_per_dp": "Non-league sales",
        "last_nl_session": "Transfers",
        "golden_minutes": "House rules",
        "grace_minutes": "Deadline and mail",
    }
    assert {key: subjects[key] for key in expected} == expected


def test_no_number_format_has_a_letter_that_a_reader_could_take_for_a_date(tables):
    formats = {column.number for table in tables for column in table.columns}
    codes = {code: re.sub(r'"[^"]*"|\[\w+\]|General', "", code) for code in formats}
    assert [code for code, bare in codes.items() if re.search("[A-Za-z]", bare)] == []
