"""Managers come and go (§7.2): takeovers, sackings, and those who leave after a session."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from united_xl.model.club import Club
from united_xl.model.decisions import Leaving, ManagerChange, Sacking
from united_xl.model.events import Announcement, HandedOver, Outcome
from united_xl.model.league import Applicant, League
from united_xl.model.names import same_name
from united_xl.rules.founding import new_key
from united_xl.rules.gm.administration import known_club
from united_xl.rules.log import Illegal, Log
from united_xl.rules.market.transfer_list import without_offers
from united_xl.rules.season.standings import dropped_clubs

NOBODY = Applicant("")


def change_manager(league: League, entry: ManagerChange, log: Log) -> League:
    club = known_club(league, entry.club)
    if entry.computer and (entry.manager or entry.email):
        raise Illegal(None, f"{club.name} can have a manager or the computer, but not both.")
    if entry.takeover or bool(entry.manager) != bool(club.manager):
        league = _hand_over(league, club, Applicant(entry.manager, entry.email), log)
    if entry.computer != club.computer and not entry.manager:
        does = "takes over" if entry.computer else "no longer manages"
        log.events.append(Announcement(f"The computer {does} {club.name}.", "7.2"))
    club = replace(known_club(league, club.name), manager=entry.manager, email=entry.email)
    return league.with_clubs([replace(club, computer=entry.computer)])


def sack(league: League, entry: Sacking, log: Log) -> League:
    """The next on the waiting list takes over (§7.2); if there is none, nobody does."""
    club = known_club(league, entry.club)
    if not entry.confirmed:
        return league.with_clubs([replace(club, flagged=False)])
    if not club.manager:
        raise Illegal("7.2", f"{club.name} has no manager to sack.")
    successor, league = _next_in_line(league, club)
    return _hand_over(league, club, successor, log, sacked=True)


def give_notice(league: League, entry: Leaving, log: Log) -> League:
    """Note that the manager leaves once the coming session is played, or that he stays."""
    club = known_club(league, entry.club)
    others = _without(league.leaving, club.name)
    if not entry.leaves:
        return replace(league, leaving=others)
    if any(isinstance(e, HandedOver) and e.club == club.name for e in log.events):
        raise Illegal(
            "7.2",
            f"{club.name} cannot change hands both now and after this session. If its manager's "
            "orders are to count, take back the other change, and put his successor on the "
            "waiting list.",
        )
    if not club.manager:
        raise Illegal("7.2", f"{club.name} has no manager who could leave.")
    return replace(league, leaving=(*others, club.name))


def successors(league: League) -> Iterator[tuple[Club, Applicant]]:
    """Each club whose manager leaves, and who will get it. The higher division chooses first.

    Nobody is given a club that goes with a dropped division.
    """
    leaving = [club for club in league.clubs if club.name in league.leaving]
    gone = dropped_clubs(league)
    for club in sorted(leaving, key=lambda club: (club.division, club.name.casefold())):
        successor = NOBODY
        if club.name not in gone:
            successor, league = _next_in_line(league, club, passed_over=[club.manager])
        yield club, successor


def succeed(league: League, club: Club, successor: Applicant, log: Log) -> League:
    """The club changes hands once the session is played."""
    league = replace(league, excused=_without(league.excused, club.name))
    return _hand_over(_off_the_list(league, successor), club, successor, log, after_session=True)


def see_off(before: League, played: Outcome) -> Outcome:
    """The session's last step: the clubs of those who leave change hands, as `before` promised."""
    league, log = played.league, Log()
    for was, successor in successors(before):
        if was.name in league.leaving and (club := league.club(was.name)):
            league = succeed(league, club, successor, log)
    # Those who came with a new division, or from a dropped one, are newcomers as well.
    came = {event.club for event in played.events if isinstance(event, HandedOver)}
    excused = (club.name for club in league.clubs if club.manager and club.name in came)
    league = replace(league, leaving=(), excused=tuple(dict.fromkeys((*league.excused, *excused))))
    return replace(played, league=league, events=(*played.events, *log.events))


def _next_in_line(
    league: League, club: Club, passed_over: Collection[str] = ()
) -> tuple[Applicant, League]:
    """The first who waits for this club, or else for any; and the league without him waiting.

    One whom the GM has named for a new division has his club.
    """
    if plan := league.division_plan:
        passed_over = [*passed_over, *(new.manager for new in plan.clubs if new.manager)]
    names = {each.name for each in league.clubs}
    line = [a for a in league.waiting_list if not any(same_name(a.name, n) for n in passed_over)]
    for_this = (applicant for applicant in line if applicant.waits_for == club.name)
    for_any = (applicant for applicant in line if applicant.waits_for not in names)
    successor = next(for_this, None) or next(for_any, NOBODY)
    return successor, _off_the_list(league, successor)


def _off_the_list(league: League, applicant: Applicant) -> League:
    waiting = list(league.waiting_list)
    if applicant in waiting:
        waiting.remove(applicant)
    return replace(league, waiting_list=tuple(waiting))


def _without(clubs: tuple[str, ...], club: str) -> tuple[str, ...]:
    return tuple(other for other in clubs if other != club)


def _hand_over(
    league: League,
    club: Club,
    successor: Applicant,
    log: Log,
    *,
    sacked: bool = False,
    after_session: bool = False,
) -> League:
    """A clean record, none of the last manager's choices, and a key that he does not know.

    The newcomer may have had no form for the coming session, so an NMR in it is no strike.
    """
    league = replace(
        league,
        excused_later=tuple(e for e in league.excused_later if e.club != club.name),
        leaving=_without(league.leaving, club.name),
    )
    if successor.name and club.name not in league.excused:
        league = replace(league, excused=(*league.excused, club.name))
    news = []
    if club.manager:
        news.append(f"{club.manager} leaves {club.name}.")
    if successor.name:
        news.append(f"{successor.name} takes over {club.name}.")
    if news:
        log.events.append(Announcement(" ".join(news), "7.2"))
        change = HandedOver(club.name, club.manager, club.email, sacked, farewell=not sacked)
        log.events.append(replace(change, after_session=after_session))
    # Entries of 1.0.0 have no key secret and left a vacant club its key. They must replay alike.
    is_rekeyed = club.manager or (successor.name and league.key_secret)
    key = new_key(league, club, successor.name) if is_rekeyed else club.key
    club = replace(club, own_team=club.own_team and not club.manager)  # the offer was to him
    club = replace(club, manager=successor.name, email=successor.email, key=key)
    club = replace(without_offers(club), last_lineup={}, last_offside=False, shows_address=False)
    return league.with_clubs([replace(club, nmrs=0, nmrs_in_a_row=0, flagged=False)])
