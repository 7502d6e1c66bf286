"""The values of a form's plain cells: the club's facts, and its orders as if typed in."""

from collections.abc import Iterable, Sequence

from united_xl.model.briefing import Briefing
from united_xl.model.club import Came, Player
from united_xl.model.league import FreeAgent
from united_xl.model.names import name_key, unique_name
from united_xl.model.notation import POSITIONS, Slot, write_positions
from united_xl.model.orders import LineupOrder, Named, Orders
from united_xl.model.words import counted
from united_xl.sheets.writer import Plain
from united_xl.text.conditions import write_conditions
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.layout import Field
from united_xl.workbooks.form.lots import write_offer
from united_xl.workbooks.form.write.canvas import Values


def facts(briefing: Briefing, rows: int, revision: int) -> Values:
    """Everything that the league fills in."""
    club = briefing.club
    players = briefing.squad
    single: dict[str, Plain] = {
        form.CLUB.name: club.name,
        form.LEAGUE.name: briefing.league,
        form.SEASON.name: briefing.season,
        form.SESSION.name: briefing.session,
        form.REVISION.name: revision,
        form.KEY.name: club.key,
        form.DEADLINE.name: briefing.deadline or "not set",
        **club_facts(briefing),
    }
    appointments = {match.slot: match for match in briefing.matches}
    for match in form.MATCHES:
        played = appointments.get(match.slot(briefing.is_close_season))
        single[match.name("venue")] = played.venue if played else form.NO_MATCH
        single[match.name("opponent")] = f"against {played.opponent}" if played else None
    by_name = sorted(club.names, key=name_key)
    clubs = sorted(briefing.clubs, key=name_key)
    in_the_cup = {name for f in briefing.fixtures if not f.slot.is_league for name in f.clubs}
    return {
        **{name: [value] for name, value in single.items()},
        form.NUMBER.name: [*range(1, len(players) + 1), *[form.SPARE] * (rows - len(players))],
        **by_column(
            (form.PLAYER, form.POSITION, form.AGE, form.LEVEL, form.STANDING_NOTES),
            [
                (p.name, write_positions(p.positions), p.age, p.level, _note(p, briefing))
                for p in players
            ],
        ),
        **by_column(form.RECORDS[1:], [_record(player, briefing) for player in players]),
        **by_column(form.LOTS, [(lot.number, write_offer(lot)) for lot in briefing.lots]),
        **by_column(
            form.FREE_AGENTS,
            [(a.player, a.club, write_positions(a.positions)) for a in briefing.free_agents],
        ),
        **by_column(
            form.FOR_SALE,
            [
                (x.player, x.asking, x.club, str(x.details), x.dp, x.coached, x.address)
                for x in briefing.transfer_list
            ],
        ),
        form.CLUBS.name: [*clubs],
        form.NAME_ORDER.name: [by_name.index(player.name) for player in players],
        form.IN_THE_CUP.name: ["".join("NY"[name in in_the_cup] for name in clubs)],
    }


def club_facts(briefing: Briefing) -> dict[str, Plain]:
    club = briefing.club
    return {
        "club_cash": club.cash,
        "club_vp": club.vp,
        "club_gpp": club.gpp,
        "club_discoveries": club.discoveries,
        "club_nl_sales": club.nl_sales,
        "club_kicker": club.kicker,
        "club_coach_lines": write_positions(club.coach.lines) if club.coach else None,
        "club_coach_cap": club.coach.cap if club.coach else None,
        "club_support_vp": club.support_vp,
        "club_prizes": briefing.prizes,
        "club_close_season": "Yes" if briefing.is_close_season else "No",
        "club_offers_open": "Yes" if briefing.offers_open else "No",
    }


