"""The GM's relative exceptions, moves, deductions and reasons for a veto (§7.7, §5.4.2)."""

from dataclasses import replace

import pytest

from tests.support import builders as make
from tests.support.builders import alphabet_wins, club, events, league, player, with_scores
from united_xl.model.club import Came, Goal
from united_xl.model.decisions import (
    Addition,
    Adjustment,
    Balance,
    ClubChange,
    ClubValue,
    Decisions,
    HandScore,
    PlayerChange,
    PlayerMove,
    PlayerValue,
    Rename,
    Veto,
)
from united_xl.model.events import Account, Announcement, LedgerLine, Route, Transfer
from united_xl.model.findings import Refusal
from united_xl.model.league import FreeAgent
from united_xl.model.notation import FW, Slot, parse_details
from united_xl.rules.decide import decide
from united_xl.rules.founding import complete
from united_xl.rules.season.standings import ranking, tables
from united_xl.rules.session import play_session


def by(what, *amounts, club="A"):
    return tuple(Adjustment(club, what, amount, "Why", n) for n, amount in enumerate(amounts))


def refusal(start, **entries):
    with pytest.raises(Refusal) as refused:
        decide(start, Decisions(**entries))
    return " ".join(finding.message for finding in refused.value.findings)


def test_a_new_value_comes_first_and_only_the_sum_must_be_paid():
    entries = Decisions(
        adjustments=by(Balance.CASH, -300, 100, 100),
        club_changes=(ClubChange("A", ClubValue.CASH, 150, "Why"),),
    )
    outcome = decide(league(club(cash=450)), entries)
    assert outcome.league.club("A").cash == 50
    assert [(e.account, e.amount, e.reason) for e in events(outcome, LedgerLine)] == [
        (Account.KFL, -300, "GM: Cash set to 150 (Why)"),
        (Account.KFL, 100, "GM: 100 Kfl added (Why)"),
        (Account.KFL, 100, "GM: 100 Kfl added (Why)"),
        (Account.KFL, -300, "GM: 300 Kfl taken (Why)"),
    ]


def test_vp_go_by_halves_and_a_balance_may_be_emptied():
    entries = Decisions(adjustments=by(Balance.VP, 0.5) + by(Balance.GPP, -7))
    after = decide(league(club(vp=1.5, gpp=7)), entries).league.club("A")
    assert (after.vp, after.gpp) == (2, 0)


@pytest.mark.parametrize(
    ("what", "amount", "words"),
    [
        (Balance.CASH, -451, "A has 450 Kfl left, so 451 Kfl cannot be taken"),
        (Balance.VP, -2, "A has 1.5 VP left"),
        (Balance.GPP, -8, "A has 7 GPP left"),
        (Balance.CASH, 0.5, "not a whole number"),
        (Balance.VP, 0.25, "not a whole or half number"),
        (Balance.GPP, 0, "above 0"),
        (Balance.POINTS, 1, "0 points deducted this season, so 1 point cannot be given back"),
    ],
)
def test_an_amount_that_cannot_be_is_refused(what, amount, words):
    assert words in refusal(league(club(cash=450, vp=1.5, gpp=7)), adjustments=by(what, amount))


def season(session):
    """A beats everybody, B everybody else, and so on."""
    return complete(with_scores(league(session=session), alphabet_wins))


def test_a_deduction_moves_a_club_down_and_leaves_level_clubs_to_their_goals():
    start = season(6)  # A has 10 wins and 20 points, B has 16
    level = decide(start, Decisions(adjustments=by(Balance.POINTS, -4))).league
    assert [(s.club, s.points, s.deducted) for s in tables(level)[1][:2]] == [
        ("A", 16, 4),
        ("B", 16, 0),
    ]
    behind = decide(level, Decisions(adjustments=by(Balance.POINTS, -1))).league
    assert ranking(behind)[:3] == ["B", "A", "C"]
    back = decide(behind, Decisions(adjustments=by(Balance.POINTS, 7, -2))).league
    assert tables(back) == tables(start)


def test_a_deduction_is_not_in_the_tables_of_earlier_sessions():
    now = decide(season(3), Decisions(adjustments=by(Balance.POINTS, -30))).league
    later = with_scores(replace(now, session=5), alphabet_wins)

    def is_last(state, session):
        return tables(state, session)[1][-1].club == "A"

    assert [is_last(now, session) for session in (1, 2)] == [False, True]
    assert [is_last(later, session) for session in (1, 2, 3, 4)] == [False, False, True, True]


def test_a_deduction_decides_the_title_and_the_super_cup_and_ends_with_the_season():
    decided = decide(season(6), Decisions(adjustments=by(Balance.POINTS, -21)))
    assert [e.text for e in events(decided, Announcement)] == ["A: 21 points deducted in season 1."]
    assert [f.home for f in decided.league.coming_fixtures] == ["B"]
    after = play_session(decided.league, {}).league
    last = after.history.standings[-1]
    assert (last.club, last.points, last.deducted) == ("A", -1, 21)
    assert [h.club for h in after.history.honours if h.title == "Champion"] == ["B"]
    assert {line.points for line in tables(after)[1]} == {0}


