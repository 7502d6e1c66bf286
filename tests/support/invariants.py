"""What must hold after every session, whatever the orders. Written from the rulebook's numbers."""

from collections import Counter

from united_xl.model.club import Club
from united_xl.model.events import Disbanded, Founded, LedgerLine, Match
from united_xl.model.outcomes import OrderOutcome, Result


def balances(club):
    return {
        "Kfl": club.cash,
        "VP": club.vp,
        "Support VP": club.support_vp,
        "GPP": club.gpp,
        "Players": len(club.players),
        "Levels": sum(player.level for player in club.players),
    }


def check_session(before, outcome):
    after = outcome.league
    founded = [Club(e.club, e.division, ()) for e in outcome.events if isinstance(e, Founded)]
    gone = {event.club for event in outcome.events if isinstance(event, Disbanded)}
    divisions = before.divisions + bool(founded) - bool(gone)
    sizes = dict.fromkeys(range(1, divisions + 1), before.division_size)
    assert Counter(club.division for club in after.clubs) == sizes
    ledger = Counter()
    for entry in outcome.events:
        if isinstance(entry, LedgerLine):
            ledger[entry.club, entry.account] += entry.amount
    for old in (club for club in before.clubs if club.name in gone):
        assert all(ledger[old.name, account] == -had for account, had in balances(old).items())
    stayed = [club for club in before.clubs if club.name not in gone]
    for old, new in zip([*stayed, *founded], after.clubs, strict=True):
        for account, balance in balances(new).items():
            assert balance == balances(old)[account] + ledger[old.name, account] >= 0
        _check_squad(new, may_be_short=before.is_close_season)
    matches = [event for event in outcome.events if isinstance(event, Match)]
    played = {(m.fixture.slot, m.fixture.clubs) for m in matches if m.fixture.slot != "Replay"}
    assert played == {(fixture.slot, fixture.clubs) for fixture in before.coming_fixtures}
    for match in matches:
        assert match.fixture.slot.is_league or match.fixture.winner in match.fixture.clubs
        for side in (match.home, match.away):
            _check_team(side.sheet)


def check_outcomes(orders, outcome):
    """Each order has one outcome. A void one says why, in findings of its own club."""
    recorded = [event for event in outcome.events if isinstance(event, OrderOutcome)]
    times = Counter((each.club, each.order) for each in recorded)
    assert {times[club, key] for club, own in orders.items() for key in own.by_id()} <= {1}
    explained = {(each.club, each.other) for each in recorded if each.other and each.findings}
    for each in recorded:
        assert (
            each.result is not Result.VOID or each.findings or (each.club, each.other) in explained
        )
        assert each.result is not Result.DONE or not any(f.is_error for f in each.findings)
        assert all(f.club == each.club and f in outcome.findings for f in each.findings)


def _check_squad(club, may_be_short):
    assert (0 if may_be_short else 11) <= len(club.players) <= 30
    assert len({player.name.casefold() for player in club.players}) == len(club.players)
    assert club.gpp <= 40
    assert club.nl_sales <= 10
    assert {*club.last_lineup, club.kicker} <= {*club.names, ""}
    for player in club.players:
        assert (0 if player.is_youth else 1) <= player.level <= 13  # a coach and topscorer levels
        assert player.is_youth or player.coached <= 3


def _check_team(sheet):
    places, strength = Counter(on.position for on in sheet.players), sheet.strength
    assert len({on.name for on in sheet.players}) == len(sheet.players) <= 11
    assert places["GK"] == 1 >= places["SW"]
    assert min(places["DF"], places["MF"], places["FW"]) >= 2
    assert not (strength.offside and places["SW"])
    extras = strength.extras
    assert max(sum(extras.gpp), sum(extras.hardness)) <= 10
    assert sum(extras.home) <= 7
    assert min(*extras.gpp, *extras.hardness, *extras.home) >= 0
    assert not any(points % 2 for points in (*extras.gpp[:2], *extras.hardness[:2]))
    for gk, sw, *field in (strength.bare, strength.total):
        lines = [line for line in (*field, 2 * (gk + sw) if strength.bare.gk else 0) if line]
        assert max(lines, default=0) <= 3 * min(lines, default=0)
