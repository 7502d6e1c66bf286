"""Every number and table of the rulebook, and the few switches, each with its section."""

from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from united_xl.model.movement import STANDARD, parse_movement
from united_xl.model.notation import Age

SettingValue = bool | int | float | str

_OFFICE = ("buttons", "time_zone", "days_between_sessions", "grace_minutes", "reminder_hours")


def _number(default: float, rule: str, meaning: str, least: int = 0, most: int = 100) -> Any:
    return Field(default, title=rule, description=meaning, ge=least, le=most)


def _money(default: int, rule: str, meaning: str) -> Any:
    return _number(default, rule, meaning, most=1_000_000)


def _vp(default: float, rule: str, meaning: str) -> Any:
    return Field(default, title=rule, description=meaning, ge=0, le=100, multiple_of=0.5)


def _switch(default: SettingValue, rule: str, meaning: str) -> Any:
    return Field(default, title=rule, description=meaning)


class Settings(BaseModel):
    """A league's rules. A field's title is its rulebook section, or empty if it has none."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    max_level: int = _number(10, "2.1", "Highest level by coaching, extras or a deal", 1, 20)
    coach_level_cap: int = _number(11, "2.2", "Level cap of a generated coach", 1, 20)
    coach_vp: float = _vp(0.0, "2.2", "Extra VP a session from a generated coach")
    clubs_per_coach: int = _number(10, "2.2", "A generated list has one coach per so many clubs", 1)
    team_size: int = _number(11, "2.3", "Players in a line-up", 4, 15)
    line_minimum: int = _number(2, "2.3", "Fewest players in each of DF, MF and FW", 1, 4)
    squad_minimum: int = _number(11, "2.3", "Fewest players in a squad", 4, 40)
    squad_maximum: int = _number(30, "2.3", "Most players in a squad", 4, 40)

    start_points_i: int = _number(25, "2.4", "A starting team's points for age I")
    start_points_ii: int = _number(25, "2.4", "A starting team's points for age II")
    start_points_iii: int = _number(20, "2.4", "A starting team's points for age III")
    start_level_ii: int = _number(8, "2.4", "Highest starting level at age II")
    start_level_iii: int = _number(6, "2.4", "Highest starting level at age III")
    start_level_ii_gk_sw: int = _number(9, "2.4", "Highest starting level of a GK or SW at age II")
    start_level_iii_gk_sw: int = _number(7, "2.4", "Highest starting level of a GK or SW, age III")
    start_cost_gk_sw: int = _number(2, "2.4", "Starting points a level for a GK or SW", 1)
    start_cash: int = _money(750, "2.4", "A new club's Kfl")

    attack_per_shot: int = _number(1, "3.2", "Surplus of FW over DF that gives one shot", 1)
    midfield_per_shot: int = _number(2, "3.2", "Surplus of MF over MF that gives one shot", 1)
    defence_per_shot: int = _number(4, "3.2", "Surplus of DF over FW that gives one shot", 1)
    keeper_die: int = _number(14, "3.2", "A shot rolls 1 to this, and must beat the GK's level", 2)
    balance_ratio: int = _number(3, "3.3", "No line may exceed this many times the weakest", 2)
    balance_gk_sw_weight: int = _number(2, "3.3", "GK and SW count this many times for balance", 1)
    balance_lines: Literal["all", "outfield"] = _switch(
        "all", "3.3", "The lines tested: all four, or outfield for DF, MF and FW alone"
    )
    balance_repair: Literal["rearrange", "cap"] = _switch(
        "rearrange", "3.3", "An unbalanced team is rearranged, or its strong lines are capped"
    )
    sweeper_die: int = _number(15, "3.4", "A chance rolls 1 to this, and must beat the SW", 2)
    offside_attack_divisor: int = _number(2, "3.5", "The trap divides FW shots by this", 1)
    offside_midfield_factor: int = _number(2, "3.5", "The trap multiplies MF shots by this", 1, 10)
    out_of_position_loss: int = _number(1, "3.6", "Levels lost out of position")
    matches_to_learn: int = _number(6, "3.6", "Matches in a season to learn a position", 1)
    sweeper_divisor: int = _number(3, "3.6", "A field player's level at SW is divided by this", 1)

    max_hardness: int = _number(10, "3.7", "Most hardness points in a match")
    extras_per_level: int = _number(2, "3.7", "GPP or hardness points a level on a GK or SW", 1)
    yellow_percent: float = _number(4.0, "3.7", "Chance (%) of a yellow card, per hardness point")
    red_percent: float = _number(1.0, "3.7", "Chance (%) of a red card, per hardness point")
    injury_percent: float = _number(0.5, "3.7", "An opponent's chance (%) of injury, per point")
    penalty_percent: float = _number(
        10.0, "3.7", "Chance (%) that a hardness point costs a penalty"
    )
    penalty_score_percent: float = _number(100.0, "3.7", "Basic chance (%) to score a penalty")
    penalty_save_percent: float = _number(5.0, "3.7", "What each GK level takes off that chance")
    yellow_dp: int = _number(4, "3.7", "DP for a yellow card")
    red_dp: int = _number(10, "3.7", "DP for a red card")
    dp_per_ban: int = _number(10, "3.7", "A ban follows at every multiple of this many DP", 1)
    gpp_per_season: int = _number(30, "3.8", "GPP that a club gets each season", most=1000)
    max_gpp: int = _number(10, "3.8", "Most GPP in a match")
    gpp_carried: int = _number(10, "3.8", "Most GPP taken into the next season", most=1000)
    home_points: int = _number(7, "3.9", "Extra points for the home team")
    neutral_points: int = _number(4, "3.9", "Extra points for each team on neutral ground")
    points_win: int = _number(2, "3.11", "League points for a win")
    points_draw: int = _number(1, "3.11", "League points for a draw")
    points_loss: int = _number(0, "3.11", "League points for a defeat")

    vp_session: float = _vp(1.5, "4.1", "VP that every club gets each session")
    vp_win: float = _vp(1.0, "4.1", "VP for a league win")
    vp_draw: float = _vp(0.5, "4.1", "VP for a league draw")
    coaching_cost: int = _number(1, "4.1", "VP a level for a DF, MF or FW", 1)
    coaching_cost_gk_sw: int = _number(2, "4.1", "VP a level for a GK or SW", 1)
    coaching_per_session: int = _number(1, "4.1", "Most levels for a player in a session", 1)
    coaching_per_season: int = _number(3, "4.1", "Most levels for a player in a season")
    unspent_vp: Literal["coach", "forfeit"] = _switch(
        "coach", "4.1", "Whole VP left unspent coach the youngest players, or are forfeited"
    )
    ageing_sa: int = _number(0, "4.2", "Levels that a DF, MF or FW loses at age SA")
    ageing_a: int = _number(0, "4.2", "Levels that a DF, MF or FW loses at age A")
    ageing_i: int = _number(2, "4.2", "Levels that a DF, MF or FW loses at age I")
    ageing_ii: int = _number(4, "4.2", "Levels that a DF, MF or FW loses at age II")
    ageing_iii: int = _number(5, "4.2", "Levels that a DF, MF or FW loses at age III")
    ageing_iv: int = _number(5, "4.2", "Levels that a DF, MF or FW loses at age IV")
    ageing_sa_gk_sw: int = _number(0, "4.2", "Levels that a GK or SW loses at age SA")
    ageing_a_gk_sw: int = _number(0, "4.2", "Levels that a GK or SW loses at age A")
    ageing_i_gk_sw: int = _number(1, "4.2", "Levels that a GK or SW loses at age I")
    ageing_ii_gk_sw: int = _number(3, "4.2", "Levels that a GK or SW loses at age II")
    ageing_iii_gk_sw: int = _number(4, "4.2", "Levels that a GK or SW loses at age III")
    ageing_iv_gk_sw: int = _number(5, "4.2", "Levels that a GK or SW loses at age IV")
    apprentice_matches: int = _number(4, "4.3", "Matches that an apprentice plays at level 0", 1)
    apprentice_level: int = _number(2, "4.3", "His level after those matches", 1, 20)
    max_discoveries: int = _number(7, "4.3", "Most apprentices discovered in a season", most=20)

    income_session: int = _money(100, "5.1", "Kfl that every club gets each session")
    income_win: int = _money(40, "5.1", "Kfl for a league win")
    income_draw: int = _money(20, "5.1", "Kfl for a league draw")
    cup_income_win: int = _money(40, "5.2", "Kfl for a cup win")
    cup_income_draw: int = _money(20, "5.2", "Kfl for a cup draw")
    cup_vp_win: float = _vp(1.0, "5.2", "VP for a cup win")
    cup_vp_draw: float = _vp(0.5, "5.2", "VP for a cup draw")
    prize_first: int = _money(250, "5.3", "Kfl for a division's champion")
    prize_second: int = _money(150, "5.3", "Kfl for second place")
    prize_third: int = _money(50, "5.3", "Kfl for third place")
    prize_cup_winner: int = _money(200, "5.3", "Kfl for the cup winner")
    prize_cup_final: int = _money(100, "5.3", "Kfl for the losing finalist")
    prize_cup_semi_final: int = _money(50, "5.3", "Kfl for each losing semi-finalist")
    prize_fair_play: int = _money(100, "5.3.1", "Kfl for the fewest league DP in a division")
    nl_sales_per_session: int = _number(2, "5.4.1", "Most non-league sales in a session")
    nl_sales_per_season: int = _number(10, "5.4.1", "Most non-league sales in a season")
    nl_rate_a: int = _money(100, "5.4.1", "Non-league Kfl a level at age A")
    nl_rate_i: int = _money(80, "5.4.1", "Non-league Kfl a level at age I")
    nl_rate_ii: int = _money(60, "5.4.1", "Non-league Kfl a level at age II")
    nl_rate_iii: int = _money(40, "5.4.1", "Non-league Kfl a level at age III")
    nl_rate_iv: int = _money(20, "5.4.1", "Non-league Kfl a level at age IV")
    nl_rate_v: int = _money(10, "5.4.1", "Non-league Kfl a level at age V")
    nl_factor_gk_sw: int = _number(2, "5.4.1", "A GK or SW fetches this many times the price", 1)
    nl_two_lines_percent: int = _number(25, "5.4.1", "Bonus (%) for two positions")
    nl_three_lines_percent: int = _number(50, "5.4.1", "Bonus (%) for three or more positions")
    nl_per_dp: int = _money(2, "5.4.1", "Kfl off the price for each DP")
    deal_level_change: int = _number(1, "5.4.2", "Levels gained going down, or lost going up")
    clubs_per_lot: int = _number(5, "5.4.3", "A generated list has one lot per so many clubs", 1)
    last_market_session: int = _number(6, "5.6", "Last session with a new list of lots")
    last_deal_session: int = _number(6, "5.6", "Last session for deals between managers")
    last_nl_session: int = _number(7, "5.6", "Last session for non-league sales")

    sessions_after_cup_final: int = _number(1, "6.1", "Sessions left after the cup final", most=2)
    shootout_kicks: int = _number(5, "6.1", "Kicks each in a shoot-out, before sudden death", 1)
    prize_super_cup: int = _money(100, "6.2", "Kfl for the Super Cup winner")
    vp_super_cup: float = _vp(1.0, "6.2", "VP for the Super Cup winner")
    scout_vp: int = _number(1, "7.1", "A scout's fee in VP")
    scout_kfl: int = _money(100, "7.1", "A scout's fee in Kfl")
    nmrs_in_a_row: int = _number(2, "7.2", "NMRs in a row that flag a manager for sacking", 1)
    nmrs_per_season: int = _number(3, "7.2", "NMRs in a season that flag a manager", 1)
    movement: str = _switch(
        STANDARD,
        "7.3",
        "Promotion and relegation: standard, none, or moves such as 1:12>2, 2:1>1 "
        "(division:place>new division)",
    )
    topscorer_levels: int = _number(1, "7.5", "Levels for a division's topscorer")

    free_agency: bool = _switch(False, "", "House rule: free agency in the close season")
    golden_minutes: bool = _switch(
        False, "", "House rule: a handicap in cup ties between divisions"
    )
    golden_minutes_divisor: int = _number(
        12, "", "The lower club's strength ratio is 1 − (divisions apart ÷ this)", 2
    )
    publish_odds: bool = _switch(False, "", "The zine shows each match's shots and odds")
    advice: bool = _switch(False, "", "Each club's workbook suggests a line-up")
    form_macros: bool = _switch(False, "", "Managers get the macro edition (.xlsm) of the form")
    buttons: Literal["auto", "excel", "libreoffice", "none"] = _switch(
        "auto", "", "The program that the master's buttons are for; auto suits this computer"
    )

    time_zone: str = _switch(
        "", "", "The deadline's time zone, such as Europe/Berlin; empty takes this computer's"
    )
    days_between_sessions: int = _number(
        0, "", "Days to the next deadline, where the GM types none; 0 for no calendar", most=366
    )
    grace_minutes: int = _number(
        0, "", "Minutes after the deadline in which mail still counts", most=10_000
    )
    reminder_hours: int = _number(
        48, "", "Hours before the deadline to remind a silent manager; 0 for never", most=10_000
    )

    @field_validator("balance_lines", "balance_repair", "unspent_vp", "buttons", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.replace(" ", "").lower() if isinstance(value, str) else value

    @field_validator("movement")
    @classmethod
    def _readable_movement(cls, text: str) -> str:
        parse_movement(text)
        return text

    @model_validator(mode="after")
    def _a_team_fits(self) -> Self:
        if 1 + 3 * self.line_minimum > self.team_size:
            raise ValueError("team_size leaves no room for a GK and three times line_minimum")
        if self.squad_minimum > self.squad_maximum:
            raise ValueError("squad_minimum is more than squad_maximum")
        return self

    def changed(self, values: dict[str, SettingValue]) -> "Settings":
        """These settings with other values. Raises BadSettings, with every fault at once."""
        try:
            return Settings.model_validate(self.model_dump() | values)
        except ValidationError as error:
            faults = {
                str(fault["loc"][0]) if fault["loc"] else "": _plainly(fault["type"], fault["msg"])
                for fault in error.errors()
            }
            raise BadSettings(faults) from None

    def for_managers(self) -> "Settings":
        """Without how the GM runs his office, so that a change of that outdates no form."""
        return self.model_copy(update={k: Settings.model_fields[k].default for k in _OFFICE})

    def nl_rate(self, age: Age) -> int:
        return {
            Age.A: self.nl_rate_a,
            Age.I: self.nl_rate_i,
            Age.II: self.nl_rate_ii,
            Age.III: self.nl_rate_iii,
            Age.IV: self.nl_rate_iv,
            Age.V: self.nl_rate_v,
        }[age]

    def ageing_loss(self, age: Age, gk_or_sw: bool) -> int:
        return {
            Age.SA: (self.ageing_sa, self.ageing_sa_gk_sw),
            Age.A: (self.ageing_a, self.ageing_a_gk_sw),
            Age.I: (self.ageing_i, self.ageing_i_gk_sw),
            Age.II: (self.ageing_ii, self.ageing_ii_gk_sw),
            Age.III: (self.ageing_iii, self.ageing_iii_gk_sw),
            Age.IV: (self.ageing_iv, self.ageing_iv_gk_sw),
        }[age][gk_or_sw]


class BadSettings(ValueError):
    """`faults` gives a cause for each key at fault; the key is empty where two settings clash."""

    def __init__(self, faults: dict[str, str]) -> None:
        super().__init__("; ".join(f"{key} {cause}".strip() for key, cause in faults.items()))
        self.faults = faults


def _plainly(kind: str, message: str) -> str:
    """Pydantic's complaint, as the rest of a sentence that starts with the setting's key."""
    if kind == "extra_forbidden":
        return "is not a setting"
    if kind.startswith(("int_", "float_", "bool_")):
        wanted = {"int": "a whole number", "float": "a number", "bool": "Yes or No"}
        return f"should be {wanted[kind.partition('_')[0]]}"
    return message.removeprefix("Input ").removeprefix("Value error, ")


@dataclass(frozen=True, slots=True)
class Setting:
    """One setting, described for a GM."""

    key: str
    value: SettingValue
    default: SettingValue
    rule: str
    meaning: str
    choices: tuple[str, ...]


def described(settings: Settings) -> list[Setting]:
    return [
        Setting(
            key,
            getattr(settings, key),
            field.default,
            field.title or "",
            field.description or "",
            getattr(field.annotation, "__args__", ()),
        )
        for key, field in Settings.model_fields.items()
    ]
