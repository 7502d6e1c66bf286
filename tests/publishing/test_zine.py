"""What the zine and results.xlsx say."""

import re
from dataclasses import replace

import pytest

from tests.support.builders import after, chronicle, league
from tests.support.master import decided
from tests.support.publishing import one_session, page_of, records, sheets, with_league, words
from united_xl.model import decisions as d
from united_xl.model import events as ev
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.history import Title
from united_xl.model.league import Applicant, Editorial, Fixture
from united_xl.model.notation import Slot
from united_xl.model.team import Lines, Strength, TeamSheet
from united_xl.reports.public.gather import public_view
from united_xl.reports.zine.stories import stories
from united_xl.rules.season.standings import tables
from united_xl.workbooks.results import results_workbook

GOAL = ev.Happening.GOAL


def side(club, *incidents, ntb=False, golden=(0, 1)):
    sheet = TeamSheet(club, (), Strength(Lines(), Lines()), ntb=ntb)
    return ev.Side(sheet, tuple(ev.Incident(*incident) for incident in incidents), golden)


def match(slot, score, home, away, winner="", session=1, **values):
    fixture = Fixture(session, slot, home.sheet.club, away.sheet.club, score, None, winner)
    return ev.Match(fixture, home, away, **values)


def story_of(*events):
    """A league of two divisions, A to F and G to L, in which only these things have happened."""
    fixtures = tuple(event.fixture for event in events if isinstance(event, ev.Match))
    session = max((fixture.session for fixture in fixtures), default=1)
    now = replace(league(divisions=2, session=session + 1), fixtures=fixtures)
    return Chronicle(now, now, now, (Chapter(1, session, True, events),))


def workbook_of(story):
    return results_workbook(public_view(story))


def test_a_match_is_told_with_all_its_incidents():
    home = side(
        "A",
        (9, GOAL, "Kuyt"),
        (50, ev.Happening.YELLOW, "Bos"),
        (80, ev.Happening.PENALTY_GOAL, "Kuyt"),
    )
    away = side(
        "B",
        (3, ev.Happening.RED, "Roy"),
        (7, ev.Happening.INJURY, "Lee"),
        (8, ev.Happening.PENALTY_MISSED, "Orr"),
        ntb=True,
    )
    story = story_of(match(Slot.FIRST, (2, 0), home, away), ev.Nmr("A"))
    assert (
        "A NMR 2–0 B NTB Kuyt 9′, 80′ pen. Bos 50′ yellow card "
        "Roy 3′ red card Lee 7′ injured Orr 8′ pen. missed"
    ) in words(page_of(story), "d1")
    book = sheets(workbook_of(story))
    assert book["Results"][1] == [1, "1", 1, "A", "B", 2, 0, "NMR: A; NTB: B"]
    assert book["Incidents"][3] == [1, "1", "A", "B", 80, "Penalty", "Kuyt"]


@pytest.mark.parametrize(
    ("replay", "kicks", "told"),
    [
        ((0, 2), None, "G win the replay 2–0"),
        ((1, 1), (3, 4), "G win 4–3 on penalties"),
        ((1, 1), (0, 0), "G win by the drawing of lots"),
    ],
)
def test_a_drawn_cup_tie_shows_how_it_was_settled(replay, kicks, told):
    sides = side("A"), side("G", golden=(8, 96))
    story = story_of(
        match(Slot.CUP, (0, 0), *sides, "G", session=2),
        match(Slot.REPLAY, replay, *sides, "G", session=2, shootout=kicks),
    )
    cup = words(page_of(story), "cup")
    assert cup.count(told) == 2  # under the match, and in the bracket
    assert "Golden minutes against G: 8% of the match" in cup
    assert "G knock out A" in words(page_of(story))


