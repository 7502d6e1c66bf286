"""Whether the outbox may be sent, and the note that says so in its folders when it may not.

The outbox is written from the record, whenever the record changes. So it can be outdated in two
ways only: its session has been played, or the GM has entries that are not yet in the record.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from united_xl.model.correspondence.press import Comment, Edit
from united_xl.model.decisions import Decisions
from united_xl.model.findings import Refusal
from united_xl.model.league import League
from united_xl.office.disk.folder import Folder, When
from united_xl.office.disk.saving import write_whole
from united_xl.office.disk.staging import MoveKind, Staging
from united_xl.office.master_state import Freshness, MasterState
from united_xl.rules.briefing import briefings
from united_xl.rules.decide import decide
from united_xl.sheets import disk

NOTE = "_DO NOT SEND.txt"  # file managers list it first

_HELD = "The outbox is on hold:"
_FAULTY = f"{_HELD} some entries in the master are faulty. Mend them, and use Refresh."
_PAST = (
    "These files are not for the coming session, and their forms and addresses may be outdated. "
    "What is to go out now is in the outbox of the session on the Desk."
)


def why_held(league: League, master: MasterState) -> str:
    """Why nothing may go out, as a sentence for the GM. Empty if the outbox is current."""
    if master.state is Freshness.STRANGE:
        return f"{_HELD} the master does not belong to the record as it is now. Use Refresh."
    return _FAULTY if master.is_faulty else why_entries_hold(league, master.kept)


def why_entries_hold(league: League, entries: Decisions) -> str:
    """Why these waiting entries hold the outbox. Empty if nothing that is published changes."""
    try:
        if not entries or _published(decide(league, entries).league) == _published(league):
            return ""
    except Refusal:
        return _FAULTY
    return f"{_HELD} it lacks entries of yours that are not yet taken in. Use Refresh."


def _published(league: League) -> object:
    """All of a league that its forms, reports and zine show."""
    changes: tuple[Edit | Comment, ...] = (*league.edits, *league.comments)
    edited = {change for change in changes if change.session != league.session}
    resized = league.division_plan and league.division_plan.change
    return (
        briefings(league),
        league.fixtures,
        league.history,
        league.last_editorial,
        edited,
        resized,
    )


def mark_outboxes(folder: Folder, when: When, held: str) -> None:
    """Put the note in every outbox but the current one, and in that too while it is `held`."""
    for note, text in _changes(folder, when, held, ()):
        if text:
            write_whole(note, text)
        else:
            disk.delete(note)


def stage_marks(staging: Staging, when: When, held: str) -> None:
    """Like `mark_outboxes`, for the outboxes as they will be after the staged moves."""
    archived = staging.sources(MoveKind.AWAY)
    for note, text in _changes(staging.folder, when, held, staging.targets()):
        if archived.isdisjoint(note.parents):
            if text:
                staging.write(note, text)
            else:
                staging.delete(note)


def _changes(
    folder: Folder, when: When, held: str, coming: Iterable[Path]
) -> Iterator[tuple[Path, bytes]]:
    """Each note that is not as it should be, with its text, or with none if it is to go."""
    current = folder.outbox(when)
    past = _text(_PAST)
    for outbox in sorted(folder.outboxes.glob("season-*/session-*")):
        if outbox != current and outbox.is_dir() and _found(outbox / NOTE) != past:
            yield from ((note, past) for note in _notes(outbox, ()))
    text = _text(held) if held else b""
    yield from ((note, text) for note in _notes(current, coming) if _found(note) != text)


def _notes(outbox: Path, coming: Iterable[Path]) -> list[Path]:
    """The outbox's own note comes last: where it is, those of its folders are too."""
    places = {path.parent for path in coming if path.parent.parent == outbox}
    places |= {path for path in outbox.glob("*") if path.is_dir()}
    return [place / NOTE for place in (*sorted(places), outbox)] if places else []


def _found(note: Path) -> bytes:
    return disk.read(note) if note.is_file() else b""


def _text(reason: str) -> bytes:
    return f"Do not send these files. {reason}\n".encode()
