"""The letters to those who come, those who go and those who wait."""

from dataclasses import replace

import pytest

from tests.support.builders import alphabet_wins, club, league, with_scores
from tests.support.master import decided
from tests.support.publishing import bodies, letter_to, one_session, opened
from united_xl.model import decisions as d
from united_xl.model.chronicle import Chronicle
from united_xl.model.league import Applicant
from united_xl.model.orders import Orders
from united_xl.office.outgoing.issue import Issue
from united_xl.reports.public_letters import parting_mail, subscribers, waiting_mail

NEW = Applicant("New", "new@example.org")
TAKEOVER = {"managers": (d.ManagerChange("A", NEW.name, NEW.email, takeover=True),)}
SACKING = {"sackings": (d.Sacking("A", True),)}


def start(*waiting, leaving=(), **values):
    own = club(**{"email": "old@example.org", **values})
    return league(own, waiting_list=waiting or (NEW,), leaving=leaving)


def after(story, **entries):
    return decided(story, d.Decisions(**entries))


def played_on(story):
    later = one_session(story.league)
    return replace(later, chapters=story.chapters + later.chapters)


def is_welcome(story):
    return "welcome" in opened(letter_to(story))["Subject"]


def text(message):
    return message.get_body(("plain",)).get_content()


def partings(story):
    issue = Issue(story)
    letters = (parting_mail(issue.public, g, g.change.email, issue.zine) for g in issue.departures)
    return [opened(letter) for letter in letters]


def attached(message):
    return [part.get_filename() for part in message.iter_attachments()]