def test_a_score_set_by_hand_is_marked_and_a_corrected_one_loses_its_scorers():
    by_hand = story_of(match(Slot.FIRST, (3, 0), side("A"), side("B"), by_hand=True))
    assert "A 3–0 B Score set by the GM." in words(page_of(by_hand), "d1")
    rolled = story_of(match(Slot.FIRST, (1, 0), side("A", (9, GOAL, "Kuyt")), side("B")))
    correction = d.HandScore("A", Slot.FIRST, (0, 4), "A private reason", session=1)
    text = words(page_of(decided(rolled, d.Decisions(hand_scores=(correction,)))))
    assert "A 0–4 B Score set by the GM." in text
    assert "Corrected: A v B in session 1 is 0-4" in text
    assert "Kuyt" not in text
    assert "private reason" not in text


def test_the_front_page_finds_the_stories():
    early, late = (
        ((m, GOAL, who) for m in minutes) for who, minutes in (("X", (5, 9)), ("Y", (50, 60, 70)))
    )
    story = story_of(
        match(Slot.FIRST, (3, 2), side("A", *late), side("B", *early)),
        match(Slot.FIRST, (0, 1), side("C"), side("D", (89, GOAL, "Z"))),
        match(Slot.FIRST, (6, 0), side("E"), side("F")),
    )
    assert {
        "E lead Division 1",
        "A win from 2 goals down",
        "E put 6 past F",
        "Z wins it for D in the 89th minute",
    } <= {found.headline for found in stories(public_view(story))}


def test_tables_have_form_and_promotion_places_and_the_chart_follows_them():
    story = chronicle(3)
    page, rows = page_of(story), records(workbook_of(story), "Tables")
    assert [row["Leads to division"] for row in rows] == [None] * 5 + [2, 1] + [None] * 5
    for row in rows:
        own = [
            f
            for f in story.league.fixtures
            if f.score and f.slot.is_league and row["Club"] in f.clubs
        ]
        leads = [(f.score[0] - f.score[1]) * (1 if f.home == row["Club"] else -1) for f in own]
        assert row["Form"] == "".join("LDW"[(lead > 0) + (lead >= 0)] for lead in leads[-5:])
        assert row["Points"] == sum((lead > 0) + (lead >= 0) for lead in leads)
        assert f"{' '.join(row['Form'])} 6 {row['Won']} {row['Drawn']} {row['Lost']}" in words(page)
    lines = dict(re.findall('<title>([^<]*)</title><polyline points="([^"]*)"', page))
    for session in (1, 2, 3):
        order = [standing.club for standing in tables(after(session))[1]]
        heights = {club: int(lines[club].split()[session - 1].split(",")[1]) for club in order}
        assert sorted(sorted(order), key=heights.get) == order


def test_the_market_and_the_absentees_are_listed():
    story = chronicle(2)
    page, chapter = page_of(story), story.last_played
    market = words(page, "market")
    sold = [hammer for hammer in chapter.each(ev.Hammer) if hammer.buyer]
    out = [(p, c) for c in story.league.clubs for p in c.players if p.ban or p.injured]
    assert all((sold, out, story.league.lots))
    for lot in sold:
        assert f"{lot.lot.offer} {lot.buyer} as {lot.name} {lot.bids[0][1]}" in market
    for move in chapter.each(ev.Transfer):
        assert move.route is ev.Route.AUCTION or f"{move.player} {move.seller}" in market
    for lot in story.league.lots:
        assert f"{lot.number} {lot.offer}" in market
    for who, club in out:
        why = f"banned for {who.ban} match" if who.ban else "injured"
        assert f"{who.name} {club.name} {why}" in words(page)


def test_the_nmr_overview_shows_strikes_and_whose_job_is_at_risk():
    first = one_session(league(excused=("B",)))
    second = one_session(first.league)
    text = words(page_of(replace(second, chapters=first.chapters + second.chapters)), "nmr")
    assert "A Manager of A job at risk 1, 2 2 2" in text
    assert "B Manager of B 1 (excused), 2 1 1" in text


