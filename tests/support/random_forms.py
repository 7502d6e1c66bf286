"""Seeded briefings and orders: awkward squads, and about half the forms with a line-up at fault."""

from dataclasses import replace
from random import Random

from united_xl.model.briefing import Appointment, Briefing, Venue
from united_xl.model.club import Came, Club, Coach, Player
from united_xl.model.league import Fixture, FreeAgent, Lot
from united_xl.model.notation import (
    AGES,
    DF,
    FW,
    GK,
    MF,
    OUTFIELD,
    POSITIONS,
    SW,
    Age,
    Slot,
    parse_details,
    parse_positions,
)
from united_xl.model.orders import (
    Asking,
    Bid,
    Boost,
    Clause,
    Coaching,
    Condition,
    Currency,
    DealLine,
    Direction,
    Discovery,
    LineupOrder,
    Named,
    Orders,
    Pick,
    Piece,
    Scout,
    Wish,
)
from united_xl.model.settings import Settings
from united_xl.model.team import Extra, Extras
from united_xl.rules.judge import as_ordered
from united_xl.rules.lineup import extras, repair
from united_xl.rules.lineup.matchday import verdicts

CLUBS = ("Own*", "Own Goal", "=1+1", 'The "Why?" XI', "Bodø", "007")
NAMES = ("*", "?", "A*", "Ab", "=A1", 'Q"t', "007", "Songo'o", "~x", "<r>", "Lê", ">5", "[a.b]")
KINDS = ["DF", "MF", "FW"] * 5 + ["GK", "SW", "SW", "GK/SW", "DF/MF", "MF/FW", "SW/MF", "DF/MF/FW"]
OTHER_SETTINGS = {
    "balance_lines": ["outfield"],
    "balance_ratio": [2, 4],
    "balance_gk_sw_weight": [1, 3],
    "team_size": [10, 12],
    "line_minimum": [1, 3],
    "max_level": [8, 12],
    "squad_minimum": [13],
    "squad_maximum": [16],
    "out_of_position_loss": [0, 2],
    "sweeper_divisor": [2, 4],
    "matches_to_learn": [2],
    "apprentice_matches": [2],
    "apprentice_level": [3],
    "extras_per_level": [1, 3],
    "max_gpp": [4],
    "max_hardness": [3],
    "home_points": [5],
    "neutral_points": [2],
    "coaching_per_session": [2],
    "coaching_per_season": [1],
    "coaching_cost_gk_sw": [3],
    "nl_sales_per_session": [1],
    "nl_rate_ii": [55],
    "ageing_ii": [1],
    "scout_vp": [2],
    "topscorer_levels": [2],
    "yellow_percent": [3.3],
}


def random_form(seed):
    dice = Random(seed)
    briefing = _briefing(dice)
    sloppy = dice.random() < 0.55
    orders = _other_orders(dice, briefing, sloppy)
    for match in briefing.matches:
        orders = _with_lineup(dice, briefing, orders, match.slot, sloppy and dice.random() < 0.6)
    if dice.random() < 0.03 and Slot.FIRST in orders.lineups:
        orders = replace(orders, lineups={Slot.CUP: orders.lineups[Slot.FIRST]} | orders.lineups)
    return _with_public_orders(dice, briefing, orders, sloppy)


def _with_public_orders(dice, briefing, orders, sloppy):
    is_open = briefing.deals_open and briefing.session < briefing.settings.last_deal_session
    names = [*briefing.club.names, "Nobody"]
    count = dice.choice([0, 0, 1, 3]) if is_open and sloppy else dice.random() < 0.04
    orders = replace(
        orders,
        offers=tuple(Asking(dice.choice(names), dice.choice([0, 400])) for _ in range(count)),
        press=dice.choice([None, None, Piece("We deny it."), Piece("a" * 1000), Piece("a" * 1001)]),
    )
    return replace(briefing, offers_open=is_open), orders


def _player(dice, name, kind):
    positions = parse_positions(kind)
    age = dice.choices(AGES, (1, 4, 6, 5, 3, 1, 1))[0]
    level = dice.choice([0, 0, 2, 3] if age.years < 2 else [1, 3, 4, 5, 5, 6, 6, 7, 8, 9, 10, 11])
    learning = positions if age is Age.A and not level else set(OUTFIELD) - set(positions)
    practice = {dice.choice(sorted(learning)): dice.randint(1, 5)} if learning else {}
    return Player(
        name,
        positions,
        age,
        level,
        dp=dice.choice([0, 0, 4, 14]),
        ban=dice.choice([0] * 16 + [1, 2, 3]),
        injured=dice.random() < 0.06,
        coached=dice.choice([0, 0, 1, 3]),
        practice=practice if dice.random() < 0.6 else {},
        came=dice.choice([Came.OWN] * 6 + [Came.DEAL, Came.AUCTION]),
    )


