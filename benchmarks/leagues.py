"""The leagues that the benchmarks time: the demo's, each about to play its busiest session."""

import hashlib
import shutil
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import openpyxl

import united_xl
from united_xl.demo.league import made_up_league
from united_xl.demo.managers import all_orders
from united_xl.demo.run import send_forms
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.office import jobs
from united_xl.office.disk.folder import Folder, When
from united_xl.office.record import store
from united_xl.office.record.journal import JournalEntry, Kind, Record
from united_xl.rules.session import play_session
from united_xl.workbooks.master.write import write_master

# Release 1.0.0's benchmark has the same seed and session.
SEED = "speed"
SESSION = 6  # the busiest: a cup round, deals, the market, and half a season to report


def prepare(path: Path, divisions: int, season: int) -> None:
    """A league with every club's form for `SESSION` in its inbox, and every earlier one on record.

    The record is slow to make and opens in any later version, so it is kept beside the league.
    The master and the forms are written again whenever the code has changed.
    """
    record, version = path.with_suffix(".db"), path.with_suffix(".version")
    if path.exists() and version.exists() and version.read_text() == _version():
        return
    if not record.exists():
        _play_earlier_sessions(record, divisions, season)
    version.unlink(missing_ok=True)
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir()
    shutil.copy(record, Folder(path).record)
    status = jobs.status(path)
    # `run` need not read a master that nobody has saved, but a GM types in it every session.
    master = openpyxl.load_workbook(BytesIO(write_master(status.view)))
    master.save(Folder(path).master(macros=False))
    send_forms(path, status.league, everybodys_orders(status.league))
    version.write_text(_version())


def everybodys_orders(league: League) -> dict[str, Orders]:
    return {club.name: Orders() for club in league.clubs} | dict(all_orders(league))


def _play_earlier_sessions(file: Path, divisions: int, season: int) -> None:
    """In memory: only their workbooks and mail are left out."""
    league, unready = made_up_league(SEED, divisions), file.with_suffix(".unready")
    file.parent.mkdir(parents=True, exist_ok=True)
    unready.unlink(missing_ok=True)
    with closing(Record(store.create(unready))) as record, record.transaction():
        record.append(JournalEntry(Kind.FOUNDING, When.of(league), league))
        while (when := When.of(league)) < When(season, SESSION):
            orders = all_orders(league)
            outcome = play_session(league, orders)
            league = outcome.league
            entry = JournalEntry(Kind.SESSION, when, league, orders=orders, events=outcome.events)
            record.append(replace(entry, findings=outcome.findings))
    unready.rename(file)


def _version() -> str:
    sources = sorted(Path(united_xl.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
