"""A starting-team sheet, filled in as a manager would."""

import io

import openpyxl

# 25 points at age I (the keeper costs 12), 25 at II and 20 at III.
TEAM = {
    "Van Dam": "GK-I-6", "Ba": "MF-I-7", "Ca": "FW-I-6",
    "Da": "DF-II-7", "Ea": "DF-II-6", "Fa": "MF-II-6", "Ga": "FW-II-6",
    "Ha": "DF-III-5", "Ia": "MF-III-5", "Ja": "MF-III-4", "Ka": "FW-III-6",
}  # fmt: skip


def filled(sheet, **changes):
    book = openpyxl.load_workbook(io.BytesIO(sheet))
    for row, (name, details) in enumerate((TEAM | changes).items(), 10):
        for column, value in enumerate((name, *details.split("-")), 1):
            book["Starting team"].cell(row, column, value)
    book.save(data := io.BytesIO())
    return data.getvalue()
