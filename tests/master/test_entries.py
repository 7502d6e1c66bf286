"""What the GM types on the input tabs, and what is made of it."""

from dataclasses import fields, replace
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import builders as make
from tests.support.master import Tabs, decided, of_every_kind, view_of
from united_xl.model import decisions as d
from united_xl.model.club import Coach
from united_xl.model.decisions import Decisions
from united_xl.model.findings import Finding
from united_xl.model.league import Applicant, Editorial, Lot
from united_xl.model.notation import DF, GK, Slot, parse_details
from united_xl.model.settings import Settings, described
from united_xl.rules.market.deals import Move, PendingDeal
from united_xl.sheets.grid import Percentage, Unreadable
from united_xl.workbooks.master.names import DESK, INPUT_TABS
from united_xl.workbooks.master.stamp import read_stamp
from united_xl.workbooks.master.view import MasterView

LOT = Lot(1, parse_details("DF-I-7"))
LEAGUE = replace(make.league(), lots=(LOT,))
HOME, AWAY = LEAGUE.coming_fixtures[0].clubs
MOVES = (Move("D1", "A", "B", "DF-II-5", 10, 300), Move("F1", "B", "A", "FW-II-5", 20, 300))
DEAL = PendingDeal(("A", "B"), MOVES, matched=True, vetoed=False, findings=())
MATCH = {"Session": 1, "Match": "1", "Home": HOME, "Away": AWAY}
SCORE = {"Home goals": 2, "Away goals": 1, "Reason": "Rolled"}
CASH = {"Club": "A", "Change": "Cash", "New value": 900, "Reason": "Prize"}


@pytest.fixture
def tabs():
    return Tabs(view_of(LEAGUE, deals=[DEAL]))


@pytest.mark.parametrize("sessions", range(8))
def test_an_untouched_master_holds_no_entries(sessions):
    assert Tabs(MasterView(make.chronicle(sessions))).entries() == Decisions()


def test_pending_entries_of_every_kind_are_shown_and_read_back():
    story = make.chronicle(2)
    pending = of_every_kind(story.league)
    assert all(getattr(pending, field.name) for field in fields(Decisions))
    assert Tabs(MasterView(story, pending=pending)).entries() == pending


def test_entries_are_applied_once():
    story = make.chronicle(2)
    pending = of_every_kind(story.league)
    tabs = Tabs(MasterView(story, pending=pending))
    tabs.refill(MasterView(decided(story, tabs.entries())))
    assert tabs.entries() == Decisions()


def test_taking_things_back_is_shown_and_read_back():
    story = make.chronicle(2)
    taken = of_every_kind(story.league)
    story = decided(story, replace(taken, renames=()))
    score = taken.hand_scores[0]
    pending = Decisions(
        deadline="",
        editorial=Editorial(),
        waiting_list=(),
        market=d.Market(()),
        vetoes=(replace(taken.vetoes[0], forbidden=False),),
        support=(replace(taken.support[0], vp=0),),
        hand_scores=(replace(score, score=None, reason="Wrong match"),),
    )
    assert Tabs(MasterView(story, pending=pending)).entries() == pending


def test_pending_entries_about_a_club_that_is_gone_are_not_dropped():
    pending = Decisions(
        vetoes=(d.Veto("A", "Gone"),),
        managers=(d.ManagerChange("Gone", "Kim", ""),),
        support=(d.Support("Gone", 2),),
        hand_scores=(d.HandScore("Gone", Slot.FIRST, (1, 0), "Rolled"),),
    )
    _, findings = Tabs(view_of(LEAGUE, pending=pending)).read()
    named = {f.place.sheet for f in findings if "no club 'Gone'" in f.message}
    assert named == {"Deals", "Managers", "Support VP", "Hand scores"}


