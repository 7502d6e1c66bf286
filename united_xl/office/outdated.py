"""What the GM's entries do to forms that are out, and to bids that are in."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from united_xl.model.club import Club, Coach
from united_xl.model.decisions import Decisions
from united_xl.model.findings import NOWHERE, Finding, Place, Refusal, Severity
from united_xl.model.league import League, Lot
from united_xl.model.orders import Orders, Typed
from united_xl.model.words import listed
from united_xl.rules.decide import decide
from united_xl.rules.season.standings import dropped_clubs

Inbox = Callable[[], Mapping[str, Orders]]  # each club's orders; asked for only if a lot changes


def outdated_forms(
    league: League, entries: Decisions, inbox: Inbox, *, played: bool = False
) -> list[Finding]:
    """A warning for each sort of change. With `played`, the session has been run with them."""
    try:
        after = decide(league, replace(entries, renames=())).league if entries else league
    except Refusal:  # each fault has a finding of its own
        return []
    action = (
        "The session was played with this change: Undo takes it back."
        if played
        else "If those forms have gone out, send the new ones that Refresh writes."
    )
    return [
        *lost_bids(league, after, inbox, _first([entries.market])),
        *(
            Finding(f"{change}, so {whose} outdated.", action, place, severity=Severity.WARNING)
            for change, whose, place in _changes(league, after, entries)
        ),
    ]


def _changes(before: League, after: League, entries: Decisions) -> Iterator[tuple[str, str, Place]]:
    """What changes, whose forms show it, and where it was typed."""
    everybody = "every club's form is"
    if _offers(before.lots) != _offers(after.lots):
        yield "The lots change", everybody, _first([entries.market])
    if before.settings.for_managers() != after.settings.for_managers():
        keys = listed(change.key for change in entries.settings)
        yield f"The settings change ({keys})", everybody, _first(entries.settings)
    pairs = list(zip(before.clubs, after.clubs, strict=True))
    renamed = {rename.club for rename in entries.renames if rename.player}
    if clubs := [a.name for a, b in pairs if _assets(a) != _assets(b) or a.name in renamed]:
        squads = (*entries.additions, *entries.moves, *entries.player_changes, *entries.removals)
        balances = (*entries.club_changes, *entries.adjustments, *entries.support)
        place = _first((*entries.own_teams, *squads, *balances, *entries.renames))
        yield "A squad or a balance changes", _forms_of(clubs), place
    if clubs := [a.name for a, b in pairs if (a.manager, a.key) != (b.manager, b.key)]:
        yield "A manager changes", _forms_of(clubs), _first((*entries.managers, *entries.sackings))
    if clubs := sorted(set(dropped_clubs(before)) ^ set(dropped_clubs(after))):
        place = _first((entries.divisions, *entries.adjustments, *entries.hand_scores))
        yield "It changes who leaves the league", _forms_of(clubs), place


def _assets(club: Club) -> object:
    """What a club's orders are judged against."""
    counters = club.nl_sales, club.discoveries
    return club.players, club.cash, club.vp, club.support_vp, club.gpp, counters


def _forms_of(clubs: Sequence[str]) -> str:
    return f"the form of {clubs[0]} is" if len(clubs) == 1 else f"the forms of {listed(clubs)} are"


def lost_bids(
    before: League, after: League, inbox: Inbox, place: Place = NOWHERE
) -> Iterator[Finding]:
    """A warning on each lot that changes or goes, and has bids."""
    old, new = _offers(before.lots), _offers(after.lots)
    changed = [lot for lot in before.lots if new.get(lot.number) != old[lot.number]]
    orders = inbox() if changed else {}
    for lot in changed:
        bidders = [
            club
            for club, given in orders.items()
            if any(bid.lot == lot.number for bid in given.bids)
            and (given.lots_shown is None or _offers(given.lots_shown).get(lot.number) == lot.offer)
        ]
        if bidders:
            what = "a coach" if isinstance(lot.offer, Coach) else lot.offer
            fate = "changes" if lot.number in new else "is withdrawn"
            yield Finding(
                f"Lot {lot.number} ({what}) {fate}, and has bids from {listed(sorted(bidders))}.",
                "That makes them void. They stand only if the lot stays as it was: "
                "a new offer can have a new number.",
                place,
                "5.4.3",
                Severity.WARNING,
            )


def _offers(lots: Iterable[Lot]) -> dict[int, object]:
    return {lot.number: lot.offer for lot in lots}


def _first(entries: Iterable[Typed | None]) -> Place:
    return next((entry.place for entry in entries if entry), NOWHERE)
