"""What a job gives back to the command or the button that asked for it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from united_xl.model.correspondence.arrivals import Arrival
from united_xl.model.findings import Finding, Refusal

if TYPE_CHECKING:  # `--help` imports this module, and must not wait for these
    from united_xl.model.league import League
    from united_xl.workbooks.master.view import MasterView

T = TypeVar("T")

Progress = Callable[[str, int, int], None]  # what is being done, how many are done, and of how many


def quietly(stage: str, done: int, total: int) -> None:
    """The progress report of a caller who wants none."""


def tracked(items: Collection[T], stage: str, progress: Progress) -> Iterator[T]:
    for done, item in enumerate(items):
        progress(stage, done, len(items))
        yield item
    progress(stage, len(items), len(items))


@dataclass(frozen=True, slots=True)
class Files:
    """Where the GM finds what a job wrote, and where he puts the orders that come."""

    master: Path | None  # None if it has been deleted, and the job wrote none
    outbox: Path
    inbox: Path


@dataclass(frozen=True, slots=True)
class Result:
    summary: str  # plain sentences, on a few lines
    findings: tuple[Finding, ...]
    league: "League"  # as the job leaves it
    arrivals: Mapping[str, Arrival]  # of every club that has a manager, or has sent orders
    files: Files
    view: "MasterView"  # for a button to fill the open master from
    # The job took nothing in, so an open master must keep its input tabs and its stamp.
    keeps_entries: bool = False

    def with_news(self, summary: str, findings: Sequence[Finding], *, first: bool) -> "Result":
        """With a new summary, and more findings: `first` or last here, and first in the view."""
        view = replace(self.view, message=summary, findings=(*findings, *self.view.findings))
        every = (*findings, *self.findings) if first else (*self.findings, *findings)
        return replace(self, summary=summary, findings=every, view=view)


class Unconfirmed(Refusal):
    """The session is played only after a yes to `question`, which is the same as forcing it."""

    def __init__(self, situation: str, question: str, findings: Iterable[Finding] = ()) -> None:
        super().__init__(f"{situation} The session was not played.", findings)
        self.situation = situation
        self.question = question


class TooFewOrders(Unconfirmed):
    """Over half the managers sent nothing."""


class Unfinished(Exception):
    """The job is recorded, but its files are not all in place. The next command finishes it."""
