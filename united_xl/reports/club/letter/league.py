"""The sections on what everybody may know of the session: table, market and the GM's words."""

from collections.abc import Iterable, Iterator

from united_xl.model.events import Route
from united_xl.reports.body.parts import Item, Paragraph, Part, Section, Subheading, Table, Tone
from united_xl.reports.club.letter.facts import RESULTS, ZINE, Facts
from united_xl.reports.public.view import Edition, Sale

_RECENT_PRICES = 24


def table(facts: Facts) -> Section:
    """Of the division that the club played in."""
    name = facts.report.club
    division = next(
        d for d in facts.public.every_division if any(r.now.club == name for r in d.table)
    )
    standings = [row.standing for row in division.table]
    rows = tuple(
        (
            f"{s.place}. {s.club}",
            f"{s.won}-{s.drawn}-{s.lost}",
            f"{s.scored}:{s.conceded}",
            str(s.points),
        )
        for s in standings
    )
    own = [row.now.club for row in division.table].index(name)
    part = Table(("Club", "W-D-L", "Goals", "Pts"), rows, "{0}: points {3} ({1}, goals {2})", own)
    has_begun = any(standing.played for standing in standings)
    notes = [Paragraph(division.footnote, Tone.QUIET)] if division.footnote else []
    return Section(f"Division {division.number}", (part, *notes) if has_begun else (), ZINE)


def market(facts: Facts) -> Section:
    public = facts.public
    deals = [
        Item(move.player, note=f"From {move.seller} to {move.buyer}")
        for move in public.moves
        if move.session == public.session and move.route is Route.DEAL
    ]
    parts: list[Part] = [_sale(sale) for sale in public.sales if sale.session == public.session]
    if deals:
        parts += [Subheading("Deals between clubs"), *deals]
    is_news = public.edition is not Edition.OPENING
    return Section("Auction and deals", tuple(parts) if is_news else (), ZINE)


def _sale(sale: Sale) -> Item:
    lot = f"Lot {sale.lot.number}, {sale.lot.description}"
    if sale.buyer:
        return Item(lot, f"{sale.winning_bid} Kfl", f"To {sale.buyer}, as {sale.name}")
    return Item(lot, "tied" if sale.tied else "unsold")


def past_prices(facts: Facts) -> Section:
    public = facts.public
    earlier = [sale for sale in public.sales if sale.buyer and sale.session < public.session]
    items = (
        Item(f"{sale.lot.description}, session {sale.session}", f"{sale.winning_bid} Kfl")
        for sale in reversed(earlier[-_RECENT_PRICES:])
    )
    return Section("Recent auction prices", tuple(items), RESULTS)


def from_the_gm(facts: Facts) -> Section:
    public = facts.public
    parts = (
        *_headed("Announcements", (notice.text for notice in public.notices)),
        *_headed("Errata", [public.editorial.errata]),
        *_headed("Editorial", [public.editorial.text]),
    )
    return Section("From the GM", parts, ZINE)


def _headed(heading: str, texts: Iterable[str]) -> Iterator[Part]:
    if written := [text.strip() for text in texts if text.strip()]:
        yield Subheading(heading)
        yield from (Paragraph("\n".join(text.splitlines())) for text in written)