def test_every_setting_is_listed_with_its_section_and_meaning(tabs):
    shown = [(r["Key"], r["Section"], r["Meaning"]) for r in tabs.records("Settings")]
    assert shown == [(s.key, s.rule or "Extra", s.meaning) for s in described(Settings())]


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("start_cash", "1.200 Kfl", 1200),
        ("points_win", 3.0, 3),
        ("vp_session", "2,5", 2.5),
        ("red_percent", "2 %", 2.0),
        ("red_percent", Percentage(0.02), 2.0),
        ("free_agency", "x", True),
        ("buttons", " NONE", "none"),
    ],
)
def test_a_setting_may_be_spelt_in_any_usual_way(tabs, key, typed, value):
    tabs.type("Settings", {"Value": typed}, Key=key)
    assert tabs.entries() == Decisions(settings=(d.SettingChange(key, value),))


def test_a_retyped_value_is_no_change(tabs):
    tabs.type("Settings", {"Value": "7"}, Key="home_points")
    tabs.type("Managers", {"Manager": " Manager  of A", "Takeover": "No"}, Club="A")
    tabs.type("Market", {"Position": "df", "Level": "7"}, Lot=1)
    tabs.type("Support VP", {"Support VP": 0}, Club="A")
    assert tabs.entries() == Decisions()


def test_a_deadline_that_became_a_date_is_taken_as_text(tabs):
    tabs.put(DESK, 6, 3, datetime(2027, 1, 9, 20, 0))
    assert tabs.entries() == Decisions(deadline="2027-01-09 20:00")


def test_a_pasted_editorial_keeps_its_paragraphs(tabs):
    for line in ("Dear all,", None, "First\r\nsecond"):
        tabs.type("Editorial", {"Editorial": line})
    assert tabs.entries() == Decisions(editorial=Editorial("Dear all,\n\nFirst\nsecond"))


def test_a_veto_in_any_row_forbids_the_whole_deal(tabs):
    tabs.type("Deals", {"Veto": "Yes"}, Player="F1")
    assert tabs.entries() == Decisions(vetoes=(d.Veto("A", "B"),))


def test_deals_stand_beside_their_nl_value(tabs):
    shown = [(r["Player"], r["Price"], r["NL value"], r["Status"]) for r in tabs.records("Deals")]
    assert shown == [("D1", 10, 300, "Matched"), ("F1", 20, 300, "Matched")]


def test_a_standing_veto_is_lifted_by_emptying_it_but_not_by_a_slip():
    tabs = Tabs(view_of(replace(LEAGUE, vetoes=(("A", "B"),)), deals=[DEAL]))
    assert tabs.entries() == Decisions()
    tabs.type("Deals", {"Veto": "Yse"}, Player="D1")
    assert tabs.read()[0] == Decisions()
    tabs.type("Deals", {"Veto": None}, Player="D1")
    assert tabs.entries() == Decisions(vetoes=(d.Veto("A", "B", forbidden=False),))


def test_the_close_season_offers_coaches():
    tabs = Tabs(view_of(replace(LEAGUE, session=6, lots=())))
    coach = {"Lot": 1, "Position": "df, gk", "Age": "coach", "Level": 12, "Coach VP": "0,5"}
    cells = tabs.type("Market", coach | {"Coach name": "Kim"})
    assert tabs.entries().market == d.Market((Lot(1, Coach((GK, DF), 12, 0.5, "Kim")),))
    tabs.type("Market", {"Age": "II"}, Lot=1)
    assert [f.place.cell for f in tabs.read()[1]] == [cells["Age"]]


def test_a_standing_cup_score_is_no_new_entry_and_a_draw_names_its_winner():
    story = make.chronicle(1)
    tie = next(f for f in story.league.coming_fixtures if f.slot is Slot.CUP)
    won = d.HandScore(tie.home, Slot.CUP, (2, 0), "Rolled")
    tabs = Tabs(MasterView(decided(story, Decisions(hand_scores=(won,)))))
    assert tabs.entries() == Decisions()
    again = {"Away goals": 2, "Winner": tie.away.upper(), "Reason": "Recount"}
    tabs.type("Hand scores", again, Match="Cup", Home=tie.home)
    drawn = d.HandScore(tie.home, Slot.CUP, (2, 2), "Recount", tie.away)
    assert tabs.entries() == Decisions(hand_scores=(drawn,))


