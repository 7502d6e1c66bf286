"""The hidden Checks sheet, written and packed once for all forms of a layout.

It holds most of a form's formulas, and XlsxWriter spends more time on them than on all the rest.
But it has no formats and no shared strings, so its XML fits any workbook: a form is written with
the sheet empty, and that part of the zip is then exchanged.
"""

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from united_xl.sheets.ready import part_of
from united_xl.sheets.writer import Worksheet, writing
from united_xl.workbooks.form.checks import checks_for
from united_xl.workbooks.form.layout import CHECKS, Layout

_TYPES = "[Content_Types].xml"
_QUICKLY = 3  # zlib's level: half the time of its default, for a file a fifth larger


def with_checks(data: bytes, empty: Worksheet, layout: Layout, parts: Mapping[str, bytes]) -> bytes:
    """The finished workbook, with the checks in place of its empty sheet, and other `parts`."""
    with ZipFile(BytesIO(data)) as before:
        file = BytesIO(_opening(before.read(_TYPES), part_of(empty), layout))
        with ZipFile(file, "a") as after:
            for entry in before.infolist():
                if entry.filename not in (_TYPES, part_of(empty)):
                    content = parts.get(entry.filename) or before.read(entry)
                    after.writestr(entry, content, compresslevel=_QUICKLY)
    return file.getvalue()


@lru_cache(maxsize=16)
def _opening(types: bytes, part: str, layout: Layout) -> bytes:
    """A zip to add the rest to. Some programs know a workbook by its first part."""
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in ((_TYPES, types), (part, _xml(layout))):
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return file.getvalue()


@lru_cache(maxsize=16)
def _xml(layout: Layout) -> bytes:
    """No result is stored: LibreOffice would trust it, and a stale one would outlive an edit."""
    checks = checks_for(layout)
    with writing(CHECKS) as writer:
        writer.sheet("First")  # which XlsxWriter marks as selected
        sheet = writer.sheet(CHECKS)
        sheet.protect()
        for row, column, label in checks.labels:
            sheet.write_formula(row, column, f'"{label}"', None, label)
        for row, column, formula in checks.helpers:
            sheet.write_formula(row, column, formula, None, "")
    with ZipFile(BytesIO(writer.data)) as workbook:
        return workbook.read(part_of(sheet))
