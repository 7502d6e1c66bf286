"""The press and the transfer list, from a manager's form to the zine."""

from dataclasses import replace

import pytest

from tests.support.forms import Calculated, orders_in, scripted
from tests.support.gm import GM, form, small_league
from tests.support.master import Tabs, decided
from tests.support.publishing import one_session, page_of, records, words
from united_xl.model import orders as o
from united_xl.model.decisions import Decisions, Excuse, Rename
from united_xl.office.founding import found
from united_xl.rules.briefing import briefings
from united_xl.workbooks.master.view import MasterView

LEAGUE = small_league()
CLUB, RIVAL = LEAGUE.clubs[:2]
PLAYER = CLUB.names[0]
PUBLIC = o.Orders(offers=(o.Asking(PLAYER, 400),), show_address=o.ShowAddress())


def story_with(text):
    return one_session(LEAGUE, **{CLUB.name: o.Orders(press=o.Piece(text))})


def test_a_piece_stays_text_and_prints_no_key():
    page = page_of(story_with(f"<b>Mine</b> is {' '.join(RIVAL.key.lower())}."))
    assert "<b>Mine" not in page
    assert f"{CLUB.name} <b>Mine</b> is [key]." in words(page, "press")


def test_a_long_piece_is_cut_with_a_word_to_the_manager_and_a_mark_in_the_zine():
    story = story_with("a" * 1001)
    assert words(page_of(story), "press").endswith(f" {'a' * 996} […]")
    assert any("1,001 characters, of 1,000" in f.message for f in story.last_played.findings)
    assert words(page_of(story_with("a" * 1000)), "press").endswith("a" * 1000)


def test_the_gm_edits_strikes_and_restores_a_piece_after_the_run_and_a_rename():
    story = decided(story_with("Rude"), Decisions(renames=(Rename(CLUB.name, "Ajax"),)))
    for typed, printed in (
        ({"Text": "Polite"}, "Ajax Polite Edited by the GM."),
        ({"Print": "No"}, None),
        ({"Print": "Yes", "Text": None}, "Ajax Rude"),
    ):
        tabs = Tabs(MasterView(story))
        assert tabs.entries() == Decisions()
        tabs.type("Press", typed, Club="Ajax")
        story = decided(story, tabs.entries())
        page = page_of(story)
        assert words(page, "press").endswith(printed) if printed else 'id="press"' not in page
    assert story.league.edits == ()


def test_a_comment_is_printed_under_its_match_once_that_is_played():
    story = story_with("Hello")
    tabs = Tabs(MasterView(story))
    tabs.type("Comments", {"Comment": f"A thriller, {CLUB.key}"}, Session=1)
    tabs.type("Comments", {"Comment": "Too soon"}, Session=2)
    story = decided(story, tabs.entries())
    page = page_of(story)
    assert (page.count("A thriller, [key]"), "Too soon" in page) == (1, False)
    page = page_of(one_session(story.league))
    assert ("A thriller" in page, page.count("Too soon")) == (False, 1)


@pytest.mark.parametrize(("typed", "values"), [(3, {"sessions": 3}), ("5 to 2", {"span": (5, 2)})])
def test_a_holiday_is_one_row_of_exceptions(typed, values):
    tabs = Tabs(MasterView(story_with("Hello")))
    row = {"Club": CLUB.name, "Change": "Excuse coming NMR", "New value": typed, "Reason": "Away"}
    tabs.type("Exceptions", row)
    assert tabs.entries().excuses == (Excuse(CLUB.name, "Away", **values),)


@pytest.fixture(scope="module")
def listed():
    """The next session's briefing and form of a club that has offered a player."""
    league = one_session(LEAGUE, **{CLUB.name: PUBLIC}).league
    return briefings(league)[CLUB.name], form(league, CLUB)


def test_a_form_has_the_standing_offers_and_is_untouched_with_them_and_a_note(listed):
    briefing, data = listed
    orders = orders_in(scripted(data, note="Away next time"), briefing)
    assert (orders.offers, orders.show_address) == (PUBLIC.offers, PUBLIC.show_address)
    assert (orders.untouched, orders.remarks) == (True, (o.Remark("Away next time"),))


@pytest.mark.parametrize(
    ("cells", "changed"),
    [
        ({"offer_player": [None], "offer_price": [None]}, {"offers": ()}),
        ({"offer_price": [350]}, {"offers": (o.Asking(PLAYER, 350),)}),
        ({"show_address": "No"}, {"show_address": None}),
        ({"press": f"Yes!\n\n{RIVAL.key}"}, {"press": o.Piece("Yes!\n[key]")}),
        ({"form_session": 3}, {}),
    ],
)
def test_any_of_these_changes_makes_the_form_the_managers_own(listed, cells, changed):
    briefing, data = listed
    orders = orders_in(scripted(data, **cells), briefing)
    assert not orders.untouched
    assert replace(orders, lineups={}) == replace(PUBLIC, **changed)


def test_a_form_without_the_cells_withdraws_nothing(listed):
    def as_in_the_first_release(book):
        del book["Press"], book["Stamp"]
        market = book["Market"]
        top = next(cell.row for cell in market["A"] if cell.value == "Your offers")
        market.delete_rows(top, market.max_row)

    briefing, data = listed
    orders = orders_in(scripted(data, as_in_the_first_release), briefing)
    assert (replace(orders, lineups={}), orders.unreadable) == (PUBLIC, ())


@pytest.mark.parametrize(
    ("cells", "banner"),
    [
        ({"form_session": 3}, "For a later session"),
        ({"form_season": 2, "form_session": 1}, "For a later session"),
        ({"form_session": 1}, "Not ready to send. Mend what is red in Club and Session"),
    ],
)
def test_the_banner_knows_a_later_session_from_a_past_one(listed, cells, banner):
    assert Calculated(listed[1]).fill(**cells).one("form_banner").startswith(banner)


def test_from_the_form_to_everybody_and_back_by_undo(tmp_path):
    found(tmp_path / "league", LEAGUE)
    gm, offer = GM(tmp_path / "league"), {"offer_player": [PLAYER], "offer_price": [777]}

    def sends(revision, press):
        data = scripted(form(LEAGUE, CLUB, revision=revision), press=press, note="Psst", **offer)
        (gm.inbox / f"{revision}.xlsx").write_bytes(data)

    def edits(text):
        gm.edits(lambda book: book["Press"].cell(2, 2, text))

    def zine():
        return words(next((gm.outbox / "public").glob("*.html")).read_text(encoding="utf-8"))

    sends(1, "Old words")
    gm.does("refresh")
    edits("My edit")
    sends(2, "New words")
    assert "another piece than the one that you edited" in gm.does("run", "--force").out
    assert ("New words" in zine(), "My edit" in zine(), "Psst" in zine()) == (True, False, False)
    assert CLUB.email not in zine()

    edits("Second edit")
    gm.does("refresh")
    assert ("Second edit" in zine(), "New words" in zine()) == (True, False)

    details = str(gm.league.club(CLUB.name).player(PLAYER).details)
    assert f"{PLAYER} {details}" in zine()
    [row] = records(gm.master.read_bytes(), "Transfer list")
    assert (row["Player"], row["Details"], row["Asking"]) == (PLAYER, details, 777)
    rivals = Calculated(form(gm.league, RIVAL))
    assert (rivals.one("listed_details"), rivals.one("listed_asking")) == (details, 777)
    gm.does("verify")

    gm.does("undo")
    assert gm.league.transfer_list == ()
    gm.does("run", "--force")
    gm.does("refresh")
    assert ("Second edit" in zine(), len(gm.league.transfer_list)) == (True, 1)
