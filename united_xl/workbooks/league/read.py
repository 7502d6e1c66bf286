"""From a league workbook to a league, new or in mid-season."""

from dataclasses import replace
from pathlib import PurePath

from united_xl.model.findings import Finding, Place, Refusal
from united_xl.model.league import Editorial, League
from united_xl.model.names import LONGEST_NAME, suggestion, tidy
from united_xl.model.words import counted, listed
from united_xl.rules.founding import complete
from united_xl.rules.market.free_agents import roll_free_agents
from united_xl.rules.market.lots import new_lots
from united_xl.sheets.grid import Book, label_key
from united_xl.workbooks.league import layout, lists
from united_xl.workbooks.league.clubs import Register, read_clubs
from united_xl.workbooks.league.cup import check_cup, with_winners
from united_xl.workbooks.league.fixtures import check_league_matches, read_fixtures
from united_xl.workbooks.league.keys import Keys, read_keys, read_settings
from united_xl.workbooks.league.league_reader import Founding, Reading, random_seed
from united_xl.workbooks.league.limits import excesses

_WAIVE = f"If that is meant, set Check limits to No on the sheet {layout.LEAGUE}."
_SHEETS = (layout.LEAGUE, layout.SETTINGS, *(sheet.name for sheet in layout.SHEETS))


def read_league(book: Book, seed: str | None = None) -> Founding:
    """Raises Refusal with every fault. Without a seed: the workbook's, or else a random one."""
    reading = Reading(book)
    keys = read_keys(reading)
    setting_places = read_settings(reading)
    season, session = (
        None if k in keys.doubtful else keys.values.get(k, 1) for k in ("season", "session")
    )
    register = read_clubs(reading, is_founding=(season, session) == (1, 1))
    if reading.unread >= {layout.LEAGUE, layout.CLUBS.name, layout.PLAYERS.name}:
        raise Refusal(f"{book.file} is not a league workbook.", reading.findings)
    league = _league(reading, keys, register, seed)
    if session and register.size and session > register.size:
        cause = (
            f"With {register.size} clubs a division, the close season is session {register.size}."
        )
        reading.fault(cause, keys.places["session"])
        session = None
    is_laid_out = bool(register.size and session)

    if season and session and keys.values.get("check_limits", True):
        _check_limits(reading, league, register)
    if register.size:
        _check_movement(reading, league, setting_places.get("movement", Place(book.file)))
    league = _with_fixtures(reading, league, session, is_laid_out)
    hand_scores = lists.read_hand_scores(reading)
    league = replace(
        league,
        lots=lists.read_lots(reading, league.is_close_season if is_laid_out else None),
        free_agents=lists.read_free_agents(reading, league, register.incomplete),
        waiting_list=lists.read_waiting_list(reading),
        history=lists.read_history(reading, season),
        vetoes=lists.read_vetoes(reading),
        excused=lists.read_excused(reading),
        hand_scores=tuple(row.fixture for row in hand_scores),
    )
    if not reading.findings:
        league = _with_what_is_due(reading, league, keys)
        lists.check_hand_scores(hand_scores, league.coming_fixtures)
    if reading.findings:
        faults = counted(len(reading.findings), "fault")
        raise Refusal(f"{book.file} has {faults}, so no league was made.", _in_order(reading))
    _note_unknown_sheets(reading)
    return Founding(league, tuple(reading.assumed))


def _league(reading: Reading, keys: Keys, register: Register, seed: str | None) -> League:
    """What the sheets League, Settings, Clubs and Players say."""
    typed = keys.values
    if not (name := typed.get("name")):
        name = tidy(PurePath(reading.book.file).stem)[:LONGEST_NAME].strip() or "United"
        reading.assumed.append(f"{layout.LEAGUE}: Name taken as {name}.")
    return League(
        name,
        seed or typed.get("seed") or random_seed(),
        register.clubs,
        typed.get("season", 1),
        typed.get("session", 1),
        reading.settings,
        deadline=typed.get("deadline", ""),
        next_deadline=typed.get("next_deadline", ""),
        editorial=Editorial(typed.get("editorial", ""), typed.get("errata", "")),
        last_editorial=Editorial(typed.get("last_editorial", ""), typed.get("last_errata", "")),
    )


def _check_limits(reading: Reading, league: League, register: Register) -> None:
    for excess in excesses(league):
        if excess.attribute:
            place = register.entries[excess.club, excess.player].place(excess.attribute)
        elif excess.club not in register.incomplete:
            place = register.squad_place(excess.club)
        else:
            continue  # its sums are out because of a row that has its own finding
        action = "" if excess.rule == "2.4" else _WAIVE
        reading.findings.append(Finding(excess.message, action, place, excess.rule))


def _check_movement(reading: Reading, league: League, place: Place) -> None:
    try:
        league.movement()
    except ValueError as cause:
        reading.fault(f"movement {cause}.", place, "7.3")


def _with_fixtures(
    reading: Reading, league: League, session: int | None, is_laid_out: bool
) -> League:
    schedule = with_winners(read_fixtures(reading, session))
    if not is_laid_out:
        return league
    generated = check_league_matches(reading, schedule, league)
    check_cup(reading, schedule, league)
    return replace(league, fixtures=(*(row.fixture for row in schedule.listed), *generated))


def _with_what_is_due(reading: Reading, league: League, keys: Keys) -> League:
    """Keys, draws, the market and free agents, where the workbook has none."""
    whole = complete(league)
    if len(whole.fixtures) > len(league.fixtures):
        drawn = "the Super Cup is added" if whole.is_close_season else "the cup ties are drawn"
        reading.assumed.append(f"{layout.FIXTURES.name}: {drawn} for session {whole.session}.")
    if not whole.lots and keys.values.get("generate_market", True) and (lots := new_lots(whole)):
        whole = replace(whole, lots=lots)
        reading.assumed.append(f"{layout.MARKET.name}: {counted(len(lots), 'lot')} generated.")
    is_rolled = whole.is_close_season and whole.settings.free_agency
    if is_rolled and not whole.free_agents and keys.values.get("roll_free_agents", True):
        whole = replace(whole, free_agents=roll_free_agents(whole))
        reading.assumed.append(f"{layout.FREE_AGENTS.name}: rolled.")
    return whole


def _note_unknown_sheets(reading: Reading) -> None:
    """A GM's own sheets do no harm, but one of them may be ours, misspelt."""
    book = reading.book
    found = {name: grid.sheet for name in _SHEETS if (grid := book.sheet(name))}
    absent = [name for name in _SHEETS if name not in found]
    unknown = [
        f"'{name}'{suggestion(name, absent)}"
        for name in book.names
        if name not in found.values() and label_key(name) != label_key(layout.HELP)
    ]
    if unknown:
        reading.assumed.append(f"Sheets that are not read: {listed(unknown)}.")


def _in_order(reading: Reading) -> list[Finding]:
    """Sheet by sheet and from the top down, as the GM will mend them."""
    sheets = {name: index for index, name in enumerate(reading.book.names)}

    def position(finding: Finding) -> tuple[int, int]:
        row = "".join(filter(str.isdigit, finding.place.cell or "0"))
        return sheets.get(finding.place.sheet or "", -1), int(row)

    return sorted(reading.findings, key=position)
