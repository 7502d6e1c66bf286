"""Penalties, where a cup tie's replay is drawn too (§6.1)."""

from itertools import count

from united_xl.model.dice import Dice, Purpose
from united_xl.model.settings import Settings
from united_xl.model.team import TeamSheet
from united_xl.rules.match.shots import penalty_percent


def shoot_out(
    home: TeamSheet, away: TeamSheet, settings: Settings, dice: Dice
) -> tuple[str, tuple[int, int]]:
    """The winner and the score: five kicks each, then sudden death, at the odds of §3.7."""
    clubs = home.club, away.club
    chances = [round(penalty_percent(s.strength.total.gk, settings), 2) for s in (away, home)]
    if chances in ([100, 100], [0, 0]):  # it would never end
        why = f"Lots: 1 for {clubs[0]}, 2 for {clubs[1]}"
        dice.turn_to(clubs[0])
        return dice.choose(clubs, (), why, Purpose.LOTS), (0, 0)
    goals = [0, 0]
    for kick in count(1):
        for side in (0, 1):
            why = f"{clubs[side]}, shoot-out kick {kick}: goal"
            dice.turn_to(clubs[side])
            goals[side] += dice.chance(chances[side], why, Purpose.KICK)
        if kick >= settings.shootout_kicks and goals[0] != goals[1]:
            break
    return clubs[goals[0] < goals[1]], (goals[0], goals[1])
