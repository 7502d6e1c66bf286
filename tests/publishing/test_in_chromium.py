"""The zine and a session's mail as a browser lays them out, opened from a file."""

import re
import shutil
from dataclasses import replace
from functools import cache

import pytest

from tests.support.builders import after, chronicle
from tests.support.publishing import bodies, letter_to, one_session, page_of, with_league
from united_xl.demo.managers import all_orders
from united_xl.model.league import Editorial
from united_xl.model.names import LONGEST_NAME
from united_xl.model.settings import Settings
from united_xl.rules.founding import complete

pytestmark = pytest.mark.chromium

MARKUP = [
    "<b>",
    "</style><script>document.title='x'</script>",
    '"><img src="missing.png">',
    "{{ 7 * 7 }} &amp; Songo'o",
    "نادي القاهرة",
]
LONG = "W" * LONGEST_NAME
WIDTHS = [320, 390, 768, 1280]


@cache
def awkward(sessions):
    """A league of the worst names that a GM may type, with every option on."""
    start = after(0)
    names = [*MARKUP, *(f"{LONG[:-2]}{n:02}" for n in range(12 - len(MARKUP)))]
    clubs = tuple(
        replace(
            club,
            name=name,
            manager=name,
            players=tuple(
                replace(p, name=f"<i>{n:02}{LONG[5:]}") for n, p in enumerate(club.players)
            ),
        )
        for club, name in zip(start.clubs, names, strict=True)
    )
    settings = Settings(publish_odds=True, free_agency=True, golden_minutes=True)
    now = complete(replace(start, name=LONG, clubs=clubs, fixtures=(), settings=settings))
    chapters = ()
    for _ in range(sessions):
        before, story = now, one_session(now, **all_orders(now))
        now, chapters = story.league, chapters + story.chapters
    story = replace(story, season=before if before.is_close_season else now, chapters=chapters)
    words = " ".join(MARKUP) + "\n" + "x" * 500
    return with_league(story, deadline=LONG * 2, last_editorial=Editorial(words, words))


ISSUES = {
    "opening": lambda: chronicle(0),
    "60 clubs": lambda: chronicle(5, divisions=5, size=12),
    "awkward names": lambda: awkward(3),
    "awkward close season": lambda: awkward(6),
}


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def read(browser, tmp_path):
    """Opens some HTML. The page's `asked` lists all that it requested, or was refused."""
    context = browser.new_context(offline=True)

    def open_page(html):
        file = tmp_path / "zine.html"
        file.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.asked = []
        page.on("request", lambda request: page.asked.append(request.url))
        page.on("console", lambda message: page.asked.append(message.text))
        page.goto(file.as_uri())
        page.asked.remove(file.as_uri())
        return page

    yield open_page
    context.close()


