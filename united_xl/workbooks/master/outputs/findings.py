"""The Findings tab: every fault in the GM's entries, the inbox and the last session's orders."""

from collections.abc import Iterable

from united_xl.model.findings import Finding, Severity
from united_xl.sheets import style
from united_xl.sheets.table import Column, Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import PAST, prose, quiet, word
from united_xl.workbooks.master.names import FINDINGS
from united_xl.workbooks.master.view import MasterView

_IS_PLAYED = 'LEFT($A2,6)="Played"'
_PLAYED = Mark(f"={_IS_PLAYED}", PAST)
_SEVERITY = [
    Mark(
        f'=AND({_IS_PLAYED},$C2="{Severity.ERROR}")', PAST | {"font_color": style.BAD["font_color"]}
    ),
    _PLAYED,
    Mark(f'=$C2="{Severity.ERROR}"', style.BAD),
    Mark(f'=$C2="{Severity.WARNING}"', style.CAUTION),
]
_COLUMNS = (
    Column("About", width=16, widest=16, wrap=True),
    prose("Club", 18),
    Column("Severity", centred=True, marks=_SEVERITY),
    quiet(Column("Topic", width=10)),
    quiet(word("Rule")),
    prose("Message", 33),
    prose("Action", 28),
    prose("Sheet", 10),
    word("Cell"),
    prose("File", 15),
)
_ABOUT = (
    "Faults in your entries and in the inbox. Empty until Check finds one. Grey rows are from the "
    "session already played."
)


def table(view: MasterView) -> Table:
    rows = [*_rows("Your entries", view.entry_findings), *_rows("Inbox", view.findings)]
    if played := view.chronicle.last_played:
        rows += _rows(view.last_played_label, played.findings)
    return Table(FINDINGS, _COLUMNS, rows, [_PLAYED], groups=["About"], filters=True, about=_ABOUT)


def _rows(about: str, findings: Iterable[Finding]) -> list[tuple[Plain, ...]]:
    """Errors first, and among them each club's together."""
    return [
        (
            *(about, f.club, f.severity, f.topic, f.rule, f.message, f.action),
            *(f.place.sheet, f.place.cell, f.place.file),
        )
        for f in sorted(findings, key=lambda f: (not f.is_error, (f.club or "").casefold()))
    ]
