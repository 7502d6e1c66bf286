"""Letters to people who have no club: one who has gone, and those who wait.

They are made from the public view alone, so they can hold no key, form or other secret.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from united_xl.model.events import Disbanded
from united_xl.model.league import Applicant, League
from united_xl.model.words import listed
from united_xl.reports import wording
from united_xl.reports.handovers import Departure
from united_xl.reports.mail import Attachment, addresses, draft
from united_xl.reports.public.clubs import last_results, where_it_stands
from united_xl.reports.public.view import PublicView


def on_the_list(name: str) -> str:
    """What the GM sees in place of a club, beside mail to or from somebody who waits."""
    return f"Waiting: {name}"


def parting_mail(public: PublicView, gone: Departure, email: str, zine: Attachment) -> bytes:
    """A dismissal or a farewell. Only a farewell after his last session has the zine."""
    change = gone.change
    void = "The forms that you have for the club no longer count."
    if change.sacked:
        about = "you are no longer its manager"
        news = [
            f"I am sorry to tell you that you are sacked as manager of {change.club} (rule 7.2). "
            + void
        ]
    else:
        about = "thank you" if gone.manages else "thank you and farewell"
        thanks = "Thank you for managing them." if gone.manages else "Thank you for playing."
        news = [
            f"Your time as manager of {change.club} has ended. {thanks} {void}",
            *(_last_session(public, change.club) if has_zine(gone) else ()),
            where_it_stands(public, change.club),
        ]
    again = "If you would like to play again, write to me for a place on the waiting list."
    if gone.manages:
        again = f"You are the manager of {gone.manages}, which has a mail and a form of its own."
    if gone.disbanded:
        about = "the club leaves the league"
        news[0] = (
            f"The bottom division is dropped, and I am sorry that {change.club} "
            f"leave the league with it. Thank you for managing them. {void}"
        )
        again = _what_he_gets(gone.disbanded) or again
    text = _joined([f"Dear {change.manager},", *news, again])
    subject = f"{public.league}, {change.club}: {about}"
    return draft(change.manager, email, subject, text, [zine] if has_zine(gone) else [])


def _what_he_gets(gone: Disbanded) -> str:
    if gone.instead:
        offer = f"You take over {gone.instead} instead: another mail has your form."
    elif gone.waits:
        offer = "You and your division's other managers are at the head of the waiting list."
    else:
        return ""
    return f"{offer} If you would rather stop, reply and tell me."


def has_zine(gone: Departure) -> bool:
    return gone.saw_it_through and not gone.change.sacked


def _last_session(public: PublicView, club: str) -> Iterator[str]:
    yield f"{public.title} was your last with them. Its zine is attached."
    yield "\n".join(f"- {result}" for result in last_results(public, club))


@dataclass(frozen=True, slots=True)
class Subscriber:
    """An address on the waiting list that gets the zine. Several people may share it."""

    address: str
    people: tuple[tuple[int, Applicant], ...]  # each with his place in the line

    @property
    def name(self) -> str:
        return listed(dict.fromkeys(applicant.name for _, applicant in self.people))


def subscribers(league: League, served: Collection[str] = ()) -> list[Subscriber]:
    """Each address once, less the managers' and those `served`: they get the zine anyway."""
    managers = (address for club in league.clubs for address in addresses(club.email))
    have_it = {address.lower() for address in (*managers, *served)}
    found: dict[str, Subscriber] = {}
    for place, applicant in enumerate(league.waiting_list, 1):
        for address in addresses(applicant.email) if applicant.zine else ():
            if address.lower() not in have_it:
                known = found.get(address.lower(), Subscriber(address, ()))
                people = tuple(dict.fromkeys((*known.people, (place, applicant))))
                found[address.lower()] = Subscriber(known.address, people)
    return list(found.values())


def waiting_mail(public: PublicView, subscriber: Subscriber, zine: Attachment) -> bytes:
    is_shared = len(subscriber.people) > 1
    text = _joined(
        [
            f"Dear {subscriber.name},",
            f"Here is the zine of {public.league}: {public.title.lower()}. It is attached, and "
            "opens in any browser.",
            *(_place(place, applicant, is_shared) for place, applicant in subscriber.people),
            "I will write when there is a club for you. If you no longer want the zine, or your "
            "place, reply and tell me.",
        ]
    )
    subject = f"{public.league}: the zine of {public.title.lower()}"
    return draft(subscriber.name, subscriber.address, subject, text, [zine])


def _place(place: int, applicant: Applicant, by_name: bool) -> str:
    who = f"{applicant.name} is" if by_name else "You are"
    club = f", for {applicant.waits_for}" if applicant.waits_for else ""
    return f"{who} {wording.ordinal(place)} on the waiting list{club}."


def _joined(paragraphs: Iterable[str]) -> str:
    return "\n\n".join(filter(None, paragraphs))
