"""No result changes without a new revision of the rules.

The orders are those that the format-1 league stores, so the computer managers play no part.
"""

import hashlib
import json
from dataclasses import replace

from united_xl.model.events import Match
from united_xl.office.open_league import open_league
from united_xl.office.record.facts import ledger_sums
from united_xl.office.record.journal import ORDERS, Kind
from united_xl.rules.match import shots
from united_xl.rules.revision import REVISION, REVISIONS
from united_xl.rules.session import play_session

# A released revision's line never changes. Revision 1's is what the code of 1.0.0 gives.
DIGESTS = {
    1: "0b0c13f3d1f1ab41",
    2: "c5cb32cb8cd5e597",
}

OTHER_SETTINGS = {
    "free_agency": True,
    "golden_minutes": True,
    "balance_lines": "outfield",
    "balance_repair": "cap",
    "unspent_vp": "forfeit",
}


def digest_of_results(gm):
    """The season as ordered; then with every switch turned, and half the clubs often silent."""
    with open_league(gm.root) as opened:
        record, entries = opened.record, opened.record.in_force()
        start = record.state(entries[0])
        season = [record.read(entry, ORDERS) for entry in entries if entry.kind is Kind.SESSION][:6]
    patchy = [
        dict(sorted(orders.items())[::2]) if number in (1, 2, 4) else orders
        for number, orders in enumerate(season)
    ]
    switched = replace(start, settings=start.settings.changed(OTHER_SETTINGS))
    results = [*results_of(start, season), *results_of(switched, patchy)]
    return hashlib.sha256(json.dumps(results).encode()).hexdigest()[:16]


def results_of(league, season):
    for orders in season:
        outcome = play_session(league, orders)
        league = outcome.league
        yield [match_facts(event) for event in outcome.events if isinstance(event, Match)]
        yield sorted(ledger_sums(outcome.events).items())
        yield [club_facts(club) for club in league.clubs]
        yield [(f.session, f.slot, f.clubs) for f in league.fixtures]
        yield [(lot.number, str(getattr(lot.offer, "level", "coach"))) for lot in league.lots]
        yield [(honour.title, honour.club, honour.player) for honour in league.history.honours]


def match_facts(match):
    sides = [
        (
            sorted((player.name, player.position, player.level) for player in side.sheet.players),
            side.sheet.strength.total,
            sorted((incident.what, incident.player) for incident in side.incidents),
        )
        for side in (match.home, match.away)
    ]
    fixture = match.fixture
    return fixture.clubs, fixture.score, fixture.shots, fixture.winner, match.shootout, sides


def club_facts(club):
    players = [
        (p.name, str(p.details), p.dp, p.ban, p.injured, p.goals, p.career_goals)
        for p in club.players
    ]
    return club.name, club.division, club.cash, club.vp, club.gpp, club.nmrs, club.flagged, players


def test_the_results_are_those_of_the_current_revision(first):
    assert digest_of_results(first) == DIGESTS.get(REVISION), (
        "Results have changed. Add a revision to united_xl/rules/revision.py, and its digest here."
    )


def test_a_changed_rule_changes_the_digest(first, monkeypatch):
    monkeypatch.setattr(shots, "_per", lambda surplus, per_shot: max(0, surplus // per_shot))
    assert digest_of_results(first) != DIGESTS[REVISION]


def test_every_revision_has_a_note_and_a_digest():
    assert list(REVISIONS) == list(DIGESTS) == list(range(1, REVISION + 1))
    assert all(REVISIONS.values())
