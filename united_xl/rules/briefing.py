"""What each club is told before it gives its orders."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from united_xl.model.briefing import Appointment, Briefing, Venue
from united_xl.model.history import Title
from united_xl.model.league import Fixture, FreeAgent, League
from united_xl.model.names import name_key, suggestion
from united_xl.rules.log import Illegal
from united_xl.rules.match.play import golden_minutes_in
from united_xl.rules.season.honours import prize, season_honours
from united_xl.rules.season.standings import dropped_clubs


def briefings(league: League) -> dict[str, Briefing]:
    """A club that is about to leave the league is offered no coach and no free agent."""
    fixtures = tuple(league.coming_fixtures)
    gone, free_agents = dropped_clubs(league), free_agents_on_offer(league)
    matches = appointments(league, fixtures)
    prizes: Counter[str] = Counter()
    topscorers = defaultdict(list)
    for honour in season_honours(league) if league.is_close_season else ():
        prizes[honour.club] += prize(honour, league.settings)
        if honour.title is Title.TOPSCORER:
            topscorers[honour.club].append(honour.player)
    names = tuple(sorted((club.name for club in league.clubs), key=name_key))
    former_names = tuple((club.former_name, club.name) for club in league.clubs if club.former_name)
    is_close_season, transfer_list = league.is_close_season, league.transfer_list
    renamed_agents = tuple(_renamed_agents(league))
    settings, deadline = league.settings.for_managers(), league.deadline_in_words
    return {
        club.name: Briefing(
            league=league.name,
            season=league.season,
            session=league.session,
            settings=settings,
            club=club,
            matches=tuple(matches[club.name]),
            deadline=deadline,
            clubs=names,
            former_names=former_names,
            fixtures=fixtures,
            lots=() if club.name in gone else league.lots,
            excused=club.name in league.excused,
            transfer_list=transfer_list,
            offers_open=league.has_deals(league.session + 1),
            is_close_season=is_close_season,
            prizes=prizes[club.name],
            topscorers=tuple(topscorers[club.name]),
            free_agents=() if club.name in gone else free_agents,
            renamed_agents=renamed_agents,
            dropped=tuple(gone),
        )
        for club in league.clubs
    }


def free_agents_on_offer(league: League) -> tuple[FreeAgent, ...]:
    """A club that leaves the league signs nobody, so its own players go with it."""
    gone = dropped_clubs(league)
    return tuple(agent for agent in league.free_agents if agent.club not in gone)


def check_stays(club: str, briefing: Briefing, market: str) -> None:
    if club in briefing.dropped:
        leaves = f"{club} leaves the league with the dropped division"
        raise Illegal("7.3", f"{leaves}, and has no part in {market}.")


def appointments(league: League, fixtures: Iterable[Fixture]) -> dict[str, list[Appointment]]:
    """Each club's part in these fixtures; an empty list for any other club."""
    matches = defaultdict(list)
    for fixture in fixtures:
        venues = (Venue.HOME, Venue.AWAY) if fixture.slot.is_league else (Venue.NEUTRAL,) * 2
        home, away = map(len, golden_minutes_in(league, fixture))
        sides = zip(fixture.clubs, venues, ((home, away), (away, home)), strict=True)
        for club, venue, golden in sides:
            matches[club].append(Appointment(fixture.slot, fixture.opponent(club), venue, golden))
    return matches


def _renamed_agents(league: League) -> Iterator[tuple[str, FreeAgent]]:
    """Unless a club-mate has taken the former name."""
    for agent in free_agents_on_offer(league):
        club = league.club(agent.club)
        player = club.player(agent.player) if club else None
        if club and player and player.former_name and club.player(player.former_name) is player:
            yield player.former_name, agent


def club_named(typed: str, briefing: Briefing, rule: str) -> str:
    """The present name of the club that an order means. Raises Illegal if there is none."""
    if name := briefing.club_called(typed):
        return name
    raise Illegal(rule, f"There is no club called {typed}{suggestion(typed, briefing.clubs)}.")
