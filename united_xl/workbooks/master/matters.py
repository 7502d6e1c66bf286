"""A sentence on the Desk, with the place in the master that a click on it leads to."""

from dataclasses import dataclass

from xlsxwriter.utility import xl_rowcol_to_cell

from united_xl.sheets.table import Table
from united_xl.sheets.writer import Plain


@dataclass(frozen=True, slots=True)
class Matter:
    text: str
    tab: str = ""  # where it is dealt with; empty if that is nowhere in the master
    cell: str = ""  # such as I7; empty for the top of the tab


def cell_of(table: Table, heading: str, **values: Plain) -> str:
    """The cell under `heading`, in the first row that has these values under their headings.

    If no row has, it is the column's first cell.
    """
    at = [column.heading for column in table.columns].index
    found = (
        number
        for number, row in enumerate(table.rows, 1)
        if all(row[at(name)] == value for name, value in values.items())
    )
    cell: str = xl_rowcol_to_cell(next(found, 1), at(heading))
    return cell
