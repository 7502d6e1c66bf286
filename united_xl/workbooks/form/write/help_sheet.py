"""The Help sheet, and the Rules sheet from which the checks take every limit."""

from collections.abc import Collection

from united_xl.model.settings import Settings, described
from united_xl.sheets import style
from united_xl.sheets.help import HELP, write_help
from united_xl.sheets.span import Span
from united_xl.sheets.style import CENTRE
from united_xl.sheets.writer import Writer
from united_xl.workbooks.form import layout as form
from united_xl.workbooks.form.checks import RULE_PREFIX
from united_xl.workbooks.form.write.canvas import CELL, caption, new_page

_TEMPLATE = (
    "This form is blank",
    "On Orders, type your club and the session, then each player with his position, age and "
    "level, and choose each match's venue. On Record, type your cash, VP and GPP, and any bans or "
    "counters, and say if it is the close season. A name without an age and level is a new "
    "apprentice. Copy the key from an older form if you have one.",
)
_MACROS = (
    "The buttons",
    "If Excel says that macros are blocked, close the file, right-click it, choose Properties and "
    "tick Unblock. The form works without macros too.",
)
_HELP = (
    (
        "In short",
        "Fill in the yellow cells until the banner on Orders says Ready to send. Save the file and "
        "mail it to your GM before the deadline. Grey cells don't apply this session. If nothing "
        "changes as you type, click Enable Editing.",
    ),
    (
        "Line-ups",
        "Under each match, choose GK, SW, DF, MF or FW for those who play, and empty the cell of "
        "those who don't. Beside it you see his level there. A match left blank takes your "
        "previous line-up.",
    ),
    (
        "Extras",
        "Type points of GPP, hardness and home advantage in the match's panel, on the line that "
        "gets them. The last row has the offside trap, and shows how many points are left.",
    ),
    (
        "The verdict",
        "It starts with OK, or names the rule and what to do. The cells at fault turn red. If you "
        "send a fault all the same, that order is void or the line-up is repaired for you.",
    ),
    (
        "Coach, Sell, Penalties",
        "Choose Yes or type x. Orders are carried out from the top of the list down. Sell is to "
        "the non-league, at the price shown. Spend all whole VP: they can't be saved.",
    ),
    (
        "Apprentices",
        "Type a name and a position in a free row under the squad. He can be picked at once.",
    ),
    (
        "Market",
        "Bids for the GM's lots, and deals with other clubs. Give each player that you bid for a "
        "name. A condition such as lost 1 or cash at least 300 makes a bid depend on earlier lots: "
        "and binds before or, and the cash is what you have when the lot comes up.",
    ),
    (
        "Offering a player",
        "Name him and your price under Your offers, on Market. Everyone then sees his details, "
        "until you empty his row, he leaves or deals close. An NMR leaves him on the list.",
    ),
    ("Press", "A piece for the zine, and whether the zine shows your address."),
    (
        "Scout",
        "Send a scout to a match, and read his reports. What if? gives your chances against the "
        "totals that you expect, and is no order.",
    ),
    (
        "Next season",
        "A player's level after ageing, with today's coaching. An apprentice who must play, or an "
        "SA who must train, retires if he doesn't. Amber marks a last chance, never a fault.",
    ),
    (
        "Close season",
        "Coach takes a number of levels, and the list shows each player after ageing. The third "
        "line-up is the Super Cup, and the lots are coaches. The sheet Close season takes your "
        "choice of topscorer and free agents.",
    ),
    (
        "Copy, don't cut",
        "Copying and pasting yellow cells is safe. Cutting or dragging them, sorting, and "
        "inserting or deleting rows can damage the checks, and the banner then says so. Undo it, "
        "or start again from the file that you were sent.",
    ),
    (
        "A word to the GM",
        "Write it on Press, in your mail, or in a cell's comment. Orders count only in the "
        "form's own tables: a copy of a sheet is not read.",
    ),
    (
        "Changing your mind",
        "Raise the Revision and send the form again. The highest revision counts.",
    ),
    (
        "Holidays",
        "Type a later Session on Orders, and the next Season if it is in that one, and send a copy "
        "for each session that you will miss. It is kept, and judged when its session comes: its "
        "home points and cup tie too, so fill grey cells if you will need them. The receipt names "
        "your matches. Bids are void, as you have not seen those lots.",
    ),
    (
        "Your key",
        "The key tells the GM that the form is yours. Don't change it, and don't give this file to "
        "another manager.",
    ),
)


def draw_help(writer: Writer, is_template: bool, macros: bool) -> None:
    topics = [_TEMPLATE, *_HELP] if is_template else [*_HELP]
    if macros:
        topics.append(_MACROS)
    write_help(writer, HELP, {"": topics}).protect()


def draw_rules(
    writer: Writer, settings: Settings, keys: Collection[str], is_template: bool
) -> dict[str, Span]:
    """The settings with those keys. Returns their defined names."""
    page = new_page(writer, form.RULES, (8, 68, 10), titled=True)
    if not is_template:
        page.sheet.hide()
    page.sheet.set_portrait()
    advice = "Change those in which your league differs." if is_template else "Set by your GM."
    caption(page, form.FIRST_ROW - 1, "The numbers that this form checks by", advice)
    for column, heading in enumerate(("Rule", "Meaning", "Value")):
        page.text(form.FIRST_ROW - 1, column, heading, style.HEADING, CENTRE if column == 2 else {})
    names = {}
    used = (setting for setting in described(settings) if setting.key in keys)
    for row, setting in enumerate(used, form.FIRST_ROW):
        page.text(row, 0, setting.rule, CELL)
        page.text(row, 1, setting.meaning, CELL)
        page.text(row, 2, setting.value, style.INPUT if is_template else CELL, CENTRE)
        names[RULE_PREFIX + setting.key] = Span(form.RULES, row, 2)
    page.sheet.freeze_panes(form.FIRST_ROW, 0)
    return names
