"""Reading the smaller sheets: the market, free agents, history and the GM's standing decisions."""

from dataclasses import replace

from united_xl.model.correspondence.arrivals import Code
from united_xl.model.history import FormerScorer, History, Honour, Standing
from united_xl.model.league import Answer, Applicant, Fixture, FreeAgent, League, Lot, VetoReason
from united_xl.model.names import name_key, suggestion
from united_xl.rules.market.deals import pair
from united_xl.sheets.fields import ParsedRow
from united_xl.workbooks.league import layout
from united_xl.workbooks.league.league_reader import LeagueReader, distinct
from united_xl.workbooks.league.matches.fixtures import Listed, fixture_of
from united_xl.workbooks.league.sheets import Sheet
from united_xl.workbooks.market_sheet import read_lot


def read_lots(reader: LeagueReader, is_close_season: bool | None) -> tuple[Lot, ...]:
    """In the order of sale. `is_close_season` is None where that is not known."""
    lots = (read_lot(row, is_close_season) for row in reader.parsed(layout.MARKET))
    return tuple(sorted(filter(None, lots), key=lambda lot: lot.number))


def read_free_agents(
    reader: LeagueReader, league: League, incomplete: set[str]
) -> tuple[FreeAgent, ...]:
    rows = sound_rows(reader, layout.FREE_AGENTS)
    agents = []
    for row in distinct(rows, "player", lambda typed: (typed["club"], name_key(typed["player"]))):
        club, name = league.club(row.values["club"]), row.values["player"]
        if club and (player := club.player(name)):
            positions = row.values.get("positions", player.positions)
            agents.append(FreeAgent(club.name, player.name, positions))
        elif club and club.name not in incomplete:
            row.fault("player", f"{club.name} has no player {name}{suggestion(name, club.names)}.")
    return tuple(agents)


def read_waiting_list(reader: LeagueReader) -> tuple[Applicant, ...]:
    return tuple(Applicant(**row.values) for row in sound_rows(reader, layout.WAITING_LIST))


def read_history(reader: LeagueReader, season: int | None) -> History:
    tables = _past(reader, layout.PAST_TABLES, season)
    distinct(tables, "place", lambda typed: (typed["season"], typed["division"], typed["place"]))
    return History(
        tuple(Standing(**row.values) for row in tables),
        tuple(Honour(**row.values) for row in _past(reader, layout.HONOURS, season)),
        tuple(FormerScorer(**row.values) for row in _of_any_club(reader, layout.FORMER_SCORERS)),
    )


def _past(reader: LeagueReader, sheet: Sheet, season: int | None) -> list[ParsedRow]:
    rows = _of_any_club(reader, sheet)
    for row in rows:
        if season and row.values["season"] >= season:
            cause = f"Season {row.values['season']} is not past: this is season {season}."
            row.fault("season", cause)
    return rows


def _of_any_club(reader: LeagueReader, sheet: Sheet) -> list[ParsedRow]:
    """Rows that may name former clubs. A present club gets its spelling on the sheet Clubs."""
    rows = sound_rows(reader, sheet)
    for row in rows:
        typed = row.values["club"]
        row.values["club"] = reader.clubs.get(name_key(typed), typed)
    return rows


def with_vetoes(reader: LeagueReader, league: League) -> League:
    rows = sound_rows(reader, layout.VETOES)
    vetoes = {pair(r.values["club"], r.values["other"]): r.values.get("reason") for r in rows}
    reasons = (VetoReason(clubs, text) for clubs, text in vetoes.items() if text)
    return replace(league, vetoes=tuple(vetoes), veto_reasons=tuple(reasons))


def read_excused(reader: LeagueReader) -> tuple[str, ...]:
    return tuple(row.values["club"] for row in sound_rows(reader, layout.EXCUSED))


def read_answers(reader: LeagueReader) -> tuple[Answer, ...]:
    rows = (row.values for row in sound_rows(reader, layout.ANSWERS))
    return tuple(Answer(Code.parse(row["code"]), bool(row.get("accepted"))) for row in rows)


def read_hand_scores(reader: LeagueReader) -> list[Listed]:
    matches = []
    for row in sound_rows(reader, layout.HAND_SCORES):
        if (fixture := fixture_of(row)) is None:
            continue
        if not row.filled & {"home_goals", "away_goals"}:
            row.fault("home_goals", "A match rolled by hand needs its score.")
        elif fixture.score and not fixture.slot.is_league and not fixture.winner:
            row.fault("winner", "A drawn cup tie needs its Winner.", "6.1")
        matches.append(Listed(fixture, row))
    return matches


def check_hand_scores(matches: list[Listed], coming: list[Fixture]) -> None:
    for match in matches:
        if replace(match.fixture, score=None, shots=None, winner="") not in coming:
            match.row.fault("home", "The coming session has no such match.")


def sound_rows(reader: LeagueReader, sheet: Sheet) -> list[ParsedRow]:
    return [row for row in reader.parsed(sheet) if row.sound]
