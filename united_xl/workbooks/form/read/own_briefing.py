"""A club's briefing, read back from its own workbook for a manager who has no league folder.

It has what a line-up depends on. It serves advice only: the GM never trusts a form for these facts.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TypeVar

from united_xl.model.briefing import Appointment, Briefing, Venue
from united_xl.model.club import Came, Club, Coach, Player
from united_xl.model.findings import Finding, Refusal
from united_xl.model.names import name_key
from united_xl.model.notation import Details, Positions, Slot
from united_xl.model.settings import Settings, described
from united_xl.model.team import Extra
from united_xl.sheets import cells
from united_xl.sheets.cells import Parser
from united_xl.sheets.grid import Book
from united_xl.sheets.headings import Listing, Row, labelled
from united_xl.sheets.reader import Reader
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.read.identity import headings, identify, squad_table
from united_xl.workbooks.form.read.roster import claims_a_player
from united_xl.workbooks.form.stamp import Stamp, read_stamp
from united_xl.workbooks.settings_sheet import read_changes

T = TypeVar("T")

_HIGHEST_LEVEL = 30  # beyond any player; the search's tables grow with it
_NO_ADVICE = "there is no advice"


def read_briefing(book: Book) -> Briefing:
    """Raises Unusable for a workbook that is no order form, and Refusal for faulty facts."""
    reader, said = Reader(book), identify(book)
    squad, stamp = replace(squad_table(book), findings=reader.findings), read_stamp(book) or Stamp()
    record = reader.table(form.RECORD, headings(form.RECORDS))
    if record is None:
        message = f"{book.file} has lost the sheet {form.RECORD} or its headings, so {_NO_ADVICE}."
        raise Refusal(message, reader.findings)
    fact = partial(_fact, record)
    players = dict(_players(squad, record, stamp))
    coach_lines: Positions = _fact(record, "club_coach_lines", cells.lines, ())
    club = Club(
        said.club,
        1,
        tuple(players.values()),
        cash=fact("club_cash", cells.whole, 0),
        vp=fact("club_vp", cells.half_vp, 0.0),
        gpp=fact("club_gpp", cells.whole, 0),
        support_vp=fact("club_support_vp", cells.whole, 0),
        coach=Coach(coach_lines, fact("club_coach_cap", cells.whole, 0)) if coach_lines else None,
        nl_sales=fact("club_nl_sales", cells.whole, 0),
        discoveries=fact("club_discoveries", cells.whole, 0),
    )
    is_close_season = fact("club_close_season", cells.yes, False)
    briefing = Briefing(
        said.league,
        said.season or 1,
        said.session,
        _settings(reader, stamp),
        club,
        tuple(_matches(squad, is_close_season)),
        is_close_season=is_close_season,
        topscorers=tuple(
            player.name
            for number, player in players.items()
            if Row(record, record.heading_row + number).get("Topscorer", cells.yes, False)
        ),
    )
    reader.refuse_if_faulty(_NO_ADVICE)
    return briefing


def holds_all_rules(book: Book) -> bool:
    """The template and the forms of release 1.0.0 have only the numbers that their checks use."""
    return bool((stamp := read_stamp(book)) and stamp.club)


def _fact(record: Listing, name: str, parser: Parser[T], blank: T) -> T:
    cell = labelled(record.grid, form.CLUB_FACTS[name], findings=record.findings)
    if cell is None:
        message = f"The row labelled {form.CLUB_FACTS[name]} is gone."
        record.findings.append(Finding(message, place=record.grid.whole_sheet))
    return cell.get(parser, blank) if cell else blank


def _players(squad: Listing, record: Listing, stamp: Stamp) -> Iterator[tuple[int, Player]]:
    """Each with his row on Record, from 1. Where there is a stamp, overtyped levels don't count."""
    for row in squad:
        if not claims_a_player(row) or not (name := row.get(form.PLAYER.heading, cells.name, "")):
            continue
        if stamp.club and name not in stamp.players:
            row.cell(form.PLAYER.heading).fault(f"{name} was not on the form when it went out.")
        elif details := stamp.players[name].details if stamp.club else _details(row):
            number = row.get(form.NUMBER.heading, cells.whole, row.index - squad.heading_row)
            if row.once(form.PLAYER.heading, name_key(name), name):
                yield number, _player(name, details, Row(record, record.heading_row + number))


def _details(row: Row) -> Details | None:
    positions = row.need(form.POSITION.heading, cells.positions)
    age = row.need(form.AGE.heading, cells.age)
    level = row.need(form.LEVEL.heading, cells.between(0, _HIGHEST_LEVEL))
    return Details(positions, age, level) if positions and age and level is not None else None


def _player(name: str, details: Details, row: Row) -> Player:
    practice = {at: row.get(field.heading, cells.whole, 0) for at, field in form.PRACTICE.items()}
    return Player(
        name,
        details.positions,
        details.age,
        details.level,
        dp=row.get("DP", cells.whole, 0),
        ban=row.get("Ban", cells.whole, 0),
        injured=row.get("Injured", cells.yes, False),
        coached=row.get("Coached", cells.whole, 0),
        practice={at: matches for at, matches in practice.items() if matches},
        came=row.get("Came by", cells.one_of(Came), Came.OWN),
    )


def _matches(squad: Listing, is_close_season: bool) -> Iterator[Appointment]:
    """A panel's title row has its venue and its opponent."""
    slots = {slot.label: m.slot(is_close_season) for m in form.MATCHES for slot in m.slots}
    for row in replace(squad, findings=[]):
        slot = slots.get(row.get(form.LINE.heading, cells.text, ""))
        venue = row.get(form.TOTAL.heading, cells.one_of(Venue), None)
        if slot and venue and (slot is Slot.SUPER_CUP or not is_close_season):
            words = row.get(form.EXTRAS[Extra.GPP].heading, cells.text, "")
            yield Appointment(slot, words.partition("against ")[2], venue)


def _settings(reader: Reader, stamp: Stamp) -> Settings:
    """The stamp has every rule that differs from the rulebook; Rules has each by its meaning."""
    rulebook = Settings()
    if stamp.club:
        known = {key: text for key, text in stamp.settings.items() if key in Settings.model_fields}
        return rulebook.changed(dict(known))
    keys = {setting.meaning: setting.key for setting in described(rulebook)}
    found = {
        key: row.cell("Value")
        for row in reader.rows(form.RULES, ("Meaning", "Value"))
        if (key := keys.get(row.get("Meaning", cells.text, "")))
    }
    return rulebook.changed(read_changes(found, rulebook))
