"""The league that the GM's entries apply to, with the scorers that format 1 did not store."""

from united_xl.model.decisions import Decisions
from united_xl.model.league import League
from united_xl.office.record.journal import EVENTS, EntryHeader, Record
from united_xl.rules.gm.scorers import with_scorers


def ready_for(entries: Decisions, league: League, record: Record, after: EntryHeader) -> League:
    """`league` is as the entry `after` left it. Only scores and moves need the scorers."""
    if not (entries.hand_scores or entries.moves):
        return league
    season = (e for e in record.in_force() if e.when.season == league.season and e.id <= after.id)
    return with_scorers(league, (event for e in season for event in record.read(e, EVENTS)))
