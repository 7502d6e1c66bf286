"""The end of every job: no reply in the outbox is outdated, and a held outbox says so."""

from united_xl.model.league import League
from united_xl.office.folder import Folder, When, files_in
from united_xl.office.holding import mark_outboxes
from united_xl.office.inbox.review import Review
from united_xl.office.outbox import RECEIPTS, REMINDERS, club_workbooks
from united_xl.office.outdated import changed_managers
from united_xl.sheets import disk


def settle_outbox(folder: Folder, league: League, seen: Review, held: str) -> None:
    """`league` is the record's. `seen` was judged as if the GM's entries were taken in.

    Nothing is for a newcomer until he is on record, and no reminder for a club that sent orders.
    """
    outbox, workbooks = folder.outbox(When.of(league)), club_workbooks(folder, league)
    changing = {workbooks[club].stem for club in changed_managers(league, seen.league)}
    answered = {workbooks[club].stem for club in seen.inbox.counted}
    for part, names in ((RECEIPTS, changing), (REMINDERS, changing | answered)):
        for path in files_in(outbox / part):
            if path.stem in names:
                disk.delete(path)
    mark_outboxes(folder, When.of(league), held)
