"""Every way to save a workbook gives the same grids, and what is no workbook says what it is."""

import struct
from datetime import datetime, time
from io import BytesIO

import openpyxl
import pytest
import xlsxwriter

from tests.support import variants
from tests.support.variants import SHEETS, patched, zipped
from united_xl.sheets import cells
from united_xl.sheets.files import open_book, read_book
from united_xl.sheets.formats.slimming import slimmed
from united_xl.sheets.grid import Book, Unreadable, Unusable

NAMES = ["007", "None", "Songo'o", "Nguyên Lê", "3. FC Bodø/Glimt", "=1+1", "<b>&", "_x0041_", "⚽"]
DEADLINE = datetime(2030, 3, 1, 18, 30)
ROWS = [[], [None, *NAMES], [], [300, None, 1.5, -2, "two\nlines", "two  spaces", DEADLINE]]


def written(fill, **options):
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"strings_to_formulas": False, **options}) as book:
        fill(book.add_worksheet("Orders"), lambda code: book.add_format({"num_format": code}))
        book.add_worksheet("Helpers").write(0, 0, "helper")
    return file.getvalue()


def clean(**options):
    def fill(sheet, shown):
        for index, row in enumerate(ROWS):
            sheet.write_row(index, 0, row)
        sheet.write(3, 6, DEADLINE, shown("yyyy-mm-dd hh:mm"))
        sheet.write_blank(3, 1, None, shown("@"))
        sheet.write_blank(9, 9, None, shown("@"))

    return written(fill, **options)


def rows(data, sheet="Orders"):
    return read_book("orders.xlsx", data).sheet(sheet).rows


def refusal(data):
    with pytest.raises(Unusable) as raised:
        list(read_book("sent.xlsx", data).grids())
    assert raised.value.finding.place.file == "sent.xlsx"
    return raised.value.finding.message


@pytest.fixture(params=["as written", *variants.CONVERTED])
def resaved(request, tmp_path):
    if request.param == "as written":
        return lambda data: data
    office = request.getfixturevalue("office")
    return lambda data: variants.through_libreoffice(office, data, request.param, tmp_path)


def test_values_come_out_in_their_own_cells(resaved):
    assert rows(resaved(clean())) == ROWS


@pytest.mark.parametrize("variant", variants.SAVED)
def test_other_programs_spelling_changes_nothing(variant):
    assert rows(variant(clean())) == ROWS


@pytest.mark.parametrize("option", ["date_1904", "constant_memory"])
def test_mac_dates_and_inline_text(option):
    assert rows(clean(**{option: True})) == ROWS


def test_the_first_bytes_count_and_not_the_extension(tmp_path):
    (tmp_path / "orders.pdf").write_bytes(clean())
    assert open_book(tmp_path / "orders.pdf").sheet("Orders").rows == ROWS


FORMULAS = {"=1+1": 2, '=""': "", '="DF"': "DF", "=1/0": "#DIV/0!"}
RESULTS = [[2, None, "DF", Unreadable("the cell shows the error #DIV/0!")]]


def test_a_formula_is_its_result_and_an_error_is_never_blank():
    def fill(sheet, _):
        for column, (formula, result) in enumerate(FORMULAS.items()):
            sheet.write_formula(0, column, formula, None, result)

    assert rows(patched(written(fill), SHEETS, '<c r="B1"', '<c r="B1" t="str"')) == RESULTS


@pytest.mark.parametrize("extension", variants.CONVERTED)
def test_so_it_is_when_libreoffice_worked_it_out(office, tmp_path, extension):
    book = openpyxl.Workbook()
    book.active.append(list(FORMULAS))
    data = variants.through_libreoffice(office, variants.saved(book), extension, tmp_path)
    assert rows(data, "Sheet") == RESULTS


@pytest.mark.parametrize("variant", [lambda data: data, variants.strict, variants.empty_fill])
@pytest.mark.parametrize("cell", ["><f>1</f>", "><f>1</f><v/>", ' t="str"><f>1</f>'])
def test_a_formula_without_its_result_is_unreadable(cell, variant):
    data = patched(clean(), SHEETS, '<c r="A4"><v>300</v>', f'<c r="A4"{cell}')
    assert "no stored result" in rows(variant(data))[3][0].cause


def test_a_number_is_read_as_it_is_shown(resaved):
    def fill(sheet, shown):
        typed = [(7, "000"), (0.04, "0%"), (300, '0 "Kfl"'), (0.75, "hh:mm"), (4, '0"%"')]
        for column, (number, code) in enumerate(typed):
            sheet.write(0, column, number, shown(code))

    bond, chance, money, evening, four = rows(resaved(written(fill)))[0]
    assert (cells.name(bond), cells.whole(bond)) == ("007", 7)
    assert (cells.text(chance), cells.percentage(chance)) == ("4%", 4)
    assert (cells.whole(money), evening, cells.percentage(four)) == (300, time(18), 4)


def test_a_date_out_of_range_is_unreadable():
    data = written(lambda sheet, shown: sheet.write(0, 0, 1e12, shown("d-m-yyyy")))
    assert "date" in rows(data)[0][0].cause


def test_equal_neighbours_and_comments(resaved):
    def fill(sheet, _):
        for row in range(3):
            sheet.write_row(row, 1, ["DF", "DF", 1, 1])
        sheet.write_comment(2, 1, "or MF?")
        sheet.insert_button(5, 5, {"caption": "Check"})

    assert rows(resaved(written(fill))) == [[None, "DF", "DF", 1, 1]] * 3


