"""Managers type their own squads; the GM compares and accepts them, and mends a marked copy."""

import email
import email.policy
from datetime import datetime

import openpyxl
import pytest

from tests.support.builders import after
from tests.support.gm import GM, command
from tests.support.league_books import new_league
from tests.support.zine_books import answer, filled_sheet, from_the_zine, lines_of, save
from united_xl.model.findings import Refusal
from united_xl.office.disk.folder import file_names
from united_xl.office.founding import read_source
from united_xl.office.takeover import Marked
from united_xl.rules.season import standings
from united_xl.sheets.files import open_book
from united_xl.workbooks.league.squads.sheet import blank_squad_sheet

REAL = after(2, divisions=1)
FIRST = REAL.clubs[0]


def sheet_of(club, session=REAL.session, **changed):
    blank = blank_squad_sheet(REAL.name, club.name, session, REAL.settings)
    return filled_sheet(blank, club, **changed)


@pytest.fixture
def folder(tmp_path):
    """The GM's workbook without players, and the sheets as 0.xlsx to 5.xlsx."""
    save(from_the_zine(REAL, players=False), tmp_path / "in" / "league.xlsx")
    for number, club in enumerate(REAL.clubs):
        (tmp_path / "in" / f"{number}.xlsx").write_bytes(sheet_of(club))
    return tmp_path / "in"


def read(source):
    return read_source(source, "", "1")


def refused(source):
    with pytest.raises(Marked) as marked:
        read(source)
    return marked.value


def squads(league):
    return {
        c.name: (c.cash, c.vp, c.gpp, [(p.name, p.details) for p in c.players])
        for c in league.clubs
    }


def test_no_sheet_counts_before_the_gm_accepts_it(folder):
    own = (folder / "league.xlsx").read_bytes()
    refusal = refused(folder)
    assert "await your answer: 6" in str(refusal)
    assert len(refusal.findings) == 1
    assert refused(folder).copy == refusal.copy  # asking twice leaves one copy
    answer(refusal.copy, **{"3": None})
    again = refused(folder)
    assert "await your answer: 1" in str(again)
    assert again.copy.name == "league (marked 2).xlsx"
    answer(again.copy)
    founding = read(folder)
    assert squads(founding.league) == squads(REAL)
    assert "Squad sheets: 6 accepted." in founding.assumed
    assert (folder / "league.xlsx").read_bytes() == own


def test_a_sheet_that_changes_after_it_was_accepted_is_asked_about_again(folder):
    answer(refused(folder).copy)
    (folder / "0.xlsx").write_bytes(sheet_of(FIRST, A8=FIRST.cash + 1))
    assert "await your answer: 1" in str(refused(folder))


@pytest.mark.parametrize(("verdict", "cash", "size"), [("Yes", 0, 0), ("keep mine", 7, 1)])
def test_what_differs_from_the_gms_figures_is_listed_and_he_chooses(folder, verdict, cash, size):
    book = from_the_zine(REAL, players=False)
    book.set("Clubs", 3, "Cash", FIRST.cash + 7)
    scorer = FIRST.players[0].name
    book.sheets["Players"] = [
        ["Club", "Player", "Details", "Goals"],
        [FIRST.name, scorer, None, 4],
        [None, "Forgotten", "DF-I-3", None],
    ]
    save(book, folder / "league.xlsx")
    said = answer(refused(folder).copy, **{"0": verdict})["0"]
    assert f"Cash is {FIRST.cash}, and you have {FIRST.cash + 7}." in said
    assert "Your Forgotten is not on the sheet." in said
    club = read(folder).league.club(FIRST.name)
    assert (club.cash - FIRST.cash, len(club.players) - len(FIRST.players)) == (cash, size)
    assert club.player(scorer).goals == 4


