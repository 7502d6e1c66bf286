"""The two bodies of a session's mail: what they say, and what a reply makes of them."""

import html
import re
from email.message import EmailMessage
from pathlib import Path

import pytest

from tests.support.builders import chronicle, club, league, lineup, orders, player, squad
from tests.support.mail.manager import section
from tests.support.publishing import bodies, letter_to, one_session, opened, with_league, words
from tests.support.typed import in_a_quote, read_text, wrapped
from united_xl.model.chronicle import Chronicle
from united_xl.model.club import Coach
from united_xl.model.findings import Finding
from united_xl.model.league import Editorial
from united_xl.model.notation import DF
from united_xl.model.orders import Orders
from united_xl.office.inbox.unpack import ReceivedFile, unwrap
from united_xl.reports.club.gather import club_reports
from united_xl.reports.letters import reminder_mail
from united_xl.reports.post_letters import corrected
from united_xl.rules.briefing import briefings
from united_xl.text.frame import block_to_edit
from united_xl.text.read.blocks import find_blocks

MARKUP = '<b>"R&D"</b>'


def both(draft):
    """What a reader sees of each body, with single spaces."""
    plain, page = bodies(draft)
    return " ".join(plain.split()), words(page)


def received(body, subtype):
    message = EmailMessage()
    message.set_content(body, subtype)
    (letter,) = unwrap(ReceivedFile("a.eml", Path("a.eml"), message.as_bytes(), None)).letters
    return letter.text


def quoted_html(page):
    """As a strict mail program quotes it: without any style."""
    inner = re.sub(r' style="[^"]*"', "", re.search("<body[^>]*>(.*)</body>", page, re.S)[1])
    return received(f"<div>Thanks!</div><blockquote>{inner}</blockquote>", "html")


@pytest.mark.parametrize("sessions", [0, 2, 5, 6])
def test_both_bodies_have_the_whole_report_and_end_with_the_block(sessions):
    story = with_league(chronicle(sessions), deadline="Friday at noon")
    own = briefings(story.league)
    for name, report in club_reports(story).items():
        block = " ".join(block_to_edit(own[name]).split())
        facts = [
            *(report.standing, *report.news, "Deadline: Friday at noon"),
            *(text for match in report.matches for text in (match.summary, match.incidents)),
            *(f"{p.name} {p.level}" for match in report.matches for p in match.sheet.players),
            *(answer.why for answer in report.answers),
            *(text for p in report.squad for text in (str(p.player.details), p.remarks)),
            *(why for _, why in report.departures),
            *(entry.reason.rstrip(".") for each in report.statements for entry in each.entries),
            f"Kfl in hand: {own[name].club.cash}",
            *(match.opponent for match in own[name].matches),
            *(f"Lot {lot.number}, " for lot in own[name].lots),
        ]
        for body in both(letter_to(story, name)):
            assert body.endswith(block)
            assert [fact for fact in facts if fact not in body.removesuffix(block)] == []


def test_a_line_shows_its_total_with_and_without_extras():
    story = one_session(league(), A=orders(lineup(gpp={"MF": 4}, hardness={"MF": 1})))
    played = section(bodies(letter_to(story))[0], "Your line-ups")
    assert "- GK/SW: 14\n  G 7\n" in played
    assert "- MF: 20\n  M1 5, M2 5, M3 5\n  15 before 4 GPP and 1 hardness\n" in played


def test_bans_are_the_clubs_own_and_its_next_opponents():
    clubs = (club(name, squad(X=player(f"Rough{name}", "DF-II-5", ban=9))) for name in "ABCDEF")
    story = one_session(league(*clubs))
    concerned = {"A", *(match.opponent for match in briefings(story.league)["A"].matches)}
    bans = section(bodies(letter_to(story))[0], "Bans and injuries")
    assert set(re.findall("Rough(.), banned for 7 matches", bans)) == concerned


def test_the_transfer_list_has_what_a_deal_must_say_and_only_an_address_that_is_shown():
    listed = squad(X=player("Freyley", "DF-I-7", dp=4, coached=1, asking=200))
    shy = club("B", listed, email="shy@example.org")
    bold = club("C", listed, email="bold@example.org", shows_address=True)
    now = league(shy, bold)
    for body in both(letter_to(Chronicle(now, now, now))):
        assert re.search(r"Freyley \(DF-I-7, 4 DP, coached 1\).{1,30}200 Kfl", body)
        assert "C, bold@example.org" in body
        assert "shy@" not in body


