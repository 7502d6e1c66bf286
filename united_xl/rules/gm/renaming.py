"""Renaming a club or a player (§7.6). The new name replaces the old throughout the league."""

from dataclasses import replace

from united_xl.model.club import Club, Goal
from united_xl.model.decisions import Rename
from united_xl.model.events import Announcement, Renamed
from united_xl.model.history import History, Honour
from united_xl.model.league import Fixture, League
from united_xl.model.names import LONGEST_NAME, same_name
from united_xl.rules.gm.administration import known_club
from united_xl.rules.log import Illegal, Log
from united_xl.rules.market.deals import pair
from united_xl.rules.season.honours import season_honours
from united_xl.rules.squad import own_player

_RULE = "7.6"


def rename(league: League, entry: Rename, log: Log) -> League:
    club = known_club(league, entry.club)
    if not 0 < len(entry.new_name) <= LONGEST_NAME:
        raise Illegal(_RULE, f"A name has 1 to {LONGEST_NAME} characters.")
    return (_rename_player if entry.player else _rename_club)(league, club, entry, log)


def _honours(league: League) -> list[Honour]:
    """Also those of a season that is over but not yet closed."""
    return [*league.history.honours, *(season_honours(league) if league.is_close_season else ())]


def _check(old: str, entry: Rename, *, taken: bool, honoured: bool) -> None:
    if taken or entry.new_name == old:
        raise Illegal(_RULE, f"The name {entry.new_name} is taken.")
    if honoured and not entry.override:
        raise Illegal(_RULE, f"{old} has honours, so a new name needs a second confirmation.")


def _rename_player(league: League, club: Club, entry: Rename, log: Log) -> League:
    player = own_player(club, entry.player, _RULE)
    old, new, history = player.name, entry.new_name, league.history

    def is_him(club_name: str, name: str) -> bool:
        return (club_name, name) == (club.name, old)

    honoured = any(honour.player == old for honour in _honours(league))  # at any club
    _check(old, entry, taken=club.player(new) not in (None, player), honoured=honoured)
    log.events += [
        Renamed(old, new, club.name),
        Announcement(f"{old} of {club.name} is now {new}.", _RULE),
    ]
    renamed = replace(player, name=new, former_name=player.former_name or old)
    club = replace(
        club,
        players=tuple(renamed if other is player else other for other in club.players),
        kicker=new if club.kicker == old else club.kicker,
        last_lineup={new if name == old else name: at for name, at in club.last_lineup.items()},
    )
    honours = (replace(h, player=new) if is_him(h.club, h.player) else h for h in history.honours)
    free = (replace(a, player=new) if is_him(a.club, a.player) else a for a in league.free_agents)
    history = replace(history, honours=tuple(honours))
    return replace(league.with_clubs([club]), history=history, free_agents=tuple(free))


def _has_played_beside(name: str, club: str, history: History) -> bool:
    """Whether another club had that name in one of this club's seasons. Their records would mix."""
    seasons = {line.season for line in history.standings if line.club == club}
    others = (line for line in history.standings if line.season in seasons and line.club != club)
    return any(same_name(line.club, name) for line in others)


def _rename_club(league: League, club: Club, entry: Rename, log: Log) -> League:
    old, new, history = club.name, entry.new_name, league.history
    honoured = any(honour.club == old for honour in _honours(league))
    taken = league.club(new) not in (None, club) or new in league.just_left
    taken = taken or _has_played_beside(new, old, history)
    _check(old, entry, taken=taken, honoured=honoured)
    log.events += [Renamed(old, new), Announcement(f"{old} is now called {new}.", _RULE)]

    def now(name: str) -> str:
        return new if name == old else name

    def fixture(f: Fixture) -> Fixture:
        return replace(f, home=now(f.home), away=now(f.away), winner=now(f.winner))

    def goals(scored: tuple[Goal, ...]) -> tuple[Goal, ...]:
        return tuple(replace(goal, club=now(goal.club)) for goal in scored)

    renamed = replace(club, name=new, former_name=club.former_name or old)
    clubs = (renamed if other is club else other for other in league.clubs)
    return replace(
        league,
        clubs=tuple(
            c.with_players(*(replace(p, scored=goals(p.scored)) for p in c.players)) for c in clubs
        ),
        fixtures=tuple(map(fixture, league.fixtures)),
        hand_scores=tuple(map(fixture, league.hand_scores)),
        free_agents=tuple(replace(agent, club=now(agent.club)) for agent in league.free_agents),
        vetoes=tuple(pair(now(one), now(other)) for one, other in league.vetoes),
        veto_reasons=tuple(replace(r, clubs=pair(*map(now, r.clubs))) for r in league.veto_reasons),
        excused=tuple(map(now, league.excused)),
        leaving=tuple(map(now, league.leaving)),
        waiting_list=tuple(replace(a, waits_for=now(a.waits_for)) for a in league.waiting_list),
        excused_later=tuple(replace(one, club=now(one.club)) for one in league.excused_later),
        edits=tuple(replace(edit, club=now(edit.club)) for edit in league.edits),
        comments=tuple(replace(words, home=now(words.home)) for words in league.comments),
        history=History(
            tuple(replace(row, club=now(row.club)) for row in history.standings),
            tuple(replace(row, club=now(row.club)) for row in history.honours),
            tuple(
                replace(row, club=now(row.club), scored=goals(row.scored))
                for row in history.former_scorers
            ),
        ),
    )
