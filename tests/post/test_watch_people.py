"""With nobody there, a manager leaves, another comes, and the waiting list reads and replies."""

from dataclasses import replace

from tests.office.conftest import _each_form_once  # noqa: F401
from tests.post.test_watch import FIRST_DEADLINE, HOUR, start  # noqa: F401
from tests.support.gm import small_league
from tests.support.mail.post import NOTICES, bounce_of, filled, letter
from united_xl.model.events import Nmr
from united_xl.model.league import Applicant
from united_xl.office import jobs

WAITING = tuple(Applicant(name, f"{name.lower()}@example.org") for name in ("Heir", "Kim", "Lost"))


def test_watch_hands_the_club_over_and_keeps_the_waiting_list_informed(start):  # noqa: F811
    league = small_league()
    leaver = league.clubs[0]
    watched = start(replace(league, waiting_list=WAITING, leaving=(leaver.name,)))
    gm = watched.gm
    watched.round()
    watched.orders_come()
    holiday = filled(gm.league, gm.league.clubs[0], session=2)
    watched.mailbox.deliver(letter(leaver.email, holiday), watched.now)
    watched.round()

    sent = dict(watched.round(FIRST_DEADLINE + HOUR))
    assert (watched.session, list(gm.chronicle.each(Nmr))) == (2, [])
    assert "farewell" in sent[leaver.email]["Subject"]
    assert "welcome" in sent["heir@example.org"]["Subject"]
    assert NOTICES not in sent

    for mail in (
        letter("Kim@example.org", text="Any club will do."),
        letter("kim@example.org", b"a photograph", text="This is me."),
        bounce_of(sent["lost@example.org"]),
    ):
        watched.mailbox.deliver(mail, watched.now)
    [(address, notice)] = watched.round()
    assert address == NOTICES
    assert "lost@example.org (Waiting: Lost) fails" in notice.get_body().get_content()
    watched.mailbox.deliver(letter(leaver.email, holiday, text="Thank you too."), watched.now)
    [(address, notice)] = watched.round()
    assert f"a former manager of {leaver.name}" in notice.get_body().get_content()
    assert (address, watched.round()) == (NOTICES, [])

    result = jobs.check(gm.root)
    assert sorted((m.club, m.text) for m in result.view.messages) == [
        ("Waiting: Kim", "Any club will do."),
        ("Waiting: Kim", "This is me."),
    ]
    assert [finding for finding in result.findings if finding.club is None] == []
