"""The Exceptions tab: the GM changes a value, a balance or a squad, or excuses an NMR (§7.7)."""

from united_xl.model.decisions import (
    Excuse,
)
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import entered, prose, with_spare_rows, word
from united_xl.workbooks.master.inputs import lists, present
from united_xl.workbooks.master.inputs.changes import (
    ADD,
    EXCUSE,
    EXCUSE_LAST,
    MOVE,
    REMOVE,
    WITHDRAW,
    change_of,
)
from united_xl.workbooks.master.names import BECOMES, EXCEPTIONS, NOW
from united_xl.workbooks.master.view import MasterView

REQUIRED = (
    entered(Column("Club", width=20), "Whose value or player it is.", lists.CLUB_LIST),
    entered(
        Column("Player", width=17, strict=False),
        "Empty for a value of the club itself. For Add player, type the new name.",
        lists.PLAYER_LIST,
    ),
    entered(Column("Change", width=19), "What to set, or what to do.", lists.CHANGE_LIST),
    entered(
        word("New value", 17),
        "What it becomes, never a difference. For Add player: such as DF-I-7. "
        "For Move player: his new club.",
    ),
    entered(prose("Reason", 30), "Required. It goes in the ledger, and to the club."),
)
AMOUNT = entered(
    word("Amount", 10), "For Add to, Take from, Deduct and Give back: how much, without a sign."
)
_LIVE = (
    Column(NOW, "General", 15, centred=True),
    Column(
        BECOMES, "General", 20, centred=True, bold=True, marks=[Mark('=LEFT($H2)="-"', style.BAD)]
    ),
)
COLUMNS = (*REQUIRED, AMOUNT, *_LIVE)

_ABOUT = "A row for each exception (rule 7.7), with its reason. Empty again once they are taken in."
_HELP = """These take an Amount, such as 100:
Add to or Take from Cash, VP or GPP;
Deduct points; Give back points.

These take a New value:
Cash 900, Level 7, Injured No, Position DF/MF;
Add player DF-I-7; Move player, his new club.

Excuse coming NMR needs only the club. For a holiday, New value is 3 for three sessions, or 7 to 9.

Becomes counts all rows for that balance. Scores go on Hand scores."""


def table(view: MasterView) -> Table:
    pending = view.pending
    typed: list[present.Typed] = [
        *((a.club, a.player, ADD, str(a.details), a.reason, None) for a in pending.additions),
        *((m.club, m.player, MOVE, m.to, m.reason, None) for m in pending.moves),
        *((c.club, c.player, c.what, c.value, c.reason, None) for c in pending.player_changes),
        *((r.club, r.player, REMOVE, None, r.reason, None) for r in pending.removals),
        *((c.club, None, c.what, c.value, c.reason, None) for c in pending.club_changes),
        *((a.club, None, change_of(a), None, a.reason, abs(a.amount)) for a in pending.adjustments),
        *((e.club, None, _excuse(e), _holiday(e), e.reason, None) for e in pending.excuses),
    ]
    shown = present.results(typed, view.chronicle.league)
    rows = [(*row, *live) for row, live in zip(typed, shown, strict=True)]
    return Table(
        EXCEPTIONS,
        COLUMNS,
        rows,
        input_rows=with_spare_rows(),
        about=_ABOUT,
        help=_HELP,
    )


def _excuse(excuse: Excuse) -> str:
    if excuse.past:
        return EXCUSE_LAST
    return WITHDRAW if excuse.withdrawn else EXCUSE


def _holiday(excuse: Excuse) -> Plain:
    if excuse.span:
        return "{} to {}".format(*excuse.span)
    return None if excuse.sessions == 1 else excuse.sessions