# The tab, what is typed, in which row (none: a new one), the column at fault, and its words.
FAULTS = [
    ("Settings", {"Value": "lots"}, {"Key": "max_gpp"}, "Value", "max_gpp"),
    ("Settings", {"Value": None}, {"Key": "free_agency"}, "Value", "not filled in"),
    ("Settings", {"Value": 99}, {"Key": "team_size"}, "Value", "15"),
    ("Settings", {"Value": 0.3}, {"Key": "vp_win"}, "Value", "0.5"),
    ("Settings", {"Value": 35}, {"Key": "squad_minimum"}, "Value", "more than squad_maximum"),
    ("Settings", {"Value": Unreadable("#REF!")}, {"Key": "max_gpp"}, "Value", "#REF!"),
    ("Settings", {"Key": "max_gp"}, {"Key": "max_gpp"}, "Key", "did you mean max_gpp"),
    ("Settings", {"Key": "max_gpp", "Value": 10}, {}, "Key", "max_gpp is in row"),
    ("Market", {"Lot": 1, "Position": "FW", "Age": "I", "Level": 5}, {}, "Lot", "in row 2 already"),
    ("Market", {"Level": 7.5}, {"Lot": 1}, "Level", "whole"),
    ("Market", {"Age": "Coach"}, {"Lot": 1}, "Age", "close season"),
    ("Market", {"Coach VP": 1}, {"Lot": 1}, "Coach VP", "should be empty"),
    ("Deals", {"From": "A", "To": "a", "Veto": "Yes"}, {}, "To", "two different"),
    ("Managers", {"Club": "Ajax"}, {"Club": "A"}, "Club", "no club 'Ajax'"),
    ("Managers", {"Sack": "perhaps"}, {"Club": "A"}, "Sack", "neither Yes nor No"),
    ("Managers", {"Manager": datetime(2027, 3, 1)}, {"Club": "A"}, "Manager", "date"),
    ("Managers", {"Email": "kim.example.org"}, {"Club": "A"}, "Email", "address"),
    ("Waiting list", {"Email": "kim@example.org"}, {}, "Name", "not filled in"),
    ("Waiting list", {"Name": "Kim", "Email": "by post"}, {}, "Email", "address"),
    ("Support VP", {"Support VP": 1.5}, {"Club": "A"}, "Support VP", "whole"),
    ("Renames", {"Club": "A", "Player": "Zed", "New name": "Z"}, {}, "Player", "no player"),
    ("Renames", {"Club": "A"}, {}, "New name", "not filled in"),
    ("Exceptions", CASH | {"Reason": " "}, {}, "Reason", "not filled in"),
    ("Exceptions", CASH | {"New value": "+100"}, {}, "New value", "not a difference"),
    ("Exceptions", CASH | {"New value": -100}, {}, "New value", "not a difference"),
    ("Exceptions", CASH | {"Player": "G"}, {}, "Player", "should be empty"),
    ("Exceptions", CASH | {"Change": "Csah"}, {}, "Change", "did you mean Cash"),
    ("Exceptions", CASH | {"Change": "Level"}, {}, "Player", "not filled in"),
    ("Exceptions", CASH | {"Change": "Kicker"}, {}, "New value", "no player '900'"),
    ("Exceptions", CASH | {"Change": "Excuse last NMR"}, {}, "New value", "should be empty"),
    ("Exceptions", CASH | {"Change": "Add player", "Player": "Z"}, {}, "New value", "DF-I-7"),
    ("Hand scores", SCORE | {"Away goals": None}, MATCH, "Away goals", "not filled in"),
    ("Hand scores", SCORE | {"Reason": None}, MATCH, "Reason", "not filled in"),
    ("Hand scores", SCORE | {"Winner": AWAY}, MATCH, "Winner", "should be empty"),
    ("Hand scores", SCORE | {"Home": AWAY, "Away": HOME}, MATCH, "Home", f"{HOME} at home"),
    ("Hand scores", SCORE | {"Match": "Cup"}, MATCH, "Home", "no match"),
]


