"""The context of a job: the open league, its master, and the steps that all jobs share."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from united_xl.model.chronicle import Chronicle
from united_xl.model.club import Club
from united_xl.model.correspondence.arrivals import Arrival, Filed
from united_xl.model.decisions import Decisions, OwnTeam
from united_xl.model.events import Outcome
from united_xl.model.findings import Finding, Refusal
from united_xl.model.league import League
from united_xl.office import summaries
from united_xl.office.disk.conflicts import conflict_warnings, must_have_no_conflicts
from united_xl.office.disk.folder import Folder, When
from united_xl.office.inbox.postmarks import Postmarks
from united_xl.office.inbox.review import Review, review
from united_xl.office.master_state import (
    Freshness,
    MasterState,
    must_be_closed,
    read_master_state,
)
from united_xl.office.open_league import OpenLeague, open_league
from united_xl.office.outdated import outdated_forms
from united_xl.office.outgoing.holding import mark_outboxes, why_held
from united_xl.office.outgoing.outbox import withdraw_reminders
from united_xl.office.post import calendar
from united_xl.office.post.overview import post_view
from united_xl.office.record.chronicle import chronicle, last_session, was_taken_back
from united_xl.office.record.journal import FILED, Kind, Record
from united_xl.office.record.pending import waiting_behind
from united_xl.office.record.scorers import ready_for
from united_xl.office.result import Files, Progress, Result
from united_xl.rules.decide import decide
from united_xl.rules.press import piece_in
from united_xl.sheets.grid import Book
from united_xl.workbooks.master.view import MasterView

_FAULTY = "Some entries in the master are faulty. Nothing has changed."


@contextmanager
def job_context(
    folder: Path, open_master: Book | None, progress: Progress
) -> Iterator["JobContext"]:
    with open_league(folder, master_open=open_master is not None) as opened:
        yield JobContext(opened, open_master, progress)


@dataclass(frozen=True)
class JobContext:
    """The open league, the master's entries and the progress report of one job."""

    opened: OpenLeague
    open_master: Book | None  # the master as it is on the screen, if a button started the job
    progress: Progress

    @property
    def folder(self) -> Folder:
        return self.opened.folder

    @property
    def record(self) -> Record:
        return self.opened.record

    @property
    def league(self) -> League:
        return self.record.league

    @cached_property
    def master(self) -> MasterState:
        """The master's state. It is read on first use, which must be before the record changes."""
        return read_master_state(self.opened, self.open_master)

    @property
    def last_filed(self) -> Filed:
        """What the record keeps of the last session's inbox."""
        session = last_session(self.record.in_force())
        return self.record.read(session, FILED) if session else Filed()

    def postmarks(self, league: League) -> Postmarks:
        """What is known of fetched mail. `league` may have entries that are not yet taken in."""
        mailbox, last = self.record.mailbox, last_session(self.record.in_force())
        published = mailbox.first_played(*last.when) if last else None
        cutoff, zone = calendar.cutoff_of(league), calendar.zone_of(league)
        return Postmarks(mailbox.fetched, cutoff, zone, published)

    def review(self, league: League, files: Sequence[Path]) -> Review:
        """Read and judge these files. With a mail account they are cached, for `watch`."""
        cache = self.folder.cache if self.record.mailbox.account() else None
        postmarks = self.postmarks(league)
        return review(league, files, self.progress, postmarks, self.last_filed.kept, cache)

    def must_be_able_to_write(self, *, accept_stale: bool = False) -> None:
        """Refuse unless the master can be replaced with nothing of the GM's entries lost."""
        must_have_no_conflicts(self.folder)
        if self.open_master is None:
            must_be_closed(self.opened)
        if not accept_stale:
            self._must_be_current()
        if self.master.is_faulty:
            raise Refusal(_FAULTY, self.master.findings)

    def _must_be_current(self) -> None:
        """A button must not act on another session than the one that the GM is looking at."""
        if self.master.state is not Freshness.CURRENT and self.master.by_button:
            raise self.refresh_first()

    def refresh_first(self) -> Refusal:
        message = "The master does not show the league as it is now. Use Refresh first."
        if self.master.unseen:
            message += " What is new in it then moves to the new master, for you to look at."
        return Refusal(message, self.master.findings)

    def decide(self, entries: Decisions) -> Outcome:
        """The league with the GM's entries applied. Nothing is stored yet."""
        try:
            league = ready_for(entries, self.league, self.record, self.record.head)
            return decide(league, entries) if entries else Outcome(league)
        except Refusal as refusal:
            shown = self.master.state is Freshness.CURRENT
            message = _FAULTY if shown else f"{_FAULTY} Use Refresh to see them."
            raise Refusal(message, refusal.findings) from None

    def review_files(self, files: Sequence[Path]) -> tuple[Review, list[Finding]]:
        """These files judged, and the findings on the master and the GM's entries."""
        self._must_be_current()
        seen, on_entries = self.preview(self.master.entries, files)
        outdated = outdated_forms(self.league, self.master.entries, lambda: seen.inbox.orders)
        return seen, [
            *conflict_warnings(self.folder),
            *self.master.findings,
            *on_entries,
            *outdated,
        ]

    def guard_outbox(self, seen: Review) -> str:
        """Mark the outbox if it must not be sent, and return why; else an empty string."""
        held = why_held(self.league, self.master)
        withdraw_reminders(self.folder, self.league, seen.inbox.counted)
        mark_outboxes(self.folder, When.of(self.league), held)
        return held

    def preview(
        self, entries: Decisions, files: Sequence[Path]
    ) -> tuple[Review, Sequence[Finding]]:
        """Judge the forms as if the entries were applied, except those that rename a club."""
        league, findings = self.as_if_taken_in(entries)
        before = {club.name: _addressee(club) for club in self.league.clubs}
        unsettled = [club.name for club in league.clubs if _addressee(club) != before[club.name]]
        seen = self.review(league, files)
        if new_teams := list(seen.inbox.teams):
            league, findings = self.as_if_taken_in(self.with_teams(entries, seen))
            seen = self.review(league, files)
        return replace(seen, unsettled=unsettled, new_teams=new_teams), findings

    def with_teams(self, entries: Decisions, seen: Review) -> Decisions:
        """The entries, and one for each starting team that counts in the inbox (§2.4).

        An entry has the name that its club had before the renames among the others.
        """
        names = {b.name: a.name for a, b in zip(self.league.clubs, seen.league.clubs, strict=True)}
        sent = {names[club]: players for club, players in seen.inbox.teams.items()}
        others = (entry for entry in entries.own_teams if entry.club not in sent)
        teams = (OwnTeam(club, players=players) for club, players in sent.items())
        return replace(entries, own_teams=(*others, *teams))

    def as_if_taken_in(self, entries: Decisions) -> tuple[League, Sequence[Finding]]:
        """The league with the entries applied, less the renames. With a faulty one, as it is."""
        try:
            findings = decide(self.league, entries).findings if entries else ()
            unnamed = replace(entries, renames=())
            return decide(self.league, unnamed).league if unnamed else self.league, findings
        except Refusal as refusal:
            return self.league, refusal.findings

    def report(
        self, summary: str, findings: Sequence[Finding], seen: Review, on_entries: Sequence[Finding]
    ) -> Result:
        """The result of a job that changed nothing."""
        held, story = self.guard_outbox(seen), chronicle(self.record)
        summary = summaries.lines(summary, held)
        view = self.view(story, seen, self.master.entries, on_entries, summary, is_held=bool(held))
        result = self.result(view, findings, seen, next(iter(self.master.files), None))
        return replace(result, keeps_entries=True)

    def result(
        self, view: MasterView, findings: Sequence[Finding], seen: Review, master: Path | None
    ) -> Result:
        arrivals = {club.name: Arrival.MISSING for club in seen.managed} | seen.arrivals
        files = Files(master, self.folder.outbox(When.of(self.league)), self.folder.inbox)
        return Result(view.message, tuple(findings), self.league, arrivals, files, view)

    def view(
        self,
        story: Chronicle,
        seen: Review,
        pending: Decisions,
        on_entries: Sequence[Finding],
        message: str,
        *,
        is_held: bool,
    ) -> MasterView:
        cutoff = calendar.cutoff_of(seen.league)
        return MasterView(
            story,
            stamp=self.record.head.stamp,
            folder=os.fsencode(self.folder.root.resolve()).decode(errors="replace"),
            inbox=seen.arrivals,
            findings=[*map(_with_cause, seen.on_what_came), *seen.on_deals, *seen.on_press],
            deals=seen.deals,
            pending=pending,
            entry_findings=[*map(_with_cause, on_entries)],
            message=message,
            post=post_view(self.opened, self.master, story, seen),
            listed=seen.listed,
            undecided=seen.undecided,
            question=summaries.question(seen),
            messages=seen.messages,
            new_teams=seen.new_teams,
            pieces={c: piece_in(o) for c, o in seen.inbox.orders.items() if o.press},
            last_messages=self.last_filed.messages,
            forms_are_new=self._are_forms_new(seen),
            outbox_is_held=is_held,
            deadline_has_passed=cutoff is not None and calendar.now() > cutoff,
            is_taken_back=was_taken_back(self.record, seen.league.deadline),
            has_entries_behind=bool(waiting_behind(self.record.waiting, When.of(self.league))),
        )

    def _are_forms_new(self, seen: Review) -> bool:
        """Whether this job has played a session, or all the orders that count came before that."""
        head, early = self.record.head, self.last_filed.kept
        if head != self.master.head and head.kind is Kind.SESSION:
            return True
        return not seen.inbox.clashes and all(f.mark in early for f in seen.inbox.counted.values())


def _addressee(club: Club) -> tuple[str, str, str]:
    return club.manager, club.email, club.key


def _with_cause(finding: Finding) -> Finding:
    """The finding as the Findings tab shows it, from where the GM can copy the cause."""
    if finding.cause is None:
        return finding
    return replace(finding, action=f"{finding.action} For a bug report: {finding.cause}")