def test_the_gms_words_and_decisions_appear():
    story = with_league(one_session(league()), waiting_list=(Applicant("Newman"),))
    decisions = d.Decisions(
        settings=(d.SettingChange("points_win", 3),),
        sackings=(d.Sacking("A", True),),
        deadline="Friday at noon",
        last_editorial=Editorial("First part.\n\nSecond part.", "We misspelt Kuyt."),
    )
    story = decided(story, decisions)
    for text in (words(page_of(story)), str(sheets(workbook_of(story))["Issue"])):
        for news in (
            "now 3, was 2",
            "Newman takes over A",
            "Friday at noon",
            "Second part.",
            "misspelt",
        ):
            assert news in text


def test_an_announcement_is_printed_with_the_next_session_too_and_then_no_more():
    news = Chapter(1, 2, False, (ev.Announcement("Hear ye.", "7.7"),))
    for sessions, printed in ((1, True), (2, True), (3, False)):
        story = chronicle(sessions)
        story = replace(story, chapters=(story.chapters[0], news, *story.chapters[1:]))
        assert ("Hear ye." in page_of(story)) is printed


def test_a_league_that_has_played_nothing_gets_an_opening_issue():
    story = with_league(chronicle(0), deadline="Friday at noon")
    text = words(page_of(story))
    assert "Season 1, opening issue" in text
    assert "Orders for session 1 Friday at noon" in text
    assert all(f"{f.home} v {f.away}" in text for f in story.league.coming_fixtures)
    assert all(str(lot.offer) in text for lot in story.league.lots)
    assert len(records(workbook_of(story), "Fixtures")) == 2 * 6 * 5


@pytest.mark.parametrize("sessions", [3, 5])
def test_a_league_taken_over_opens_with_its_tables_so_far(sessions):
    now = after(sessions)
    text = words(page_of(Chronicle(now, now, now)))
    assert f"{sessions} of 5 sessions played" in text
    assert f"Div. 1 {tables(now)[1][0].club}" in text
    assert "Luck" not in text


def test_the_close_season_issue_reviews_the_season():
    story = chronicle(6)
    page, chapter, book = page_of(story), story.last_played, workbook_of(story)
    champion = tables(story.season)[1][0]
    assert f"{champion.club} are champions" in words(page)
    for honour in story.league.history.honours:
        assert (honour.player or honour.club) in words(page, "honours")
    assert all(str(title) in words(page, "honours") for title in Title)
    for move in chapter.each(ev.Moved):
        way = "up" if move.new_division == 1 else "down"
        assert f"{move.club} {way} from {move.old_division}" in words(page, "honours")
    retired = {(farewell.club, farewell.player) for farewell in chapter.each(ev.Farewell)}
    assert retired == {(row["Club"], row["Player"]) for row in records(book, "Retirements")}
    assert all(player in words(page, "history") for _, player in retired)
    assert f"{champion.club} 1 {champion.won} {champion.drawn}" in words(page, "history")
    assert "Super Cup" in words(page, "cup")
    assert all(f"{f.home} v {f.away}" in words(page) for f in story.league.coming_fixtures)


def test_free_agents_are_listed_and_then_their_moves():
    listed, signed = (chronicle(sessions, free_agency=True) for sessions in (5, 6))
    moves = [m for m in signed.last_played.each(ev.Transfer) if m.route is ev.Route.FREE_AGENCY]
    assert moves
    for agent in listed.league.free_agents:
        assert f"{agent.player} {'/'.join(agent.positions)}, {agent.club}" in words(page_of(listed))
    for move in moves:
        assert f"{move.player} {move.seller} → {move.buyer}" in words(page_of(signed))


@pytest.mark.parametrize("divisions", [1, 3])
def test_every_link_in_every_issue_leads_somewhere(divisions):
    for sessions in range(8):
        page = page_of(chronicle(sessions, divisions=divisions))
        ids = re.findall(' id="([^"]*)"', page)
        assert len(ids) == len(set(ids))
        assert set(re.findall('<a [^>]*href="([^"]*)"', page)) <= {f"#{name}" for name in ids}
        assert "None" not in words(page).split()
