"""Shots, and the chance that one is a goal (§3.2, §3.4, §3.5, §3.7)."""

from united_xl.model.notation import DF, FW, MF, Position
from united_xl.model.settings import Settings
from united_xl.model.team import Strength


def attack_shots(us: Strength, them: Strength, settings: Settings) -> int:
    """The FW's surplus over their DF and SW (§3.2a, §3.4), halved by the offside trap (§3.5)."""
    shots = _per(us.total.fw - them.total.df - them.total.sw, settings.attack_per_shot)
    return _per(shots, settings.offside_attack_divisor) if them.offside else shots


def midfield_shots(us: Strength, them: Strength, settings: Settings) -> int:
    """Half the midfield surplus (§3.2b), doubled against the offside trap (§3.5)."""
    shots = _per(us.total.mf - them.total.mf, settings.midfield_per_shot)
    return shots * settings.offside_midfield_factor if them.offside else shots


def defence_shots(us: Strength, them: Strength, settings: Settings) -> int:
    """A quarter of the DF's surplus over their FW (§3.2c). The SW takes no part (§3.4)."""
    return _per(us.total.df - them.total.fw, settings.defence_per_shot)


def shots_by_line(us: Strength, them: Strength, settings: Settings) -> dict[Position, int]:
    return {
        DF: defence_shots(us, them, settings),
        MF: midfield_shots(us, them, settings),
        FW: attack_shots(us, them, settings),
    }


def goal_chance(them: Strength, settings: Settings) -> float:
    """The chance that a shot passes their SW and then their GK (§3.4)."""
    past_sweeper = max(0.0, 1 - them.total.sw / settings.sweeper_die)
    return past_sweeper * max(0.0, 1 - them.total.gk / settings.keeper_die)


def penalty_percent(keeper: int, settings: Settings) -> float:
    """The chance in 100 to score a penalty against a GK of that level (§3.7)."""
    return max(0.0, settings.penalty_score_percent - settings.penalty_save_percent * keeper)


def _per(surplus: int, per_shot: int) -> int:
    """Any part of a shot is a shot."""
    return max(0, -(-surplus // per_shot))
