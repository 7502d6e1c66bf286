"""The Press tab: the managers' pieces for two issues of the zine, for the GM to edit or strike."""

from collections.abc import Iterator, Mapping

from united_xl.model.correspondence.press import LONGEST_PIECE, Edit, code_of, paragraphs
from united_xl.model.decisions import PressEdit
from united_xl.reports.public.press import pieces_as_sent
from united_xl.sheets import cells, style
from united_xl.sheets.fields import YES_NO
from united_xl.sheets.headings import Row
from united_xl.sheets.table import Mark, Table
from united_xl.sheets.writer import Plain
from united_xl.workbooks.master.columns import count, entered, name, prose, quiet, word
from united_xl.workbooks.master.inputs.master_reader import MasterReader
from united_xl.workbooks.master.names import PRESS
from united_xl.workbooks.master.stamp import was_written
from united_xl.workbooks.master.view import MasterView

COMING, OUT, GONE = "Coming", "In the outbox", "Replaced"

COLUMNS = (
    name("Club"),
    entered(prose("Text", 60), "Change it as you like. Empty brings the manager's words back."),
    entered(word("Print"), "No strikes the piece.", YES_NO),
    count("Session"),
    word("Zine", 14),
    prose("As sent", 30),
    quiet(word("Code", 13)),
)

_ABOUT = (
    "The managers' pieces, for the coming zine and the one in the outbox. Empty until Check, or "
    "Refresh, finds one."
)
_HELP = f"""Change Text to edit a piece, or set Print to No to strike it. After the run, \
Refresh writes the zine again.

Your change is for that very piece. If the club sends another, the new one is printed as it came, \
and your old row says {GONE}. Leave Code as it is.

A manager's piece is cut at {LONGEST_PIECE:,} characters. A club's key is printed as [key]."""


def table(view: MasterView) -> Table:
    league, played = view.chronicle.league, view.chronicle.last_played
    typed = (entry.edit for entry in view.pending.press_edits)
    edits = {edit.piece: edit for edit in (*league.edits, *typed)}
    rows = [*_rows(COMING, league.session, view.pieces, edits)]
    if played:
        rows += _rows(OUT, played.session, pieces_as_sent(view.chronicle), edits)
    rows += [
        (edit.club, edit.text, edit.printed, edit.session, GONE, None, edit.code)
        for edit in edits.values()
    ]
    marks = [Mark(f'=OR($C2="No",$E2="{GONE}")', style.SHADED)]
    return Table(PRESS, COLUMNS, rows, marks, input_rows='=$G2<>""', about=_ABOUT, help=_HELP)


def _rows(
    zine: str, session: int, pieces: Mapping[str, str], edits: dict[tuple[int, str, str], Edit]
) -> Iterator[tuple[Plain, ...]]:
    """The rows of one issue's pieces. Each edit that they show is taken out of `edits`."""
    for club in sorted(pieces, key=str.casefold):
        sent = pieces[club]
        unedited = Edit(session, club, code_of(sent))
        edit = edits.pop(unedited.piece, unedited)
        original = sent if edit.text else None
        yield club, edit.text or sent, edit.printed, session, zine, original, edit.code


def read(reader: MasterReader) -> tuple[PressEdit, ...]:
    """The edits that are new, changed or taken back. A deleted row changes nothing."""
    if not was_written(reader.book, PRESS):
        return ()
    listing = reader.table(PRESS, ["Club", "Text", "Print", "Session", "Code"])
    standing = {edit.piece: edit for edit in reader.league.edits}
    return tuple(
        entry
        for entry in reader.each(listing, _entry)
        if entry.edit != standing.get(entry.edit.piece, Edit(*entry.edit.piece))
    )


def _entry(row: Row) -> PressEdit | None:
    code = row.get("Code", cells.text, "")
    if not code:
        row.cell("Text").fault("This row has no manager's piece. Your own words go on Editorial.")
        return None
    club, session = row.need("Club", cells.name), row.need("Session", cells.whole)
    text, printed = paragraphs(row.get("Text", cells.prose, "")), row.get("Print", cells.yes, False)
    if club is None or session is None:
        return None
    row.once("Code", (club, session, code), f"This piece of {club}")
    edit = Edit(session, club, code, "" if code_of(text) == code else text, printed)
    return PressEdit(edit, place=row.place("Text"))
