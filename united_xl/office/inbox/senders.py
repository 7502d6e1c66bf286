"""Which club an e-mail is from, or who on the waiting list."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from united_xl.model.league import League
from united_xl.model.words import listed
from united_xl.office.inbox.forms import Form
from united_xl.office.inbox.unpack import Letter
from united_xl.reports.mail import addresses


def senders(letters: Sequence[Letter], forms: Iterable[Form], league: League) -> dict[Letter, str]:
    """The club whose key an e-mail holds, or else the one whose address on record sent it.

    One that points to several clubs has none: nothing of it may be told to the wrong one.
    """
    keyed, by_address = defaultdict(set), defaultdict(set)
    for form in forms:
        for letter in _outwards(form.file.letter):
            if form.club and form.proven:
                keyed[letter].add(form.club)
    for club in league.clubs:
        for address in addresses(club.email):
            by_address[address.lower()].add(club.name)
    found = {}
    for letter in letters:
        text = letter.text.upper()
        quoted = {club.name for club in league.clubs if club.key and club.key.upper() in text}
        written_by = (by_address[around.sender] for around in _outwards(letter))
        for clubs in (keyed[letter], quoted, *written_by):
            if len(clubs) == 1:
                [found[letter]] = clubs
                break
    return found


def applicants(letters: Iterable[Letter], league: League) -> dict[Letter, str]:
    """The name on the waiting list with the address that sent it; of several, all of them."""
    by_address = defaultdict(list)
    for applicant in league.waiting_list:
        for address in addresses(applicant.email):
            by_address[address.lower()].append(applicant.name)
    return {
        letter: listed(dict.fromkeys(by_address[letter.sender]))
        for letter in letters
        if letter.sender in by_address
    }


def _outwards(letter: Letter | None) -> Iterator[Letter]:
    """An e-mail, and those that it was forwarded in."""
    while letter:
        yield letter
        letter = letter.forwarded_in
