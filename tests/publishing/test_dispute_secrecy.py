"""A dispute page is the same whatever the other side fielded.

One match is played against many secret teams. The dice are loaded, so that the zine would print the
same of each, and so that the rolls which depend on A's team alone fall the same way. All other
rolls fall at random, as do the shots and hardness points that the story's incidents come from.
"""

import re
from dataclasses import fields, is_dataclass, replace
from random import Random
from typing import get_args, get_type_hints

import pytest

from tests.support import builders as make
from tests.support.disputes import page_for, past_of
from tests.support.publishing import words
from united_xl.model.dice import Dice, Purpose, Roll
from united_xl.model.events import Match, Outcome, Side
from united_xl.model.league import Fixture, League
from united_xl.model.notation import DF, FW, GK, MF, SW, Slot
from united_xl.model.settings import Settings
from united_xl.model.team import Extras, Fielded, Lines, Strength, TeamSheet
from united_xl.reports.dispute import own_rolls
from united_xl.reports.dispute.view import Dispute
from united_xl.rules.match import play
from united_xl.rules.match.shots import shots_by_line

WORLDS = 30
HIGHEST = 10_000


def sheet(club, players, hardness, offside=False, kicker=""):
    totals = Lines(
        *(sum(p.level for p in players if p.position is at) for at in (GK, SW, DF, MF, FW))
    )
    strength = Strength(totals, totals, Extras(hardness=Lines(mf=hardness)), offside)
    return TeamSheet(club, tuple(players), strength, kicker)


OURS = sheet(
    "A",
    [
        *(Fielded("G", GK, 6), Fielded("S", SW, 3)),
        *(
            Fielded(f"{at}{n}", at, level)
            for at, level in ((DF, 3), (MF, 3), (FW, 15))
            for n in "123"
        ),
    ],
    hardness=2,
    kicker="FW1",
)


def secret_team(random):
    """Xi and Yu play in different lines, and each of those has at least one shot."""
    lines = random.sample([MF, FW], 2)
    players = [Fielded(f"Keeper {random.random()}", GK, random.randint(1, 10))]
    players += [
        Fielded(name, at, random.randint(1, 9))
        for name, at in zip(("Xi", "Yu"), lines, strict=True)
    ]
    players += [Fielded(f"Back {n}", DF, random.randint(0, 7)) for n in range(random.randint(2, 3))]
    players += [Fielded(f"{at} {n}", at, random.randint(7, 12)) for at in lines for n in range(2)]
    guard = random.choice(["sweeper", "offside", "neither"])
    players += [Fielded("Libero", SW, random.randint(1, 9))] * (guard == "sweeper")
    random.shuffle(players)
    return sheet("B", players, random.randint(1, 9), guard == "offside", "Xi")


class Loaded(Dice):
    """A 2–2 draw with a missed penalty, a card and an injury each, and a shoot-out that ends 2–1.

    It goes by each roll's reason in words, which the page does not use.
    """

    def __init__(self, them, world):
        super().__init__("")
        self.them, self.luck = them, Random(world)
        pick, settings = self.luck.randint, Settings()
        ours = shots_by_line(OURS.strength, them.strength, settings)
        theirs = shots_by_line(them.strength, OURS.strength, settings)
        first, second = self.luck.sample(range(1, ours[FW] + 1), 2)
        # For the shot that scores: its minute, and the rolls that depend on A's team alone.
        self.goals = {
            f"A, FW shot {first}": {"minute": 15, "scorer": 20},
            f"A, FW shot {second}": {"minute": 75, "scorer": 40},
        }
        for name, minute, keeper in (("Xi", 30, 9), ("Yu", 60, 13)):
            line = next(player.position for player in them.players if player.name == name)
            told = {"minute": minute, "to beat SW": 11, "to beat GK": keeper, "name": name}
            self.goals[f"B, {line} shot {pick(1, theirs[line])}"] = told
        self.foul, self.rounds = pick(1, them.strength.hardness), pick(5, 9)

    def roll(self, sides, why="", purpose=None, limits=()):
        value = self.luck.randint(*self.between(why, sides))
        self._random = lambda: (value - 0.5) / sides
        return super().roll(sides, why, purpose, limits)

    def between(self, why, sides):
        subject, what = why.split(": ", 1)
        numbers = [int(number) for number in re.findall(r"\d+", what)]
        if " shot " in subject:
            return self.shot(subject, what, numbers, sides)
        if what == "minute":
            return (40 + len(subject),) * 2
        within, beyond = (1, numbers[-1]), (numbers[-1] + 1, HIGHEST)
        if kick := re.fullmatch(r"(.), shoot-out kick (\d+)", subject):
            scores = int(kick[2]) == 1 or (kick[1], int(kick[2])) == ("A", self.rounds)
            return (500, 500) if subject == "B, shoot-out kick 1" else within if scores else beyond
        fixed = {
            "A, hardness point 1": 4321,
            "A, hardness point 2": 77,
            f"B, hardness point {self.foul}": 88,
            "B, penalty by Xi": 9999,
        }
        if subject in fixed:
            return (fixed[subject],) * 2
        if what.startswith("red") and subject.startswith("A"):
            return (numbers[-1] if subject == "A, DF2" else 5000 + ord(subject[3]),) * 2
        if what.startswith("red"):
            return (numbers[0] + 1, numbers[1]) if subject == "B, Yu" else beyond
        if what.startswith("injury") and subject in ("A, MF1", "B, Xi"):
            return within if subject == "A, MF1" else (12, 12)
        return beyond

    def shot(self, subject, what, numbers, sides):
        goal = self.goals.get(subject)
        if goal is None:
            return (1, numbers[0]) if what.startswith("to beat GK") else (1, sides)
        for start, value in goal.items():
            if what.startswith(start):
                return value, value
        if what.startswith("to beat"):
            return numbers[0] + 1, sides
        line = [p for p in self.them.players if f", {p.position} shot" in subject]
        at = [player.name for player in line].index(goal["name"])
        return sum(p.level for p in line[:at]) + 1, sum(p.level for p in line[: at + 1])