def test_a_deduction_relegates():
    start = make.after(5)
    champion = ranking(start)[0]
    decided = decide(start, Decisions(adjustments=by(Balance.POINTS, -40, club=champion)))
    assert play_session(decided.league, {}).league.club(champion).division == 2


STAR = player(
    "Star", "MF-II-7", dp=6, ban=1, injured=True, coached=2, goals=2, career_goals=9,
    practice={FW: 3}, came=Came.AUCTION, scored=(Goal(1, Slot.FIRST, "A"),) * 2,
)  # fmt: skip


def with_star(**values):
    start = league(divisions=2, **values)
    return start.with_clubs([replace(start.club("A").plus(STAR), kicker="Star")])


def move(name, to, old="A"):
    return PlayerMove(old, name, to, "Agreed")


def test_a_player_takes_all_that_is_his_and_no_money_changes_hands():
    start = with_star(free_agents=(FreeAgent("A", "Star", STAR.positions),))
    outcome = decide(start, Decisions(moves=(move("Star", "B"),)))
    a, b = outcome.league.club("A"), outcome.league.club("B")
    assert (a.player("Star"), a.kicker, b.player("Star")) == (None, "", STAR)
    assert outcome.league.free_agents == ()
    assert [(e.club, e.account, e.amount) for e in events(outcome, LedgerLine)] == [
        ("A", Account.PLAYERS, -1),
        ("A", Account.LEVELS, -7),
        ("B", Account.PLAYERS, 1),
        ("B", Account.LEVELS, 7),
    ]
    assert events(outcome, Transfer) == [Transfer(Route.GM, "Star", "A", "B", 0, STAR.details)]


def test_goals_stay_behind_in_a_division_and_are_there_when_he_comes_back():
    start = with_star()
    lower = start.clubs[-1].name
    away = decide(start, Decisions(moves=(move("Star", lower),))).league
    assert away.club(lower).player("Star") == replace(STAR, goals=0)
    back = decide(away, Decisions(moves=(move("Star", "A", lower),))).league
    assert back.club("A").player("Star") == STAR


def test_a_corrected_score_finds_a_moved_scorer():
    start = make.after(1)
    old, scorer = next((c, p) for c in start.clubs for p in c.players if p.goals)
    new = next(c for c in start.clubs if c.division == old.division and c is not old)
    entries = Decisions(
        additions=(Addition(old.name, "Stand-in", parse_details("GK-I-1"), "Why"),),
        moves=(move(scorer.name, new.name, old.name),),
        hand_scores=tuple(
            HandScore(old.name, slot, (0, 0), "Why", session=1)
            for slot in (Slot.FIRST, Slot.SECOND)
        ),
    )
    moved = decide(start, entries).league.club(new.name).players[-1]
    assert (moved.goals, moved.career_goals) == (0, 0)


def test_further_entries_follow_him_and_not_his_namesake():
    entries = Decisions(
        moves=(move("D1", "B"),),
        player_changes=(PlayerChange("A", "D1", PlayerValue.LEVEL, 9, "Why"),),
    )
    start = with_star()
    outcome = decide(start, entries)
    b = outcome.league.club("B")
    assert (b.player("D1"), b.player("D1 2").level) == (start.club("B").player("D1"), 9)
    assert events(outcome, LedgerLine)[-1].club == "B"
    renamed = decide(start, replace(entries, renames=(Rename("A", "Kim", "D1"),))).league
    assert renamed.club("B").player("Kim").level == 9


def test_the_limits_hold_for_all_moves_together():
    start = league()
    assert "A: The squad would have fewer than 11" in refusal(start, moves=(move("D1", "B"),))
    assert "A: The club would lose its last GK" in refusal(with_star(), moves=(move("G", "B"),))
    full = with_star()
    full = replace(full, settings=full.settings.changed({"squad_maximum": 11}))
    assert "B: The squad would have more than 11" in refusal(full, moves=(move("Star", "B"),))
    swapped = decide(start, Decisions(moves=(move("G", "B"), move("G", "A", "B")))).league
    assert swapped.club("A").names[-1] == swapped.club("B").names[-1] == "G"


def test_a_move_needs_another_club_and_only_one():
    assert "at A already" in refusal(with_star(), moves=(move("Star", "A"),))
    assert "one club only" in refusal(with_star(), moves=(move("Star", "B"), move("Star", "C")))


def test_a_vetos_reason_is_changed_follows_a_rename_and_goes_with_the_veto():
    state = decide(league(), Decisions(vetoes=(Veto("A", "B", reason="Cheap"),))).league
    entries = Decisions(vetoes=(Veto("B", "A", reason="Unfair"),), renames=(Rename("A", "Z"),))
    state = decide(state, entries).league
    assert [(r.clubs, r.text) for r in state.veto_reasons] == [(("B", "Z"), "Unfair")]
    assert decide(state, Decisions(vetoes=(Veto("B", "Z", False),))).league.veto_reasons == ()
    assert play_session(state, {}).league.veto_reasons == ()
