"""Tell-tale private values go through the real commands, and turn up only where they belong.

Small numbers, such as levels and shots, make no tell-tales: test_public_view.py covers those.
"""

import re
import shutil
from collections import defaultdict
from dataclasses import replace

import pytest

from tests.support.builders import club, league, lineup, player, squad
from tests.support.gm import GM, command, form
from tests.support.mail.servers import account
from tests.support.publishing import all_text, bodies, opened
from united_xl.model import decisions as d
from united_xl.model.league import Applicant, Lot
from united_xl.model.notation import Slot, parse_details
from united_xl.model.orders import Bid, Currency, DealLine, Direction, Named, Orders, Scout
from united_xl.model.settings import Settings
from united_xl.office.open_league import open_league
from united_xl.office.outgoing import outbox as outgoing
from united_xl.office.outgoing.holding import NOTE
from united_xl.reports.mail import Attachment, draft
from united_xl.reports.public import gather
from united_xl.workbooks.league.write import write_league

CLUBS = "ABCDEF"
NL_RATE = 70_001
DEAL_PRICE, TIED_BID, WINNING_BID = 551_773, 664_219, 882_341
SEPARATORS = str.maketrans('<>"=(),', " " * 7)
GM_ONLY = {"tell-tale-seed", "forged-by-a-rival"}
WAITING = Applicant("Waitingman", "waiting@telltale.example.org")
HIS_ZINE = "1 Waitingman"  # the name of its draft


def secrets_of(n, name):
    """Values that only this club's files may hold."""
    return {
        "cash": 7_100_000 + 111_111 * n,
        "vp": 8_200 + 101 * n + 0.5,
        "gpp": 930_017 + 1_000 * n,
        "email": f"{name.lower()}@telltale.example.org",
        "reserve": f"Reserve{name}xq",
        "losing bid": 420_013 + 1_000 * n,
        "bid name": f"Wanted{name}xq",
        "misspelling": f"Nowhere{name}xq",
        "unmatched deal": f"Rumour{name}xq",
        "file": f"plans{name}xq",
        "exception": f"Excuse{name}xq",
        "NL price": NL_RATE * (n + 2),
        "NL details": f"MF-V-{n + 2}",
    }


SECRETS = {name: secrets_of(n, name) for n, name in enumerate(CLUBS)}


def telltale_league():
    clubs = [
        club(
            name,
            squad(
                Spare=own["NL details"],
                Traded="FW-IV-3",
                **{own["reserve"]: player(own["reserve"], "GK-SA-0")},
            ),
            **{field: own[field] for field in ("cash", "vp", "gpp", "email")},
        )
        for name, own in SECRETS.items()
    ]
    return league(
        *clubs,
        seed="tell-tale-seed",
        season=2,
        settings=Settings(
            buttons="none", nl_rate_v=NL_RATE, unspent_vp="forfeit", free_agency=True
        ),
        lots=(Lot(1, parse_details("DF-I-6")), Lot(2, parse_details("FW-I-7"))),
        waiting_list=(WAITING,),
    )


def orders_of(name):
    """A and B deal, C and D tie for lot 2, F wins lot 1, and everybody has something void."""
    own, traded = SECRETS[name], parse_details("FW-IV-3")
    bids = [
        Bid(1, WINNING_BID, "Star") if name == "F" else Bid(1, own["losing bid"], own["bid name"])
    ]
    bids.append(Bid(2, TIED_BID if name in "CD" else own["losing bid"], own["bid name"]))
    partner = CLUBS[CLUBS.index(name) - 2]
    deals = [DealLine(partner, Direction.BUY, own["unmatched deal"], traded, price=1)]
    if name in "AB":
        other, way = ("B", Direction.SELL) if name == "A" else ("A", Direction.BUY)
        deals.append(DealLine(other, way, "Traded", traded, price=DEAL_PRICE))
    return Orders(
        sales=(Named("Spare"),),
        scout=Scout(own["misspelling"], Slot.FIRST, Currency.KFL),
        lineups={Slot.FIRST: lineup(), Slot.SECOND: lineup()},
        deals=tuple(deals),
        bids=tuple(bids),
    )


