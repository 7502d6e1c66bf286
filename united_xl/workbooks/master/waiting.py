"""The GM's entries in words, so that he sees how they were understood before they take effect."""

from collections.abc import Iterator

from united_xl.model.decisions import Acceptance, Decisions, HandScore, ManagerChange
from united_xl.model.league import League
from united_xl.model.settings import SettingValue
from united_xl.model.words import counted, listed


def described_entries(decisions: Decisions, league: League) -> list[str]:
    return [*_league(decisions, league), *_people(decisions, league), *_exceptions(decisions)]


def in_force(league: League) -> list[str]:
    """Sentences on the vetoes, excuses and hand scores on record for the coming session."""
    return [
        *(f"The deal between {one} and {other} is vetoed." for one, other in league.vetoes),
        *(f"An NMR by {club} is excused." for club in league.excused),
        *(
            f"{f.slot.label}: {f.home} v {f.away} ends {f.score[0]}-{f.score[1]}."
            for f in league.hand_scores
            if f.score
        ),
    ]


def _league(d: Decisions, league: League) -> Iterator[str]:
    before = league.settings.model_dump()
    for change in d.settings:
        old = _spoken(before.get(change.key, ""))
        yield f"Setting {change.key}: {_spoken(change.value)} instead of {old}."
    for label, deadline in (("Deadline", d.deadline), ("Next deadline", d.next_deadline)):
        if deadline is not None:
            yield f"{label}: {deadline or 'none'}."
    for issue, words in (("coming", d.editorial), ("last", d.last_editorial)):
        if words is not None:
            yield f"A new editorial or errata for the {issue} zine."
    if d.market is not None:
        yield f"The market is rewritten, with {counted(len(d.market.lots), 'lot')}."
    for veto in d.vetoes:
        verdict = "vetoed" if veto.forbidden else "allowed again"
        yield f"The deal between {veto.club} and {veto.other} is {verdict}."
    yield from map(_acceptance, d.acceptances)


def _acceptance(entry: Acceptance) -> str:
    verdicts = {True: "are accepted", False: "are turned down", None: "are left to the rules"}
    which = f"The orders of {entry.club} in {entry.file}" if entry.file else "Some orders"
    return f"{which} {verdicts[entry.accepted]}."


def _people(d: Decisions, league: League) -> Iterator[str]:
    if d.waiting_list is not None:
        yield f"Waiting list: {listed(a.name for a in d.waiting_list) or 'nobody'}."
    present = {club.name: club.manager for club in league.clubs}
    yield from (_manager(change, present.get(change.club)) for change in d.managers)
    for sacking in d.sackings:
        yield f"The manager of {sacking.club} {'is sacked' if sacking.confirmed else 'stays'}."
    yield from (f"{support.club} has {support.vp} support VP." for support in d.support)
    for rename in d.renames:
        who = f"{rename.player} of {rename.club}" if rename.player else rename.club
        yield f"{who} is renamed {rename.new_name}."


def _manager(change: ManagerChange, present: str | None) -> str:
    who = f"{change.manager} ({change.email or 'no address'})"
    if change.computer:
        leaves = f", and {present} leaves" if present else ""
        return f"The computer takes over {change.club}{leaves}."
    if not change.manager:
        return f"{change.club} has no manager."
    if change.takeover or present == "":
        return f"{who} takes over {change.club}."
    return f"The manager of {change.club} is corrected to {who}. This is no takeover."


def _exceptions(d: Decisions) -> Iterator[str]:
    yield from (f"{a.club} gains {a.player}, {a.details} ({a.reason})." for a in d.additions)
    for p in d.player_changes:
        yield f"{p.player} of {p.club}: {p.what} becomes {_spoken(p.value)} ({p.reason})."
    yield from (f"{r.club} loses {r.player} ({r.reason})." for r in d.removals)
    for c in d.club_changes:
        yield f"{c.club}: {c.what} becomes {_spoken(c.value)} ({c.reason})."
    for e in d.excuses:
        which = "The last" if e.past else "A coming"
        verdict = "no longer excused" if e.withdrawn else "excused"
        yield f"{which} NMR by {e.club} is {verdict} ({e.reason})."
    yield from map(_score, d.hand_scores)


def _score(entry: HandScore) -> str:
    when = f" of session {entry.session}" if entry.session else ""
    score = "ends {}-{}".format(*entry.score) if entry.score else "is left to the dice"
    winner = f", and {entry.winner} goes through" if entry.winner else ""
    return f"{entry.slot.label}{when} for {entry.club} {score}{winner} ({entry.reason})."


def _spoken(value: SettingValue) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return f"{value:g}" if isinstance(value, float) else str(value) or "none"