WAYS_IN = {
    "from the waiting list": lambda: one_session(start(leaving=("A",))),
    "by takeover": lambda: after(one_session(start()), **TAKEOVER),
    "after a sacking": lambda: after(one_session(start()), **SACKING),
    "vacant": lambda: after(one_session(start(manager="", email="")), **TAKEOVER),
    "computer": lambda: after(one_session(start(manager="", email="", computer=True)), **TAKEOVER),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_7_2_a_newcomer_is_welcomed_once_and_not_blamed(way):
    story = WAYS_IN[way]()
    own, letter = story.league.club("A"), letter_to(story)
    assert opened(letter)["To"] == "New <new@example.org>"
    assert opened(letter)["Subject"].endswith("A: welcome, and your form for session 2")
    for body in bodies(letter):
        for said in ("You are now the manager of A.", "clean record", "How to play", own.key):
            assert said in body
        assert all(name in body for name in own.names)
        for unsaid in ("NMR", "line-ups as played", "What became of", "old@"):
            assert unsaid not in body
    assert f"- Kfl: {own.cash}\n" in bodies(letter)[0]
    assert Issue(story).reports["A"].answers == ()
    assert not is_welcome(played_on(story))


@pytest.mark.parametrize("way", ["from the waiting list", "by takeover", "after a sacking"])
def test_7_2_the_zine_tells_of_the_change_and_lists_no_nmr_of_the_last_manager(way):
    public = Issue(WAYS_IN[way]()).public
    assert [notice.text for notice in public.notices] == [
        "Manager of A leaves A. New takes over A."
    ]
    assert [record.club for record in public.nmrs] == list("BCDEF")


def test_a_corrected_name_neither_makes_a_newcomer_nor_unmakes_one():
    correction = {"managers": (d.ManagerChange("A", "Right", "right@example.org"),)}
    old_hand = after(one_session(start()), **correction)
    assert (is_welcome(old_hand), partings(old_hand)) == (False, [])
    assert is_welcome(after(WAYS_IN["by takeover"](), **correction))


def test_a_new_key_for_the_same_man_is_neither_welcome_nor_farewell():
    same = d.ManagerChange("A", "Manager of A", "old@example.org", takeover=True)
    story = after(one_session(start()), managers=(same,))
    assert (is_welcome(story), partings(story)) == (False, [])


def test_a_welcome_and_a_farewell_follow_a_renamed_club():
    story = after(WAYS_IN["from the waiting list"](), renames=(d.Rename("A", "Z"),))
    assert "manager of Z" in bodies(letter_to(story, "Z"))[0]
    [farewell] = partings(story)
    assert ["Z" in line for line in text(farewell).splitlines() if line[:1] == "-"] == [True, True]


def test_the_farewell_has_his_last_results_and_the_zine():
    story = one_session(start(leaving=("A",)), A=Orders())
    [letter] = partings(story)
    assert (letter["To"], attached(letter)) == ("Manager of A <old@example.org>", ["zine.html"])
    for match in (f for f in story.league.fixtures if f.session == 1 and "A" in f.clubs):
        assert f"{match.home} {match.score[0]}–{match.score[1]} {match.away}" in text(letter)
    [late] = partings(played_on(story))
    assert attached(late) == []
    assert partings(played_on(played_on(story))) == []


def test_a_farewell_after_the_close_season_tells_how_the_club_finished():
    now = with_scores(league(divisions=2, session=6, leaving=("G",)), alphabet_wins)
    [letter] = partings(replace(one_session(now), season=now))
    assert "G finished 1st in Division 2 with 20 points, and start season 2 in Division 1." in text(
        letter
    )


@pytest.mark.parametrize(
    "change",
    [
        *TAKEOVER["managers"],
        d.ManagerChange("A", "", ""),
        d.ManagerChange("A", "", "", False, True),
    ],
)
def test_whoever_goes_is_thanked_and_has_the_zine_only_of_a_session_that_was_his(change):
    first = start()
    [between] = partings(after(one_session(first), managers=(change,)))
    [before] = partings(played_on(after(Chronicle(first, first, first), managers=(change,))))
    assert all("Thank you" in text(letter) for letter in (between, before))
    assert (attached(between), attached(before)) == (["zine.html"], [])


def test_7_2_the_sacked_manager_is_told_so():
    [letter] = partings(WAYS_IN["after a sacking"]())
    assert (letter["To"], attached(letter)) == ("Manager of A <old@example.org>", [])
    assert "you are sacked as manager of A" in text(letter)
    assert "Thank you" not in text(letter)


def test_each_address_on_the_waiting_list_gets_one_zine_with_its_places():
    waiting = (
        Applicant("None"),
        Applicant("Father", "home@example.org"),
        Applicant("Bad", "no address"),
        Applicant("Off", "off@example.org", zine=False),
        Applicant("Manager", "OLD@example.org"),
        Applicant("Son", "Home@example.org", waits_for="B"),
        Applicant("Last", "last@example.org"),
    )
    issue = Issue(one_session(start(*waiting)))
    people = subscribers(issue.chronicle.league)
    home, last = (opened(waiting_mail(issue.public, one, issue.zine)) for one in people)
    assert (home["To"], attached(home)) == ("Father and Son <home@example.org>", ["zine.html"])
    assert "Father is 2nd on the waiting list." in text(home)
    assert "Son is 6th on the waiting list, for B." in text(home)
    assert "You are 7th on the waiting list." in text(last)


def test_no_zine_goes_before_a_session_or_to_one_who_has_it_in_another_letter():
    leaver, other = Applicant("Manager of A", "old@example.org"), Applicant("O", "o@example.org")
    first = start(leaver, NEW, other, leaving=("A",))
    assert Issue(Chronicle(first, first, first)).subscribers(first) == []
    story = one_session(first)
    assert [one.name for one in Issue(story).subscribers(story.league)] == ["O"]


def test_one_who_goes_to_another_club_is_not_sent_to_the_waiting_list():
    moved = d.ManagerChange("B", "Manager of A", "old@example.org", takeover=True)
    story = after(one_session(start()), managers=(*TAKEOVER["managers"], moved))
    stays, goes = map(text, partings(story))
    assert ("You are the manager of B" in stays, "waiting list" in stays) == (True, False)
    assert ("You are the manager" in goes, "waiting list" in goes) == (False, True)
