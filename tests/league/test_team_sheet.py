"""The starting-team sheet's formulas, against the engine."""

from collections import Counter
from io import BytesIO
from random import Random

import ironcalc
import openpyxl
import pytest
from openpyxl.utils import range_boundaries

from tests.support.league_books import STARTERS
from united_xl.model.club import Player
from united_xl.model.notation import Age, Position
from united_xl.model.settings import Settings
from united_xl.rules.founding import starting_team_faults
from united_xl.sheets.files import open_book
from united_xl.workbooks.league import blank_team, read_teams

COLUMNS = ("start_player", "start_position", "start_age", "start_level")
HEAD = {"start_club": "Alder", "start_manager": "Manager", "start_email": "m@example.org"}
OTHER_RULES = Settings(
    team_size=9, start_points_i=18, start_points_iii=12, start_level_ii=9, start_cost_gk_sw=3,
    balance_ratio=2, balance_lines="outfield", out_of_position_loss=2, max_discoveries=1,
)  # fmt: skip


class Sheet:
    """The sheet in ironcalc, by its defined names."""

    def __init__(self, folder, settings):
        data = blank_team(settings)
        (folder / "team.xlsx").write_bytes(data)
        self.stored = openpyxl.load_workbook(BytesIO(data), data_only=True)
        self.model = ironcalc.load_from_xlsx(str(folder / "team.xlsx"), "en", "UTC")

    def cells(self, name):
        ((_, area),) = self.stored.defined_names[name].destinations
        column, first, _, last = range_boundaries(area)
        return [(0, row, column) for row in range(first, last + 1)]

    def get(self, name):
        return [self.model.get_cell_value(*cell) for cell in self.cells(name)]

    def verdict(self, players, **head):
        for name, value in (HEAD | {"start_division": ""} | head).items():
            self.model.set_user_input(*self.cells(name)[0], str(value))
        for index, name in enumerate(COLUMNS):
            for row, cell in enumerate(self.cells(name)):
                self.model.set_user_input(*cell, str(players[row][index]) if players[row:] else "")
        self.model.evaluate()
        return self.get("start_verdict")[0]


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path, Settings())


def test_2_4_the_worked_example_adds_up(sheet):
    assert sheet.verdict(STARTERS) == "OK: your team is ready to send."
    assert sheet.get("start_spent") == [25, 25, 20]
    assert sheet.get("start_lines") == [14, 18, 16, 22]
    assert sheet.get("start_points") == [14, 6, 5, 7, 6, 6, 6, 5, 5, 5, 5]


def test_every_stored_result_on_the_page_is_true(sheet):
    sheet.model.evaluate()
    page = sheet.stored.worksheets[0]
    for cell in (cell for row in page.iter_rows() for cell in row):
        if sheet.model.get_cell_content(0, cell.row, cell.column).startswith("="):
            stored = "" if cell.value is None else cell.value
            assert sheet.model.get_cell_value(0, cell.row, cell.column) == stored, cell.coordinate
    assert page["A2"].value.startswith("Not ready")


def test_only_the_inputs_are_open_and_there_is_no_password(sheet):
    page = sheet.stored.worksheets[0]
    inputs = {
        cell[1:] for name in (*COLUMNS, *HEAD, "start_division") for cell in sheet.cells(name)
    }
    cells = (c for row in page.iter_rows() for c in row if type(c).__name__ != "MergedCell")
    assert {(c.row, c.column) for c in cells if not c.protection.locked} == inputs
    assert (page.protection.sheet, page.protection.password) == (True, None)


@pytest.mark.parametrize(
    ("last", "fault"),
    [
        (("", "FW", "III", 5), "Player: give"),
        (("f 3", "FW", "III", 5), "Player: two"),
        (("x" * 61, "FW", "III", 5), "Player: 60"),
        (("F4", "FW/DF", "III", 5), "Position"),
        (("F4", "FW", "IV", 5), "Age"),
        (("F4", "FW", "III", 4.5), "Level: type"),
        (("F4", "FW", "III", "five"), "Level: type"),
        (("F4", "FW", "III", ""), "Level: at least"),
        (("F4", "FW", "A", 2), "Level: an apprentice"),
        (("F4", "FW", "III", 7), "Level: at most 6"),
        (("F4", "SW", "III", 8), "Level: at most 7"),
    ],
)
def test_a_faulty_row_names_its_cell(sheet, last, fault):
    assert sheet.verdict([*STARTERS[:-1], last]).startswith("Not ready")
    assert sheet.get("start_faults")[-1].startswith(fault)


def test_other_spellings_and_wildcards_are_no_fault(sheet):
    assert sheet.verdict([*STARTERS[:-1], ("F*", " fw\u00a0", "iii", "'5")]).startswith("OK:")