def worlds(monkeypatch, at_home=True):
    """For each secret team: what the zine prints, A's page, and how many rolls there were."""
    league = make.league()
    fixture = Fixture(1, Slot.REPLAY, *("AB" if at_home else "BA"))
    for world in range(WORLDS):
        them = secret_team(Random(world))
        monkeypatch.setattr(play, "_dice", lambda *_, them=them, world=world: Loaded(them, world))
        match = play.play_match(league, fixture, *((OURS, them) if at_home else (them, OURS)))
        told = (frozenset(side.incidents) for side in (match.home, match.away))
        public = (*told, match.fixture.score, match.shootout)
        past = past_of(league, {}, Outcome(league, (match,)))
        yield public, page_for(past), len(play.rolls_of(league, match))


def differs(pages):
    first = next(pages)
    return any(page != first for page in pages)


@pytest.mark.parametrize("at_home", [True, False])
def test_other_secrets_give_the_same_page(monkeypatch, at_home):
    public, pages, counts = map(set, zip(*worlds(monkeypatch, at_home), strict=True))
    assert len(public) == 1
    assert len(counts) > WORLDS / 2
    (page,) = pages
    for shown in (
        "15′ FW2 is the scorer d45: FW1 1–15, FW2 16–30, FW3 31–45. 20",
        "30′ Xi's shot passes your SW d15: it passes with more than 3. 11",
        "60′ Yu's shot passes your keeper d14: it passes with more than 6. 13",
        "1 of your hardness points gave no penalty: 4321 d10000: a penalty up to 1000.",
        "One of their hardness points gives a penalty d10000: a penalty up to 1000. 88",
        "Xi misses against your keeper d10000: a goal up to 7000. 9999",
        "DF2: yellow card",
        "Xi is injured",
        "A kick beats your keeper d10000: a goal up to 7000. 500",
        "A won 2–1 on penalties.",
    ):
        assert shown in words(page)


@pytest.mark.parametrize(
    ("purpose", "ours"),
    [
        *(
            (purpose, True)
            for purpose in ("SWEEPER", "KEEPER", "FOUL", "PENALTY", "INJURY", "KICK")
        ),
        *(
            (purpose, False)
            for purpose in ("SWEEPER", "KEEPER", "SCORER", "CARD", "INJURY", "KICK")
        ),
    ],
)
def test_each_withheld_kind_of_roll_would_be_caught_as_a_leak(monkeypatch, purpose, ours):
    real, leaked = own_rolls._may_see, (Purpose[purpose], ours)

    def leaky(roll, whose, *rest):
        return (roll.purpose, whose) == leaked or real(roll, whose, *rest)

    monkeypatch.setattr(own_rolls, "_may_see", leaky)
    assert differs(page for _, page, _ in worlds(monkeypatch))


def test_the_order_of_the_rolls_would_be_caught_as_a_leak(monkeypatch):
    monkeypatch.setattr(own_rolls, "_place", lambda shown: 0)
    assert differs(page for _, page, _ in worlds(monkeypatch))


def reachable(kind, found):
    for part in get_args(kind):
        reachable(part, found)
    if is_dataclass(kind) and kind not in found:
        found.add(kind)
        hints = get_type_hints(kind)
        for field in fields(kind):
            reachable(hints[field.name], found)
    return found


def test_the_view_has_no_place_for_a_league_a_match_or_a_raw_roll():
    found = reachable(Dispute, set())
    assert TeamSheet in found
    assert not found & {League, type(make.club()), Match, Side, Fixture, Roll}


def test_a_played_season_names_no_opponent_whom_the_zine_does_not():
    looked_for = 0
    for before, orders, outcome in make.played(6):
        club = before.clubs[0]
        page = words(page_for(past_of(before, orders, outcome), club.name))
        assert club.key not in page
        matches = [m for m in make.events(outcome, Match) if club.name in m.fixture.clubs]
        sides = [side for match in matches for side in (match.home, match.away)]
        known = f"{club.names} {orders.get(club.name)} {[side.incidents for side in sides]}"
        others = (p for side in sides if side.sheet.club != club.name for p in side.sheet.players)
        for name in {player.name for player in others if player.name not in known}:
            looked_for += 1
            assert not re.search(rf"\b{name}\b", page)
    assert looked_for > 50


def test_with_publish_odds_every_shot_at_the_clubs_goal_is_shown_and_none_of_its_own():
    league = replace(make.after(0), settings=Settings(publish_odds=True))
    ((_, orders, _),) = make.played(1)
    past = past_of(league, orders)
    for club in league.clubs:
        faced = 0
        for match in past.chapter.each(Match):
            if club.name in match.fixture.clubs:
                faced += match.fixture.shots[club.name == match.fixture.home]
        page = words(page_for(past, club.name))
        ends = re.findall("passes your keeper|is stopped by your", page)
        assert len(ends) == faced
        assert "Odds: " in page
