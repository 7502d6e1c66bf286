"""Orders for a later session: they are kept, and their manager is told what awaits them."""

from collections.abc import Iterator
from dataclasses import replace

from united_xl.model.correspondence.arrivals import Status
from united_xl.model.league import League
from united_xl.model.orders import Orders
from united_xl.model.team import Extra
from united_xl.model.words import listed
from united_xl.office.disk.folder import When
from united_xl.office.inbox.forms import Form
from united_xl.office.inbox.items import Item, error_on, item_of, warning_on


def for_later(form: Form, when: When, league: League) -> Item:
    if form.club in league.leaving:
        message = f"These orders are for {when}, but the club's manager leaves before that."
        return item_of(form, Status.NOT_USED, warning_on(form, message, form.not_used, "session"))
    close_season = league.last_session + 1
    if not 1 <= when.session <= close_season:
        message = (
            f"There is no session {when.session}. The close season is session {close_season}, "
            f"and after it comes season {when.season + 1}, session 1."
        )
        return item_of(form, Status.NOT_USED, error_on(form, message, form.not_used, "session"))
    session = f"session {when.session}" if when.season == league.season else when
    action = [
        "It is judged when that session comes. Bids on lots not yet published are void.",
        *(_outlook(form, form.orders, when, league) if form.orders else ()),
    ]
    item = item_of(form, Status.KEPT, warning_on(form, f"Kept for {session}.", " ".join(action)))
    return replace(item, hint=f"A form in your club's name, without a key, is kept for {when}.")


def _outlook(form: Form, orders: Orders, when: When, league: League) -> Iterator[str]:
    """Sentences on the matches of the later session, which the manager's form does not show."""
    this_season = league.fixtures if when.season == league.season else ()
    fixtures = [f for f in this_season if f.session == when.session and form.club in f.clubs]
    matches = [
        f"{f.slot.label.lower()} "
        + (f"at home to {f.away}" if f.home == form.club else f"away to {f.home}")
        for f in sorted(fixtures, key=lambda fixture: fixture.slot)
    ]
    if matches:
        yield f"You then play {listed(matches)}."
    for slot in (fixture.slot for fixture in fixtures if fixture.home == form.club):
        lineup = orders.lineups.get(slot)
        is_placed = lineup and any(boost.extra is Extra.HOME for boost in lineup.boosts)
        if lineup and lineup.picks and not is_placed and league.settings.home_points:
            yield f"You have placed no home points in {slot.label.lower()}."
