"""The public view has no room for a secret, and does not change when the secrets do."""

import dataclasses
import enum
import typing
from dataclasses import replace

import pytest

from tests.support.builders import chronicle
from tests.support.publishing import page_of, report_workbook, sheets, with_league, words
from united_xl.model import events as ev
from united_xl.model.chronicle import Chronicle
from united_xl.model.league import Applicant
from united_xl.model.notation import Age, parse_details
from united_xl.model.outcomes import OrderOutcome
from united_xl.model.settings import Settings
from united_xl.model.team import Extras, Lines, Strength
from united_xl.reports.club.gather import club_reports
from united_xl.reports.public.gather import public_view
from united_xl.reports.public.view import PublicView
from united_xl.workbooks.results import results_workbook

# Before adding a type or a field here, look it up in docs/secrecy.md.
BORROWED = {
    "Details": "positions age level",
    "Editorial": "text errata",
    "ForSale": "club player details dp coached asking address",
    "FreeAgent": "club player positions",
    "Honour": "season title club division player goals",
    "Incident": "minute what player",
    "Luck": "division club matches points expected",
    "MatchOdds": "session slot home away score shots win draw loss expected_points",
    "Moved": "club old_division new_division kind",
    "Round": "name session ties",
    "Standing": "season division place club won drawn lost scored conceded points deducted",
    "Tie": "home away score replay shootout winner",
}


def reachable(kind):
    if typing.get_origin(kind) is typing.Literal or kind is ...:
        return
    if typing.get_origin(kind):
        for argument in typing.get_args(kind):
            yield from reachable(argument)
        return
    yield kind
    if dataclasses.is_dataclass(kind):
        for field in typing.get_type_hints(kind).values():
            yield from reachable(field)


def test_the_view_reaches_only_its_own_types_and_those_listed():
    plain = (str, int, float, type(None), enum.Enum)
    foreign = {
        kind.__name__: " ".join(field.name for field in dataclasses.fields(kind))
        for kind in reachable(PublicView)
        if not issubclass(kind, plain) and kind.__module__ != PublicView.__module__
    }
    assert foreign == BORROWED


OTHER = Strength(Lines(1, 2, 3, 4, 5), Lines(2, 3, 9, 8, 7), Extras(gpp=Lines(fw=2)), True)


def other_club(old):
    players = (replace(p, level=p.level + 1, age=Age.IV, coached=1) for p in old.players)
    values = {"cash": 1, "vp": 9.5, "gpp": 1, "support_vp": 2, "email": "x@example.org"}
    return replace(old, players=tuple(players), key="K", kicker="", last_lineup={}, **values)


def other_league(old, but):
    return replace(
        old,
        seed="other",
        clubs=tuple(club if club.name == but else other_club(club) for club in old.clubs),
        fixtures=tuple(replace(fixture, shots=(41, 42)) for fixture in old.fixtures),
        waiting_list=(Applicant("Somebody"),),
    )


def other_side(old, but):
    if old.sheet.club == but:
        return old
    sheet = replace(old.sheet, players=(), strength=OTHER, kicker="X")
    return replace(old, sheet=sheet, chances=ev.Chances(9, 0.5, 1, 0.1))


def other_event(old, but):
    match old:
        case ev.Match():
            home, away = other_side(old.home, but), other_side(old.away, but)
            return replace(old, fixture=replace(old.fixture, shots=(41, 42)), home=home, away=away)
        case ev.Transfer() if but not in (old.seller, old.buyer):
            price = old.price + (old.route is not ev.Route.AUCTION)
            return replace(old, price=price, details=parse_details("GK-V-1"))
        case ev.Hammer() if old.bids:
            lost = old.bids[1:] if old.buyer else ()
            kept = [bid for bid in old.bids if bid not in lost or bid[0] == but]
            return replace(old, bids=(*kept, ("Anyone", 1)))
    return old


def other_chapter(old, but):
    private = (ev.LedgerLine, ev.Note, ev.ScoutReport, OrderOutcome)
    kept = (event for event in old.events if not isinstance(event, private) or event.club == but)
    return replace(
        old,
        events=tuple(other_event(event, but) for event in kept),
        findings=tuple(finding for finding in old.findings if finding.club == but),
        orders={name: own for name, own in old.orders.items() if name == but},
    )


def with_other_secrets(story, but=None):
    """The same story with every private value changed, except those of one club."""
    leagues = (other_league(old, but) for old in (story.league, story.season, story.opening))
    return Chronicle(*leagues, tuple(other_chapter(old, but) for old in story.chapters))


def without_luck(public):
    return replace(public, divisions=tuple(replace(d, luck=()) for d in public.divisions))


@pytest.mark.parametrize("sessions", range(5))
def test_other_secrets_give_the_same_view(sessions):
    story = chronicle(sessions)
    assert with_other_secrets(story) != story
    assert public_view(with_other_secrets(story)) == public_view(story)


@pytest.mark.parametrize("sessions", [5, 6])
def test_at_the_seasons_end_only_the_luck_table_depends_on_secrets(sessions):
    story = chronicle(sessions, free_agency=True)
    ours, other = public_view(story), public_view(with_other_secrets(story))
    assert [len(division.luck) for division in ours.divisions] == [6, 6]
    assert ours != other
    assert without_luck(ours) == without_luck(other)


@pytest.mark.parametrize("sessions", [1, 3, 6])
def test_a_clubs_report_does_not_depend_on_the_other_clubs_secrets(sessions):
    story = chronicle(sessions, free_agency=True)
    for name, report in club_reports(story).items():
        other = club_reports(with_other_secrets(story, but=name))[name]
        assert report_workbook(other) == report_workbook(report)


def test_shots_odds_and_luck_are_kept_back_during_the_season():
    story = chronicle(4)
    assert not {"Shots", "Luck"} & set(words(page_of(story)).split())
    assert not {"Odds", "Luck"} & sheets(results_workbook(public_view(story))).keys()


def test_publish_odds_shows_them():
    story = with_league(chronicle(1), settings=Settings(publish_odds=True))
    for match in story.last_played.each(ev.Match):
        assert "Shots {}–{} · win".format(*match.fixture.shots) in words(page_of(story))
    published = sheets(results_workbook(public_view(story)))
    assert (len(published["Odds"]), len(published["Luck"])) == (1 + 12, 1 + 12)
