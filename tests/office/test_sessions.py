"""A GM's round of commands: check, run, undo, export, verify."""

import email
import zlib
from dataclasses import replace
from zipfile import ZipFile

import openpyxl
import pytest

from tests.support.gm import GM, command, form, gm_after, small_league
from united_xl.demo.managers import all_orders
from united_xl.model.events import Match
from united_xl.model.notation import Slot
from united_xl.model.orders import DealLine, Direction, Named, Orders
from united_xl.office.founding import found
from united_xl.rules.session import play_session


def matches(gm):
    return gm.chronicle.last_played.each(Match)


def rows(workbook, tab):
    headings, *values = openpyxl.load_workbook(workbook, read_only=True)[tab].values
    return [dict(zip(headings, row, strict=False)) for row in values if any(row)]


def empty(gm):
    for path in gm.inbox.iterdir():
        path.unlink()


def test_run_plays_the_orders_that_the_forms_hold(gm):
    league, sent = gm.league, gm.files("inbox")
    expected = play_session(league, all_orders(league))
    answer = gm.does("run")
    assert gm.league == expected.league
    assert "Played season 1, session 1: 6 matches" in answer.out
    assert str(gm.master) in answer.out
    scores = {
        (r["Home"], r["Away"]): (r["Home goals"], r["Away goals"])
        for r in rows(gm.master, "Results")
    }
    assert scores == {f.clubs: f.score for f in expected.league.fixtures if f.session == 1}
    assert gm.files("inbox") == {}
    assert gm.files("archive/season-01/session-01/orders") == sent


def test_the_outbox_has_a_workbook_and_a_mail_for_each_club(played):
    files = played.files("outbox/season-01/session-02")
    assert {"public/zine.html", "public/results.xlsx"} < files.keys()
    assert len(files) == 2 + 2 * 6
    for club in played.league.clubs:
        message = email.message_from_bytes(files[f"mail/{club.name}.eml"])
        attached = [part.get_payload(decode=True) for part in message.walk() if part.get_filename()]
        assert club.email in message["To"]
        expected = ("public/zine.html", f"clubs/{club.name}.xlsx", "public/results.xlsx")
        assert attached == [files[name] for name in expected]


def test_running_twice_does_not_count_a_session_twice(gm):
    sent = gm.files("inbox")
    gm.does("run")
    assert "6 of 6 managers sent no orders" in gm.is_refused("run")
    for name, data in sent.items():
        (gm.inbox / name).write_bytes(data)
    assert "This form is for season 1, session 1" in gm.is_refused("run")


def test_run_needs_force_only_when_over_half_sent_nothing(gm):
    league = gm.league
    empty(gm)
    for club in league.clubs[:2]:
        (gm.inbox / f"{club.name}.xlsx").write_bytes(form(league, club))
    assert "--force" in gm.is_refused("run")
    gm.copy(gm.root.with_name("forced")).does("run", "--force")
    (gm.inbox / "third.xlsx").write_bytes(form(league, league.clubs[2]))
    assert "3 clubs sent orders, and 3 managers sent none" in gm.does("run").out


def test_clubs_without_a_manager_are_not_waited_for(tmp_path):
    league = small_league()
    league = league.with_clubs(replace(c, manager="", email="") for c in league.clubs[1:])
    found(tmp_path, league)
    gm = GM(tmp_path)
    (gm.inbox / "a.xlsx").write_bytes(form(league, league.clubs[0]))
    assert "1 in, 0 faulty, 0 missing" in gm.does("status").out
    gm.does("run")
    assert len(list((gm.outbox / "mail").iterdir())) == 1


def test_two_forms_that_clash_stop_even_a_forced_run(gm):
    club = gm.league.clubs[0]
    for name, kicker in zip(("a.xlsx", "b.xlsx"), club.names, strict=False):
        orders = Orders(kickers=(Named(kicker),))
        (gm.inbox / name).write_bytes(form(gm.league, club, orders, revision=2))
    assert "a.xlsx and b.xlsx" in gm.is_refused("run", "--force")


def test_an_unusable_file_is_reported_and_archived_and_the_run_goes_on(gm):
    (gm.inbox / "post").mkdir()
    (gm.inbox / "post/letter.pdf").write_bytes(b"%PDF-1.7")
    assert "letter.pdf" in gm.does("run").out
    assert list(gm.inbox.iterdir()) == []
    assert "post/letter.pdf" in gm.files("archive/season-01/session-01/orders")


def test_forms_for_a_later_session_wait_in_the_inbox(gm):
    league = gm.league
    early = [form(league, club, session=2) for club in league.clubs[:2]]
    (gm.inbox / "early.xlsx").write_bytes(early[0])
    with ZipFile(gm.inbox / "mixed.zip", "w") as archive:
        archive.writestr("now.xlsx", form(league, league.clubs[0], revision=2))
        archive.writestr("../next.xlsx", early[1])
    gm.does("run")
    assert gm.files("inbox") == {"early.xlsx": early[0], "next.xlsx": early[1]}


