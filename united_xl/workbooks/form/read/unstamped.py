"""The stamp that a form of release 1.0.0 would have had, as far as its cells tell.

What they don't tell is taken to be as it is today. That goes for ages and levels too, as a change
by the GM looks the same as one that the manager overtyped.
"""

from collections.abc import Iterator
from contextlib import suppress

from united_xl.model.briefing import Briefing, Venue
from united_xl.model.names import same_name
from united_xl.model.notation import Details, Slot
from united_xl.model.settings import described
from united_xl.model.team import Extra
from united_xl.sheets import cells
from united_xl.sheets.grid import Book, Unusable
from united_xl.sheets.headings import Listing, Row, labelled, table_on
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.read.identity import headings
from united_xl.workbooks.form.stamp import Stamp

_FUNDS = {"Kfl": "club_cash", "VP": "club_vp", "GPP": "club_gpp"}


def recovered(book: Book, squad: Listing, briefing: Briefing, now: Stamp) -> Stamp | None:
    """None for a form that was typed into the template, where no row is numbered or marked new."""
    if not any(row.value(form.NUMBER.heading) == form.SPARE for row in squad):
        return None
    players = dict(now.players)
    for row in squad:
        name = row.get(form.PLAYER.heading, cells.name, "")
        if not name or row.get(form.NUMBER.heading, cells.whole, None) is None:
            continue
        player, details = briefing.club.player(name), _details(row)
        namesakes = [p for p in briefing.club.players if same_name(p.former_name, name)]
        if player and namesakes and details == namesakes[0].details != player.details:
            players[player.name] = now.players[namesakes[0].name]
            players[namesakes[0].name] = now.players[player.name]
    facts: dict[str, object] = {"matches": dict(_matches(squad)), "players": players}
    with suppress(Unusable):
        facts["lots"] = _lots(book, now)
        facts["funds"] = now.funds | dict(_funds(book))
        facts["settings"] = _settings(book, briefing, now)
    return now.model_copy(update=facts)


def _details(row: Row) -> Details | None:
    positions = row.get(form.POSITION.heading, cells.positions, None)
    age = row.get(form.AGE.heading, cells.age, None)
    level = row.get(form.LEVEL.heading, cells.whole, 0)
    return Details(positions, age, level) if positions and age else None


def _matches(squad: Listing) -> Iterator[tuple[Slot, str]]:
    slots = {slot.label: slot for slot in Slot}
    for row in squad:
        slot = slots.get(row.get(form.LINE.heading, cells.text, ""))
        venue = row.get(form.TOTAL.heading, cells.one_of(Venue), None)
        if slot and venue:
            yield slot, f"{venue} {row.get(form.EXTRAS[Extra.GPP].heading, cells.text, '')}"


def _lots(book: Book, now: Stamp) -> dict[int, str]:
    named = book.sheet(form.MARKET)
    number, offer = headings(form.LOTS)
    for grid in [named] if named else book.grids():
        if table := table_on(grid, (number, offer)):
            rows = (
                (row.get(number, cells.whole, 0), row.get(offer, cells.text, "")) for row in table
            )
            return {lot: words for lot, words in rows if lot}
    return now.lots


def _funds(book: Book) -> Iterator[tuple[str, float]]:
    if grid := book.sheet(form.RECORD):
        for fund, name in _FUNDS.items():
            cell = labelled(grid, form.CLUB_FACTS[name], findings=[])
            if cell and (amount := cell.get(cells.number, None)) is not None:
                yield fund, amount


def _settings(book: Book, briefing: Briefing, now: Stamp) -> dict[str, str]:
    """Rules lists the numbers that the checks use, each by its meaning."""
    grid, settings = book.sheet(form.RULES), dict(now.settings)
    table = grid and table_on(grid, ("Meaning", "Value"))
    by_meaning = {setting.meaning: setting for setting in described(briefing.settings)}
    for row in table or ():
        setting = by_meaning.get(row.get("Meaning", cells.text, ""))
        value = row.get("Value", cells.text, "")
        if setting is None or isinstance(setting.value, bool):
            continue
        if value and value != cells.text(setting.value):
            settings[setting.key] = value
    return settings