def _briefing(dice):
    changes = dice.sample(sorted(OTHER_SETTINGS), dice.choice([0, 0, 2, 6]))
    settings = Settings(
        free_agency=True, **{key: dice.choice(OTHER_SETTINGS[key]) for key in changes}
    )
    size = dice.choice([7, 9, 11, 12, 14, 14, 16, 16, 18, 18, 29])
    kinds = [dice.choice(["GK", "GK", "GK/SW", "DF"]), *dice.choices(KINDS, k=size - 1)]
    names = dice.sample([*NAMES, *(f"Player {n}" for n in range(20))], size)
    players = tuple(_player(dice, *both) for both in zip(names, kinds, strict=True))
    club = Club(
        CLUBS[0],
        1,
        players,
        key="secret",
        cash=dice.choice([0, 90, 400, 1500]),
        vp=dice.choice([0.5, 1.5, 2, 3.5, 6]),
        gpp=dice.choice([0, 5, 14, 30]),
        support_vp=dice.choice([0, 0, 3, 7]),
        coach=dice.choice([None, None, Coach((GK,), 11), Coach((DF, MF), 12)]),
        kicker=dice.choice(["", names[1]]),
        nl_sales=dice.choice([0, 0, 9, 10]),
        discoveries=dice.choice([0, 0, 6, 7]),
    )
    briefing = Briefing("League", 1, dice.choice([1, 2, 5, 6, 7, 9]), settings, club, clubs=CLUBS)
    return _close_season(dice, briefing) if dice.random() < 0.2 else _in_season(dice, briefing)


def _in_season(dice, briefing):
    venues = dice.sample([Venue.HOME, Venue.AWAY], 2)
    matches = [
        Appointment(*both)
        for both in zip((Slot.FIRST, Slot.SECOND), CLUBS[1:], venues, strict=False)
    ]
    pairs = list(zip(CLUBS[::2], CLUBS[1::2], strict=True))
    fixtures = [Fixture(briefing.session, match.slot, *pair) for match in matches for pair in pairs]
    if dice.random() < 0.5:
        matches.append(Appointment(Slot.CUP, CLUBS[3], Venue.NEUTRAL))
        fixtures.append(Fixture(briefing.session, Slot.CUP, CLUBS[0], CLUBS[3]))
    lots = [Lot(n, parse_details("DF-I-5")) for n in (1, 2, 4, 12) if briefing.session < 7]
    return replace(briefing, matches=tuple(matches), fixtures=tuple(fixtures), lots=tuple(lots))


def _close_season(dice, briefing):
    names = briefing.club.names
    agents = [FreeAgent(CLUBS[0], name, (DF,)) for name in dice.sample(names, dice.randint(0, 2))]
    agents += [FreeAgent(club, name, (MF,)) for club, name in zip(CLUBS[1:], "XY*Z", strict=False)]
    super_cup = Appointment(Slot.SUPER_CUP, CLUBS[1], Venue.NEUTRAL)
    return replace(
        briefing,
        session=12,
        is_close_season=True,
        matches=(super_cup,) if dice.random() < 0.85 else (),
        lots=tuple(Lot(n, Coach((FW,), 11)) for n in (1, 2)),
        prizes=dice.choice([0, 250]),
        topscorers=tuple(dice.sample(names, dice.randint(0, 3))),
        free_agents=tuple(agents),
    )


def _other_orders(dice, briefing, sloppy):
    """A careful manager gives few of these, as most random orders are void."""
    club = briefing.club

    def some(make, most):
        count = dice.randint(1, most)
        return tuple(make() for _ in range(count)) if dice.random() < 0.15 + 0.3 * sloppy else ()

    def players(most):
        return list(dict.fromkeys(some(lambda: dice.choice(names), most)))

    new = iter(dice.sample(["New", "Kid*", "Boy", club.names[0]], 3))
    kinds = [(GK,), (SW,), (DF,), (MF,), (FW,), (GK, SW), (DF, MF)]
    discoveries = some(lambda: Discovery(next(new), dice.choice(kinds)), 3)
    names = [*club.names, *(found.name for found in discoveries if found.name not in club.names)]
    slots = [Slot.FIRST, Slot.SECOND, Slot.CUP]
    scouts = some(
        lambda: Scout(
            dice.choice([*CLUBS, "Own"]), dice.choice(slots), dice.choice(list(Currency))
        ),
        1,
    )
    orders = Orders(
        discoveries=discoveries,
        coaching=tuple(
            Coaching(name, dice.choice([1, 1, 1, 2, 4]))
            for name in dict.fromkeys(players(3) + players(2))
        ),
        sales=tuple(map(Named, players(4))),
        kickers=tuple(map(Named, players(2))),
        scout=scouts[0] if scouts else None,
        deals=some(lambda: _deal(dice, club), 3),
        bids=some(lambda: _bid(dice), 4),
    )
    if not briefing.is_close_season:
        return orders
    listed = [*briefing.free_agents, FreeAgent(CLUBS[1], "?", (DF,))]
    own = [agent.player for agent in listed if agent.club == club.name]
    topscorer, keep = (
        Named(dice.choice([*fit, *fit, club.names[0]])) for fit in (briefing.topscorers, own)
    )
    return replace(
        orders,
        topscorer=topscorer if dice.random() < 0.4 else None,
        keep=keep if dice.random() < 0.4 else None,
        wishes=tuple(Wish(a.club, a.player) for a in some(lambda: dice.choice(listed), 2)),
    )