def entries(briefing: Briefing, orders: Orders) -> Values:
    """The cells that a manager would fill in to give these orders."""
    values = _squad_entries(briefing, orders)
    for match in form.MATCHES:
        lineup = orders.lineups.get(match.slot(briefing.is_close_season), LineupOrder())
        values[match.name("offside")] = ["Yes" if lineup.offside else None]
        for extra, field in form.EXTRAS.items():
            boosts = [boost for boost in lineup.boosts if boost.extra is extra]
            points = (sum(b.points for b in boosts if b.position is at) for at in POSITIONS)
            values[match.name(field)] = [amount or None for amount in points]
    scouts = [orders.scout] if orders.scout else []
    deals = [
        (d.direction, d.price, d.player, d.club, str(d.details or ""), d.dp, d.coached)
        for d in orders.deals
    ]
    bids = [(b.lot, b.amount, b.name, write_conditions(b.conditions)) for b in orders.bids]
    choices = [named.player if named else None for named in (orders.topscorer, orders.keep)]
    words = (
        orders.press.text if orders.press else None,
        None,
        "Yes" if orders.show_address else None,
    )
    return (
        values
        | by_column(form.OFFERS, [(offer.player, offer.price) for offer in orders.offers])
        | by_column(form.WORDS, [words])
        | by_column(form.SCOUTING, [(s.club, _match_name(s.slot), s.pay) for s in scouts])
        | by_column(form.BIDS, bids)
        | by_column(form.DEALS, deals)
        | by_column(form.CHOICES, [choices])
        | by_column(form.WISHES, [(wish.player, wish.club) for wish in orders.wishes])
    )


def _squad_entries(briefing: Briefing, orders: Orders) -> Values:
    players = briefing.squad
    names = [player.name for player in players]
    for discovery in orders.discoveries:
        names.append(unique_name(discovery.name, names))
    rows = {name_key(name): row for row, name in enumerate(names)}

    def column(marks: Iterable[tuple[str, Plain]]) -> list[Plain]:
        cells: list[Plain] = [None] * len(names)
        for name, mark in marks:
            player = briefing.club.player(name)
            if (key := name_key(player.name if player else name)) not in rows:
                raise ValueError(f"The form of {briefing.club.name} has no row for {name}.")
            cells[rows[key]] = mark
        return cells

    def ticks(named: Iterable[Named]) -> list[Plain]:
        return column((order.player, "Yes") for order in named)

    positions = [*(p.positions for p in players), *(d.positions for d in orders.discoveries)]
    by_number = briefing.is_close_season
    values: Values = {
        form.PLAYER.name: [*names[: len(players)], *(found.name for found in orders.discoveries)],
        form.POSITION.name: [*map(write_positions, positions)],
        form.COACH.name: column(
            (c.player, c.levels if by_number or c.levels != 1 else "Yes") for c in orders.coaching
        ),
        form.SELL.name: ticks(orders.sales),
        form.PENALTIES.name: ticks(orders.kickers),
    }
    for match in form.MATCHES:
        lineup = orders.lineups.get(match.slot(briefing.is_close_season), LineupOrder())
        values[match.pick.name] = column((pick.player, pick.position) for pick in lineup.picks)
    return values


def by_column(fields: Sequence[Field], rows: Sequence[Sequence[Plain]]) -> Values:
    return {field.name: [row[index] for row in rows] for index, field in enumerate(fields)}


def _record(player: Player, briefing: Briefing) -> tuple[Plain, ...]:
    return (
        player.dp or None,
        player.ban or None,
        "Yes" if player.injured else None,
        player.coached or None,
        None if player.came is Came.OWN else player.came,
        "Yes" if player.name in briefing.topscorers else None,
        *(player.practice.get(position) or None for position in POSITIONS),
    )


def _note(player: Player, briefing: Briefing) -> str:
    """What a manager should have in mind when he picks, coaches or sells this player."""
    if briefing.is_close_season:
        agent = FreeAgent(briefing.club.name, player.name, player.positions)
        titles = {
            "topscorer": player.name in briefing.topscorers,
            "free agent": agent in briefing.free_agents,
        }
        return ", ".join(title for title, holds in titles.items() if holds)
    settings = briefing.settings
    needed = settings.apprentice_matches if player.is_unqualified else settings.matches_to_learn
    notes = (
        player.ban and f"banned for {counted(player.ban, 'match', 'matches')}",
        player.injured and "injured",
        player.dp and f"{player.dp} DP",
        player.coached and f"coached +{player.coached}",
        *(n and f"{n}/{needed} at {at}" for at, n in player.practice.items() if n < needed),
        player.name == briefing.club.kicker and "kicker",
    )
    return ", ".join(note for note in notes if note)


def _match_name(slot: Slot) -> Plain:
    return int(slot) if slot.is_league else slot
