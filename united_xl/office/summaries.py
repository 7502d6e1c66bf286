"""The few sentences in which a job says what it did. The terminal and the Desk tab show them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from united_xl.model.correspondence.arrivals import Arrival
from united_xl.model.correspondence.deadline import doubt
from united_xl.model.decisions import Decisions
from united_xl.model.events import HandedOver, Match, Outcome, Transfer
from united_xl.model.findings import Finding
from united_xl.model.league import League
from united_xl.model.words import counted, listed, some_of
from united_xl.office.inbox.review import Review
from united_xl.office.record.pending import how_many
from united_xl.reports.wording import session_name

_NAMED_CLUBS, _NAMED_MATTERS = 10, 3
_LONGEST_MATTER = 160  # characters: a message box shows about a thousand in all


def lines(*sentences: str) -> str:
    return "\n".join(filter(None, sentences))


def session(league: League) -> str:
    return f"season {league.season}, {session_name(league.session, league.is_close_season)}"


def founded(league: League) -> str:
    clubs, divisions = counted(len(league.clubs), "club"), counted(league.divisions, "division")
    return f"Made a league of {clubs} in {divisions}."


def coming(league: League) -> str:
    deadline = f"Deadline: {league.deadline_in_words}" if league.deadline else "No deadline is set."
    return lines(
        f"{league.name}: {session(league)} is next. {deadline}",
        doubt(league.deadline, league.settings.time_zone),
    )


def arrivals(review: Review) -> str:
    count = Counter(review.arrivals.values())
    return (
        f"Orders: {count[Arrival.IN]} in, {count[Arrival.FAULTY]} faulty, "
        f"{len(review.silent)} missing{_by_computer(review)}."
    )


def _by_computer(review: Review) -> str:
    clubs = len(review.left_to_the_computer)
    return f"; the computer manages {counted(clubs, 'club')}" if clubs else ""


def checked(findings: Sequence[Finding], review: Review) -> str:
    errors = sum(finding.is_error for finding in findings)
    return (
        f"Found {counted(errors, 'error')} and {counted(len(findings) - errors, 'warning')}, "
        f"and wrote {counted(len(review.by_club), 'receipt')}."
    )


def played(review: Review, outcome: Outcome) -> str:
    matches = [event.fixture for event in outcome.events if isinstance(event, Match)]
    goals = sum(sum(match.score or ()) for match in matches)
    transfers = sum(isinstance(event, Transfer) for event in outcome.events)
    faulty = {finding.club for finding in outcome.findings if finding.is_error}
    return lines(
        f"Played {session(review.league)}: {counted(len(matches), 'match', 'matches')}, "
        f"{counted(goals, 'goal')}, {counted(transfers, 'transfer')}.",
        f"{counted(len(review.inbox.counted), 'club')} sent orders, and "
        f"{counted(len(review.silent), 'manager')} sent none{_by_computer(review)}.",
        f"Orders of {counted(len(faulty), 'club')} were void or repaired: see the Findings tab."
        if faulty
        else "",
        *_changes_of_hands(outcome),
    )


def _changes_of_hands(played: Outcome) -> Iterator[str]:
    for change in (event for event in played.events if isinstance(event, HandedOver)):
        club = played.league.club(change.club)
        heir = f"{club.manager} takes over" if club and club.manager else "nobody takes over"
        yield f"{change.manager} has left {change.club}, and {heir}."


def too_few(review: Review) -> str:
    return (
        f"{len(review.silent)} of {counted(len(review.managed), 'manager')} sent no orders for "
        f"{session(review.league)}."
    )


def question(review: Review) -> str:
    """What the Run button asks first. The inbox may have changed since `review` was made."""
    known = _open_points(review)
    return lines(
        f"Play {session(review.league)}, with the orders that are in the inbox now?",
        f"\nAt the last check:\n{known}" if known else "",
    )


def second_question(review: Review, situation: str = "") -> str:
    """What the Run button asks once it has read the inbox."""
    return lines(situation, _open_points(review), f"\nPlay {session(review.league)} all the same?")


def without_orders(clubs: list[str]) -> str:
    return f"No orders count for {some_of(clubs, _NAMED_CLUBS)}: NMR." if clubs else ""


def _open_points(review: Review) -> str:
    return lines(without_orders([club.name for club in review.silent]), _matters(review))


def _matters(review: Review) -> str:
    matters = [shorten(matter, _LONGEST_MATTER, placeholder="…") for matter in review.undecided]
    rest = len(matters) - _NAMED_MATTERS
    more = f"{rest} more of the kind: see the Orders tab." if rest > 0 else ""
    return lines(*matters[:_NAMED_MATTERS], more)


def undecided(review: Review) -> str:
    """One line that counts the orders which need the GM's decision; empty if there are none."""
    count = len(review.undecided)
    return f"Orders that need your decision: {count}. See the Orders tab." if count else ""


def played_undecided(review: Review) -> str:
    return f"Played without a decision of yours:\n{_matters(review)}" if review.undecided else ""


def unsettled(review: Review) -> str:
    if not review.unsettled:
        return ""
    return f"No reply goes to {listed(review.unsettled)} until Refresh takes in the new manager."


def came_meanwhile(late: Sequence[Finding]) -> str:
    files = some_of([finding.place.file or "" for finding in late], _NAMED_MATTERS)
    return f"Came too late, while the session was being played: {files}."


def taken_in(decisions: Decisions) -> str:
    return f"Took in {_entries(decisions)} from the master." if decisions else ""


def teams_come(review: Review) -> str:
    if not review.new_teams:
        return ""
    return f"A legal starting team has come from {listed(review.new_teams)}: use Refresh."


def teams_taken_in(clubs: Sequence[str]) -> str:
    return f"Took in the starting team of {listed(clubs)}." if clubs else ""


def shown_again(decisions: Decisions) -> str:
    return f"The master shows {_entries(decisions)}, not yet taken in." if decisions else ""


def still_behind(sets: Sequence[Decisions]) -> str:
    if not sets:
        return ""
    return f"After Refresh it shows what you had typed later: {_entries(*sets)}."


def held(sets: Sequence[Decisions], forms: int) -> str:
    things = [counted(forms, "file") if forms else "", _entries(*sets) if sets else ""]
    what = " and ".join(filter(None, things))
    return f"Set aside for the session after, until this one is run again: {what}." if what else ""


def returned(files: int) -> str:
    return f"Put {counted(files, 'file')} back in the inbox." if files else ""


def _entries(*sets: Decisions) -> str:
    return counted(sum(map(how_many, sets)), "entry", "entries") + " of yours"
