"""Scores that the GM rolled by hand, or corrects (§7.7)."""

from dataclasses import replace

from united_xl.model.decisions import HandScore
from united_xl.model.events import Announcement
from united_xl.model.league import Fixture, League
from united_xl.model.notation import Slot
from united_xl.rules.founding import complete
from united_xl.rules.gm.administration import known_club
from united_xl.rules.gm.exceptions import RULE, because, record
from united_xl.rules.gm.goals import take_back_goals
from united_xl.rules.income import bonus
from united_xl.rules.log import Illegal, Log


def set_score(league: League, entry: HandScore, log: Log) -> League:
    fixture = _fixture(league, entry)
    scored = _scored(league, fixture, entry)
    result = "{}-{}".format(*scored.score) if scored.score else "left to the dice"
    what = f"{fixture.home} v {fixture.away} in session {fixture.session} is {result}"
    line = because(what, entry.reason)
    for name in fixture.clubs:
        record(known_club(league, name), line, log)
    if fixture.session < league.session:
        log.events.append(Announcement(f"Corrected: {what}.", RULE))
        return _correct(league, fixture, scored, line, log)
    others = [f for f in league.hand_scores if (f.slot, f.clubs) != (fixture.slot, fixture.clubs)]
    return replace(league, hand_scores=(*others, scored) if scored.score else tuple(others))


def _fixture(league: League, entry: HandScore) -> Fixture:
    club = known_club(league, entry.club)
    session = league.session if entry.session is None else entry.session
    if session > league.session:
        raise Illegal(RULE, f"Session {session} is later than the coming one.")
    if session < league.session and not (entry.slot.is_league and entry.score):
        message = "Of a session that is played, only a league match can be given another score."
        raise Illegal(RULE, message)
    for fixture in league.fixtures:
        if (fixture.session, fixture.slot) == (session, entry.slot) and club.name in fixture.clubs:
            return fixture
    raise Illegal(RULE, f"{club.name} has no {entry.slot.label} fixture in session {session}.")


def _scored(league: League, fixture: Fixture, entry: HandScore) -> Fixture:
    score = entry.score
    if score and min(score) < 0:
        raise Illegal(RULE, "Goals cannot be below 0.")
    if not score or fixture.slot.is_league:
        return replace(fixture, score=score)
    named = known_club(league, entry.winner).name if entry.winner else ""
    winner = named if score[0] == score[1] else fixture.clubs[score[0] < score[1]]
    if winner not in fixture.clubs:
        raise Illegal("6.1", f"A drawn tie needs a winner: {fixture.home} or {fixture.away}.")
    if named not in ("", winner):
        raise Illegal("6.1", f"By that score, with {fixture.home} first, {winner} wins the tie.")
    return replace(fixture, score=score, winner=winner)


def _correct(league: League, old: Fixture, new: Fixture, line: str, log: Log) -> League:
    """The table changes, and each club's bonus with it, as far as it can still be paid back.

    Like any score that the dice did not give, the new one has no scorers and no shots.
    """
    league, new = take_back_goals(league, old, log), replace(new, shots=None)
    for name in old.clubs:
        club = known_club(league, name)
        (kfl, vp), (had_kfl, had_vp) = (bonus(f, name, league.settings) for f in (new, old))
        club = log.kfl(club, max(kfl - had_kfl, -club.cash), line, RULE)
        league = league.with_clubs([log.vp(club, max(vp - had_vp, -club.vp), line, RULE)])
    fixtures = (new if fixture == old else fixture for fixture in league.fixtures)
    return with_super_cup_afresh(replace(league, fixtures=tuple(fixtures)))


def with_super_cup_afresh(league: League) -> League:
    """A changed table may have another champion, so a Super Cup still to come is paired again."""
    played = tuple(fixture for fixture in league.fixtures if fixture.slot is not Slot.SUPER_CUP)
    league = complete(replace(league, fixtures=played))
    coming = {(fixture.slot, fixture.clubs) for fixture in league.coming_fixtures}
    if any((fixture.slot, fixture.clubs) not in coming for fixture in league.hand_scores):
        raise Illegal(RULE, "This changes the Super Cup: first take back the score set for it.")
    return league