def first_session(root, **entries):
    """Found the league, and check and run a session. Returns the GM and who may see what."""
    source = root / "league.xlsx"
    source.write_bytes(write_league(telltale_league()))
    assert command("new", root / "league", "--from", source).status == 0
    gm = GM(root / "league")
    start = gm.league
    for own in start.clubs:
        file = gm.inbox / f"{SECRETS[own.name]['file']}.xlsx"
        file.write_bytes(form(start, own, orders_of(own.name)))
    (gm.inbox / "forged-by-a-rival.xlsx").write_bytes(form(start, start.clubs[0], key="GUESS"))
    assert gm("check").status == 1
    changes = (
        d.ClubChange(name, d.ClubValue.DISCOVERIES, 1, own["exception"])
        for name, own in SECRETS.items()
    )
    gm.types(club_changes=tuple(changes), **entries)
    gm.does("run")

    readers = defaultdict(set, {secret: set() for secret in GM_ONLY})
    readers |= {str(DEAL_PRICE): {"A", "B"}, str(TIED_BID): {"C", "D"}}
    readers |= {WAITING.name: {HIS_ZINE}, WAITING.email: {HIS_ZINE}}
    for name, own in SECRETS.items():
        for value in own.values():
            readers[str(value)].add(name)
    note_balances(gm, readers)
    return gm, readers


def note_balances(gm, readers):
    for own in gm.league.clubs:
        readers[str(own.cash)].add(own.name)
        readers[own.key].add(own.name)


def sightings(outbox, readers):
    """(file, whose it is, tell-tale) for each tell-tale in each file. A public one is nobody's."""
    seen = set()
    for path in outbox.rglob("*.*"):
        file = path.relative_to(outbox).as_posix()
        others = {"public": None, "farewells": f"{path.stem}, gone"}
        owner = others.get(path.parent.name, path.stem)
        text = "\n".join(all_text(path.name, path.read_bytes())).lower()
        # The distinct words make a far shorter text to search than all the XML.
        vocabulary = " ".join(set(text.translate(SEPARATORS).split()))
        seen |= {(file, owner, secret) for secret in readers if secret.lower() in vocabulary}
    return seen


def leaks(seen, readers):
    return {(file, secret) for file, owner, secret in seen if owner not in readers[secret]}


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    """That session, then the rest of the season and the close season, with reminders."""
    gm, readers = first_session(tmp_path_factory.mktemp("secrecy"))
    gm("check")
    while gm.league.season == 2:
        gm.does("run", "--force")
        note_balances(gm, readers)
    outbox = gm.root / "outbox"
    return outbox, readers, sightings(outbox, readers)


def test_no_secret_is_in_a_public_file_or_in_another_clubs(season):
    outbox, readers, seen = season
    files = (path for path in outbox.rglob("*.*") if path.name != NOTE)  # it is searched too
    kinds = {(path.parent.name, path.suffix) for path in files}
    assert kinds == {
        *(("public", ".html"), ("public", ".xlsx"), ("clubs", ".xlsx"), ("mail", ".eml")),
        *(("receipts", ".txt"), ("receipts", ".eml"), ("reminders", ".eml")),
        ("waiting-list", ".eml"),
    }
    assert leaks(seen, readers) == set()


def test_each_club_does_see_its_own_secrets(season):
    """So the search can find each of them, in the form in which it is printed."""
    _, readers, seen = season
    allowed = {(owner, secret) for secret, owners in readers.items() for owner in owners}
    assert allowed - {(owner, secret) for _, owner, secret in seen} == set()


def test_no_secret_is_in_what_the_mail_server_gets_for_another_club(
    tmp_path, certificates, smtp, password
):
    gm, readers = first_session(tmp_path)
    with open_league(gm.root) as league:
        league.record.mailbox.set_account(account(certificates, smtp=smtp))
    now, first = gm.league, gm.league.clubs[0]
    (gm.inbox / f"{SECRETS[first.name]['file']}.xlsx").write_bytes(form(now, first, Orders()))
    assert command("mail", "send", gm.root, "--reminders").status == 0
    gm.types(deadline="Friday")
    gm.does("refresh")
    assert command("mail", "send", gm.root).status == 0
    owners = {own.email: own.name for own in now.clubs} | {WAITING.email: HIS_ZINE}
    for number, received in enumerate(smtp.received):
        [address] = received.recipients
        (tmp_path / "sent" / str(number)).mkdir(parents=True)
        (tmp_path / "sent" / str(number) / f"{owners[address]}.eml").write_bytes(received.data)
    subjects = " ".join(received.message["Subject"] for received in smtp.received)
    assert all(word in subjects for word in ("receipt", "reminder", "Correction", "the zine of"))
    seen = sightings(tmp_path / "sent", readers)
    assert leaks(seen, readers) == set()
    assert {(own.name, own.key) for own in now.clubs} <= {sighting[1:] for sighting in seen}


