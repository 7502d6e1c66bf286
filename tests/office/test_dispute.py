"""Writing a dispute page, and the GM's list of rolls, from a league's folder."""

import shutil
from pathlib import Path

import pytest

from tests.support.gm import GM, email, form, gm_after
from tests.support.publishing import opened, words
from united_xl.model.decisions import ClubChange, ClubValue, HandScore, ManagerChange, Rename
from united_xl.model.findings import Refusal
from united_xl.model.orders import Named, Orders
from united_xl.office import dispute
from united_xl.sheets.grid import Book
from united_xl.workbooks.master.inputs.dispute import Case, read


@pytest.fixture
def gm(tmp_path):
    return gm_after(2, tmp_path / "league")


def page(gm, club, *options):
    said = gm.does("rolls", club, "--page", *options).out
    file = gm.root / " ".join(said.split()).split(": ", 1)[1].split(".html")[0]
    return words(Path(f"{file}.html").read_text("utf-8"))


def drafts(gm):
    return [opened(path.read_bytes()) for path in (gm.outbox / "disputes").glob("*.eml")]


def test_the_page_says_which_mail_counted_and_its_draft_goes_to_the_manager(gm):
    league = gm.league
    club, other = league.clubs[:2]
    orders = Orders(sales=(Named(club.names[-1]),))
    mail = email(form(league, club, orders, revision=9), "Fri, 8 Jan 2027 19:59:00 +0000")
    (gm.inbox / "last word.eml").write_bytes(mail)
    (gm.inbox / "forged.xlsx").write_bytes(form(league, club, orders, key=other.key))
    gm.does("run")
    text = page(gm, club.name.upper())
    assert f"{club.name}: season 1, session 3" in text
    assert "last word.eml/orders.xlsx E-mail of 2027-01-08 19:59. Counts" in text
    assert text.count("has a higher revision.") == 1
    assert f"Sell: {club.names[-1]}" in text
    assert "forged" not in text
    assert club.key not in text
    (draft,) = drafts(gm)
    (attached,) = draft.iter_attachments()
    assert club.email in draft["To"]
    assert words(attached.get_content()) == text
    assert page(gm, club.name) == text
    assert "Nothing has been sent" in dispute.write_page(gm.root, Case(club.name)).summary
    gm.does("verify")


def test_after_a_swap_of_names_a_takeover_and_a_correction_it_is_still_that_clubs_page(gm):
    first = gm.league.fixtures[0]
    club, other = map(gm.league.club, first.clubs)
    gm.types(
        hand_scores=(HandScore(first.home, first.slot, (19, 0), "Misprint", session=1),),
        managers=(ManagerChange(club.name, "Newman", "new@example.org", takeover=True),),
        renames=(Rename(club.name, "Phoenix"),),
    )
    assert "There is no draft: use Refresh" in gm.does("rolls", club.name, "--page").out
    assert drafts(gm) == []
    gm.does("refresh")
    assert not any((gm.outbox / "disputes").glob("*.html"))
    assert page(gm, club.name, "--session", 1) == page(gm, "Phoenix", "--session", 1)
    gm.plays()
    gm.types(renames=(Rename(other.name, club.name),))
    gm.does("refresh")
    text = page(gm, "Phoenix", "--session", 1)
    assert f"{club.name}: season 1, session 1" in text
    assert "The club is now called Phoenix." in text
    assert f"The club has changed hands since. {club.manager} managed it then" in text
    assert text.count("The GM has since set the score to 19–0") == 1
    (draft,) = drafts(gm)
    assert "new@example.org" in draft["To"]
    assert "before your time" in draft.get_body().get_content()
    text = page(gm, club.name, "--session", 1)
    assert f"{other.name}: season 1, session 1" in text
    assert "changed hands" not in text


def test_an_exception_that_refresh_took_in_is_shown_despite_a_rename_with_the_run(gm):
    club = gm.league.clubs[0].name
    gm.types(club_changes=(ClubChange(club, ClubValue.GPP, 0, "Fine for swearing"),))
    gm.does("refresh")
    gm.types(renames=(Rename(club, "Phoenix"),))
    gm.does("run")
    assert "Fine for swearing" in page(gm, "Phoenix")
    assert "Fine for swearing" not in page(gm, "Phoenix", "--session", 2)


def test_undo_takes_the_page_away_and_the_session_cannot_be_asked_for(gm):
    club = gm.league.clubs[0].name
    page(gm, club)
    gm.does("undo")
    assert not any(gm.folder.outboxes.rglob("disputes/*"))
    assert "session 2 was undone" in gm.is_refused("rolls", club, "--page", "--session", 2)
    assert "season 1, session 1" in page(gm, club)


def test_an_earlier_season_keeps_its_corrections_and_its_super_cup(tmp_path):
    gm = gm_after(5, tmp_path / "league")
    first = gm.league.fixtures[0]
    gm.types(hand_scores=(HandScore(first.home, first.slot, (19, 0), "Misprint", session=1),))
    gm.does("run")
    cup = gm.chronicle.season.fixtures[-1]
    idle = next(club.name for club in gm.league.clubs if club.name not in cup.clubs)
    assert f"Super Cup: {cup.home} " in page(gm, cup.away)
    assert "The club had no match in it." in page(gm, idle)
    assert "score to 19–0" in page(gm, first.home, "--season", 1, "--session", 1)


def test_a_session_of_version_1_0_0_has_a_page_with_rolls(tmp_path):
    gm = GM(tmp_path)
    shutil.copy(Path(__file__).parents[1] / "record/format-1/league.db", tmp_path)
    texts = [page(gm, club.name, "--season", 1, "--session", 1) for club in gm.league.clubs[:3]]
    for said in ("does not say when", "Version 1.0.0 played", "Another revision", "Rolls for"):
        assert any(said in text for text in texts)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (("Nobody",), "There was no club Nobody"),
        (("x", "--session", 9), "No such session"),
        (("x", "--match", 1), "leave out --match"),
    ],
)
def test_a_slip_writes_nothing(gm, options, why):
    assert why in gm.is_refused("rolls", *options, "--page")


def test_the_list_of_all_rolls_is_marked_and_lies_in_the_archive(gm):
    club = gm.league.clubs[0].name
    file = dispute.write_rolls(gm.root, Case(club, session=1)).file
    text = file.read_text("utf-8-sig")
    assert file.parent == gm.root / "archive/season-01/session-01"
    assert file.name.startswith("NOT FOR SENDING")
    assert text.startswith("NOT FOR SENDING")
    assert gm.does("rolls", club, "--session", 1).out.split() == text.split("him.", 1)[1].split()


def tab(*rows):
    return Book.of("master.xlsx", {"Dispute": [["Club", "Session", "Season"], *rows]})


def test_the_tab_is_read_as_typed():
    assert read(tab(["007", "3", None])) == Case("007", None, 3)
    assert read(tab([1860.0, None, 2.0])) == Case("1860", 2)


@pytest.mark.parametrize(
    ("book", "why"),
    [
        (tab(), "Choose one club"),
        (tab([None, 3, None]), "Choose one club"),
        (tab(["A", 1, 1], ["B", 1, 1]), "Choose one club"),
        (tab(["A", "last", None]), "sheet Dispute, cell B2"),
        (Book.of("master.xlsx", {"Desk": [["x"]]}), "There is no tab Dispute"),
    ],
)
def test_a_tab_that_names_no_one_case_is_refused(book, why):
    with pytest.raises(Refusal, match=why):
        read(book)
