"""Whether a form came back with just the line-up that it went out with.

This goes by the cells, not by the orders read from them, which depend on today's squad.
"""

from united_xl.model.names import name_key
from united_xl.model.notation import Position
from united_xl.sheets import cells
from united_xl.sheets.headings import Listing, Row
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.layout import Match
from united_xl.workbooks.form.read.form_reader import FormReader, is_off, is_unused
from united_xl.workbooks.form.read.lineups import find_panels, is_offside, pick_field
from united_xl.workbooks.form.read.roster import claims_a_player, is_remark
from united_xl.workbooks.form.stamp import Stamp


def is_untouched(reader: FormReader, squad: Listing) -> bool:
    """To be asked once everything has been read."""
    if reader.shown is None or reader.has_entries:
        return False
    rows = [row for row in squad if not is_remark(reader, row)]
    spare = (row for row in rows if not claims_a_player(row))
    return (
        all(is_unused(row, (form.COACH, form.SELL, form.PENALTIES)) for row in rows)
        and all(is_unused(row, (form.PLAYER, form.POSITION)) for row in spare)
        and all(_is_as_sent(reader, reader.shown.then, squad, match) for match in form.MATCHES)
    )


def _is_as_sent(reader: FormReader, sent: Stamp, squad: Listing, match: Match) -> bool:
    is_filled = bool(sent.lineup) and match.slot(reader.briefing.is_close_season) in sent.matches
    panel = dict(find_panels(squad)[match])
    trap = panel.pop(form.OFFSIDE, None)
    try:
        offside = trap is not None and is_offside(trap.value(form.TOTAL.heading))
        picks = _picks(reader, squad, pick_field(match, squad).heading)
    except ValueError:
        return False
    lineup = {name_key(name): at for name, at in sent.lineup.items() if is_filled}
    return (
        picks == lineup
        and offside == (is_filled and sent.offside)
        and all(is_unused(row, tuple(form.EXTRAS.values())) for row in panel.values())
    )


def _picks(reader: FormReader, squad: Listing, column: str) -> dict[str, Position]:
    """Without a stamp, today's standing line-up serves: it has today's names, and no leavers."""

    def name(row: Row) -> str | None:
        typed = cells.name(row.value(form.PLAYER.heading))
        if reader.stamp:
            return typed
        player = reader.briefing.club.player(typed)
        return player.name if player else None

    picked = (row for row in squad if not is_off(row.value(column)) and not is_remark(reader, row))
    return {
        name_key(who): cells.position(row.value(column)) for row in picked if (who := name(row))
    }
