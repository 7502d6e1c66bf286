"""Six managers play a season through the commands, from the plain text of their mails alone."""

from dataclasses import dataclass, field

import pytest

from tests.support.gm import GM, small_league
from tests.support.mail.manager import Manager, section
from tests.support.publishing import bodies
from united_xl.model.events import Nmr, Route, ScoutReport, Transfer
from united_xl.model.history import Title
from united_xl.model.league import League
from united_xl.model.orders import OrderKind
from united_xl.model.outcomes import OrderOutcome, Result
from united_xl.office.founding import found

CLOSE_SEASON, SILENT_IN = 6, 4


@dataclass
class Turn:
    league: League  # as the mails went out
    managers: dict[str, Manager]
    teams: dict[str, dict] = field(default_factory=dict)  # of those who answered


def read_mails(gm):
    managers = (Manager(bodies(path.read_bytes())[0]) for path in gm.outbox.glob("mail/*.eml"))
    return Turn(gm.league, {manager.club: manager for manager in managers})


def think(manager, rank, session):
    """No two clubs bid the same, and each leaves enough for its scout."""
    manager.coaches()
    if manager.lots:
        lot = manager.lots[rank % len(manager.lots)]
        manager.fills("Bid", f"lot {lot}, {10 + rank}, Signing{'abcdef'[session - 1]}")
    if session == 2 and manager.has("Kfl") >= 200:
        manager.fills("Scout", f"{manager.opponents[0]}, match 2, Kfl")
    if session == 1:
        manager.fills("Discover", "Kid FW, Lad MF")
    if own := section(manager.body, "On offer").partition("Your own free agents\n\n- ")[2]:
        manager.fills("Keep", own.partition(":")[0])
    return manager.picks_the_team()


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """The turns, the last of which only reads; and the chapters that the others came to."""
    gm = GM(tmp_path_factory.mktemp("by-mail") / "league")
    found(gm.root, small_league(free_agency=True))
    turns, chapters = [read_mails(gm)], []
    for session in range(1, CLOSE_SEASON + 1):
        turn = turns[-1]
        managers = [turn.managers[name] for name in sorted(turn.managers)]
        if session == 3:
            seller, buyer = managers[:2]
            terms = seller.terms(seller.squad[-1])
            seller.fills("Deal", f"sell {terms} to {buyer.club} for 7")
            buyer.fills("Deal", f"buy {terms} from {seller.club} for 7")
            seller.squad.pop()
        for rank, manager in enumerate(managers):
            if (session, rank) != (SILENT_IN, 0):
                turn.teams[manager.club] = think(manager, rank, session)
                (gm.inbox / f"{session}-{rank}.eml").write_bytes(manager.reply())
        gm.does("run", "--force")
        turns.append(read_mails(gm))
        chapters.append(gm.chronicle.last_played)
    return turns, chapters


def test_the_season_is_played_to_its_end(season):
    turns, chapters = season
    assert [chapter.session for chapter in chapters] == [1, 2, 3, 4, 5, 6]
    assert (turns[-1].league.season, turns[-1].league.session) == (2, 1)
    assert [len(turn.managers) for turn in turns] == [6] * 7
    assert all(manager.is_close_season for manager in turns[-2].managers.values())


def test_every_reply_is_read_as_it_was_meant(season):
    for turn, chapter in zip(*season, strict=False):
        for club, team in turn.teams.items():
            orders = chapter.orders[club]
            assert orders.unreadable == ()
            assert len(orders.lineups) == turn.managers[club].block.count(", against ")
            for lineup in orders.lineups.values():
                assert {pick.player: pick.position for pick in lineup.picks} == team


def test_the_mail_says_enough_for_no_order_to_be_void(season):
    outcomes = [outcome for chapter in season[1] for outcome in chapter.each(OrderOutcome)]
    assert [outcome for outcome in outcomes if outcome.result is Result.VOID] == []
    done = {outcome.order.kind for outcome in outcomes if outcome.result is Result.DONE}
    assert done >= {
        *(OrderKind.DISCOVERY, OrderKind.COACHING, OrderKind.SCOUT, OrderKind.BID, OrderKind.DEAL)
    }


def test_the_close_season_is_played_by_mail_too(season):
    turns, chapters = season
    close = chapters[-1]
    assert sum(bool(orders.lineups) for orders in close.orders.values()) == 2  # the Super Cup
    assert any(orders.keep for orders in close.orders.values())
    assert any(transfer.route is Route.AUCTION for transfer in close.each(Transfer))
    (champion,) = (h.club for h in turns[-1].league.history.honours if h.title is Title.CHAMPION)
    told = [club for club, own in turns[-1].managers.items() if "You are champions" in own.body]
    assert told == [champion]


def test_each_manager_reads_his_true_squad_and_balances(season):
    for turn in season[0]:
        for club in turn.league.clubs:
            read = Manager(turn.managers[club.name].body)
            assert [read.has(x) for x in ("Kfl", "VP", "GPP")] == [club.cash, club.vp, club.gpp]
            assert {man.name: (man.level, man.is_fit) for man in read.squad} == {
                p.name: (p.level, not p.ban and not p.injured) for p in club.players
            }
            assert read.lots == [str(lot.number) for lot in turn.league.lots]


def test_the_first_mail_has_all_the_seasons_league_fixtures(season):
    first = season[0][0]
    for club, manager in first.managers.items():
        ahead = section(manager.body, "Next") + section(manager.body, "Your later fixtures")
        for other in first.managers.keys() - {club}:
            assert (ahead.count(f"at home to {other}"), ahead.count(f"away to {other}")) == (1, 1)


def test_only_the_silent_manager_gets_a_strike_and_he_is_told(season):
    turns, chapters = season
    silent = min(turns[0].managers)
    assert [(c.session, nmr.club) for c in chapters for nmr in c.each(Nmr)] == [(SILENT_IN, silent)]
    told = [club for club, own in turns[SILENT_IN].managers.items() if "strike 1" in own.body]
    assert told == [silent]


def test_a_scouts_report_and_a_deal_are_in_the_next_mail(season):
    turns, chapters = season
    seen, *_ = chapters[1].each(ScoutReport)
    report = section(turns[2].managers[seen.club].body, "Your scout's report")
    _, home, away = report.split("* ")
    assert f"- MF: {seen.home_strength.total.mf} " in home
    assert f"- FW: {seen.away_strength.total.fw} " in away
    (deal,) = (each for each in chapters[2].each(Transfer) if each.route is Route.DEAL)
    for club, own in turns[3].managers.items():
        assert f"From {deal.seller} to {deal.buyer}" in section(own.body, "Auction and deals")
        assert ("the deal is done" in own.body) is (club in (deal.seller, deal.buyer))