def _deal(dice, club):
    player = dice.choice(club.players)
    other = dice.choice([CLUBS[1]] * 5 + [*CLUBS, "*"])
    line = DealLine(
        other,
        dice.choice(list(Direction)),
        player.name,
        player.details,
        player.dp,
        player.coached,
        dice.choice([0, 200, 900]),
    )
    slips = [{"dp": 1}, {"details": parse_details("FW-V-2")}, {"details": None}, {"player": "A?"}]
    return replace(line, **dice.choice([{}] * 10 + slips))


def _condition(dice, after_or):
    clause = dice.choice(list(Clause))
    numbers = [0, 300, 900, 20_000] if clause is Clause.CASH_AT_LEAST else [1, 1, 1, 2, 3, 12]
    return Condition(clause, dice.choice(numbers), after_or)


def _bid(dice):
    conditions = [
        _condition(dice, after_or=n > 0 and dice.random() < 0.5)
        for n in range(dice.choice([0, 0, 0, 1, 2, 3]))
    ]
    name = dice.choice(["*", "Bid", "Bid", "Bid", "Bid", "Bid", ""])
    return Bid(
        dice.choice([1, 2, 2, 4, 4, 12, 12, 3]),
        dice.choice([1, 80, 80, 300, 300, 1000, 0]),
        name,
        tuple(conditions),
    )


def _with_lineup(dice, briefing, orders, slot, spoil):
    """A legal line-up, if there is one, with players out of position; then perhaps a slip."""
    blank = verdicts(as_ordered(briefing, orders), orders, briefing)[slot]
    choice = blank.choice
    on_form = [*briefing.club.names, *(found.name for found in orders.discoveries)]
    wanted = {
        name: dice.choice(list(options))
        for name, options in choice.pool.items()
        if dice.random() < 0.6
    }
    whole = repair.made_whole(wanted, choice)
    lineup = sound = repair.balanced(whole, choice) or whole
    given = Extras()
    for _ in range(dice.choice([0, 2, 5])):
        given = given.plus(dice.choice(list(Extra)), dice.choice(POSITIONS), dice.randint(1, 6))
    allowance = replace(blank.allowance, has_sweeper=SW in lineup.values())
    if not (spoil and dice.random() < 0.35):
        given = extras.trimmed(choice.lines(lineup), given, allowance)
    if not spoil and not choice.excess(lineup):
        due = allowance.limits[Extra.HOME] if dice.random() < 0.7 else 0
        given = extras.with_home_points(choice.lines(lineup), given, due, briefing.settings)
        given = extras.rebalanced(choice.lines(lineup), given, choice.balance)
    for _ in range(dice.choice([0, 1, 1, 2]) * spoil):
        lineup = lineup | {dice.choice(on_form): dice.choice([*POSITIONS, None])}
    for player in briefing.club.players:
        if spoil and player.positions == (GK, SW) and dice.random() < 0.4:
            lineup = lineup | {player.name: dice.choice([GK, SW, DF])}
    if spoil and (tipping := _tipping(sound, choice)):
        lineup, given = sound, tipping
    picks = tuple(Pick(name, at) for name, at in lineup.items() if at and name in on_form)
    order = LineupOrder(
        picks if dice.random() < 0.96 else (),
        tuple(
            Boost(e, at, n)
            for e in Extra
            for at, n in zip(POSITIONS, given.of(e), strict=True)
            if n
        ),
        offside=dice.random() < 0.3 and (spoil or SW not in lineup.values()),
    )
    return replace(orders, lineups=orders.lineups | {slot: order})


def _tipping(lineup, choice):
    """A point of hardness that alone breaks 3:1, if one would. Chance seldom finds it."""
    bare = choice.lines(lineup)
    for position in POSITIONS[2:]:
        if not choice.excess(lineup) and choice.balance.excess(bare.plus(position, 1)):
            return Extras().plus(Extra.HARDNESS, position, 1)
    return None
