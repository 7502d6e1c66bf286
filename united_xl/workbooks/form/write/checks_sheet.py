"""The hidden Checks sheet, written and packed once for all forms of a layout.

It holds most of a form's formulas, and XlsxWriter spends more time on them than on all the rest.
But it has no formats and no shared strings, so its XML fits any workbook: a form is written with
the sheet empty, and that part of the zip is then exchanged.
"""

from collections.abc import Mapping
from functools import lru_cache

from united_xl.sheets.ready import part_of
from united_xl.sheets.writer import Worksheet, writing, zipped
from united_xl.workbooks.form.checks import checks_for
from united_xl.workbooks.form.layout import CHECKS, Layout

_TYPES = "[Content_Types].xml"
_TIGHTLY = 6  # zlib's usual level, which is worth its time for what is packed only once


def with_checks(parts: Mapping[str, bytes], empty: Worksheet, layout: Layout) -> bytes:
    """The finished workbook of these parts, with the checks in place of its empty sheet."""
    rest = {name: part for name, part in parts.items() if name not in (_TYPES, part_of(empty))}
    return zipped(rest, onto=_opening(parts[_TYPES], part_of(empty), layout))


@lru_cache(maxsize=16)
def _opening(types: bytes, part: str, layout: Layout) -> bytes:
    """A zip to add the rest to. Some programs know a workbook by its first part."""
    return zipped({_TYPES: types, part: _xml(layout)}, level=_TIGHTLY)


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
    return writer.book.parts[part_of(sheet)]