def test_a_sheet_that_is_not_asked_for_is_not_parsed():
    data = patched(clean(), "xl/worksheets/sheet2.xml", "</sheetData>", "<broken")
    assert rows(data) == ROWS
    assert "damaged" in refusal(data)


@pytest.mark.parametrize("variant", [lambda data: data, variants.few_addresses, variants.indented])
def test_a_long_sheet_loses_nothing_between_chunks(variant):
    long = [[n, f"player {n}", None, n % 7] if n % 5 else [] for n in range(1, 8000)]

    def fill(sheet, shown):
        for index, row in enumerate(long):
            sheet.write_row(index, 0, row or [None] * 4, shown("0"))

    assert rows(variant(written(fill))) == long


@pytest.mark.parametrize("size", range(40, 60))
def test_formatted_rows_are_dropped_wherever_the_chunks_end(size):
    filled = b'<row r="9"><c r="B9"><v>1</v></c></row>'
    styled = b'<row r="1"/><row r="2" s="1"><c r="A2" s="1"/> <c r="B2" s="1"/></row>' * 5
    xml = styled + filled.replace(b"<c ", b'<c r="A9" s="1"/><c ') + styled
    assert b"".join(slimmed(xml[at : at + size] for at in range(0, len(xml), size))) == filled


def test_a_sheet_is_parsed_once():
    asked = []
    book = Book("a.xlsx", ["Orders", "Helpers"], lambda name: asked.append(name) or [])
    assert book.sheet("orders") is book.sheet("ORDERS ") is next(book.grids())
    assert asked == ["Orders"]


@pytest.mark.parametrize(
    ("names", "found"),
    [
        (["super  cup"], "super  cup"),
        (["Super Cup - Table 1"], "Super Cup - Table 1"),
        (["Super Cup - Tabelle 1"], "Super Cup - Tabelle 1"),
        (["Export Summary", "Super Cup - My table"], "Super Cup - My table"),
        (["Super Cup - Table 1", "Super Cup"], "Super Cup"),
        (["Super Cup - old"], None),
        (["Super Cup (2)"], None),
    ],
)
def test_finding_a_sheet(names, found):
    grid = Book.of("a.xlsx", dict.fromkeys(names, ())).sheet("Super Cup")
    assert (grid and grid.sheet) == found


def test_of_two_sheets_that_fit_neither_is_guessed():
    with pytest.raises(Unusable, match="could each be Clubs"):
        Book.of("a.xlsx", {"Clubs - Table 1": [], "Clubs - Table 2": []}).sheet("Clubs")


def compound(stream, size=0):
    """The smallest compound file that lists one stream. Its short sectors form a ring."""

    def entry(name, kind, child, first, length):
        title = f"{name}\0".encode("utf-16-le")
        links = struct.pack("<HBBiii", len(title), kind, 1, -1, -1, child)
        return title.ljust(64, b"\0") + links + bytes(36) + struct.pack("<iq", first, length)

    def sector(*links):
        return struct.pack(f"<{len(links)}i", *links).ljust(512, b"\xff")

    fields = struct.pack("<5H10x8ii", 0x3E, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, 3, 1, -2, 0, 0)
    header = (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16) + fields).ljust(512, b"\xff")
    listing = entry("Root Entry", 5, 1, 2, 512) + entry(stream, 2, -1, 0, size)
    return header + sector(-3, -2, -2, -2) + listing.ljust(512, b"\0") + bytes(512) + sector(1, 0)


def package(part):
    link = f'<Relationship Id="1" Type="{variants.RELATIONS}/officeDocument" Target="{part}"/>'
    links = f"<Relationships>{link}</Relationships>"
    return zipped({"[Content_Types].xml": "", "_rels/.rels": links, part: "<document/>"})


ENTITY = '?><!DOCTYPE worksheet [<!ENTITY a "aaaaaaaa">]>'
NO_WORKBOOKS = [
    ("password", compound("EncryptedPackage")),
    ("password", zipped({"mimetype": "", "META-INF/manifest.xml": "<manifest:encryption-data/>"})),
    ("Outlook message", compound("__properties_version1.0")),
    ("another kind", compound("WordDocument")),
    ("damaged", compound("Workbook", 100)),
    ("another kind", package("word/document.xml")),
    ("another kind", zipped({"mimetype": "", "content.xml": "<document/>"})),
    (".xlsb", package("xl/workbook.bin")),
    ("cut off", clean()[:3000]),
    ("damaged", patched(clean(), SHEETS, r"\?>", ENTITY)),
    ("damaged", patched(clean(), SHEETS, variants.MAIN, "urn:other")),
    ("empty", b""),
    ("PDF", b"%PDF-1.7\n"),
    ("picture", b"\xff\xd8\xff\xe0"),
    ("Numbers", zipped({"Index/Document.iwa": ""})),
    (".zip archive", zipped({"orders.xlsx": clean()})),
    ("not a .zip", b"Rar!\x1a\x07"),
    ("CSV", "Player;Position\nLê;DF\n".encode("cp1252")),
    ("web page", b"<!DOCTYPE html><title>Sign in</title>"),
    ("link", b'{"doc_id": "1"}'),
    ("e-mail", variants.mailed({})),
    ("not a workbook", bytes(range(256))),
]


@pytest.mark.parametrize(("cause", "data"), NO_WORKBOOKS, ids=[case[0] for case in NO_WORKBOOKS])
def test_what_cannot_be_read_is_named_with_its_cause(cause, data):
    assert cause in refusal(data)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(Unusable, match=r"gone\.xlsx: There is no such file"):
        open_book(tmp_path / "gone.xlsx")
    with pytest.raises(Unusable, match="is a folder"):
        open_book(tmp_path)
