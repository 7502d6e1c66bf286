"""The GM's entries in words, so that he sees how they were understood before they take effect."""

from collections.abc import Iterator

from united_xl.model.club import Club
from united_xl.model.correspondence.press import Edit
from united_xl.model.decisions import Acceptance, Decisions, Excuse, HandScore, ManagerChange, Veto
from united_xl.model.division_plan import DivisionPlan, Resize
from united_xl.model.findings import Refusal
from united_xl.model.league import Applicant, League
from united_xl.model.words import counted, listed
from united_xl.reports.chapters import grouped
from united_xl.rules.decide import decide
from united_xl.rules.gm.managers import successors
from united_xl.rules.season.standings import dropped_clubs
from united_xl.workbooks.master.exception_words import described_squads, described_values
from united_xl.workbooks.master.inputs.changes import spoken


def described_entries(decisions: Decisions, league: League) -> list[str]:
    return [
        *_league(decisions, league),
        *_people(decisions, league),
        *_exceptions(decisions, league),
    ]


def in_force(league: League) -> list[str]:
    """Sentences on the leavers, vetoes, excuses and scores on record for the coming session."""
    return [
        *(_leaves(club, heir, league) for club, heir in successors(league)),
        *(_veto(Veto(*clubs, reason=league.veto_reason(clubs))) for clubs in league.vetoes),
        *([_divisions(league.division_plan, league)] if league.division_plan else []),
        *(f"The manager of {c.name} may send a starting team." for c in league.clubs if c.own_team),
        *(f"An NMR by {club} is excused." for club in league.excused),
        *(
            f"NMRs by {club} are excused later, in session {listed(str(e.session) for e in own)}."
            for club, own in grouped(league.excused_later, lambda e: e.club).items()
        ),
        *(
            f"{f.slot.label}: {f.home} v {f.away} ends {f.score[0]}-{f.score[1]}."
            for f in league.hand_scores
            if f.score
        ),
    ]


def _league(d: Decisions, league: League) -> Iterator[str]:
    before = league.settings.model_dump()
    for change in d.settings:
        old = spoken(before.get(change.key, ""))
        yield f"Setting {change.key}: {spoken(change.value)} instead of {old}."
    for label, deadline in (("Deadline", d.deadline), ("Next deadline", d.next_deadline)):
        if deadline is not None:
            yield f"{label}: {deadline or 'none'}."
    for issue, words in (("coming", d.editorial), ("last", d.last_editorial)):
        if words is not None:
            yield f"A new editorial or errata for the {issue} zine."
    if d.market is not None:
        yield f"The market is rewritten, with {counted(len(d.market.lots), 'lot')}."
    if d.divisions is not None:
        yield _divisions(d.divisions.plan, league)
    yield from map(_veto, d.vetoes)
    yield from map(_acceptance, d.acceptances)
    yield from (_edit(entry.edit) for entry in d.press_edits)
    for comment in (entry.comment for entry in d.comments):
        match = f"{comment.slot.label.lower()} of {comment.home} in session {comment.session}"
        yield f"{'A' if comment.text else 'No'} comment on {match}."


def _veto(veto: Veto) -> str:
    verdict = "vetoed" if veto.forbidden else "allowed again"
    why = f" ({veto.reason})" if veto.reason else ""
    return f"The deal between {veto.club} and {veto.other} is {verdict}{why}."


def _divisions(plan: DivisionPlan | None, league: League) -> str:
    if plan is None:
        return "The divisions stay as they are."
    if plan.change is Resize.DROP:
        return f"The close season drops Division {league.divisions}, and its clubs leave."
    rest = "go to the computer" if plan.computer else "stay vacant"
    return f"The close season adds Division {league.divisions + 1}. Clubs that nobody takes {rest}."


def _edit(edit: Edit) -> str:
    verdict = "edited" if edit.text else "printed as it came"
    piece = f"A piece of {edit.club} for session {edit.session}"
    return f"{piece} is {verdict if edit.printed else 'struck'}."


def _acceptance(entry: Acceptance) -> str:
    verdicts = {True: "are accepted", False: "are turned down", None: "are left to the rules"}
    which = f"The orders of {entry.club} in {entry.file}" if entry.file else "Some orders"
    return f"{which} {verdicts[entry.accepted]}."


def _people(d: Decisions, league: League) -> Iterator[str]:
    if d.waiting_list is not None:
        yield f"Waiting list: {listed(map(_applicant, d.waiting_list)) or 'nobody'}."
    present = {club.name: club.manager for club in league.clubs}
    yield from (_manager(change, present.get(change.club)) for change in d.managers)
    for sacking in d.sackings:
        yield f"The manager of {sacking.club} {'is sacked' if sacking.confirmed else 'stays'}."
    yield from _leavings(d, league)
    for entry in d.own_teams:
        if entry.players:
            yield f"{entry.club} has a starting team in place of its squad."
        else:
            may = "may" if entry.allowed else "may no longer"
            yield f"The manager of {entry.club} {may} send a starting team."
    yield from (f"{support.club} has {support.vp} support VP." for support in d.support)
    for rename in d.renames:
        who = f"{rename.player} of {rename.club}" if rename.player else rename.club
        yield f"{who} is renamed {rename.new_name}."


def _applicant(one: Applicant) -> str:
    notes = [f"for {one.waits_for}"] if one.waits_for else []
    notes += [] if one.zine else ["no zine"]
    return f"{one.name} ({', '.join(notes)})" if notes else one.name


def _leavings(d: Decisions, league: League) -> Iterator[str]:
    """Also of a leaver on record, if these entries give him another successor."""
    try:
        after = decide(league, d).league if d and (d.leavings or league.leaving) else league
    except Refusal:  # the fault is shown, and until it is mended nobody can say who takes over
        for entry in d.leavings:
            does = "leaves after this session" if entry.leaves else "stays"
            yield f"The manager of {entry.club} {does}."
        return
    yield from (f"The manager of {e.club} stays after all." for e in d.leavings if not e.leaves)
    promised = {(club.key, heir.name) for club, heir in successors(league)}
    for club, heir in successors(after):
        if (club.key, heir.name) not in promised:
            yield _leaves(club, heir, after)


def _leaves(club: Club, heir: Applicant, league: League) -> str:
    then = "Nobody is waiting for the club."
    if heir.name:
        then = f"{heir.name} ({heir.email or 'no address'}) then takes over."
    elif gone := dropped_clubs(league):
        then = "The club goes with the dropped division."
        if club.name not in gone:
            then = "The club is then free for a manager from the dropped division."
    return f"{club.manager} leaves {club.name} after this session. {then}"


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


def _exceptions(d: Decisions, league: League) -> Iterator[str]:
    yield from described_squads(d, league)
    yield from described_values(d, league)
    yield from map(_excuse, d.excuses)
    yield from map(_score, d.hand_scores)


def _excuse(e: Excuse) -> str:
    if e.span or e.sessions != 1:
        when = "sessions {} to {}".format(*e.span) if e.span else f"the next {e.sessions} sessions"
        return f"NMRs by {e.club} are excused in {when} ({e.reason})."
    which = "The last" if e.past else "A coming"
    verdict = "no longer excused" if e.withdrawn else "excused"
    return f"{which} NMR by {e.club} is {verdict} ({e.reason})."


def _score(entry: HandScore) -> str:
    when = f" of session {entry.session}" if entry.session else ""
    score = "ends {}-{}".format(*entry.score) if entry.score else "is left to the dice"
    winner = f", and {entry.winner} goes through" if entry.winner else ""
    return f"{entry.slot.label}{when} for {entry.club} {score}{winner} ({entry.reason})."
