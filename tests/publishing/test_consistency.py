"""What is published is possible and adds up, over whole seasons with a GM who corrects scores."""

import html
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.support.builders import after, chronicle, club, league, player, squad, with_scores
from tests.support.master import decided
from tests.support.publishing import one_session, page_of, records, words
from united_xl.demo.managers import all_orders
from united_xl.model import decisions as d
from united_xl.model import events as ev
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.notation import MF
from united_xl.model.orders import Boost
from united_xl.model.settings import Settings
from united_xl.model.team import Extra
from united_xl.reports.club.gather import club_reports
from united_xl.reports.public.gather import public_view
from united_xl.reports.rolls import rolls_text
from united_xl.rules.gm.scorers import with_scorers
from united_xl.rules.match import play
from united_xl.workbooks.results import results_workbook

SEEDS = ["1", "2", "3"]
ROUGH = Settings(red_percent=5, injury_percent=2)  # so that scorers are often sent off
GOALS = ("goal", "penalty")


def rough(orders):
    hard = (Boost(Extra.HARDNESS, MF, 4),)
    return replace(
        orders, lineups={at: replace(x, boosts=hard) for at, x in orders.lineups.items()}
    )


def meddling(now, random):
    """A corrected score, and new names for a club and for somebody who has scored."""
    fixture = random.choice([f for f in now.fixtures if f.score and f.slot.is_league])
    score = (random.randrange(4), random.randrange(4))
    owner, scorer = random.choice([(c, p) for c in now.clubs for p in c.players if p.goals])
    return d.Decisions(
        hand_scores=(
            d.HandScore(fixture.home, fixture.slot, score, "slip", session=fixture.session),
        ),
        renames=(
            d.Rename(owner.name, f"Player {now.session}", scorer.name, override=True),
            d.Rename(random.choice(now.clubs).name, f"Club {now.session}", override=True),
        ),
    )


@cache
def season(seed):
    """The chronicle after each session of a season, and after its close."""
    random, now = Random(seed), replace(after(0, seed), settings=ROUGH)
    stories = [Chronicle(now, now, now)]
    while (now := stories[-1].league).season == 1:
        orders = {name: rough(own) for name, own in all_orders(now).items()}
        story = one_session(now, **orders)
        story = replace(story, chapters=stories[-1].chapters + story.chapters)
        if now.is_close_season:
            super_cup = [match.fixture for match in story.last_played.each(ev.Match)]
            fixtures = (*(f for f in now.fixtures if f.score), *super_cup)
            stories.append(replace(story, season=replace(now, fixtures=fixtures)))
        else:
            stories.append(decided(story, meddling(story.league, random)))
    return stories[1:]


def card(page, name):
    """What a manager reads after a click on his club's name in the index."""
    index = re.search('<section id="clubs">.*?</section>', page, re.S)[0]
    links = {html.unescape(text): to for to, text in re.findall('href="#([^"]*)">([^<]*)<', index)}
    return words(re.search(f'id="{links[name]}">(.*?)</article>', page, re.S)[1])


@pytest.mark.parametrize("seed", SEEDS)
def test_3_7_nobody_does_anything_after_his_red_card(seed):
    busy = 0
    for game in public_view(season(seed)[-1]).games:
        for team in game.teams:
            for number, red in enumerate(team.incidents):
                if red.what == "red card":
                    own = [i for i in team.incidents if i.player == red.player and i is not red]
                    assert all(i in team.incidents[:number] for i in own)
                    assert all(i.minute < red.minute or red.minute == 90 for i in own)
                    busy += bool(own)
    assert busy >= 5


@pytest.mark.parametrize("seed", SEEDS)
def test_7_5_scorers_add_up_to_scores_and_the_lists_to_the_scorers(seed):
    for story in season(seed):
        public, told = public_view(story), Counter()
        for game in (game for game in public.games if game.score):
            for team, goals in zip(game.teams, game.score, strict=True):
                scorers = [i.player for i in team.incidents if i.what in GOALS]
                assert len(scorers) == (0 if game.by_hand else goals)
                if game.slot.is_league:
                    told[team.division] += sum(not name.startswith("Amateur") for name in scorers)
        for division in public.divisions:
            assert (
                sum(s.goals for s in (*division.scorers, *division.departed))
                == told[division.number]
            )
        careers = [p.career_goals for c in story.league.clubs for p in c.players]
        careers += [gone.goals for gone in story.league.history.former_scorers]
        assert sum(careers) == told.total()
    assert any(game.by_hand for game in public.games)


def test_7_5_a_scorer_who_was_sold_gets_a_note():
    stories = [season(seed)[-2] for seed in SEEDS]
    sold = [(story, gone) for story in stories for gone in story.league.history.former_scorers]
    assert sold
    for story, gone in sold:
        assert f"{gone.player} ({gone.goals} for {gone.club})" in words(page_of(story))
        rows = records(results_workbook(public_view(story)), "Scorers who left")
        assert (gone.player, gone.goals) in [(row["Player"], row["Goals"]) for row in rows]


