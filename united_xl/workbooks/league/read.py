"""From a league workbook to a league, new or in mid-season."""

from dataclasses import replace
from pathlib import PurePath

from united_xl.model.findings import Place, Refusal
from united_xl.model.league import Editorial, League
from united_xl.model.names import LONGEST_NAME, suggestion, tidy
from united_xl.model.settings import Settings
from united_xl.model.words import counted, listed
from united_xl.rules.founding import complete
from united_xl.rules.market.free_agents import roll_free_agents
from united_xl.rules.market.lots import new_lots
from united_xl.sheets.grid import Book, label_key
from united_xl.workbooks import settings_sheet
from united_xl.workbooks.league import layout, lists
from united_xl.workbooks.league.clubs import Register, read_clubs
from united_xl.workbooks.league.deductions import with_deductions
from united_xl.workbooks.league.founding import Founding, random_seed
from united_xl.workbooks.league.keys import Keys, read_keys
from united_xl.workbooks.league.laid_down import with_what_is_laid_down
from united_xl.workbooks.league.league_reader import LeagueReader
from united_xl.workbooks.league.limits import WAIVE, excesses
from united_xl.workbooks.league.matches.cup import check_cup, with_winners
from united_xl.workbooks.league.matches.fixtures import read_fixtures
from united_xl.workbooks.league.matches.season import check_league_matches
from united_xl.workbooks.league.matches.table import read_table, with_table
from united_xl.workbooks.league.squads.returned import NONE_RETURNED, Returned

_NOT_INPUT = {label_key(name) for name in (layout.HELP, layout.TO_MEND, layout.SQUAD_SHEETS)}
_SHEETS = (layout.LEAGUE, layout.SETTINGS, *(sheet.name for sheet in layout.SHEETS))


def read_league(
    book: Book, seed: str | None = None, key_secret: str = "", returned: Returned = NONE_RETURNED
) -> Founding:
    """Raises Refusal with every fault. Without a seed: the workbook's, or else a random one."""
    reader = LeagueReader(book)
    keys = read_keys(reader)
    setting_places = read_settings(reader)
    season, session = (
        None if k in keys.doubtful else keys.values.get(k, 1) for k in ("season", "session")
    )
    register = read_clubs(reader, returned, is_founding=(season, session) == (1, 1))
    if reader.unread >= {layout.LEAGUE, layout.CLUBS.name, layout.PLAYERS.name}:
        raise Refusal(f"{book.file} is not a league workbook.", reader.findings)
    league = replace(_league(reader, keys, register, seed), key_secret=key_secret)
    if session and register.size and session > register.size:
        cause = (
            f"With {register.size} clubs a division, the close season is session {register.size}."
        )
        reader.fault(cause, keys.places["session"])
        session = None
    is_laid_out = bool(register.size and session)

    if season and session and keys.values.get("check_limits", True):
        _check_limits(reader, league, register)
    if register.size:
        _check_movement(reader, league, setting_places.get("movement", Place(book.file)))
    league = with_deductions(reader, league)
    league = _with_season(reader, league, session, is_laid_out, keys)
    hand_scores = lists.read_hand_scores(reader)
    league = replace(
        league,
        lots=lists.read_lots(reader, league.is_close_season if is_laid_out else None),
        free_agents=lists.read_free_agents(reader, league, register.incomplete),
        waiting_list=lists.read_waiting_list(reader),
        history=lists.read_history(reader, season),
        excused=lists.read_excused(reader),
        answers=lists.read_answers(reader),
        hand_scores=tuple(match.fixture for match in hand_scores),
    )
    league = with_what_is_laid_down(reader, lists.with_vetoes(reader, league))
    if not reader.findings:
        league = _with_what_is_due(reader, league, keys)
        lists.check_hand_scores(hand_scores, league.coming_fixtures)
    reader.refuse_if_faulty("no league was made", returned.findings)
    _note_unknown_sheets(reader)
    return Founding(league, (*returned.notes, *reader.assumed))


def read_settings(reader: LeagueReader) -> dict[str, Place]:
    """Give the reader the workbook's settings, all but the faulty. Returns each one's cell."""
    found = settings_sheet.value_cells(reader)
    reader.settings = Settings().changed(settings_sheet.read_changes(found, Settings()))
    given = len(found) - len(settings_sheet.left_empty(found))
    if given < len(Settings.model_fields):
        which = "those not given are" if given else "all are"
        reader.assumed.append(f"{layout.SETTINGS}: {which} the rulebook's.")
    return {key: cell.place for key, cell in found.items()}