def test_the_lines_above_the_squad_are_checked(sheet):
    assert "club's name" in sheet.verdict(STARTERS, start_club="")
    assert "division" in sheet.verdict(STARTERS, start_division="top")
    assert sheet.verdict(STARTERS, start_email="").startswith("OK, but")


def random_team(dice, settings):
    """Spends each age's points exactly, in a lopsided way; one team in four is then spoiled."""
    favourite = dice.choice(["GK", "SW", "DF", "MF", "FW"])
    while True:
        places = ["GK", *["DF", "MF", "FW"] * 2]
        places += dice.choices([*Position, favourite, favourite], k=settings.team_size - 7)
        rows = [
            [f"P{n}", str(at), dice.choice(["I", "II", "III"]), 0] for n, at in enumerate(places)
        ]
        keenness = [dice.random() ** 3 + (row[1] == favourite) for row in rows]
        if all(spend(dice, rows, keenness, age, settings) for age in ("I", "II", "III")):
            break
    for row in rows:
        row[2] = row[2] if row[3] else "A"
    if dice.random() < 0.25:
        column, values = dice.choice([(1, Position), (2, Age), (3, range(12))])
        dice.choice(rows)[column] = dice.choice(list(values))
    return rows[: -1 if dice.random() < 0.03 else None]


def spend(dice, rows, keenness, age, settings):
    left = getattr(settings, f"start_points_{age.lower()}")
    while left:
        open_to = []
        for row, keen in zip(rows, keenness, strict=True):
            keeps = row[1] in ("GK", "SW")
            cost = settings.start_cost_gk_sw if keeps else 1
            suffix = "_gk_sw" if keeps else ""
            most = getattr(settings, f"start_level_{age.lower()}{suffix}", 10)
            if row[2] == age and cost <= left and row[3] < most:
                open_to.append((keen * dice.random(), cost, row))
        if not open_to:
            return False
        _, cost, row = max(open_to)
        row[3] += 1
        left -= cost
    return True


def engine_faults(rows, settings):
    players = [Player(name, (Position(at),), Age(age), level) for name, at, age, level in rows]
    return starting_team_faults(players, settings)


def compare(sheet, settings, count):
    """How often the sheet said what, of teams that the engine takes (True) and refuses."""
    dice, tally = Random(1), Counter()
    for _ in range(count):
        rows = random_team(dice, settings)
        verdict, faults = sheet.verdict(rows), engine_faults(rows, settings)
        kind = verdict.split(":")[0][: 7 if verdict.startswith("OK") else None]
        tally[kind, not faults] += 1
        if kind == "Please check":
            assert all("3:1" in fault.message for fault in faults), rows
        else:
            assert kind.startswith("OK") == (not faults), (rows, verdict)
    return tally


@pytest.mark.parametrize("settings", [Settings(), OTHER_RULES], ids=["rulebook", "other"])
def test_the_banner_never_contradicts_the_engine(tmp_path, settings):
    tally = compare(Sheet(tmp_path, settings), settings, 80)
    assert min(tally["OK", True], tally["OK, but", True], tally["Not ready", False]) >= 5


def test_a_squad_without_a_legal_lineup_is_not_ready(sheet):
    rows = [
        ("G1", "GK", "I", 10), ("D1", "DF", "I", 5), ("G2", "GK", "II", 9), ("D2", "DF", "II", 7),
        ("G3", "GK", "III", 7), ("G4", "GK", "III", 3), ("M1", "MF", "A", 0), ("M2", "MF", "A", 0),
        ("F1", "FW", "A", 0), ("F2", "FW", "A", 0), ("F3", "FW", "A", 0),
    ]  # fmt: skip
    assert sheet.verdict(rows).startswith("Not ready: no line-up keeps 3:1")
    assert ["3:1" in fault.message for fault in engine_faults(rows, Settings())] == [True]


def test_typed_in_libreoffice_the_sheet_follows_and_founds_a_league(office, tmp_path):
    path = tmp_path / "team.xlsx"
    path.write_bytes(blank_team(Settings()))
    with office.open(path) as book:
        for name, value in (HEAD | {"start_club": "007"}).items():
            book.type(name, value)
        assert book.get("start_verdict") == "Not ready: you have 0 of the 11 players (rule 2.4)."
        for row, player in enumerate(STARTERS):
            for name, value in zip(COLUMNS, player, strict=True):
                book.type(name, str(value), row)
        assert book.get("start_verdict") == "OK: your team is ready to send."
        assert book.cells("start_lines") == [14, 18, 16, 22]
        book.save()
    club = read_teams([open_book(path)], "Woods", "1").league.club("007")
    assert [(p.name, *p.positions, p.age, p.level) for p in club.players] == list(STARTERS)
