"""A league's past: its honours, hall of fame, all-time table and all-time scorers.

Each function gives a DataFrame whose column names are the headings to show.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from united_xl.model.history import History, Title
from united_xl.model.league import League

if TYPE_CHECKING:  # each function imports it: a job that writes no tables should not wait for it
    import pandas as pd

SCORERS_LISTED = 100

FAME = (
    "League titles",
    "Cups",
    "Super Cups",
    "Division titles",
    "European places",
    "Topscorers",
    "Fair Play",
)
_COUNTS_AS = {
    Title.CHAMPION: "Division titles",
    Title.CUP: "Cups",
    Title.SUPER_CUP: "Super Cups",
    Title.CHAMPIONS_LEAGUE: "European places",
    Title.UEFA_CUP: "European places",
    Title.CUP_WINNERS_CUP: "European places",
    Title.TOPSCORER: "Topscorers",
    Title.FAIR_PLAY: "Fair Play",
}
_SUMMED = ["Played", "Won", "Drawn", "Lost", "For", "Against", "Points"]


class Career(NamedTuple):
    """The league goals of a player who still plays."""

    player: str
    club: str
    goals: int


def careers(league: League) -> list[Career]:
    return [
        Career(player.name, club.name, player.career_goals)
        for club in league.clubs
        for player in club.players
        if player.career_goals
    ]


def honours(history: History) -> "pd.DataFrame":
    """Every honour, the latest season first."""
    import pandas as pd

    order = {title: index for index, title in enumerate(Title)}
    frame = pd.DataFrame(
        [
            (h.season, h.title.value, h.division, h.club, h.player, h.goals or None, order[h.title])
            for h in history.honours
        ],
        columns=["Season", "Honour", "Division", "Club", "Player", "Goals", "order"],
    ).astype({"Division": "Int64", "Goals": "Int64"})
    frame = frame.sort_values(
        ["Season", "Division", "order", "Club"],
        ascending=[False, True, True, True],
        na_position="first",
    )
    return frame.drop(columns="order")


def hall_of_fame(history: History) -> "pd.DataFrame":
    """What each club has won, ranked by the columns from left to right (§7.6).

    A league title is the first division's; a division title is any other's.
    """
    import pandas as pd

    won = pd.DataFrame(
        [
            (h.club, FAME[0] if (h.title, h.division) == (Title.CHAMPION, 1) else kind)
            for h in history.honours
            if (kind := _COUNTS_AS.get(h.title))
        ],
        columns=["Club", "kind"],
    )
    counts = won.groupby(["Club", "kind"]).size().unstack(fill_value=0)
    counts = counts.reindex(columns=FAME, fill_value=0).rename_axis(columns=None)
    return _ranked(counts.reset_index(), list(FAME), "Club")


def all_time_table(history: History) -> "pd.DataFrame":
    """The final tables added up, in whichever division the points were won."""
    import pandas as pd

    frame = pd.DataFrame(
        [
            (s.club, s.division, s.played, s.won, s.drawn, s.lost, s.scored, s.conceded, s.points)
            for s in history.standings
        ],
        columns=["Club", "division", *_SUMMED],
    )
    frame.insert(1, "Seasons", 1)
    frame.insert(2, "In division 1", frame.pop("division").eq(1).astype(int))
    totals = frame.groupby("Club", as_index=False).sum()
    totals.insert(len(totals.columns) - 1, "Difference", totals["For"] - totals["Against"])
    return _ranked(totals, ["Points", "Difference", "For"], "Club")


def all_time_scorers(
    history: History, playing: Iterable[Career], places: int = SCORERS_LISTED
) -> "pd.DataFrame":
    """The best careers, with everyone who shares the last place listed.

    Namesakes are different players, so nothing is added up by name.
    """
    import pandas as pd

    frame = pd.DataFrame(
        [
            *((*career, None) for career in playing),
            *((s.player, s.club, s.goals, s.last_season) for s in history.former_scorers),
        ],
        columns=["Player", "Club", "Goals", "Last season"],
    ).astype({"Goals": int, "Last season": "Int64"})
    best = frame[frame["Goals"] > 0].nlargest(places, "Goals", keep="all")
    return _ranked(best, ["Goals"], "Player")


def plain_rows(frame: "pd.DataFrame") -> list[list[Any]]:
    """The rows as Python's own values, with None where there is none."""
    import pandas as pd

    return [[None if pd.isna(v) else v for v in row] for row in frame.astype(object).to_numpy()]


def _ranked(frame: "pd.DataFrame", by: list[str], name: str) -> "pd.DataFrame":
    """Best first, with a Place that equals share."""
    import pandas as pd

    ranked = frame.sort_values([*by, name], ascending=[*(False for _ in by), True])
    ranked = ranked.reset_index(drop=True)
    places = pd.Series(range(1, len(ranked) + 1), dtype=int)
    ranked.insert(0, "Place", places.mask(ranked.duplicated(by), 0).cummax())
    return ranked
