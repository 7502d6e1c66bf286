"""The sections on what is to come: matches, absences, lots and the rest of the season."""

from united_xl.model.briefing import Appointment, Briefing, Venue
from united_xl.model.notation import write_positions
from united_xl.reports import wording
from united_xl.reports.body.parts import Item, Paragraph, Part, Section, Subheading, Tone
from united_xl.reports.chapters import grouped
from united_xl.reports.club.letter.facts import RESULTS, WORKBOOK, ZINE, Facts

_WHERE = {Venue.HOME: "at home to", Venue.AWAY: "away to", Venue.NEUTRAL: "against"}


def matches(facts: Facts) -> Section:
    briefing = facts.briefing
    parts: list[Part] = [Item(f"{m.slot.label}: {_opponent(m)}") for m in briefing.matches]
    if briefing.is_close_season:
        parts.append(Paragraph("Prizes, last coaching, ageing, promotion and relegation."))
    else:
        deals, sales = (
            "open" if on else "closed" for on in (briefing.deals_open, briefing.nl_open)
        )
        parts.append(Paragraph(f"Deals are {deals}. Sales to the NL are {sales}."))
        parts.append(Paragraph(_used(briefing), Tone.QUIET))
    if briefing.prizes:
        parts.append(Paragraph(f"Your prizes of {briefing.prizes} Kfl come in time for your bids."))
    return Section(f"Next: {wording.coming(briefing)}", tuple(parts))


def _used(briefing: Briefing) -> str:
    club, settings = briefing.club, briefing.settings
    return (
        f"This season you have made {club.discoveries} of {settings.max_discoveries} discoveries "
        f"and {club.nl_sales} of {settings.nl_sales_per_season} sales to the NL."
    )


def _opponent(match: Appointment) -> str:
    return f"{_WHERE[match.venue]} {match.opponent}"


def absences(facts: Facts) -> Section:
    """The club's own, and its next opponents'."""
    briefing = facts.briefing
    clubs = dict.fromkeys([briefing.club.name, *(match.opponent for match in briefing.matches)])
    absent = grouped((a for d in facts.public.divisions for a in d.absences), lambda a: a.club)
    parts: list[Part] = []
    for club in clubs:
        if lines := [f"{a.player}, {wording.absence(a.ban, a.injured)}" for a in absent[club]]:
            parts.append(Item(club, note="\n".join(lines)))
    if parts and briefing.is_close_season:
        parts.append(Paragraph(wording.BANS_WAIT, Tone.QUIET))
    if not absent[briefing.club.name] and facts.report.matches:
        parts.insert(0, Paragraph("None of your players is banned or injured."))
    return Section("Bans and injuries", tuple(parts), ZINE)


def on_offer(facts: Facts) -> Section:
    coming = facts.public.coming
    parts: list[Part] = [
        Item(f"Lot {lot.number}, {lot.description}", note="Again, after a tie" if lot.again else "")
        for lot in coming.lots
    ]
    if own := [agent for agent in coming.free_agents if agent.club == facts.briefing.club.name]:
        parts.append(Subheading("Your own free agents"))
        parts += (Item(agent.player, write_positions(agent.positions)) for agent in own)
    if len(coming.free_agents) > len(own):
        parts.append(Paragraph("Other clubs' free agents are listed in the block below."))
    return Section("On offer", tuple(parts), WORKBOOK)


def transfer_list(facts: Facts) -> Section:
    """With all that a deal must say of each player."""
    items = []
    for one in facts.briefing.transfer_list:
        seller = ", ".join(filter(None, (one.club, one.address)))
        items.append(Item(f"{one.player} ({one.terms})", f"{one.asking} Kfl", seller))
    return Section("The transfer list", tuple(items), ZINE)


def later_fixtures(facts: Facts) -> Section:
    items = (
        Item(f"Session {session}", note="\n".join(_opponent(match) for match in own))
        for session, own in facts.report.later_fixtures
    )
    return Section("Your later fixtures", tuple(items), RESULTS)