def test_check_writes_replies_and_changes_nothing_else(gm):
    league = gm.league
    club, absent = league.clubs[0], league.clubs[1:]
    empty(gm)
    (gm.inbox / "a.xlsx").write_bytes(form(league, club, Orders(sales=(Named(club.names[0]),))))
    before = gm.files()
    answer = gm("check", "--json")
    assert (answer.status, answer.err) == (1, "")
    [error] = [finding for finding in answer.json if finding["severity"] == "error"]
    assert (error["club"], error["file"], error["rule"]) == (club.name, "a.xlsx", "2.3")
    assert all(error[field] for field in ("sheet", "cell", "message", "action"))
    assert [f["club"] for f in answer.json if f["file"] is None] == [c.name for c in absent]
    after = gm.files()
    assert {name: after[name] for name in before} == before
    assert {name.split("/", 3)[3] for name in after.keys() - before} == {
        f"receipts/{club.name}.txt",
        f"receipts/{club.name}.eml",
        *(f"reminders/{other.name}.eml" for other in absent),
    }
    assert error["cell"] in (gm.outbox / f"receipts/{club.name}.txt").read_text("utf-8")


def test_replies_follow_the_inbox(gm, tmp_path):
    league = gm.league
    first, second = league.clubs[:2]
    empty(gm)
    (gm.inbox / "a.xlsx").write_bytes(form(league, first))
    gm.does("check")
    (tmp_path / "b.xlsx").write_bytes(form(league, second))
    assert {f["club"] for f in gm.does("check", tmp_path / "b.xlsx", "--json").json} <= {
        second.name
    }
    assert {p.stem for p in (gm.outbox / "receipts").iterdir()} == {first.name, second.name}
    assert not (gm.outbox / f"reminders/{second.name}.eml").exists()
    gm.does("check")
    assert {p.stem for p in (gm.outbox / "receipts").iterdir()} == {first.name}


def test_a_wrong_key_is_told_to_the_manager_on_record_with_nothing_of_the_file(gm, tmp_path):
    club, rival = gm.league.clubs[:2]
    orders = Orders(kickers=(Named(club.names[3]),))
    (tmp_path / "telltale.xlsx").write_bytes(form(gm.league, club, orders, key=rival.key))
    before = gm.files()
    answer = gm("check", tmp_path / "telltale.xlsx")
    assert answer.status == 1
    assert club.key not in answer.out
    new = {name.split("/", 3)[3]: data for name, data in gm.files().items() - before.items()}
    assert new.keys() == {f"receipts/{club.name}.txt", f"receipts/{club.name}.eml"}
    assert club.email in email.message_from_bytes(new[f"receipts/{club.name}.eml"])["To"]
    text = new[f"receipts/{club.name}.txt"].decode()
    assert "came with a wrong key" in text
    assert not any(word in text for word in ("telltale", club.key, rival.key, club.names[3]))


def test_only_the_gm_hears_whether_a_deal_is_matched(played):
    league = played.league
    seller = max(league.clubs, key=lambda club: len(club.players))
    buyer = next(club for club in league.clubs if club is not seller)
    player = next(p for p in seller.players if not p.is_gk_or_sw)

    def offer(club, other, direction):
        line = DealLine(
            other.name, direction, player.name, player.details, player.dp, player.coached, 5
        )
        (played.inbox / f"{club.name}.xlsx").write_bytes(form(league, club, Orders(deals=(line,))))
        unmatched = [
            f
            for f in played("check", "--json").json
            if f["rule"] == "5.4.2" and f["club"] == buyer.name
        ]
        return len(unmatched), (played.outbox / f"receipts/{buyer.name}.txt").read_bytes()

    empty(played)
    alone, receipt = offer(buyer, seller, Direction.BUY)
    assert alone == 1
    assert offer(seller, buyer, Direction.SELL) == (0, receipt)


def test_undo_and_run_again_give_the_same_session(gm):
    league, sent = gm.league, gm.files("inbox")
    gm.does("run")
    first, out = gm.chronicle, gm.files("outbox/season-01/session-02")
    gm.does("undo")
    assert (gm.league, gm.files("inbox")) == (league, sent)
    assert rows(gm.master, "Results") == []
    assert gm.files("outbox/season-01/session-02") == {}
    assert gm.files("archive/season-01/session-02/undone-outbox") == out
    gm.does("run")
    assert (gm.chronicle, gm.files("outbox/season-01/session-02")) == (first, out)
    kinds = gm.sql("SELECT kind, undone FROM journal")
    assert kinds == [("founding", 0), ("session", 1), ("undo", 0), ("session", 0)]


