"""Each player's progress: what changed in the session, and what he is working towards."""

from collections.abc import Iterator, Sequence

from united_xl.model.club import Club, Player
from united_xl.model.events import Account, LedgerLine
from united_xl.model.names import name_key
from united_xl.model.notation import POSITIONS
from united_xl.model.settings import Settings
from united_xl.model.words import counted
from united_xl.reports.chapters import grouped
from united_xl.reports.club.report import Progress


def squad_progress(
    club: Club, entries: Sequence[LedgerLine], settings: Settings
) -> tuple[Progress, ...]:
    """From goal to attack, the strongest first."""
    by_player = grouped(entries, lambda entry: entry.player)
    players = sorted(
        club.players, key=lambda p: (POSITIONS.index(p.positions[0]), -p.level, name_key(p.name))
    )
    return tuple(_progress(player, by_player[player.name], club, settings) for player in players)


def departures(entries: Sequence[LedgerLine]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (e.player, e.reason) for e in entries if e.account is Account.PLAYERS and e.amount < 0
    )


def _progress(
    player: Player, entries: list[LedgerLine], club: Club, settings: Settings
) -> Progress:
    steps: dict[str, float] = {}
    arrival = ""
    for entry in entries:
        if entry.account is Account.PLAYERS:
            # What went before his arrival was a namesake's.
            arrival, steps = entry.reason, {}
        elif entry.account is Account.LEVELS and entry.reason != arrival:
            steps[entry.reason] = steps.get(entry.reason, 0) + entry.amount
    remarks = [arrival, *(f"{reason}: {levels:+g}" for reason, levels in steps.items())]
    remarks += _state(player, club, settings)
    sentences = " ".join(f"{remark.removesuffix('.')}." for remark in remarks if remark)
    return Progress(player, int(sum(steps.values())), sentences)


def _state(player: Player, club: Club, settings: Settings) -> Iterator[str]:
    if player.ban:
        yield f"Banned for {counted(player.ban, 'match', 'matches')}"
    if player.injured:
        yield "Injured: misses the next match"
    if player.is_unqualified:
        played = max(player.practice.values(), default=0)
        yield f"{played} of {settings.apprentice_matches} apprentice matches played"
    else:
        for position, played in player.practice.items():
            yield f"Learning {position}: {played} of {settings.matches_to_learn} matches"
    if player.coached and not player.is_youth:
        yield f"{player.coached} of {settings.coaching_per_season} levels coached this season"
    if player.name == club.kicker:
        yield "Penalty kicker"