def league_name(reader: LeagueReader, keys: Keys) -> str:
    if not (name := keys.values.get("name", "")):
        stem = layout.COPY_MARK.sub("", PurePath(reader.book.file).stem)
        name = tidy(stem)[:LONGEST_NAME].strip() or "United"
        reader.assumed.append(f"{layout.LEAGUE}: Name taken as {name}.")
    return str(name)


def _league(reader: LeagueReader, keys: Keys, register: Register, seed: str | None) -> League:
    """What the sheets League, Settings, Clubs and Players say."""
    typed = keys.values
    return League(
        league_name(reader, keys),
        seed or typed.get("seed") or random_seed(),
        register.clubs,
        typed.get("season", 1),
        typed.get("session", 1),
        reader.settings,
        deadline=typed.get("deadline", ""),
        next_deadline=typed.get("next_deadline", ""),
        editorial=Editorial(typed.get("editorial", ""), typed.get("errata", "")),
        last_editorial=Editorial(typed.get("last_editorial", ""), typed.get("last_errata", "")),
    )


def _check_limits(reader: LeagueReader, league: League, register: Register) -> None:
    for excess in excesses(league):
        if excess.attribute:
            place = register.rows[excess.club, excess.player].place(excess.attribute)
        elif excess.club not in register.incomplete:
            place = register.squad_place(excess.club)
        else:
            continue  # its sums are out because of a row that has its own finding
        action = "" if excess.rule == "2.4" else WAIVE
        reader.fault(excess.message, place, excess.rule, action=action)


def _check_movement(reader: LeagueReader, league: League, place: Place) -> None:
    try:
        league.movement()
    except ValueError as cause:
        reader.fault(f"movement {cause}.", place, "7.3")


def _with_season(
    reader: LeagueReader, league: League, session: int | None, is_laid_out: bool, keys: Keys
) -> League:
    """What the sheets Table and Fixtures say."""
    table = read_table(reader, league, is_laid_out=is_laid_out)
    carried = table.sessions if table else 0
    schedule = with_winners(read_fixtures(reader, session, carried))
    if not is_laid_out:
        return league
    league = replace(league, carried_sessions=carried)
    supplied = check_league_matches(reader, schedule, league)
    check_cup(reader, schedule, league)
    fixtures = (*(match.fixture for match in schedule.listed), *supplied)
    league = replace(league, fixtures=tuple(f for f in fixtures if f.score or f.session > carried))
    if table is None:
        return league
    return with_table(reader, league, table, check_sums=keys.values.get("check_limits", True))


def _with_what_is_due(reader: LeagueReader, league: League, keys: Keys) -> League:
    """Generate the form keys, draws, lots and free agents that the workbook leaves out."""
    whole = complete(league)
    if len(whole.fixtures) > len(league.fixtures):
        drawn = "the Super Cup is added" if whole.is_close_season else "the cup ties are drawn"
        reader.assumed.append(f"{layout.FIXTURES.name}: {drawn} for session {whole.session}.")
    if not whole.lots and keys.values.get("generate_market", True) and (lots := new_lots(whole)):
        whole = replace(whole, lots=lots)
        reader.assumed.append(f"{layout.MARKET.name}: {counted(len(lots), 'lot')} generated.")
    is_rolled = whole.is_close_season and whole.settings.free_agency
    if is_rolled and not whole.free_agents and keys.values.get("roll_free_agents", True):
        whole = replace(whole, free_agents=roll_free_agents(whole))
        reader.assumed.append(f"{layout.FREE_AGENTS.name}: rolled.")
    return whole


def _note_unknown_sheets(reader: LeagueReader) -> None:
    """Mention the sheets that are not read, in case one has a misspelt name."""
    book = reader.book
    found = {name: grid.sheet for name in _SHEETS if (grid := book.sheet(name))}
    absent = [name for name in _SHEETS if name not in found]
    unknown = [
        f"'{name}'{suggestion(name, absent)}"
        for name in book.names
        if name not in found.values() and label_key(name) not in _NOT_INPUT
    ]
    if unknown:
        reader.assumed.append(f"Sheets that are not read: {listed(unknown)}.")