def overhang(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    return page.evaluate(
        "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    )


@pytest.mark.parametrize("issue", ISSUES)
def test_no_sideways_scrolling_and_no_request(read, issue):
    page = read(page_of(ISSUES[issue]()))
    page.evaluate("document.querySelectorAll('details').forEach(round => round.open = true)")
    assert {width: overhang(page, width) for width in WIDTHS} == dict.fromkeys(WIDTHS, 0)
    page.emulate_media(media="print")
    assert overhang(page, 703) == 0  # A4 less its margins
    assert page.asked == []


@pytest.mark.parametrize("sessions", [3, 6])
def test_on_a_phone_every_table_leaves_room_for_its_names(read, sessions):
    page = read(page_of(chronicle(sessions, publish_odds=True)))
    page.set_viewport_size({"width": 320, "height": 800})
    narrowest = "cells => Math.min(...cells.map(cell => cell.offsetWidth))"
    assert page.locator("main > :not(#nmr) td.name").evaluate_all(narrowest) >= 80


def test_those_checks_can_fail(read):
    spoilt = '<img src="missing.png"><p style="width: 400px">wide</p></main>'
    page = read(page_of(chronicle(0)).replace("</main>", spoilt))
    assert overhang(page, 320) > 0
    assert any("missing.png" in request for request in page.asked)


@pytest.mark.parametrize("sessions", [3, 6])
def test_names_are_shown_as_typed(read, sessions):
    story = awkward(sessions)
    page = read(page_of(story))
    shown = page.locator(".standings .name b").all_inner_texts()
    assert sorted(shown) == sorted(club.name for club in story.league.clubs)
    assert " ".join(MARKUP) in page.inner_text("#editorial")
    assert re.search(f"<i>[0-9]{{2}}{LONG[5:]}", page.inner_text("#d1"))
    assert page.locator("script, img, b b, li i").count() == 0


@pytest.mark.parametrize("sessions", [2, 6])
def test_a_clubs_name_brings_its_card_into_view_and_no_other(read, sessions):
    story = chronicle(sessions)
    page = read(page_of(story))
    page.set_viewport_size({"width": 390, "height": 800})
    for name in (story.league.clubs[0].name, story.league.clubs[-1].name):
        page.locator("#clubs").get_by_role("link", name=name, exact=True).click()
        (card,) = page.locator(".card:visible").all()
        assert card.inner_text().startswith(name)
        assert 0 <= card.bounding_box()["y"] < 100


def violations(page):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    return {(rule["id"], node["html"]) for rule in found for node in rule["nodes"]}


@pytest.mark.axe
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize(("sessions", "width"), [(0, 390), (3, 390), (6, 1280)])
def test_axe_finds_no_fault_with_a_club_chosen(read, sessions, width, scheme):
    page = read(page_of(chronicle(sessions, publish_odds=True)))
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.evaluate("location.hash = 'club1-6'")
    assert violations(page) == set()


@pytest.mark.axe
def test_axe_can_fail(read):
    page = read(page_of(chronicle(0)).replace("</main>", '<p style="color: #ddd">pale</p></main>'))
    assert [rule for rule, _ in violations(page)] == ["color-contrast"]


def luminance(colour):
    """By WCAG's formula, from `rgb(r, g, b)`."""
    parts = (int(part) / 255 for part in re.findall("[0-9]+", colour)[:3])
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_cards_mark_stands_out_from_every_background(read, scheme):
    """axe measures text alone. WCAG asks 3:1 of a graphic."""
    page = read(page_of(chronicle(0)))
    page.emulate_media(color_scheme=scheme)
    colour = """name => {
        document.body.style.color = `var(--${name})`
        return getComputedStyle(document.body).color
    }"""
    mark = "name => getComputedStyle(document.querySelector('.key .' + name), '::before')"
    red = page.evaluate(f"{mark}.backgroundColor", "rc")
    yellows_edge = page.evaluate(f"{mark}.boxShadow", "yc")
    for ground in ("paper", "tint", "marker"):
        for ink in (red, yellows_edge):
            darker, lighter = sorted(map(luminance, (ink, page.evaluate(colour, ground))))
            assert (lighter + 0.05) / (darker + 0.05) >= 3


def test_a_manager_finds_his_club_and_its_matches_light_up(read):
    story = chronicle(2)
    name = story.league.clubs[-1].name
    page = read(page_of(story))
    page.get_by_role("link", name="Find your club").click()
    page.locator("#clubs").get_by_role("link", name=name, exact=True).click()
    lit = page.evaluate(
        """[...document.querySelectorAll('tr, .match')]
        .filter(row => getComputedStyle(row).backgroundColor != 'rgba(0, 0, 0, 0)')
        .map(row => row.textContent)"""
    )
    assert len(lit) == 1 + 2 + 2  # its line in the table, two results and two fixtures
    assert all(name in row for row in lit)


@pytest.mark.parametrize("sessions", [3, 6])
def test_a_mail_fits_a_phone_and_shows_names_as_typed(read, sessions):
    page = read(bodies(letter_to(awkward(sessions), MARKUP[1]))[1])
    assert (overhang(page, 320), page.asked) == (0, [])
    assert f"Dear {MARKUP[1]}," in page.inner_text("body")
    assert " ".join(MARKUP) in page.inner_text("body")
    assert page.locator("script, img, i").count() == 0
