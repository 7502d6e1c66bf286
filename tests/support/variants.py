"""A workbook as other programs save it and as people change it. Each maker is bytes to bytes.

None goes through the engine's reader. SAVED keeps every value in its cell; RETYPED spells the
values in other ways; MOVED shifts cells and sheets; TABLES suits sheets that hold one table.
"""

import re
import unicodedata
from email.message import EmailMessage
from functools import lru_cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
from openpyxl.utils import coordinate_to_tuple

SHEETS = r"xl/worksheets/sheet\d+\.xml"
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members, method=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def parts(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def mailed(attachments, date="Mon, 04 Mar 2030 18:00:00 +0100"):
    """A saved e-mail. An attachment that is an EmailMessage is a forwarded one."""
    return letter(attachments, date).as_bytes()


def letter(attachments, date):
    message = EmailMessage()
    message["From"] = "manager@example.org"
    if date:
        message["Date"] = date
    message.set_content("My orders.")
    for name, data in attachments.items():
        if isinstance(data, EmailMessage):
            message.add_attachment(data)
        else:
            message.add_attachment(data, "application", "octet-stream", filename=name)
    return message


def patched(data, part, old, new):
    """The file with a pattern replaced in the parts that match. It must be there."""
    members, hits = parts(data), 0
    for name in members:
        if re.fullmatch(part, name):
            xml, count = re.subn(old, new, members[name].decode(), flags=re.DOTALL)
            members[name], hits = xml.encode(), hits + count
    assert hits, f"{old} is not in {part}"
    return zipped(members)


def workbook(sheets):
    """A plain workbook of {sheet: rows}. Text is text, even if it starts with =."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row, values in enumerate(rows, 1):
            for column, value in enumerate(values, 1):
                if value is not None:
                    cell = sheet.cell(row, column, value)
                    cell.data_type = "s" if isinstance(value, str) else cell.data_type
    return saved(book)


def saved(book):
    file = BytesIO()
    book.save(file)
    return file.getvalue()


@lru_cache(maxsize=8)
def values(data):
    """{sheet: rows} as openpyxl reads it, with formulas as their stored results."""
    book = openpyxl.load_workbook(BytesIO(data), data_only=True)
    return {sheet.title: list(sheet.values) for sheet in book}


def through_libreoffice(office, data, extension, folder):
    source = folder / "source.xlsx"
    source.write_bytes(data)
    (folder / extension).mkdir(exist_ok=True)
    return office.convert(source, extension, folder / extension).read_bytes()


def wrong_dimension(data):
    return patched(data, SHEETS, r"<dimension [^>]*>", '<dimension ref="A1"/>')


def no_dimension(data):
    return patched(data, SHEETS, r"<dimension [^>]*>", "")


def far_formatting(data):
    far = '<row r="1048576"><c r="A1048576" s="1"/><c r="XFD1048576" s="1"/></row>'
    return patched(data, SHEETS, "</sheetData>", f"{far}</sheetData>")


def far_space(data):
    far = '<row r="1048576"><c r="XFD1048576" t="inlineStr"><is><t> </t></is></c></row>'
    return patched(data, SHEETS, "</sheetData>", f"{far}</sheetData>")


def strict(data):
    data = patched(data, r".*\.xml", MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main")
    relations = "http://purl.oclc.org/ooxml/officeDocument/relationships"
    return patched(data, r".*\.(xml|rels)", RELATIONS, relations)


def empty_fill(data):
    return patched(data, "xl/styles.xml", "</fills>", "<fill/></fills>")


def prefixed_tags(data):
    """As Microsoft's Open XML SDK writes: <x:row>."""
    part = rf"{SHEETS}|xl/(workbook|styles|sharedStrings)\.xml"
    data = patched(data, part, r"<(/?)(\w+)(?=[\s/>])", r"<\1x:\2")
    return patched(data, part, f'xmlns="{MAIN}"', f'xmlns:x="{MAIN}"')


def indented(data):
    return patched(data, SHEETS, r"(?=<row |<c |</row>|<v>|</c>)", "\n  ")


def few_addresses(data):
    """A cell that follows its neighbour need not say where it is."""
    previous = None

    def without_address(cell):
        nonlocal previous
        row, column = coordinate_to_tuple(cell[1])
        follows, previous = previous == (row, column - 1), (row, column)
        return "<c" if follows else cell[0]

    return patched(data, SHEETS, r'<c r="(\w+)"', without_address)


def odd_part_names(data):
    return zipped({name.upper().replace("/", "\\"): xml for name, xml in parts(data).items()})


def bold_initials(data):
    """Text in two runs, with a phonetic guide that is no part of it."""
    runs = r'<r><rPr><b/></rPr><t>\1</t></r><r><t>\2</t></r><rPh sb="0" eb="1"><t>x</t></rPh>'
    part = rf"{SHEETS}|xl/sharedStrings\.xml"
    return patched(data, part, r"(?:(?<=<si>)|(?<=<is>))<t>(\w)(\w[^<]*)</t>", runs)


def formulas_with_results(data):
    return patched(data, SHEETS, r'(<c r="\w+"(?: s="\d+")?(?: t="n")?>)<v>([^<]+)', _as_formula)


def _as_formula(cell):
    return f"{cell[1]}<f>{cell[2]}+0</f><v>{cell[2]}"


def empty_text_formulas(data):
    """Every formatted, empty cell holds a formula that gave the empty text."""
    return patched(
        data, SHEETS, r'(<c r="\w+" s="\d+")(?: t="n")? ?/>', r'\1 t="str"><f>""</f><v></v></c>'
    )


def macro_enabled(data):
    usual = r"application/vnd[\w.-]*\.sheet\.main\+xml"
    macros = "application/vnd.ms-excel.sheet.macroEnabled.main+xml"
    return patched(data, r"\[Content_Types]\.xml", usual, macros)


def retyped(data, kind, change):
    """Every value of one type, changed."""

    def each(rows):
        return [[change(value) if type(value) is kind else value for value in row] for row in rows]

    return rearranged(data, each)


def rearranged(data, change):
    return workbook({name: change(rows) for name, rows in values(data).items()})


def stray_spaces(data):
    return retyped(data, str, lambda text: f" \u200b{text.replace(' ', chr(0xA0))}\u00a0 ")


def carriage_returns(data):
    return retyped(data, str, lambda text: f"{text}_x000D_")


def loose_accents(data):
    return retyped(data, str, lambda text: unicodedata.normalize("NFD", text))


def numbers_as_text(data):
    return retyped(data, int, str)


def thousands_with_points(data):
    return retyped(data, int, lambda number: f"{number:,}".replace(",", "."))


def decimal_commas(data):
    return retyped(data, float, lambda number: str(number).replace(".", ","))


def numbers_export(data):
    summary = {"Export Summary": [["Each table has become a sheet."], ["Sheet", "Table"]]}
    tables = {f"{name} - Table 1"[:31]: [["Table 1"], *rows] for name, rows in values(data).items()}
    return workbook(summary | tables)


def title_rows(data):
    return rearranged(data, lambda rows: [[], ["Notes to self"], [], *rows])


def empty_rows(data):
    return rearranged(data, lambda rows: [line for row in rows for line in (row, [])])


def columns_in_front(data):
    return rearranged(data, lambda rows: [[None, None, *row] for row in rows])


def empty_columns(data):
    return rearranged(data, lambda rows: [[v for a in row for v in (a, None)] for row in rows])


def reordered_sheets(data):
    return workbook({"My notes": [["Win!"]]} | dict(reversed(values(data).items())))


def shouted_sheet_names(data):
    return workbook({f"{name.upper()} "[:31]: rows for name, rows in values(data).items()})


def reordered_columns(data):
    return rearranged(data, lambda rows: [row[::-1] for row in rows])


SAVED = (
    wrong_dimension, no_dimension, far_formatting, far_space, strict, empty_fill, prefixed_tags,
    indented, few_addresses, odd_part_names, bold_initials, formulas_with_results,
    empty_text_formulas, macro_enabled,
)  # fmt: skip
RETYPED = (
    stray_spaces, carriage_returns, loose_accents, numbers_as_text, thousands_with_points,
    decimal_commas,
)  # fmt: skip
MOVED = (
    numbers_export, title_rows, empty_rows, columns_in_front, empty_columns, reordered_sheets,
    shouted_sheet_names,
)  # fmt: skip
TABLES = (reordered_columns,)
CONVERTED = ("ods", "xls", "xlsx", "xlsm")