def test_correcting_one_clubs_line_up_changes_only_its_matches(played):
    before = matches(played)
    played.does("undo")
    league = played.league
    name, orders = next(iter(all_orders(league).items()))
    plain = replace(orders.lineups[Slot.FIRST], boosts=(), offside=True)
    plain = replace(plain, picks=plain.picks[:-1])
    orders = replace(orders, lineups={Slot.FIRST: plain})
    (played.inbox / "new.xlsx").write_bytes(form(league, league.club(name), orders, revision=2))
    played.does("run")
    changed = [old for old, new in zip(before, matches(played), strict=True) if old != new]
    assert changed
    assert all(name in match.fixture.clubs for match in changed)


def test_forms_for_the_later_session_are_set_aside_and_come_back(played):
    later = played.files("inbox")
    assert later.keys() & played.files("archive/season-01/session-01/orders").keys()
    played.does("undo")
    assert played.files("archive/season-01/session-02/set-aside") == later
    played.does("run")
    assert played.files("inbox") == later


def test_two_undos_and_two_runs_bring_everything_back(tmp_path):
    gm = gm_after(2, tmp_path / "league")
    story, inbox = gm.chronicle, gm.files("inbox")
    for job in ("undo", "undo"):
        gm.does(job)
    assert "no session to undo" in gm.is_refused("undo")
    for job in ("run", "run"):
        gm.does(job)
    assert (gm.chronicle, gm.files("inbox")) == (story, inbox)


def test_a_correction_that_came_before_the_undo_is_not_overwritten(played):
    name, first = next(iter(played.files("archive/season-01/session-01/orders").items()))
    league = small_league()
    correction = form(league, league.club(name.removesuffix(".xlsx")), revision=2)
    (played.inbox / name).write_bytes(correction)
    played.does("undo")
    assert {first, correction} < set(played.files("inbox").values())


def test_an_export_plays_the_next_session_to_the_same_results(played, tmp_path):
    played.does("export", tmp_path / "league.xlsx")
    twin = GM(tmp_path / "twin")
    twin.does("new", "--from", tmp_path / "league.xlsx")
    for name, data in played.files("inbox").items():
        (twin.inbox / name).write_bytes(data)
    played.does("run")
    twin.does("run")
    assert twin.league == played.league
    assert matches(twin) == matches(played)


def test_a_season_turns_and_can_be_turned_back(tmp_path):
    gm = gm_after(6, tmp_path / "league")
    story = gm.chronicle
    assert (story.league.season, story.league.session, story.season.season) == (2, 1, 1)
    assert Slot.SUPER_CUP in {fixture.slot for fixture in story.season.fixtures}
    assert (gm.root / "outbox/season-02/session-01/public/zine.html").is_file()
    assert sum(row["Played"] for row in rows(gm.master, "Tables")) == 60
    gm.does("run")
    assert [(c.season, c.session) for c in gm.chronicle.chapters] == [(2, 1)]
    assert gm.chronicle.opening == story.league
    assert "Played 7 sessions again, and found 0 differences" in gm.does("verify").out
    gm.does("undo")
    assert gm.chronicle == story
    assert "Took back season 1, close season" in gm.does("undo").out


def test_verify_names_a_session_that_differs_and_the_version_that_played_it(played):
    played.sql("UPDATE journal SET engine = '0.9' WHERE kind = 'session'")
    assert "is the same. Version 0.9 played it" in played.does("verify").out
    played.sql("UPDATE parts SET data = ? WHERE name = 'orders'", zlib.compress(b"{}"))
    answer = played("verify")
    assert answer.status == 1
    assert "season 1, session 1 differs" in answer.out


def test_rolls_shows_a_clubs_matches(played):
    first = matches(played)[0].fixture
    answer = played.does("rolls", first.home.upper(), "--match", first.slot, "--session", 1)
    assert first.away in answer.out
    assert answer.out.strip() in played.does("rolls", first.away).out


@pytest.mark.parametrize("words", [("Nobody",), ("--session", 2), ("--match", "Cup")])
def test_rolls_refuses_a_match_that_was_not_played(played, words):
    club = () if len(words) == 1 else (played.league.clubs[0].name,)
    assert played.is_refused("rolls", *club, *words)


def test_a_league_can_be_moved(played, tmp_path):
    moved = GM(played.root.rename(tmp_path / "elsewhere"))
    for job in ("undo", "run", "run", "verify"):
        moved.does(job)
    assert not played.root.exists()


def test_the_demo_leaves_a_league_that_runs(tmp_path):
    assert command("demo", tmp_path / "a", "--seed", 7, "--divisions", 1).status == 0
    gm = GM(tmp_path / "a")
    assert (gm.league.session, len(gm.league.clubs), gm.league.seed) == (2, 12, "7")
    assert "Played season 1, session 2: " in gm.does("run").out
    assert "a league in" in gm.is_refused("demo")
