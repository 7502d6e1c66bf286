import re
from dataclasses import replace

import pytest

from tests.support.builders import chronicle, league, played, strength
from tests.support.gm import gm_after
from tests.support.master import decided
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.decisions import Decisions, HandScore, Rename, SettingChange
from united_xl.model.events import Happening, Match, Side
from united_xl.model.league import Fixture
from united_xl.model.notation import Slot
from united_xl.model.settings import Settings
from united_xl.model.team import TeamSheet
from united_xl.reports.luck import luck_table, season_odds
from united_xl.reports.rolls import rolls_text


def book_match(slot=Slot.FIRST, by_hand=False, **settings):
    """The rulebook's two teams (§3.2), of which the weaker has won."""
    fixture = Fixture(1, slot, "A", "B", (0, 1), (8, 3))
    home, away = (
        Side(TeamSheet(name, (), strength(totals)))
        for name, totals in (("A", "5-0-18-10-22"), ("B", "10-0-17-16-7"))
    )
    now = replace(league(session=2, settings=Settings(**settings)), fixtures=(fixture,))
    return Chronicle(
        now, now, now, (Chapter(1, 1, True, (Match(fixture, home, away, None, by_hand),)),)
    )


@pytest.mark.parametrize("points_win", [2, 3])
def test_luck_is_points_won_less_points_expected(points_win):
    win, draw, loss = 0.445702, 0.255359, 0.298939
    story = book_match(points_win=points_win)
    (odds,) = season_odds(story)
    assert (odds.win, odds.draw, odds.loss) == pytest.approx((win, draw, loss), abs=5e-7)
    assert [(row.club, row.points, row.luck) for row in luck_table(story)] == [
        ("B", points_win, pytest.approx(points_win - points_win * loss - draw, abs=1e-5)),
        ("A", 0, pytest.approx(-points_win * win - draw, abs=1e-5)),
    ]


def test_a_cup_tie_has_odds_but_no_points():
    story = book_match(Slot.CUP)
    assert [odds.expected_points for odds in season_odds(story)] == [None]
    assert luck_table(story) == []


def test_a_score_set_or_corrected_by_the_gm_is_no_luck():
    assert season_odds(book_match(by_hand=True)) == []
    story = chronicle(2)
    first = story.league.fixtures[0]
    correction = HandScore(first.home, first.slot, (19, 0), "Misprint", session=1)
    table = luck_table(decided(story, Decisions(hand_scores=(correction,))))
    assert {row.club for row in table if row.matches == 3} == set(first.clubs)


def test_a_renamed_club_keeps_its_luck():
    story = chronicle(2)
    name = story.league.clubs[0].name
    renamed = decided(story, Decisions(renames=(Rename(name, "Ashes"),)))
    renamed = decided(renamed, Decisions(renames=(Rename("Ashes", "Phoenix"),)))
    before, after = ({row.club: row.luck for row in luck_table(s)} for s in (story, renamed))
    assert after == {"Phoenix" if club == name else club: luck for club, luck in before.items()}


def test_the_rolls_explain_every_goal_from_open_play():
    ((before, _, outcome),) = played(1)
    goals = 0
    for match in (event for event in outcome.events if isinstance(event, Match)):
        text = rolls_text(before, match)
        shots = re.findall(r"(\d+) +d14 .*to beat GK (\d+)", text)
        scored = [
            i
            for side in (match.home, match.away)
            for i in side.incidents
            if i.what is Happening.GOAL
        ]
        assert sum(int(roll) > int(keeper) for roll, keeper in shots) == len(scored)
        assert all(f"{goal.minute}′ goal: {goal.player}" in text for goal in scored)
        goals += len(scored)
    assert goals


def test_a_score_set_by_hand_has_no_rolls():
    story = book_match(by_hand=True)
    assert "no dice were rolled" in rolls_text(story.league, story.last_played.events[0])


def test_a_rule_change_leaves_the_odds_of_earlier_matches_alone(tmp_path):
    gm = gm_after(1, tmp_path / "league")
    before = season_odds(gm.chronicle)
    gm.types(settings=(SettingChange("keeper_die", 2),))
    gm.does("run")
    after = season_odds(gm.chronicle)
    assert after[: len(before)] == before
    # No roll of 2 beats a starting keeper, so from now on only penalties are scored.
    assert max(odds.draw for odds in after[len(before) :]) == pytest.approx(1)
