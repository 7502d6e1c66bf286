"""What the mail tells a manager of his job and his titles."""

from dataclasses import replace

import pytest

from tests.support.builders import alphabet_wins, chronicle, club, league, with_scores
from tests.support.master import decided
from tests.support.publishing import letter_to, one_session, opened
from united_xl.model import decisions as d
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.orders import Orders
from united_xl.reports import letters
from united_xl.reports.club.gather import club_reports
from united_xl.rules.briefing import briefings
from united_xl.rules.season import cup


def text_of(data):
    return opened(data).get_body(("plain",)).get_content()


def mail(story, name="A"):
    return text_of(letter_to(story, name))


def test_7_2_the_mail_tells_of_an_nmr_its_strike_and_the_danger():
    first = one_session(league(), B=Orders())
    assert "no orders from you for session 1: an NMR" in mail(first)
    assert "It is strike 1" in mail(first)
    assert "One more NMR can cost you your job" in mail(first)
    assert "NMR" not in mail(first, "B")
    assert "Your job is at risk" in mail(one_session(first.league))


def test_7_2_an_excused_nmr_is_called_no_strike():
    beforehand = one_session(league(excused=("A",)))
    excuse = d.Excuse(club="A", reason="ill", past=True)
    afterwards = decided(one_session(league()), d.Decisions(excuses=(excuse,)))
    for story in (beforehand, afterwards):
        assert "It is no strike against you." in mail(story)
        assert "your job" not in mail(story)


def test_7_2_an_untouched_form_is_told_truly_in_the_mail_and_the_report():
    story = one_session(league(), A=Orders(untouched=True))
    assert "came back just as I sent it" in mail(story)
    assert "no orders from you" not in mail(story)
    (answer,) = club_reports(story)["A"].answers
    assert "It is no strike." in answer.why


def test_7_2_an_excused_managers_reminder_threatens_nothing():
    own = briefings(league(club(nmrs=2), club("B", nmrs=2), excused=("A",)))
    excused, other = (text_of(letters.reminder_mail(own[name])) for name in "AB")
    assert "It is no strike" in excused
    assert "NMR" not in excused
    assert "you get an NMR" in other


@pytest.mark.parametrize("closed", [False, True])
def test_7_3_the_mail_tells_of_a_title_promotion_and_relegation(closed):
    now = with_scores(league(divisions=2, session=6), alphabet_wins)
    story = Chronicle(now, now, now, (Chapter(1, 5, True),))
    story = replace(one_session(now), season=now) if closed else story
    assert "You are champions of Division 1 with 20 points" in mail(story)
    assert "Your honours: Champion in Division 1" in mail(story)
    assert "finished 6th in Division 1 with 0 points, and are relegated to Division 2" in mail(
        story, "F"
    )
    assert "and are promoted to Division 1 for season 2." in mail(story, "G")
    assert "and play in Division 2 again for season 2." in mail(story, "J")


def test_6_1_the_cup_winner_is_told_at_once():
    story = chronicle(4)
    told = [c.name for c in story.league.clubs if "Cup winner" in mail(story, c.name)]
    assert told == [cup.winner(story.league)]
