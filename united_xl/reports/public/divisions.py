"""Each division's page: its table with form and places, its matches, scorers and absentees."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from united_xl.model.chronicle import Chronicle
from united_xl.model.club import Club
from united_xl.model.league import League
from united_xl.model.names import name_key
from united_xl.reports.chapters import grouped, last_session
from united_xl.reports.luck import Luck
from united_xl.reports.public.view import Absence, Departed, Division, Game, Present, Row, Scorer
from united_xl.rules.gm.scorers import with_scorers
from united_xl.rules.season import standings


def divisions(
    chronicle: Chronicle, games: Sequence[Game], coming: Sequence[Game], luck: Sequence[Luck]
) -> tuple[Division, ...]:
    season, session = chronicle.season, last_session(chronicle)
    rows = grouped(_rows(chronicle, games, session), lambda row: row.standing.division)
    latest = _by_division(game for game in games if game.session == session and game.score)
    upcoming, absences = _by_division(coming), _absences(chronicle.league)
    lucky, departed = grouped(luck, lambda row: row.division), _departed(chronicle)
    return tuple(
        Division(
            number,
            table=tuple(rows[number]),
            games=tuple(latest[number]),
            scorers=_ranked(scorers),
            departed=tuple(departed[number]),
            absences=tuple(absences[number]),
            coming=tuple(upcoming[number]),
            luck=tuple(lucky[number]),
            places_from=_first_table(season),
        )
        for number, scorers in standings.topscorers(season).items()
    )


def new_division(chronicle: Chronicle, coming: Sequence[Game]) -> Division | None:
    """The one that the close season has added, if it has."""
    league, number = chronicle.league, chronicle.league.divisions
    if number <= chronicle.season.divisions:
        return None
    present = {club.name: _present(club) for club in league.clubs}
    rows = (
        Row(line, present[line.club].manager, "", (), number, 0, present[line.club])
        for line in standings.tables(league)[number]
    )
    return Division(
        number,
        table=tuple(rows),
        games=(),
        scorers=(),
        departed=(),
        absences=tuple(_absences(league)[number]),
        coming=tuple(_by_division(coming)[number]),
        luck=(),
    )


def _present(club: Club) -> Present:
    return Present(club.name, club.division, club.managed_by, club.public_address)


def _by_division(games: Iterable[Game]) -> dict[int, list[Game]]:
    return grouped((game for game in games if game.slot.is_league), lambda game: game.home.division)


def _rows(chronicle: Chronicle, games: Sequence[Game], session: int) -> list[Row]:
    season = chronicle.season
    present = {name: _present(now) for name, now in chronicle.clubs_now.items()}
    clubs = {club.name: club for club in season.clubs}
    destinations = season.destinations()
    form, places = (
        _form(_unbroken(season, games)),
        _places(season, min(session, season.last_session)),
    )
    return [
        Row(
            standing,
            manager=clubs[standing.club].managed_by,
            form=form[standing.club],
            places=tuple(places[standing.club]),
            heading_for=destinations[number, standing.place],
            dp=clubs[standing.club].league_dp,
            now=present.get(standing.club) or Present(standing.club, None, "", ""),
        )
        for number, table in standings.tables(season).items()
        for standing in table
    ]


def _unbroken(season: League, games: Sequence[Game]) -> list[Game]:
    """The games since the last session of which a takeover brought only some scores, or none."""
    known = Counter(game.session for game in games if game.slot.is_league)
    gaps = (n for n in range(1, season.carried_sessions + 1) if known[n] < len(season.clubs))
    last_gap = max(gaps, default=0)
    return [game for game in games if game.session > last_gap]


def _first_table(season: League) -> int:
    """The first session after which the places are known."""
    return max(1, season.carried_sessions)


def _form(games: Sequence[Game]) -> dict[str, str]:
    form: dict[str, str] = defaultdict(str)
    for game in games:
        if game.slot.is_league and game.score:
            lead = game.score[0] - game.score[1]
            for team, margin in zip(game.teams, (lead, -lead), strict=True):
                form[team.club] += "W" if margin > 0 else "L" if margin < 0 else "D"
    return form


def _places(season: League, sessions: int) -> dict[str, list[int]]:
    places = defaultdict(list)
    for session in range(_first_table(season), sessions + 1):
        for table in standings.tables(season, after_session=session).values():
            for standing in table:
                places[standing.club].append(standing.place)
    return places


def _ranked(scorers: Sequence[standings.Scorer]) -> tuple[Scorer, ...]:
    """Players with as many goals share a place."""
    first_with: dict[int, int] = {}
    return tuple(
        Scorer(first_with.setdefault(scorer.goals, place), scorer.player, scorer.club, scorer.goals)
        for place, scorer in enumerate(scorers, 1)
    )


def _departed(chronicle: Chronicle) -> dict[int, list[Departed]]:
    """By the division in which they scored, most goals first."""
    season = chronicle.season
    played = (chapter for chapter in chronicle.chapters if chapter.season == season.season)
    # The close season's own events come after the league that is shown.
    before = (c for c in played if not c.played or c.session <= season.last_session)
    season = with_scorers(season, (event for chapter in before for event in chapter.events))
    division = {club.name: club.division for club in season.clubs}
    scorers = [(p.name, p.scored, club.name) for club in season.clubs for p in club.players]
    scorers += [(gone.player, gone.scored, "") for gone in season.history.former_scorers]
    departed = [
        Departed(player, club, goals, now_at)
        for player, scored, now_at in scorers
        for club, goals in Counter(goal.club for goal in scored).items()
        if club in division and division[club] != division.get(now_at)
    ]
    departed.sort(key=lambda one: (-one.goals, name_key(one.player), name_key(one.club)))
    return grouped(departed, lambda one: division[one.club])


def _absences(league: League) -> dict[int, list[Absence]]:
    absences = defaultdict(list)
    for club in sorted(league.clubs, key=lambda club: name_key(club.name)):
        for player in sorted(club.players, key=lambda player: name_key(player.name)):
            if player.ban or player.injured:
                absence = Absence(club.name, player.name, player.ban, player.injured)
                absences[club.division].append(absence)
    return absences
