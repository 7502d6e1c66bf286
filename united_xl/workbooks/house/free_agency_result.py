"""What a free-agency workbook comes to: free agents and rolls, then picks and new rosters."""

from collections import Counter
from collections.abc import Sequence

from united_xl.model.names import name_key
from united_xl.rules.house.free_agency import Stage, Turn, is_free
from united_xl.rules.house.needs import written
from united_xl.rules.house.off_season import UNSIGNED, Card, OffSeason, OrderBy, Team
from united_xl.rules.house.signings import Signings
from united_xl.sheets import style
from united_xl.sheets.grid import address
from united_xl.sheets.style import Look
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain, writing
from united_xl.workbooks.house.free_agency_book import MOVE
from united_xl.workbooks.house.help import free_agency_help
from united_xl.workbooks.house.pages import rolled_by, write_report, written_rolls

_RULED: Look = {"bottom": 1}


def write_free_agency_result(signings: Signings) -> bytes:
    season = signings.season
    tables = [_free_agents(signings), _order(signings), _rolls(signings)]
    if signings.is_second_pass:
        needs = [_needs(signings)] if _goes_beyond_wishes(season) else []
        tables = [_rosters(signings), _picks(signings), *needs, *tables]
    title = f"Season {season.season}" if season.season[:1].isdigit() else season.season
    with writing("Free agency: result") as writer:
        for table in tables:
            write_report(writer, table, season.league, title)
        free_agency_help(writer)
    return writer.data


def _goes_beyond_wishes(season: OffSeason) -> bool:
    return season.by_need or bool(season.picks)


def _card_columns(season: OffSeason) -> list[Column]:
    """The same as on Rosters, so that next season's can be copied from the result."""
    return [*map(Column, ("Team", "Player", "Position", *season.rating_names))]


def _card(card: Card) -> tuple[Plain, ...]:
    return (card.team or UNSIGNED, card.name, card.position, *card.ratings)


def _free_agents(signings: Signings) -> Table:
    columns = _card_columns(signings.season)
    if signings.is_second_pass:
        last = Column("Outcome")
        rows = [(*_card(card), _outcome(signings, card)) for card in signings.free]
    else:
        last = Column("Write on Choices")
        called = Counter(name_key(card.name) for card in signings.free)
        rows = [
            (*_card(card), card.name if called[name_key(card.name)] == 1 else card.full_name)
            for card in signings.free
        ]
    return Table("Free agents", [*columns, last], rows)


def _outcome(signings: Signings, card: Card) -> str:
    turn = signings.signed.get(card.agent)
    if turn is None:
        return UNSIGNED
    return "Kept" if turn.stage is Stage.KEEP else f"Signed by {turn.team}"


def _rosters(signings: Signings) -> Table:
    columns = [*_card_columns(signings.season), Column(MOVE)]
    rows = [(*_card(now), _move(signings, now, was)) for now, was in signings.new_rosters()]
    moved, last_of_team = f'${address(1, len(columns) - 1)}<>""', 'AND($A2<>"",$A2<>$A3)'
    marks = (  # LibreOffice applies only the first that holds
        Mark(f'=$A2="{UNSIGNED}"', style.CAUTION),
        Mark(f"=AND({moved},{last_of_team})", style.GOOD | _RULED),
        Mark(f"={moved}", style.GOOD),
        Mark(f"={last_of_team}", _RULED),
    )
    return Table("New rosters", columns, rows, marks)


def _move(signings: Signings, now: Card, was: Card) -> str:
    renamed = f"; was called {was.name}" if now.name != was.name else ""
    if was.agent not in signings.signed:
        return f"Left {was.team}{renamed}" if now.team != was.team else ""
    if now.team == was.team:
        return "Kept" if signings.signed[was.agent].stage is Stage.KEEP else "Signed again"
    return (f"From {was.team}" if was.team else "New") + renamed


def _picks(signings: Signings) -> Table:
    rows: list[tuple[Plain, ...]] = [
        (number, turn.stage.named(turn.round), turn.team, *_pick(turn))
        for number, turn in enumerate(signings.turns, 1)
    ]
    columns = [Column("Turn", "0"), *map(Column, ("Stage", "Team", "Action", "Player", "From"))]
    if _goes_beyond_wishes(signings.season):
        columns.append(Column("Why"))
        reasons = (signings.reasons[turn.agent] if turn.agent else "" for turn in signings.turns)
        rows = [(*row, why) for row, why in zip(rows, reasons, strict=True)]
    marks = (Mark('=$D2="Keeps"', style.CAUTION), Mark('=$D2="Signs"', style.GOOD))
    return Table("Picks", columns, rows, marks)


def _needs(signings: Signings) -> Table:
    rows = [
        (team, *(written(signings.lacking(team, turns)) for turns in ((), signings.turns)))
        for team in signings.teams
    ]
    columns = [*map(Column, ("Team", "Free agents", "Still lacks"))]
    return Table("Needs", columns, rows, [Mark('=$C2<>""', style.CAUTION)])


def _pick(turn: Turn) -> tuple[str, str, str]:
    if turn.agent is None:
        return ("Is full" if turn.full else "Passes"), "", ""
    action = "Keeps" if turn.stage is Stage.KEEP else "Signs"
    return action, turn.agent.name, turn.agent.team or UNSIGNED


def _order(signings: Signings) -> Table:
    by_cap = signings.season.order_by is OrderBy.CAP
    rows: list[Sequence[Plain]] = []
    for place, name in enumerate(signings.order, 1):
        totals = [throw.total for throw in signings.team_throws[name]]
        reason = f"{totals.pop(0)} million" if by_cap else _record(signings.teams[name])
        rows.append((place, name, reason, written_rolls(totals)))
    headings = ("Team", "Cap money" if by_cap else "Record", "Tie-break dice")
    return Table("Signing order", (Column("Order", "0"), *map(Column, headings)), rows)


def _record(team: Team) -> str:
    if team.points is not None:
        return f"{team.points:g} points"
    share = float(team.standing)
    return f"Won {team.won}, drawn {team.drawn}, lost {team.lost} ({share:.3f})"


def _rolls(signings: Signings) -> Table:
    rows: list[Sequence[Plain]] = []
    for agent, throw in signings.player_throws.items():
        meaning = "Free agent" if is_free(throw.total) else "Stays"
        rows.append((agent.team, agent.name, throw.total, rolled_by(throw.typed), meaning))
    by_cap = signings.season.order_by is OrderBy.CAP
    for team in signings.teams:
        for index, throw in enumerate(signings.team_throws[team]):
            meaning = "Cap money" if by_cap and not index else "Tie-break"
            rows.append((team, "", throw.total, rolled_by(throw.typed), f"{meaning}, three dice"))
    columns = (
        Column("Team"),
        Column("Player"),
        Column("Roll", "0"),
        Column("Rolled by"),
        Column("Meaning"),
    )
    return Table("Rolls", columns, rows, [Mark('=$E2="Free agent"', style.CAUTION)])
