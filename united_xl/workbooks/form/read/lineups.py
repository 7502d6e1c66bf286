"""The three line-ups: marks in the squad list, and extras in the panels beside it."""

from collections.abc import Iterator
from dataclasses import replace

from united_xl.model.findings import NOWHERE, Topic
from united_xl.model.notation import POSITIONS, Slot
from united_xl.model.orders import Boost, LineupOrder, Pick
from united_xl.model.words import listed
from united_xl.rules.lineup.faults import EXTRA_RULE as RULE
from united_xl.sheets import cells
from united_xl.sheets.grid import Value, label_key
from united_xl.sheets.headings import Listing, Row
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.layout import Field, Match
from united_xl.workbooks.form.read.form_reader import FormReader, is_off
from united_xl.workbooks.form.read.notation import says_offside, without_count
from united_xl.workbooks.form.read.roster import Roster, is_trap_row

Panel = dict[str, Row]  # by the label in its Line column

_TITLES = {label_key(slot.label): match for match in form.MATCHES for slot in match.slots}
_LINES = {label_key(line): line for line in (*POSITIONS, form.OFFSIDE)}


def read_lineups(reader: FormReader, squad: Listing, roster: Roster) -> dict[Slot, LineupOrder]:
    """The line-ups in which anything is filled in."""
    is_close_season = reader.briefing.is_close_season
    panels = find_panels(squad)
    lineups = {}
    for match in form.MATCHES:
        topic = match.topic(is_close_season)
        lineup = _lineup(reader, topic, pick_field(match, squad), roster, panels[match], squad)
        if lineup.picks or lineup.boosts or lineup.offside:
            lineups[match.slot(is_close_season)] = lineup
    return lineups


def pick_field(match: Match, squad: Listing) -> Field:
    """The match's column, under whichever of its headings this form has."""
    heading = next((s.label for s in match.slots if s.label in squad.columns), match.pick.heading)
    return match.pick._replace(heading=heading)


def find_panels(squad: Listing) -> dict[Match, Panel]:
    panels: dict[Match, Panel] = {match: {} for match in form.MATCHES}
    panel: Panel = {}
    for row in squad:
        label = row.value(form.LINE.heading)
        key = label_key(label) if isinstance(label, str) else ""
        if key in _TITLES:
            panel = panels[_TITLES[key]]
        elif key in _LINES:
            panel.setdefault(_LINES[key], row)
    return panels


def _lineup(
    reader: FormReader, topic: Topic, column: Field, roster: Roster, panel: Panel, squad: Listing
) -> LineupOrder:
    at = squad.columns.get(column.heading)
    place = squad.grid.whole_sheet if at is None else squad.grid.place(squad.heading_row, at)
    picks = tuple(_picks(reader, topic, column, roster))
    if picks and (lost := [line for line in _LINES.values() if line not in panel]):
        with reader.about(topic, "7.4", "What belongs there is not read."):
            reader.fault(
                f"The panel of this match has no row labelled {listed(lost, 'or')}.", place
            )
    boosts = tuple(_boosts(reader, topic, panel))
    offside, offside_place = False, NOWHERE
    if row := panel.get(form.OFFSIDE):
        offside_place = row.place(form.TOTAL.heading)
        with reader.about(topic, "3.5", "The trap is off."):
            offside = replace(row.cell(form.TOTAL.heading), label=form.OFFSIDE).get(
                is_offside, False
            )
    if not offside and (trap := next((row for row in squad if _sets_trap(row, column)), None)):
        offside, offside_place = True, trap.place(column.heading)
    return LineupOrder(picks, boosts, offside, offside_place, place=place)


def _sets_trap(row: Row, column: Field) -> bool:
    mark = row.value(column.heading)
    return says_offside(mark) or (is_trap_row(row) and not is_off(mark))


def _picks(reader: FormReader, topic: Topic, column: Field, roster: Roster) -> Iterator[Pick]:
    for name, row in roster.rows:
        mark = without_count(row.value(column.heading))
        if not is_off(mark) and not says_offside(mark):
            cell = replace(row.cell(column.heading), value=mark)
            with reader.about(topic, "2.3", f"{name} is not picked for this match."):
                position = cell.need(cells.position)
            if position:
                yield Pick(name, position, place=cell.place)


def _boosts(reader: FormReader, topic: Topic, panel: Panel) -> Iterator[Boost]:
    for extra, field in form.EXTRAS.items():
        for position in POSITIONS:
            row = panel.get(position)
            if row and not is_off(row.value(field.heading)):
                with reader.about(topic, RULE[extra], "These points are not used."):
                    points = row.need(field.heading, cells.whole)
                if points:
                    yield Boost(extra, position, points, place=row.place(field.heading))


def is_offside(value: Value) -> bool:
    """A mark, or the rulebook's *OFFSIDE* (§3.5)."""
    return says_offside(value) or cells.yes(value)