@pytest.mark.parametrize(("sheet", "typed", "where", "column", "words"), FAULTS)
def test_a_faulty_entry_is_named_by_its_cell_and_left_out(tabs, sheet, typed, where, column, words):
    cells = tabs.type(sheet, typed, **where)
    decisions, (finding,) = tabs.read()
    assert (finding.place.sheet, finding.place.cell) == (sheet, cells[column])
    assert finding.is_error
    assert words in finding.message
    assert decisions == Decisions()


def test_all_faults_come_together_and_sound_entries_are_kept(tabs):
    tabs.type("Exceptions", CASH)
    tabs.type("Exceptions", CASH | {"New value": 800})
    tabs.type("Deals", {"Veto": "Yes"}, Player="D1")
    tabs.type("Deals", {"Veto": "No"}, Player="F1")
    tabs.type("Waiting list", {"Name": "Kim"})
    decisions, findings = tabs.read()
    places = {(f.place.sheet, f.place.cell) for f in findings}
    assert places == {("Exceptions", "C3"), ("Deals", "C3")}
    assert decisions.waiting_list == (Applicant("Kim"),)


def test_title_rows_and_moved_columns_change_nothing():
    story = make.chronicle(2)
    pending = of_every_kind(story.league)
    tabs = Tabs(MasterView(story, pending=pending))
    for sheet in INPUT_TABS:
        tabs.sheets[sheet] = [["My notes"], [], *([None, *r[::-1]] for r in tabs.sheets[sheet])]
    assert tabs.entries() == pending


@pytest.mark.parametrize("sheet", [DESK, *INPUT_TABS])
def test_a_deleted_tab_is_a_warning_and_changes_nothing(sheet):
    story = make.chronicle(2)
    tabs = Tabs(MasterView(decided(story, of_every_kind(story.league))))
    del tabs.sheets[sheet]
    decisions, (finding,) = tabs.read()
    assert (decisions, finding.is_error, finding.place.sheet) == (Decisions(), False, sheet)


def test_an_overtyped_heading_is_an_error(tabs):
    tabs.put("Market", 0, 3, "Strength")
    decisions, (finding,) = tabs.read()
    assert (decisions, finding.is_error) == (Decisions(), True)
    assert "Level" in finding.message


def test_a_faulty_entry_keeps_all_typing_and_the_stamp_in_place():
    tabs = Tabs(view_of(LEAGUE, stamp="typed on"))
    tabs.type("Exceptions", CASH | {"New value": "lots"})
    tabs.put(DESK, 6, 3, "Friday")
    later = replace(LEAGUE, lots=())
    tabs.refill(view_of(later, stamp="later", entry_findings=[Finding("Not a number.")]))
    assert tabs.records("Exceptions")[0]["New value"] == "lots"
    assert (tabs.sheets[DESK][6][3], len(tabs.records("Market"))) == ("Friday", 1)
    assert read_stamp(tabs.book) == "typed on"


ANYTHING = st.one_of(
    st.none(),
    st.text(max_size=8),
    st.sampled_from(["A", "G", "Yes", "Cash", "Level", "Add player", "Coach", "DF", "1", "-"]),
    st.integers(-5, 10**12),
    st.floats(),
    st.booleans(),
    st.datetimes(),
    st.just(Unreadable("#N/A")),
)
EDITS = st.tuples(st.sampled_from(INPUT_TABS), st.integers(0, 3), st.integers(0, 8), ANYTHING)
UNTOUCHED = Tabs(view_of(LEAGUE, deals=[DEAL])).sheets


@settings(max_examples=100)
@given(st.lists(EDITS, min_size=8, max_size=40))
def test_whatever_is_typed_gives_only_entries_and_placed_findings(edits):
    tabs = Tabs.holding(UNTOUCHED, LEAGUE)
    for edit in edits:
        tabs.put(*edit)
    assert all(finding.place.sheet in INPUT_TABS for finding in tabs.read()[1])
