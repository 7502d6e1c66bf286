"""What a cell means, however it was typed."""

from datetime import date, datetime, time

import pytest

from united_xl.model.notation import DF, FW, GK, Age, Details, Slot
from united_xl.model.numerals import NotWhole
from united_xl.sheets import cells
from united_xl.sheets.grid import Padded, Percentage, Unreadable

SPELLINGS = [
    (cells.position, DF, ["df", " DF ", "\u00a0DF\u200b", "DF_x000D_", "DF\r\n"]),
    (cells.yes, True, ["yes", "X", "y", True, 1, 1.0, "TRUE", "✔\ufe0f"]),
    (cells.yes, False, ["no", "-", False, 0, 0.0, None, " ", "FALSE"]),
    (cells.whole, 300, ["300", 300.0, "300.0", "300,00", "300 Kfl", "kfl300", "300,-", "+300"]),
    (cells.whole, 300, ["３００", "Kfl. 300", 299.99999999999994]),
    (cells.whole, 1200, ["1,200", "1.200", "1 200", "1\u202f200", "1'200", "1.200,00", "1,200.0"]),
    (cells.whole, 1_200_300, ["1.200.300", "1,200,300 Kfl"]),
    (cells.number, 1.5, [1.5, "1.5", "1,5", "1,5 VP", "1,50", "1½", "1 ½"]),
    (cells.number, 0.5, [",5", "0,500", "½"]),
    (cells.percentage, 7, [7, "7%", "7,0 %", Percentage(0.07)]),
    (cells.details, Details((DF,), Age.I, 7), ["DF-I-7", "DF I 7", "df-i-7", "DF – I – 7"]),
    (cells.positions, (DF, FW), ["FW/DF", "df / fw", "DF, FW"]),
    (cells.lines, (GK, DF), ["GK/DF", "df + gk"]),
    (cells.slot, Slot.FIRST, [1, 1.0, "1", "1.0", "Match 1"]),
    (cells.slot, Slot.SUPER_CUP, ["super cup", "Supercup", "Super-Cup"]),
    (cells.name, "9", [9, 9.0, "9"]),
    (cells.name, "007", ["007", Padded("007")]),
    (cells.name, "Nguyên Lê", ["Nguye\u0302n  Le\u0302"]),
    (cells.when, "2030-03-01", [date(2030, 3, 1), datetime(2030, 3, 1)]),
    (cells.when, "2030-03-01 18:30", [datetime(2030, 3, 1, 18, 30)]),
    (cells.prose, "One\n\nTwo", [" One\r\n\r\nTwo\n", "One_x000D_\n_x000D_\nTwo"]),
]


@pytest.mark.parametrize(
    ("parser", "meant", "typed"), [(p, meant, t) for p, meant, typed in SPELLINGS for t in typed]
)
def test_spellings(parser, meant, typed):
    assert parser(typed) == meant


@pytest.mark.parametrize("name", ["Warp 9", "None", "Songo'o", "3. FC Bodø/Glimt", "CON", "=1+1"])
def test_a_name_is_kept_as_typed(name):
    assert cells.name(name) == name


@pytest.mark.parametrize(
    ("parser", "typed", "cause"),
    [
        *((cells.whole, typed, "not a number") for typed in ("1,2,3", "12 34", "1.20.300", "3 VP")),
        *((cells.whole, typed, "not a number") for typed in ("1e3", "1_0", "2²", "Kfl", "300?")),
        *((cells.whole, typed, "not a number") for typed in (True, float("nan"), Percentage(3.0))),
        (cells.whole, -1, "less than 0"),
        (cells.whole, "−5", "less than 0"),
        (cells.whole, 1e300, "more than"),
        (cells.between(1, 10), 11, "more than 10"),
        (cells.whole, None, "empty"),
        (cells.number, "1.500", "could be 1500 or 1.5"),
        (cells.number, Percentage(0.04), "'4%' is not a number"),
        (cells.yes, "maybe", "neither Yes nor No"),
        (cells.yes, 2, "neither Yes nor No"),
        (cells.slot, -1, "is not 1, 2"),
        (cells.position, "DF?", "is not GK"),
        (cells.one_of(["Buy", "Sell"]), "Sel", "did you mean Sell"),
        (cells.name, "x" * 61, "longer than the 60"),
        (cells.name, datetime(2030, 3, 1), "made a date"),
        (cells.whole, time(1, 30), "made a date or time"),
        (cells.yes, Unreadable("the cell shows the error #REF!"), "#REF!"),
    ],
)
def test_nothing_is_guessed(parser, typed, cause):
    with pytest.raises(ValueError, match=cause):
        parser(typed)


@pytest.mark.parametrize("typed", [300.5, "300.5", "300,5 Kfl", "0.500", "1.200,5", 1.2])
def test_a_fraction_is_told_from_nonsense(typed):
    with pytest.raises(NotWhole):
        cells.whole(typed)


def test_only_what_looks_empty_is_blank():
    assert all(map(cells.is_blank, [None, "", " \u200b\u00a0", "_x000D_"]))
    assert not any(map(cells.is_blank, [0, False, "-", Unreadable("#N/A")]))