@pytest.mark.parametrize(
    ("changed", "words"),
    [
        ({"A8": 90_000}, "Cash is 90000, and the middle club"),
        ({"B8": 5.5}, "three wins give 5 at most"),
        ({"C8": 41}, "a club has 40 at most"),
        ({"B12": "DF-IV-8"}, "coaching gives 7 at most"),  # 10, 10, 9, 7 by §4.1b and §4.2
        ({"B4": 2}, "for session 2, not 3"),
        ({"B3": "Another"}, "for the league Another"),
        ({"B2": "Nobody"}, "There is no Nobody"),
        ({"B12": "DF-7"}, "B12: Details:"),
        ({f"B{row}": "DF-I-10" for row in range(11, 22)}, "no GK"),
        ({f"B{row}": "DF-I-10" for row in range(11, 22)}, "best team has 110 levels"),
    ],
)
def test_what_looks_wrong_is_listed_for_that_club_alone(folder, changed, words):
    (folder / "0.xlsx").write_bytes(sheet_of(FIRST, **changed))
    said = answer(refused(folder).copy)
    assert words in said.pop("0")
    assert not any(said.values())


def test_every_counter_is_shown_to_the_gm_and_then_counts(folder):
    (folder / "0.xlsx").write_bytes(sheet_of(FIRST, D8=1, C12=14, E12="x", G12=3))
    copy = refused(folder).copy
    (shown,) = (row[6] for row in open_book(copy).sheet("Squad sheets").rows if "0.xlsx" in row)
    assert "(DP 14; Injured Yes; Goals 3)" in shown
    assert "The club (NL sales 1)" in shown
    answer(copy)
    club = read(folder).league.club(FIRST.name)
    second = club.players[1]
    assert (club.nl_sales, second.dp, second.injured, second.goals) == (1, 14, True, 3)


def test_a_counter_past_its_limit_is_named_on_the_managers_sheet(folder):
    (folder / "0.xlsx").write_bytes(sheet_of(FIRST, C8=41, F12=4))
    answer(refused(folder).copy)
    places = {(f.place.file, f.place.cell) for f in refused(folder).findings}
    assert places == {("0.xlsx", "C8"), ("0.xlsx", "F12")}


def test_an_accepted_sheet_must_be_sound_and_a_club_needs_a_squad(folder):
    (folder / "0.xlsx").write_bytes(sheet_of(FIRST, B12="DF-7"))
    answer(refused(folder).copy)
    refusal = refused(folder)
    assert [(f.place.file, f.place.cell) for f in refusal.findings] == [("0.xlsx", "B12")]
    answer(refusal.copy, **{"0": "No"})
    assert [f.message for f in refused(folder).findings] == [f"{FIRST.name} has no players."]


def test_of_two_sheets_for_a_club_one_counts(folder):
    (folder / "same.xlsx").write_bytes(sheet_of(FIRST))
    (folder / "later.xlsx").write_bytes(sheet_of(FIRST, A8=12))
    assert "another sheet: later.xlsx" in answer(refused(folder).copy)["0"]
    refusal = refused(folder)
    assert "Two sheets of" in refusal.findings[0].message
    answer(refusal.copy, **{"0": "No"})
    assert read(folder).league.club(FIRST.name).cash == 12


def test_changes_in_both_the_workbook_and_its_copy_are_not_chosen_between(folder):
    answer(refused(folder).copy)
    book = from_the_zine(REAL, players=False)
    book.set("Clubs", 3, "Cash", 1)
    save(book, folder / "league.xlsx")
    with pytest.raises(Refusal, match="not clear which league workbook counts"):
        read(folder)


def test_a_blank_sheet_holds_nothing_of_any_squad_or_other_club(tmp_path):
    book = from_the_zine(REAL)
    book.sheets["League"].append(["Seed", "the secret"])
    out = tmp_path / "out"
    assert command("template", out, "--squads", save(book, tmp_path / "league.xlsx")).status == 0
    for club in REAL.clubs:
        blank = blank_squad_sheet(REAL.name, club.name, 3, REAL.settings)
        assert (out / f"{club.name}.xlsx").read_bytes() == blank
        mail = message(out / "mail" / f"{club.name}.eml")
        assert club.email in mail["To"]
        assert [part.get_content() for part in mail.iter_attachments()] == [blank]


