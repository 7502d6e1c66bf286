"""Founding a league: reading its source workbooks, and making its folder."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from united_xl.model.findings import Finding, Place, Refusal, Severity
from united_xl.model.league import League
from united_xl.office import summaries, takeover
from united_xl.office.context import JobContext
from united_xl.office.disk.folder import Folder, When
from united_xl.office.disk.staging import Staging, clear_staging
from united_xl.office.inbox.unpack import unpack, without_workbook
from united_xl.office.open_league import OpenLeague, locked, plain_failures
from united_xl.office.post import calendar
from united_xl.office.publish import publish
from united_xl.office.record import store
from united_xl.office.record.journal import JournalEntry, Kind, Record
from united_xl.office.result import Progress, Result, quietly
from united_xl.sheets import disk
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Unusable
from united_xl.workbooks.league import Founding, is_team_sheet, read_teams
from united_xl.workbooks.league.founding import is_guessable, random_seed

_FAULTY = "No league was made: there are faults to mend first."


def read_source(source: Path, name: str, seed: str | None) -> Founding:
    """A league workbook with any squad sheets, or starting-team sheets, which get `name`."""
    received, letters, findings = unpack([source])
    findings += without_workbook(letters)
    books = {}
    for file in received:
        try:
            books[read_book(file.name, file.data)] = file.source
        except Unusable as error:
            findings.append(error.finding)
    if not books and not findings:
        findings.append(Finding("The folder holds no workbooks.", place=Place(str(source))))
    try:
        is_alone = len(books) == 1 and not is_team_sheet(*books)
        if is_alone or takeover.has_league_workbook(books):
            founding = takeover.read_workbooks(books, source, seed, key_secret=random_seed())
        elif books:
            founding = read_teams(books, name, seed, key_secret=random_seed())
    except Refusal as refusal:
        refusal.findings = (*findings, *refusal.findings)
        raise
    except Unusable as error:
        findings.append(error.finding)
    if findings:
        raise Refusal(_FAULTY, findings)
    return founding


def seed_warnings(league: League) -> list[Finding]:
    if not is_guessable(league.seed):
        return []
    return [
        Finding(
            "The seed can be guessed, and a manager who finds it can foresee the dice.",
            "That does for a trial. For a real league, make it again with no --seed and no Seed "
            "in the workbook: it then gets a random one.",
            severity=Severity.WARNING,
        )
    ]


def found(path: Path, league: League, progress: Progress = quietly) -> Result:
    """Make a league's folder. The league exists from the moment that its record is in place."""
    folder = Folder(path)
    if calendar.needs_zone(league):
        zone = calendar.computers_zone()
        league = replace(league, settings=league.settings.changed({"time_zone": zone}))
    with plain_failures(folder):
        must_be_free(path)
        with _new_folder(folder):
            staged = folder.staging / folder.record.name
            with closing(Record(store.create(staged))) as record:
                result = _record_founding(OpenLeague(folder, record), league, progress)
            folder.inbox.mkdir(exist_ok=True)
            disk.patiently(lambda: staged.replace(folder.record))
            with closing(Record(store.connect(folder.record))) as record:
                OpenLeague(folder, record).finish()
            clear_staging(folder)
    return result


def must_be_free(path: Path) -> None:
    folder = Folder(path)
    with plain_failures(folder):
        if folder.record.exists():
            raise Refusal(f"There is a league in {path} already. Choose another folder.")
        if path.exists() and not path.is_dir():
            raise Refusal(f"{path} is a file. Give the name of a folder for the league.")
        for taken in filter(Path.exists, (*folder.masters(), folder.archive, folder.outboxes)):
            raise Refusal(f"{taken} is in the way of a new league. Choose another folder.")


@contextmanager
def _new_folder(folder: Folder) -> Iterator[None]:
    """The folder, locked and with nothing staged. If no league comes of it, no trace stays."""
    ours = not folder.root.exists()
    folder.root.mkdir(parents=True, exist_ok=True)
    try:
        with locked(folder):
            must_be_free(folder.root)
            clear_staging(folder)
            folder.staging.mkdir()
            try:
                yield
            finally:
                if not folder.record.exists():
                    clear_staging(folder)
    except Refusal:
        raise  # another command may be at work in there
    except BaseException:
        if ours and not folder.record.exists():
            shutil.rmtree(folder.root, ignore_errors=True)
        raise


def _record_founding(opened: OpenLeague, league: League, progress: Progress) -> Result:
    staging, when = Staging(opened.folder), When.of(league)
    with opened.record.transaction():
        opened.record.append(JournalEntry(Kind.FOUNDING, when, league))
        context = JobContext(opened, None, progress)
        result = publish(context, staging, when, summaries.founded(league), (), ())
        staging.must_be_possible()
        opened.record.add_moves("new", staging.to_json())
    return result
