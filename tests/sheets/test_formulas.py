"""The formula notation, against addresses worked out by hand."""

import pytest

from united_xl.sheets.formulas import Block, Calculation, fault, say

CLUB = Block("club", 1, {"vp": "5"})  # B2
TEAM = Block("team", 3, {"level": (), "cost": "[level]*[club.vp]"})  # B5:C7


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("[level]", "B7"),
        ("[club.vp]", "B2"),
        ("[cost:]", "C5:C7"),
        ("[:cost]", "C4:C6"),
        ("[cost#2]", "C6"),
        ("INDEX(names,[#])", "INDEX(names,3)"),
    ],
)
def test_each_kind_of_reference_in_a_third_row(text, formula):
    assert Calculation("Checks", [CLUB, TEAM]).formula(text, 2, "team") == formula


def test_from_another_sheet_a_reference_names_its_sheet():
    assert Calculation("My checks", [CLUB, TEAM]).formula("[team.cost]", 1) == "'My checks'!C6"


def test_a_block_stands_at_its_corner_and_an_empty_column_is_left_free():
    block = Block("b", 2, {"given": (), "twice": "2*[given]", "own": ("7", "8")}, corner=(0, 3))
    cells = [(0, 4, "2*D1"), (1, 4, "2*D2"), (0, 5, "7"), (1, 5, "8")]
    assert list(Calculation("Checks", [block]).cells()) == cells


def test_sentences_keep_their_quotes_and_take_their_fields():
    assert say('Type "{word}".', word="A1") == '"Type """&A1&"""."'
    assert fault(("A1<0", "{n} short"), otherwise="OK", n="A1") == 'IF(A1<0,A1&" short","OK")'
