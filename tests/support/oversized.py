"""Files just past each limit: for the tests, and for the benchmark that times their refusal."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from tests.support.variants import mailed, parts, patched, workbook, zipped
from united_xl.office.inbox.unpack import unpack
from united_xl.sheets import limits
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Unusable

SMALL = workbook({"Orders": [["Player"]]})
SHEET = "xl/worksheets/sheet1.xml"
ODS = (
    '<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
    'xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"><o:body><o:spreadsheet>'
    '<table:table table:name="Orders">{}</table:table></o:spreadsheet></o:body>'
    "</o:document-content>"
)


def refusals(inbox):
    """Read every sheet of every file in a folder, and return the findings."""
    received, _, findings = unpack(inbox)
    for file in received:
        try:
            list(read_book(file.name, file.data).grids())
        except Unusable as unusable:
            findings.append(unusable.finding)
    return findings


def with_rows(rows):
    return patched(SMALL, SHEET, "<sheetData>.*</sheetData>", f"<sheetData>{rows}</sheetData>")


def numbers(rows, columns="A"):
    row = "".join(f'<c r="{column}{{0}}"><v>1</v></c>' for column in columns.split())
    return with_rows("".join(map(f'<row r="{{0}}">{row}</row>'.format, rows)))


def ods(rows, columns, times=1):
    cell = f'table:number-columns-repeated="{columns}" o:value-type="float" o:value="1"'
    row = f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell {cell}/>'
    return zipped({"mimetype": "", "content.xml": ODS.format(f"{row}</table:table-row>" * times)})


def inflating(members, name, size):
    file = BytesIO(zipped(members))
    with (
        ZipFile(file, "a", ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(name, "w") as to,
    ):
        for _ in range(size // limits.MB + 1):
            to.write(bytes(limits.MB))
    return file.getvalue()


def understated():
    """An archive that says 10 bytes of a member that inflates far past the limit."""
    data = inflating({}, "a.xlsx", 2 * limits.ARCHIVE_BYTES)
    size = data.rindex(b"PK\x01\x02") + 24
    return data[:size] + (10).to_bytes(4, "little") + data[size + 4 :]


def nested(wrap, depth):
    return wrap({"inner": nested(wrap, depth - 1)}) if depth else SMALL


def many(count):
    return dict.fromkeys(map(str, range(count)), b"x")


def sheets(count):
    listed = "".join(f'<sheet name="{n}" sheetId="{n}" r:id="rId1"/>' for n in range(count))
    relations = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    new = f"<sheets {relations}>{listed}</sheets>"
    return patched(SMALL, "xl/workbook.xml", "<sheets>.*</sheets>", new)


# What is past its limit: a maker of the file, and words of its refusal.
FILES = {
    "workbook size": (lambda: bytes(limits.FILE_BYTES) + SMALL, "limit of 20 MB"),
    "unpacked size": (lambda: inflating(parts(SMALL), "x", limits.UNPACKED_BYTES), "200 MB"),
    "sheets": (lambda: sheets(limits.SHEETS + 1), "500 sheets"),
    "rows": (lambda: numbers(range(1, limits.ROWS + 2), "A B C D"), "cell D200001"),
    "columns": (lambda: numbers([1], "A AAA"), "cell AAA1"),
    "values in a sheet": (lambda: with_rows("<row><c><v>1</v></c></row>" * 1_400_000), "2,000,000"),
    "cells": (lambda: numbers(range(1, 15_000), "ZZ"), "10,000,000 cells"),
    "one row": (lambda: with_rows("<row>" + '<c s="1"/>' * 500_000 + "</row>"), "One row or text"),
    "rows (.ods)": (lambda: ods(1, 1, limits.ROWS + 1), "200,000 rows"),
    "whole grid filled (.ods)": (lambda: ods(1_048_576, 16_384), "cell XFD1048576"),
    "equal cells (.ods)": (lambda: ods(limits.ROWS, limits.COLUMNS), "2,000,000 equal cells"),
    "archive size": (lambda: bytes(limits.ARCHIVE_BYTES + 1), "limit of 100 MB"),
    "archive, unpacked": (lambda: inflating({}, "x", limits.ARCHIVE_BYTES), "Unpacked"),
    "archive that understates": (understated, "damaged"),
    "files in an archive": (lambda: zipped(many(limits.ARCHIVE_FILES + 1)), "2,000 files"),
    "far more files": (lambda: zipped(many(60_000)), "2,000 files"),
    "nested archives": (lambda: nested(zipped, limits.NESTING + 1), "4 archives or e-mails"),
    "nested e-mails": (lambda: nested(mailed, limits.NESTING + 1), "4 archives or e-mails"),
    "name in an archive": (lambda: zipped({"x" * 501: SMALL}), "500 characters"),
    "e-mail size": (lambda: mailed({}) + bytes(limits.MAIL_BYTES), "limit of 30 MB"),
    "lines in an e-mail": (lambda: mailed({}) + b"\n" * limits.MAIL_LINES, "600,000 lines"),
    "files in an e-mail": (lambda: mailed(many(limits.ARCHIVE_FILES + 1)), "2,000 files"),
}
