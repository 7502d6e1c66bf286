"""Players, clubs, leagues and orders in a line or two, and seasons played in memory."""

from dataclasses import replace
from functools import cache

from united_xl.demo.league import made_up_league
from united_xl.demo.managers import all_orders
from united_xl.model.briefing import Appointment, Briefing, Venue
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.club import Club, Player
from united_xl.model.events import Match
from united_xl.model.league import League
from united_xl.model.notation import Position, Slot, parse_details, parse_positions
from united_xl.model.orders import Boost, Coaching, Discovery, LineupOrder, Named, Orders, Pick
from united_xl.model.settings import Settings
from united_xl.model.team import Extra, Extras, Lines, Strength
from united_xl.rules.founding import complete
from united_xl.rules.session import play_session

# Lines of 14, 20, 15 and 15.
ELEVEN = {
    "G": "GK-I-7",
    **{f"D{n}": "DF-II-5" for n in (1, 2, 3, 4)},
    **{f"M{n}": "MF-II-5" for n in (1, 2, 3)},
    **{f"F{n}": "FW-II-5" for n in (1, 2, 3)},
}


def player(name, details, **values):
    """player("Visser", "DF-I-7", dp=4)"""
    details = parse_details(details)
    return Player(name, details.positions, details.age, details.level, **values)


def squad(base=ELEVEN, **changes):
    """The usual eleven with changes: squad(G="GK-I-9", X=player("X", ...), D4=None)."""
    named = {name: who for name, who in (base | changes).items() if who}
    return tuple(player(n, who) if isinstance(who, str) else who for n, who in named.items())


def club(name="A", players=None, division=1, **values):
    values = {"manager": f"Manager of {name}", "cash": 1000, "gpp": 30} | values
    return Club(name, division, squad() if players is None else tuple(players), **values)


def league(*special, divisions=1, size=6, session=1, seed="1", **values):
    """Clubs A, B, C ... with the usual eleven, except where `special` has their namesake."""
    names = [chr(65 + n % 26) + "'" * (n // 26) for n in range(divisions * size)]
    own = {c.name: c for c in special}
    clubs = tuple(
        replace(own.get(x) or club(x), division=n // size + 1) for n, x in enumerate(names)
    )
    made = complete(League("Test League", seed, clubs, **values))
    return replace(made, session=session)


def briefing(own=None, session=1, cup=False, **values):
    """Match 1 at home and match 2 away."""
    matches = [Appointment(Slot.FIRST, "B", Venue.HOME), Appointment(Slot.SECOND, "C", Venue.AWAY)]
    if cup:
        matches.append(Appointment(Slot.CUP, "D", Venue.NEUTRAL))
    values = {"settings": Settings(), "matches": tuple(matches), "clubs": tuple("ABCDEF")} | values
    return Briefing("Test League", 1, session, club=own or club(), **values)


def lineup(offside=False, gpp=None, hardness=None, home=None, **changes):
    """The usual eleven, with changes: lineup(D4=None, X="SW", gpp={"FW": 4})."""
    places = {name: details[:2] for name, details in ELEVEN.items()} | changes
    given = {Extra.GPP: gpp, Extra.HARDNESS: hardness, Extra.HOME: home}
    return LineupOrder(
        tuple(Pick(name, Position(at)) for name, at in places.items() if at),
        tuple(Boost(e, Position(at), n) for e in given for at, n in (given[e] or {}).items()),
        offside,
    )


def strength(totals, hardness=0):
    """Final totals, as in strength("5-o-18-10-22"); hardness adds nothing to them."""
    lines = Lines(*(0 if n == "o" else int(n) for n in totals.split("-")))
    return Strength(lines, lines, Extras(hardness=Lines(mf=hardness)), "o" in totals)


@cache
def played(sessions, seed="1", divisions=2, size=6, **settings):
    """A made-up league played by its computer managers: (league before, orders, outcome) each."""
    if sessions == 0:
        return ()
    earlier = played(sessions - 1, seed, divisions, size, **settings)
    before = earlier[-1][2].league if earlier else after(0, seed, divisions, size, **settings)
    orders = all_orders(before)
    return (*earlier, (before, orders, play_session(before, orders)))


def after(sessions, seed="1", divisions=2, size=6, **settings):
    """The made-up league after that many sessions. The close season is session `size`."""
    if sessions:
        return played(sessions, seed, divisions, size, **settings)[-1][2].league
    return replace(made_up_league(seed, divisions, size), settings=Settings(**settings))


def chronicle(sessions, seed="1", divisions=2, size=6, **settings):
    now = after(sessions, seed, divisions, size, **settings)
    turns = played(sessions, seed, divisions, size, **settings)
    if not turns:
        return Chronicle(now, now, now)
    last = turns[-1][0]
    turns = [turn for turn in turns if turn[0].season == last.season]
    chapters = tuple(
        Chapter(before.season, before.session, True, outcome.events, outcome.findings, orders)
        for before, orders, outcome in turns
    )
    season = now
    if last.is_close_season:
        fixtures = [f for f in last.fixtures if f.score] + [
            m.fixture for m in chapters[-1].each(Match)
        ]
        season = replace(last, fixtures=tuple(fixtures))
    return Chronicle(now, season, turns[0][0], chapters)


def orders(*lineups, coach=(), sell=(), discover=None, kicker=(), **values):
    """orders(lineup(), lineup(), coach=["D1"], discover={"Kid": "FW"}): line-ups in match order."""
    slots = (Slot.FIRST, Slot.SECOND, Slot.CUP)
    given = {
        "lineups": {slot: x for slot, x in zip(slots, lineups, strict=False) if x},
        "coaching": tuple(Coaching(*x) if isinstance(x, tuple) else Coaching(x) for x in coach),
        "sales": tuple(map(Named, sell)),
        "discoveries": tuple(
            Discovery(n, parse_positions(at)) for n, at in (discover or {}).items()
        ),
        "kickers": tuple(map(Named, kicker)),
    }
    return Orders(**given | values)


def errors(result):
    """The rule of each error in an outcome, a judgement or a log."""
    return [finding.rule for finding in result.findings if finding.is_error]


def warnings(result):
    return [finding.rule for finding in result.findings if not finding.is_error]


def events(result, kind):
    return [event for event in result.events if isinstance(event, kind)]


def with_scores(made, score=lambda fixture: (0, 0), before=None):
    """The league with a result for every league match before that session, or the coming one."""
    fixtures = (
        replace(f, score=score(f))
        if f.slot.is_league and f.session < (before or made.session)
        else f
        for f in made.fixtures
    )
    return replace(made, fixtures=tuple(fixtures))


def alphabet_wins(fixture):
    """A beats everybody 1-0, B everybody but A, and so on."""
    return (1, 0) if fixture.home < fixture.away else (0, 1)
