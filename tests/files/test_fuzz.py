"""Whatever is typed or sent, only a ValueError, a finding or Unusable comes out."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import variants
from united_xl.model import notation
from united_xl.model.notation import AGES, OUTFIELD, Details, in_order
from united_xl.office.inbox.unpack import unpack, without_workbook
from united_xl.sheets import cells
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Grid, Percentage, Unreadable, Unusable
from united_xl.sheets.headings import find_table

PIECES = [*"0179.,-+/ '%½²٣\u00a0\0", "000", "DF", "gk", "SW", "I", "SA", "Kfl", "VP", "_x000D_"]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
VALUES = st.one_of(
    TEXTS, st.none(), st.booleans(), st.integers(), st.floats(), st.floats().map(Percentage),
    st.datetimes(), st.dates(), st.times(), st.just(Unreadable("#N/A")),
)  # fmt: skip
PARSERS = {
    cells.text: str, cells.prose: str, cells.when: str, cells.name: str, cells.whole: int,
    cells.number: float, cells.percentage: float, cells.yes: bool, cells.positions: tuple,
    cells.position: notation.Position, cells.age: notation.Age, cells.details: Details,
    cells.slot: notation.Slot,
}  # fmt: skip
SHEET = [["Player", "Level"], ["Visser", 7], ["Lê", 1.5]]


@given(st.lists(VALUES, min_size=10, max_size=10))
def test_a_cell_gives_its_type_or_a_cause(values):
    for value in values:
        for parser, kind in PARSERS.items():
            with suppress(ValueError):
                assert type(parser(value)) is kind


@given(st.lists(TEXTS, min_size=10, max_size=10))
def test_notation_that_is_accepted_can_be_written_and_read_again(texts):
    for text in texts:
        for typed in (text, f"{text}-I-7", f"DF-{text}-7", f"DF-I-{text}"):
            try:
                details = notation.parse_details(typed)
            except ValueError:
                continue
            assert notation.parse_details(str(details)) == details


@given(
    st.lists(st.sampled_from(OUTFIELD), min_size=1, max_size=3, unique=True),
    st.sampled_from(AGES),
    st.integers(0, 20),
    st.sampled_from(["-", " ", " - ", "–", "\u00a0"]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_every_spelling_of_a_player_is_that_player(positions, age, level, dash, case):
    typed = case(dash.join(["/".join(positions), age, str(level)]))
    assert cells.details(typed) == Details(in_order(positions), age, level)


@given(st.integers(0, 999_999_999), st.sampled_from(["", ",", ".", " ", "'"]), st.booleans())
def test_every_spelling_of_an_amount_is_that_amount(amount, mark, with_cents):
    cents = (",00" if mark == "." else ".00") * with_cents
    assert cells.whole(f"{amount:,}".replace(",", mark) + f"{cents} Kfl") == amount


@given(st.lists(st.lists(VALUES, max_size=4), max_size=6), st.integers(0, 6))
def test_each_cell_of_a_table_gives_a_value_or_a_finding(rows, at):
    findings = []
    grid = Grid("a.xlsx", "Players", [*rows[:at], ["Player", "Level"], *rows[at:]])
    assert find_table(grid, ["Club"], findings=[], warn_unknown=True) is None
    table = find_table(grid, ["Player", "Level"], findings=findings)
    for row in table:
        findings.clear()
        level = row.need("Level", cells.whole)
        assert [f.place.cell for f in findings] == ([f"B{row.index + 1}"] if level is None else [])


def mangled(data, dice):
    broken = bytearray(data)
    for _ in range(dice.randint(1, 4)):
        at = dice.randrange(len(broken))
        broken[at] = dice.choice([0, 255, dice.randrange(256), *b'<>"019', broken[at] ^ 1])
    return bytes(broken[: dice.randrange(len(broken))] if dice.random() < 0.1 else broken)


def outcome(data):
    try:
        return [grid.rows for grid in read_book("a", data).grids()]
    except Unusable:
        return None


def test_a_file_damaged_on_its_way_is_refused_or_read_right():
    dice, data = random.Random(1), variants.workbook({"Orders": SHEET})
    outcomes = Counter(repr(outcome(mangled(data, dice))) for _ in range(600))
    assert set(outcomes) == {"None", repr([SHEET])}


@pytest.mark.parametrize("extension", ["xlsx", "ods", "xls"])
def test_nonsense_inside_a_file_raises_nothing_but_unusable(office, tmp_path, extension):
    source = variants.workbook({"Orders": SHEET})
    dice, data = random.Random(2), variants.through_libreoffice(office, source, extension, tmp_path)

    def nonsense():
        if extension == "xls":
            return mangled(data, dice)
        parts = variants.parts(data)
        name = dice.choice([name for name in parts if name.startswith(("xl/", "content"))])
        return variants.zipped(parts | {name: mangled(parts[name], dice)})

    assert {outcome(nonsense()) is None for _ in range(200)} == {True, False}


def test_a_damaged_archive_or_mail_is_never_passed_over_in_silence(tmp_path):
    dice, form = random.Random(3), variants.workbook({"Orders": SHEET})[:300]
    for wrap in (variants.zipped, variants.mailed):
        for _ in range(200):
            (tmp_path / "sent").write_bytes(mangled(wrap({"Lê.xlsx": form}), dice))
            received, letters, findings = unpack(tmp_path)
            assert received or findings or without_workbook(letters)
