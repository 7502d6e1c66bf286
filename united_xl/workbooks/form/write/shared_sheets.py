"""The sheets that many clubs have in common, drawn once. They are drawn knowing of no club."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from united_xl.model.briefing import Briefing
from united_xl.model.club import Club
from united_xl.model.settings import Settings
from united_xl.reports.club.season import Calendar
from united_xl.sheets.ready import ReadySheet, prepare
from united_xl.sheets.span import Span
from united_xl.sheets.writer import Writer
from united_xl.workbooks.form.checks import checks_for
from united_xl.workbooks.form.layout import Layout
from united_xl.workbooks.form.write import other_sheets
from united_xl.workbooks.form.write.canvas import Canvas
from united_xl.workbooks.form.write.guide_sheets import draw_how_to_play
from united_xl.workbooks.form.write.help_sheet import draw_help, draw_rules
from united_xl.workbooks.form.write.public_tables import draw_press
from united_xl.workbooks.form.write.scout_sheet import draw_scout

Shared = tuple[dict[str, ReadySheet], dict[str, Span]]
"""The sheets by name, and their defined names that the layout does not know."""


@dataclass(frozen=True)
class _Kind:
    """Forms of one kind differ, on these sheets, only in their cells' values."""

    layout: Layout
    is_template: bool
    briefing: Briefing = field(hash=False)


def shared_sheets(
    briefing: Briefing, layout: Layout, calendar: Calendar | None, macros: bool
) -> Shared:
    nobody = Club("", 1, ())
    public = replace(briefing, club=nobody, matches=(), excused=False, prizes=0, topscorers=())
    is_template, keys = not briefing.club.name, checks_for(layout).settings
    tables, words = _tables(_Kind(layout, is_template, public))
    pages, rules = _pages(briefing.settings, calendar, keys, is_template, macros)
    return tables | pages, words | rules


@lru_cache(maxsize=16)
def _tables(kind: _Kind) -> Shared:
    def draw(writer: Writer) -> dict[str, Span]:
        canvas = Canvas(writer, kind.layout, {}, checks_for(kind.layout).shown, kind.is_template)
        other_sheets.draw_market(canvas, kind.briefing)
        draw_scout(canvas, kind.briefing)
        draw_press(canvas)
        if not kind.briefing.is_close_season:  # when it comes, it depends on the club
            other_sheets.draw_close_season(canvas, kind.briefing)
        other_sheets.draw_record(canvas)
        return other_sheets.draw_lists(canvas)

    return prepare(draw)


@lru_cache(maxsize=4)
def _pages(
    settings: Settings,
    calendar: Calendar | None,
    keys: frozenset[str],
    is_template: bool,
    macros: bool,
) -> Shared:
    def draw(writer: Writer) -> dict[str, Span]:
        draw_how_to_play(writer, settings, calendar)
        draw_help(writer, is_template, macros)
        return draw_rules(writer, settings, keys, is_template)

    return prepare(draw)