def test_the_clubs_coach_and_what_it_has_used_up_are_told():
    now = league(club(coach=Coach((DF,), 11, name="Michels"), discoveries=2, nl_sales=3))
    for body in both(letter_to(Chronicle(now, now, now))):
        assert "Michels Coach for DF up to level 11" in body
        assert "2 of 7 discoveries and 3 of 10 sales" in body


def test_a_reminder_ends_with_the_block_too():
    own = briefings(league())["A"]
    text = opened(reminder_mail(own)).get_body().get_content()
    assert [(b.is_ours, b.key) for b in find_blocks(in_a_quote(text))] == [(True, own.club.key)]


def test_earlier_prices_are_told():
    story = chronicle(3)
    sold = [h for chapter in story.chapters[:2] for h in chapter.events if h.kind == "hammer"]
    prices = [f"{hammer.bids[0][1]}" for hammer in sold if hammer.buyer]
    told = section(bodies(letter_to(story, story.league.clubs[0].name))[0], "Recent auction")
    assert re.findall(r"(\d+) Kfl", told) == prices[::-1] != []


@pytest.mark.parametrize("story", [lambda: one_session(league()), lambda: chronicle(5)])
def test_a_quote_of_the_whole_mail_holds_one_block_and_it_is_ours(story):
    plain, page = bodies(letter_to(story(), story().league.clubs[0].name))
    quotes = (in_a_quote(wrapped(plain, width)) for width in range(30, 80, 3))
    for quote in (*quotes, quoted_html(page)):
        assert [block.is_ours for block in find_blocks(quote)] == [True]


def test_a_block_edited_in_an_html_only_reply_is_read_and_names_stay_text():
    story = one_session(league(club(players=squad(**{MARKUP: "FW-I-3"}), manager=MARKUP)))
    page = bodies(letter_to(story))[1]
    assert '<b>"' not in page
    assert f"Dear {MARKUP}," in words(page)
    typed = html.escape('"<b>""R&D""</b>"')
    edited = re.sub(r"Coach: #\[[^]]*\]", lambda line: f"{line[0]} {typed}", page)
    read = read_text(quoted_html(edited), briefings(story.league)["A"])
    assert ([order.player for order in read.coaching], read.unreadable) == ([MARKUP], ())


@pytest.mark.parametrize("word", ["\nORDERS", "\nOrders", " Match 1 orders"])
def test_the_key_is_in_the_block_alone_and_the_gms_example_is_no_block(word):
    story = one_session(league())
    key = story.league.club("A").key
    example = f"Like this:{word} A\nSeason 1, session 2\nKey: {key}\nSell: D1\nEND"
    plain, page = bodies(letter_to(with_league(story, last_editorial=Editorial(example))))
    for body in (in_a_quote(plain), in_a_quote(wrapped(plain, 20)), quoted_html(page)):
        assert "Sell: D1" in body
        assert body.count(key) == 1
        assert [(block.is_ours, block.key) for block in find_blocks(body)] == [(True, key)]


def test_what_would_get_the_mail_clipped_is_left_to_an_attachment():
    faults = tuple(
        Finding(f"Line {n} cannot be read.", "It is void.", club="A") for n in range(400)
    )
    story = one_session(league(), A=Orders(unreadable=faults))
    draft = letter_to(with_league(story, last_editorial=Editorial("Ünited! " * 12_000)))
    assert len(draft) < 100_000
    for body in both(draft):
        assert "too long for a mail: see the zine" in body
        assert "too long for a mail: see your workbook" in body
        assert "Kfl in hand" in body
        assert body.endswith("END")


def test_the_html_loads_nothing_and_has_no_style_sheet():
    story = chronicle(2)
    page = bodies(letter_to(story, story.league.clubs[0].name))[1]
    assert not re.search(r"<(?:style|link|script|img)|src=|href=|url\(", page)


def test_a_correction_says_what_changed_at_the_top_of_both_bodies():
    draft = letter_to(one_session(league()))
    amended = corrected(draft, [f"The deadline: {MARKUP}"], played_again=False)
    for before, after in zip(both(draft), both(amended), strict=True):
        assert after.startswith("This is a correction")
        assert after.endswith(f"What has changed: - The deadline: {MARKUP} {before}")