@pytest.mark.parametrize("seed", SEEDS)
def test_7_7_the_events_tell_who_scored_where_a_stored_league_does_not(seed):
    story = season(seed)[-2]
    now, history = story.league, story.league.history
    clubs = (c.with_players(*(replace(p, scored=()) for p in c.players)) for c in now.clubs)
    gone = tuple(replace(one, scored=()) for one in history.former_scorers)
    bare = replace(now.with_clubs(clubs), history=replace(history, former_scorers=gone))
    events = [event for chapter in story.chapters for event in chapter.events]
    assert with_scorers(bare, events) == with_scorers(now, events) == now != bare


@pytest.mark.parametrize("seed", SEEDS)
def test_a_clubs_name_leads_to_all_about_it(seed):
    for story in season(seed):
        page, now = page_of(story), story.league
        for own, then in zip(now.clubs, story.season.clubs, strict=True):
            text = card(page, own.name)
            assert f"in Division {then.division}, with" in text
            for f in (f for f in now.coming_fixtures if own.name in f.clubs):
                assert f"{f.slot.label}: {f.home} v {f.away}" in text
            assert text.count("banned for") == sum(p.ban > 0 for p in own.players)
            assert all(f"{p.name}: banned for {p.ban} match" in text for p in own.players if p.ban)
            assert all(f"{p.name} {p.goals}" in text for p in then.players if p.goals)
            if now.season == 2:
                way = {-1: "promoted to", 0: "in", 1: "relegated to"}[own.division - then.division]
                assert f"Season 2: {way} Division {own.division}" in text


def test_7_6_a_club_renamed_after_the_close_season_is_found_under_its_new_name():
    story = chronicle(6)
    old = story.league.clubs[0].name
    story = decided(story, d.Decisions(renames=(d.Rename(old, "Fresh", override=True),)))
    text = card(page_of(story), "Fresh")
    assert f"Called {old} in season 1." in text
    assert text.count(" v ") == 2


def test_3_7_a_match_stored_with_an_early_red_card_is_told_in_a_possible_order(monkeypatch):
    start = replace(after(0), settings=ROUGH)
    orders = {name: rough(own) for name, own in all_orders(start).items()}
    today = one_session(start, **orders)
    with monkeypatch.context() as as_in_revision_1:
        as_in_revision_1.setattr(
            play,
            "_as_stored",
            lambda s: replace(s, incidents=tuple(sorted(s.incidents, key=lambda i: i.minute))),
        )
        stored = one_session(start, **orders)
    assert stored.league == today.league
    assert stored.chapters != today.chapters
    assert (page_of(stored), club_reports(stored)) == (page_of(today), club_reports(today))
    for old, new in zip(*(s.last_played.each(ev.Match) for s in (stored, today)), strict=True):
        text = rolls_text(start, old)
        assert text == rolls_text(start, new)
        for red in (i for i in old.home.incidents if i.what == "red card"):
            assert re.search(f" {red.minute}  d90 .*{red.player}'s card: minute", text)
            assert "even if an earlier minute was rolled" in text


def test_7_7_a_score_that_is_corrected_and_set_back_still_has_no_scorers():
    story = chronicle(1)
    f = max((f for f in story.league.fixtures if f.score), key=lambda f: sum(f.score))
    for score in ((0, 0), f.score):
        entry = d.HandScore(f.home, f.slot, score, "slip", session=1)
        story = decided(story, d.Decisions(hand_scores=(entry,)))
    (game,) = (game for game in public_view(story).games if game.by_hand)
    assert not [i for team in game.teams for i in team.incidents if i.what in GOALS]
    played = next(m for m in club_reports(story)[f.home].matches if m.slot is f.slot)
    assert "score set by the GM" in played.summary
    assert "goal" not in played.incidents


def test_7_2_a_flag_from_last_season_is_not_called_a_risk_beside_no_strikes():
    now = league(club(flagged=True), season=2)
    text = words(page_of(Chronicle(now, now, now)), "nmr")
    assert "A Manager of A The GM has yet to decide on his earlier NMRs. 0 0" in text
    assert "job at risk" not in text


def test_7_2_a_manager_who_comes_in_the_close_season_has_no_job_at_risk():
    before = with_scores(league(club(nmrs=3, flagged=True), session=6))
    story = replace(one_session(before), season=before)
    assert "job at risk" in words(page_of(story), "nmr")
    change = d.ManagerChange("A", "Newman", "", takeover=True)
    assert "job at risk" not in words(page_of(decided(story, d.Decisions(managers=(change,)))))


@pytest.mark.parametrize(("session", "waits"), [(5, False), (6, True)])
def test_6_2_bans_are_said_not_to_count_in_the_super_cup(session, waits):
    banned = club(players=squad(X=player("X", "DF-I-1", ban=1)))
    now = with_scores(league(banned, session=session))
    page = page_of(Chronicle(now, now, now, (Chapter(1, session - 1, True),)))
    assert "X A banned for 1 match" in words(page, "d1")
    assert ("Bans and injuries, into season 2" in words(page)) is waits
    assert ("do not count in the Super Cup" in card(page, "A")) is waits