def message(path):
    return email.message_from_bytes(path.read_bytes(), policy=email.policy.default)


def test_faults_come_back_in_a_copy_and_like_ones_are_counted_once(tmp_path):
    book = new_league(Season=2, Deadline=datetime(2031, 3, 4, 18))
    wrong = [book.set("Players", row, "Age", f"X{row}") for row in range(2, 12)]
    wrong += [book.set("Players", 20, "Level", "#REF!"), book.set("Clubs", 2, "Cash", "much")]
    book.set("Players", 30, "Player", "007")
    book.sheets["My notes"] = [["{=1+1}", 3]]
    own = save(book, tmp_path / "league.xlsx").read_bytes()
    said = command("new", tmp_path / "new", "--from", tmp_path / "league.xlsx")
    assert (said.status, said.err.count("is not an age")) == (2, 1)
    assert "has 12 faults" in said.err
    assert "And 9 more like it: D3, D4, D5, D6, D7 …" in said.err

    path = tmp_path / "league (marked).xlsx"
    assert open_book(path).sheet("My notes").rows[0][0] == "{=1+1}"
    assert "has 12 faults" in str(refused(path))  # an unmended copy has lost none
    copy = openpyxl.load_workbook(path)
    noted = {f"{s.title}!{c.coordinate}": c for s in copy for r in s.rows for c in r if c.comment}
    assert sorted(noted) == sorted(wrong)
    for cell in noted.values():
        assert cell.fill.fgColor.rgb == "FFFBDCDC"
        cell.value = "II" if cell.column_letter == "D" else 5
    copy.save(path)
    league = read(path).league
    assert (league.deadline, league.clubs[0].cash) == ("2031-03-04 18:00", 5)
    assert league.clubs[2].player("007")
    assert (tmp_path / "league.xlsx").read_bytes() == own


def test_sixty_clubs_are_taken_over_in_mid_season_with_under_1500_cells(tmp_path):
    real = after(5, divisions=5, size=12)
    book, gm = from_the_zine(real, players=False), GM(tmp_path / "league")
    book.sheets["Market"] = [["Lot", "Position", "Age", "Level"]] + [
        [lot.number, "/".join(lot.offer.positions), str(lot.offer.age), lot.offer.level]
        for lot in real.lots
    ]
    book.sheets["League"] = [row for row in book.sheets["League"] if row[0] != "Name"]
    workbook = save(book, tmp_path / "in" / "league.xlsx")
    assert command("template", tmp_path / "out", "--squads", workbook).status == 0
    for number, club in enumerate(real.clubs):
        blank = message(mail_to(tmp_path / "out", club)).iter_attachments()
        (tmp_path / "in" / f"{number}.xlsx").write_bytes(
            filled_sheet(next(blank).get_content(), club)
        )
    assert gm("new", "--from", tmp_path / "in").status == 2
    answers = answer(tmp_path / "in" / "league (marked).xlsx")
    gm.does("new", "--from", tmp_path / "in")
    assert squads(gm.league) == squads(real)
    assert gm.league.coming_fixtures == real.coming_fixtures

    typed = {
        name: sum(cell is not None for row in rows[1:] for cell in row[name == "League" :])
        for name, rows in book.sheets.items()
    }
    assert typed == {"League": 2, "Clubs": 185, "Table": 360, "Fixtures": 771, "Market": 48}
    assert sum(typed.values()) + len(answers) == 1426

    first = message(mail_to(gm.outbox, real.clubs[0])).get_body().get_content()
    assert "please check the squad" in first
    gm.does("run", "--force")
    assert "please check" not in message(mail_to(gm.outbox, real.clubs[0])).get_body().get_content()
    printed, since = lines_of(real, 5), lines_of(gm.league, 6)
    for line in (line for table in standings.tables(gm.league).values() for line in table):
        assert (line.played, line.won) == (12, printed[line.club][0] + since[line.club][0])
    gm.does("verify")


def mail_to(folder, club):
    return folder / "mail" / f"{file_names([club.name])[club.name]}.eml"