@pytest.mark.parametrize("kind", ["plain", "html"])
def test_each_body_by_itself_has_its_clubs_secrets_and_the_key_once(season, tmp_path, kind):
    outbox, readers, _ = season
    for name in CLUBS:
        plain, page = bodies((outbox / f"season-02/session-02/mail/{name}.eml").read_bytes())
        body = plain if kind == "plain" else page
        (tmp_path / f"{name}.txt").write_text(body, encoding="utf-8")
        assert body.count(re.search("Key: ([-0-9A-Z]+)", body)[1]) == 1
    seen = sightings(tmp_path, readers)
    assert leaks(seen, readers) == set()
    for name, own in SECRETS.items():
        told = {secret for _, owner, secret in seen if owner == name}
        assert told >= {str(own[x]) for x in ("reserve", "NL price", "exception", "misspelling")}


@pytest.mark.parametrize("kind", ["plain", "html"])
def test_the_search_catches_a_secret_in_either_body(season, tmp_path, kind):
    readers, secret = season[1], SECRETS["B"]["reserve"]
    said = {"plain": "Hello", "html": "Hello", kind: "é" * 24 + secret}  # wrapped when encoded
    (tmp_path / "A.eml").write_bytes(draft("A", "", "Oops", said["plain"], html=said["html"]))
    assert leaks(sightings(tmp_path, readers), readers) == {("A.eml", secret)}


def test_a_winning_bid_is_public(season):
    outbox, _, _ = season
    files = {
        file for file, _, _ in sightings(outbox / "season-02/session-02", {str(WINNING_BID): ()})
    }
    assert {"public/zine.html", "public/results.xlsx", "mail/A.eml"} <= files


def test_the_search_catches_a_workbook_sent_to_the_wrong_manager(season, tmp_path):
    outbox, readers, _ = season
    theirs = Attachment("A.xlsx", (outbox / "season-02/session-02/clubs/B.xlsx").read_bytes())
    (tmp_path / "A.eml").write_bytes(draft("A", SECRETS["A"]["email"], "Oops", "", [theirs]))
    assert ("A.eml", SECRETS["B"]["reserve"]) in leaks(sightings(tmp_path, readers), readers)


def test_the_search_catches_a_price_that_the_public_view_lets_through(tmp_path, monkeypatch):
    careful = gather._move
    monkeypatch.setattr(
        gather,
        "_move",
        lambda chapter, move: replace(careful(chapter, move), winning_bid=move.price),
    )
    gm, readers = first_session(tmp_path)
    found = leaks(sightings(gm.outbox, readers), readers)
    assert {
        ("public/results.xlsx", str(secret)) for secret in (DEAL_PRICE, SECRETS["C"]["NL price"])
    } <= found


def a_leaves(root):
    """Heir gets A. Returns the outbox and who may see what."""
    heir = Applicant("Heir", "heir@telltale.example.org")
    gm, readers = first_session(root, leavings=(d.Leaving("A"),), waiting_list=(heir, WAITING))
    readers |= {SECRETS["A"]["email"]: {"A, gone"}, heir.email: {"A"}}
    for his_own in ("file", "misspelling", "unmatched deal", "bid name"):
        readers[SECRETS["A"][his_own]] = set()
    return gm.outbox, readers


def test_one_who_has_gone_learns_no_secret_and_his_successor_none_of_his_orders(tmp_path):
    outbox, readers = a_leaves(tmp_path)
    seen = sightings(outbox, readers)
    assert leaks(seen, readers) == set()
    assert ("farewells/A.eml", "A, gone", SECRETS["A"]["email"]) in seen


@pytest.mark.parametrize(
    ("letter", "file"),
    [("parting_mail", "farewells/A.eml"), ("waiting_mail", f"waiting-list/{HIS_ZINE}.eml")],
)
def test_the_search_catches_a_form_in_place_of_the_zine(tmp_path, monkeypatch, letter, file):
    careful, root = getattr(outgoing, letter), tmp_path / "league"

    def careless(*facts):
        first_form = root / "outbox/season-02/session-01/clubs/A.xlsx"
        return careful(*facts[:-1], Attachment("A.xlsx", first_form.read_bytes()))

    monkeypatch.setattr(outgoing, letter, careless)
    outbox, readers = a_leaves(tmp_path)
    assert (file, SECRETS["A"]["reserve"]) in leaks(sightings(outbox, readers), readers)


def test_after_a_sacking_the_mail_goes_to_the_new_manager(season, tmp_path):
    gm = GM(shutil.copytree(season[0].parent, tmp_path / "league"))
    old = gm.league.club("A")
    gm.types(sackings=(d.Sacking("A", True),))
    gm.does("refresh")
    mail = (gm.outbox / "mail/A.eml").read_bytes()
    assert opened(mail)["To"] == "Waitingman <waiting@telltale.example.org>"
    text = "\n".join(all_text("A.eml", mail))
    assert gm.league.club("A").key in text
    assert old.key not in text
    assert old.email not in text
    assert "Waitingman takes over A" in text
