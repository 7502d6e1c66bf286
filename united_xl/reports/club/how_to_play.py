"""The game on one page, in the numbers of one league."""

from united_xl.model.notation import AGES, Age
from united_xl.model.settings import Settings
from united_xl.model.words import counted, listed
from united_xl.reports.club.season import Calendar


def how_to_play(settings: Settings, calendar: Calendar | None) -> list[tuple[str, str]]:
    """Each topic and what to know of it. The blank form knows no calendar."""
    s = settings
    return [
        (
            "A match",
            f"Field {s.team_size}: a GK, perhaps a SW, and at least {s.line_minimum} each in DF, "
            "MF and FW. A line is as strong as the sum of its levels. Out of position a player "
            f"loses {counted(s.out_of_position_loss, 'level')}, until he has played "
            f"{counted(s.matches_to_learn, 'match', 'matches')} there. A win gives "
            f"{counted(s.points_win, 'point')}, a draw {s.points_draw}, a defeat {s.points_loss}.",
        ),
        (
            "Shots",
            f"You get a shot for every {s.attack_per_shot} by which your FW beats their DF plus "
            f"SW, every {s.midfield_per_shot} by which your MF beats theirs, and every "
            f"{s.defence_per_shot} by which your DF beats their FW, rounded up. A shot scores if "
            f"a roll of 1 to {s.sweeper_die} beats their SW, and one of 1 to {s.keeper_die} their "
            "GK. A team without a SW may play offside: that divides the other side's FW shots by "
            f"{s.offside_attack_divisor}, and multiplies its MF shots by "
            f"{s.offside_midfield_factor}.",
        ),
        (f"{s.balance_ratio}:1", _balance(s)),
        (
            "GPP and home points",
            f"Each adds 1 to a line for one match. You get {s.gpp_per_season} GPP a season, may "
            f"use {s.max_gpp} a match, and carry {s.gpp_carried} over at most. A level on a GK or "
            f"SW costs {s.extras_per_level}. Home points are free, for DF, MF and FW: "
            f"{s.home_points} at home, and {s.neutral_points} in the cup.",
        ),
        (
            "Hardness",
            f"Like GPP, up to {s.max_hardness} in every match, at a risk. Each point gives each "
            f"player a {s.yellow_percent:g}% chance of a yellow card ({s.yellow_dp} DP) and "
            f"{s.red_percent:g}% of a red one ({s.red_dp} DP), and gives away a penalty "
            f"{s.penalty_percent:g}% of the time. Every {s.dp_per_ban} DP bring a ban.",
        ),
        ("VP", _coaching(s)),
        (
            "Apprentices",
            f"Discover up to {s.max_discoveries} a season, free. One plays "
            f"{counted(s.apprentice_matches, 'match', 'matches')} at level 0, is then level "
            f"{s.apprentice_level}, and can be coached with no limit for the season. An SA cannot "
            "play yet, and must be coached to stay.",
        ),
        ("Kfl", _money(s)),
        ("Ageing", _ageing(s)),
        ("The calendar", _calendar(s, calendar)),
    ]


def _balance(s: Settings) -> str:
    lines = "DF, MF and FW"
    if s.balance_lines == "all":
        lines += f", and GK plus SW, taken {s.balance_gk_sw_weight} times"
    return (
        f"No line may be over {s.balance_ratio} times the weakest, with extras or without. "
        f"The lines are {lines}."
    )


def _coaching(s: Settings) -> str:
    unspent = "coach your youngest players" if s.unspent_vp == "coach" else "are lost"
    return (
        f"Coaching points: {s.vp_session:g} a session, {s.vp_win:g} for a league win and "
        f"{s.vp_draw:g} for a draw. A level costs {s.coaching_cost}, or {s.coaching_cost_gk_sw} "
        f"for a GK or SW. A player gains at most {s.coaching_per_session} a session and "
        f"{s.coaching_per_season} a season, up to level {s.max_level}. Whole VP that you leave "
        f"unspent {unspent}."
    )


def _money(s: Settings) -> str:
    rates = listed(f"{s.nl_rate(age)} at {age}" for age in AGES if age is not Age.SA)
    return (
        f"Money: {s.income_session} a session, {s.income_win} for a league win and "
        f"{s.income_draw} for a draw. Spend it on sealed bids, deals, or a scout ({s.scout_kfl} "
        f"Kfl or {s.scout_vp} VP). The non-league (NL) buys {s.nl_sales_per_session} a session and "
        f"{s.nl_sales_per_season} a season. By age it pays for each level {rates}, and "
        f"{s.nl_factor_gk_sw} times that for a GK or SW."
    )


def _ageing(s: Settings) -> str:
    losses = listed(
        f"{s.ageing_loss(age, False)} ({s.ageing_loss(age, True)}) at {age}"
        for age in AGES[:-1]
        if s.ageing_loss(age, False) or s.ageing_loss(age, True)
    )
    return (
        f"After the season a player (a GK or SW) loses, in levels, {losses or 'nothing'}. He "
        "retires for no money after age V, or with no level left. Next season, on Orders, shows "
        "what becomes of each as he is now: sell in time."
    )


def _calendar(s: Settings, calendar: Calendar | None) -> str:
    stops = (s.last_market_session, s.last_deal_session, s.last_nl_session)
    market, deals, sales = (
        min(stop, calendar.last_session if calendar else stop) for stop in stops
    )
    season = "Each session has two league matches, and some a cup tie."
    if calendar:
        season = (
            f"Sessions 1 to {calendar.last_session} have two league matches each. The cup runs "
            f"from session {calendar.cup[0]} to {calendar.cup[-1]}, and "
            f"{calendar.last_session + 1} is the close season."
        )
    return (
        f"{season} The last new lots are in session {market}, the last deals in {deals}, and the "
        f"last NL sales in {sales}."
    )
