"""`verify`, `rolls` and the odds, once the code has changed or the record was altered."""

import re
from dataclasses import replace

import pytest

from tests.record.stored_league import rewrite
from united_xl.model.events import Account, Announcement, LedgerLine, Match, Note
from united_xl.model.findings import Finding
from united_xl.office import audit
from united_xl.reports.luck import luck_table, season_odds
from united_xl.rules import revision
from united_xl.rules.match import odds, play, shots


@pytest.fixture(params=["first", "played"])
def any_format(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def fewer_shots(monkeypatch):
    """Mends a match rule: a part of a shot is no shot."""
    return lambda: monkeypatch.setattr(shots, "_per", lambda more, per: max(0, more // per))


def replays_with(monkeypatch, change):
    """Every session that `verify` plays comes out changed by this."""
    real = audit.play_session
    monkeypatch.setattr(audit, "play_session", lambda *given: change(real(*given)))


def with_events(change):
    return lambda outcome: replace(outcome, events=tuple(map(change, outcome.events)))


def test_other_words_and_more_events_are_no_difference(played, monkeypatch):
    def reworded(event):
        if isinstance(event, LedgerLine):
            return replace(event, reason="In other words", rule="9.9")
        return replace(event, text="In other words") if isinstance(event, Note) else event

    def changed(outcome):
        club = outcome.league.clubs[0].name
        split = [LedgerLine(club, Account.KFL, amount, "In two lines", "") for amount in (5, -5)]
        events = (Announcement("News", ""), *split, *map(reworded, outcome.events))
        return replace(outcome, events=events, findings=(Finding("Something new."),))

    replays_with(monkeypatch, changed)
    assert played.does("verify").out == "Played 1 session again, and found 0 differences.\n"


def test_a_field_that_an_entry_was_stored_without_is_no_difference(played):
    def without_counters(text):
        return re.sub(r',"(career_goals|shots)":(\d+(?=,"practice")|\[\d+,\d+\])', "", text)

    assert any(player.career_goals for club in played.league.clubs for player in club.players)
    for part in ("state", "events"):
        rewrite(played, part, without_counters)
    assert [replay.differences for replay in audit.verify(played.root)] == [(), ()]


@pytest.mark.parametrize(
    ("kind", "change", "said"),
    [
        (LedgerLine, lambda line: replace(line, amount=line.amount + 1), "the ledger (first "),
        (Match, lambda m: replace(m, home=replace(m.home, incidents=())), "the matches (first "),
        (Match, lambda match: Announcement("Called off", ""), "the matches (first "),
    ],
)
def test_other_facts_under_the_same_revision_fail(played, monkeypatch, kind, change, said):
    replays_with(monkeypatch, with_events(lambda e: change(e) if isinstance(e, kind) else e))
    answer = played("verify")
    assert (answer.status, "altered" in answer.out) == (1, False)
    assert f"season 1, session 1 differs in {said}" in answer.out


def test_a_session_played_under_earlier_rules_stands(any_format, fewer_shots, later_rules):
    fewer_shots()
    later_rules("A part of a shot is no shot.")
    said = any_format.does("verify").out
    assert re.search(r"session 1 differs in the matches .* played under earlier rules", said)
    assert f"Revision {revision.REVISION + 1}: A part of a shot is no shot." in said
    assert "found 0 differences, apart from " in said


def in_part(part, old, new, entry=2):
    return lambda gm: rewrite(gm, part, lambda text: text.replace(old, new, 1), f"entry = {entry}")


def in_sql(statement):
    return lambda gm: gm.sql(statement)


@pytest.mark.parametrize(
    ("alter", "what"),
    [
        (in_part("events", '"minute":', '"minute":1'), "season 1, session 1"),
        (in_part("events", '"reason":"', '"reason":"Not '), "season 1, session 1"),
        (in_part("state", '"cash":', '"cash":1', entry=1), "the founding"),
        (in_part("state", '"cash":', '"cash":1', entry=9), "season 2, session 1 (undone)"),
        (in_sql("DELETE FROM parts WHERE entry = 2 AND name = 'findings'"), "season 1, session 1"),
        (in_sql("DELETE FROM journal WHERE id = 3"), "season 1, session 3"),
        (in_sql("UPDATE journal SET undone = 1 WHERE id = 3"), "season 1, session 2 (undone)"),
    ],
)
def test_neither_an_upgrade_nor_new_rules_hide_an_alteration(
    first, fewer_shots, later_rules, alter, what
):
    alter(first)
    assert first.sql("PRAGMA user_version") == [(1,)]
    fewer_shots()
    later_rules()
    answer = first("verify")
    assert answer.status == 1
    assert re.findall("The record of (.*) was altered", answer.out) == [what]


@pytest.mark.parametrize("claim", ["revision = 0", "format = 1, revision = 1", "session = 5"])
def test_an_entry_cannot_be_passed_off_as_an_older_or_another_one(played, claim):
    played.sql(f"UPDATE journal SET {claim} WHERE id = 2")
    answer = played("verify")
    assert (answer.status, "was altered" in answer.out) == (1, True)


def last_matches(gm):
    return gm.chronicle.last_played.each(Match)


def rolls(gm, match):
    return gm.does("rolls", match.fixture.home, "--match", match.fixture.slot).out


def shows_what_happened(text, match):
    incidents = [*match.home.incidents, *match.away.incidents]
    return all(f"{i.minute}′ {i.what}: {i.player}" in text for i in incidents)


def test_rolls_are_the_stored_match_or_none_even_with_no_new_revision(any_format, fewer_shots):
    before = {match: rolls(any_format, match) for match in last_matches(any_format)}
    assert all("Roll  Die" in text for text in before.values())
    fewer_shots()
    after = {match: rolls(any_format, match) for match in before}
    changed = [match for match in before if after[match] != before[match]]
    assert changed
    for match in changed:
        assert "The rules have changed since" in after[match]
        assert "Roll  Die" not in after[match]
        assert shows_what_happened(after[match], match)


def test_rolls_that_were_never_made_are_not_shown_though_the_match_is_the_same(played, monkeypatch):
    match, real = last_matches(played)[0], play._Referee.side

    def one_more_roll(referee, us, them, golden):
        side = real(referee, us, them, golden)
        if us.club == match.fixture.away:
            referee.dice.roll(6, "the weather")
        return side

    monkeypatch.setattr(play._Referee, "side", one_more_roll)
    assert "The rules have changed since" in rolls(played, match)


def test_other_minutes_cost_only_the_rolls_for_minutes(any_format, monkeypatch, later_rules):
    def rolled(text):
        return re.findall(r"^ *\d+ +(\d+ +d\d+ .*)$", text, re.M)

    match = next(match for match in last_matches(any_format) if match.home.incidents)
    before, real = rolled(rolls(any_format, match)), play._Referee._minute
    monkeypatch.setattr(play._Referee, "_minute", lambda *given: 91 - real(*given))
    later_rules()
    text = rolls(any_format, match)
    assert rolled(text) == [roll for roll in before if not roll.endswith("minute")] != before
    assert shows_what_happened(text, match)
    assert "Another revision of the rules played this match" in text


def test_old_odds_and_luck_stay_as_they_were(any_format, fewer_shots, monkeypatch):
    before = season_odds(any_format.chronicle), luck_table(any_format.chronicle)
    fewer_shots()
    monkeypatch.setattr(odds, "goal_chance", lambda *given: 0.5)
    monkeypatch.setattr(odds, "penalty_percent", lambda *given: 1)
    assert all(before)
    assert (season_odds(any_format.chronicle), luck_table(any_format.chronicle)) == before


def test_the_odds_of_a_format_1_match_are_those_that_1_0_0_gave(first):
    found = season_odds(first.chronicle)
    assert (found[0].win, found[0].draw) == pytest.approx((0.9605208365, 0.0363332695), abs=1e-9)
    assert sum(match.win for match in found) == pytest.approx(7.9254376184, abs=1e-9)
