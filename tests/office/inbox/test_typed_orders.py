"""Typed orders in the inbox: which count, and that a quoted old block never changes an order."""

import html
from email.message import EmailMessage

import pytest

from tests.support.gm import form, gm_after
from tests.support.inbox import CLUB, LEAGUE, RIVAL, Inbox, mail
from tests.support.typed import in_a_quote, reflowed, wrapped
from united_xl.model.orders import Named, Orders
from united_xl.office.inbox import typed as typed_source
from united_xl.rules.briefing import briefings
from united_xl.text.frame import block_to_edit, print_block
from united_xl.text.read.blocks import find_blocks

BRIEFING = briefings(LEAGUE)[CLUB.name]
NAMES = CLUB.names
OUTLOOK = "Thanks\n\nFrom: GM <gm@example.org>\nSent: Friday\nSubject: Receipt\n\n"


def naming(kicker):
    return Orders(kickers=(Named(NAMES[kicker]),))


def block(kicker, session=1, key=CLUB.key, more=""):
    head = f"ORDERS {CLUB.name}\nSeason 1, session {session}\nKey: {key}"
    return f"{head}\nPenalties: {NAMES[kicker]}\n{more}END"


def workbook(kicker, **said):
    return form(LEAGUE, CLUB, naming(kicker), **said)


def letter(text, day=1, attached=None, **headers):
    return mail(attached, text, Date=f"{day} Jan 2027 10:00 +0000", **headers)


def reply(text):
    return f"Thanks\n\nOn 1 Jan 2027 the GM wrote:\n{in_a_quote(text)}"


@pytest.fixture
def inbox(tmp_path):
    return Inbox(tmp_path)


def counts(inbox):
    return inbox.seen.inbox.orders.get(CLUB.name)


def in_html(text):
    message = EmailMessage()
    message["From"] = CLUB.email
    lines = "".join(f"<div>{html.escape(line)}</div>" for line in text.split("\n"))
    message.set_content(f"<blockquote>{lines}</blockquote>", subtype="html")
    return message.as_bytes()


def attached_text(text):
    message = EmailMessage()
    message["From"] = CLUB.email
    message.add_attachment(text.encode("utf-16"), "text", "plain", filename="o.txt")
    return message.as_bytes()


WAYS = {
    "body.eml": letter,
    "html.eml": in_html,
    "attached.eml": attached_text,
    "plain.txt": str.encode,
    "notepad.TXT": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "wide.txt": lambda text: text.encode("utf-16"),
    "windows.txt": lambda text: text.encode("cp1252"),
    "no ending": str.encode,
}


@pytest.mark.parametrize("name", WAYS)
def test_each_way_in_counts(inbox, name):
    inbox.drop(name, WAYS[name](block(1, more="Discover: Sölé FW\n")))
    assert inbox.statuses == {name: "Counts"}
    assert (counts(inbox).kickers, counts(inbox).discoveries[0].name) == (naming(1).kickers, "Sölé")


def test_a_block_replaces_any_revision_before_it_and_falls_to_any_after_it(inbox):
    inbox.drop("a.eml", letter("", 1, workbook(1, revision=5)))
    inbox.drop("saved from a.xlsx", workbook(1, revision=5))
    inbox.drop("b.eml", letter(block(2), 2))
    assert counts(inbox) == naming(2)
    inbox.drop("c.eml", letter("", 3, workbook(3)))
    assert counts(inbox) == naming(3)
    assert sorted(inbox.statuses.values()) == ["Counts", *["Replaced"] * 3]


def test_the_server_says_which_came_last_and_what_is_late(inbox):
    inbox.fetch("a.eml", letter(block(1), day=9), -20)
    inbox.fetch("b.eml", letter(block(2), day=1), -10)
    inbox.fetch("c.eml", letter(block(3)), 10)
    inbox.fetch("d.eml", letter(block(4, key="")), -5)
    assert inbox.statuses == {
        "a.eml": "Replaced",
        "b.eml": "Counts",
        "c.eml": "Held",
        "d.eml": "Held",
    }


def test_where_nothing_tells_which_came_later_the_gm_is_asked(inbox):
    inbox.drop("a.txt", block(1).encode())
    inbox.drop("b.xlsx", workbook(2, revision=3))
    assert (counts(inbox), len(inbox.seen.undecided)) == (None, 1)
    inbox.answer("a.txt")
    assert counts(inbox) == naming(1)


QUOTES = {
    "quoted": reply,
    "twice and wrapped": lambda text: reply(wrapped(reply(text), 30)),
    "reflowed": lambda text: reply(reflowed(text, 60)),
    "by Outlook": lambda text: OUTLOOK + text,
    "cut short": lambda text: reply(text[: text.index("Penalties") + 12]),
}
SENT = {
    "receipt": print_block(BRIEFING, naming(1)),
    "results mail": block_to_edit(BRIEFING),
    "own mail": block(1),
}


@pytest.mark.parametrize("old", SENT)
@pytest.mark.parametrize("quote", QUOTES)
def test_a_quoted_old_block_never_changes_an_order(inbox, old, quote):
    inbox.drop("a.eml", letter(block(1), 1))
    inbox.drop("b.eml", letter(block(2), 2))
    inbox.drop("c.eml", letter(QUOTES[quote](SENT[old]), 3))
    assert inbox.statuses == {"a.eml": "Replaced", "b.eml": "Counts", "c.eml": "Not used"}
    assert (inbox.seen.undecided, [m.text for m in inbox.seen.messages]) == ([], ["Thanks"])


def test_nor_does_one_that_lost_its_accents_on_the_way(inbox):
    garbled = SENT["receipt"].replace(NAMES[5], NAMES[5][:-1] + "?")
    inbox.drop("a.eml", letter(block(2), 1))
    inbox.drop("b.eml", letter(reply(garbled), 2))
    assert counts(inbox) == naming(2)


def test_a_block_is_edited_inside_the_quote_even_without_its_end(inbox):
    edited = reply(SENT["receipt"]).replace(f"> Penalties: {NAMES[1]}", f"Penalties: {NAMES[2]}")
    inbox.drop("a.eml", letter(edited.removesuffix("END")))
    assert counts(inbox) == naming(2)
    assert [message.text for message in inbox.seen.messages] == ["Thanks"]


def test_a_manager_is_told_how_to_go_back_to_earlier_orders(inbox):
    inbox.drop("a.eml", letter(block(2), 1))
    inbox.drop("b.eml", letter(SENT["receipt"], 2))
    assert counts(inbox) == naming(2)
    assert "delete its Check line" in inbox.told()
    without = [line for line in SENT["receipt"].split("\n") if not line.startswith("Check")]
    inbox.drop("c.eml", letter(reply("\n".join(without)), 3))
    assert counts(inbox) == naming(1)


def test_the_results_mails_block_is_an_untouched_form_only_outside_the_quote(inbox):
    inbox.drop("a.eml", letter(reply(SENT["results mail"])))
    assert counts(inbox) is None
    inbox.drop("b.eml", letter(SENT["results mail"], 5))
    assert counts(inbox).untouched
    inbox.drop("c.eml", letter(block(1), 2))
    assert counts(inbox) == naming(1)


def test_old_blocks_beside_new_orders_are_not_mentioned(inbox):
    inbox.drop("a.eml", letter(f"{in_a_quote(SENT['receipt'])}\n{block(2)}\n{reply(block(3, 0))}"))
    assert (counts(inbox), inbox.seen.on_files) == (naming(2), [])


def test_of_two_changed_blocks_the_first_counts_and_the_other_is_reported(inbox):
    inbox.drop("a.eml", letter(f"{block(1)}\n{block(2)}"))
    assert counts(inbox) == naming(1)
    assert "a.eml, line 6: This is a second block" in inbox.told()


def test_only_a_changed_form_goes_before_a_block_in_the_same_mail(inbox):
    inbox.drop("a.eml", letter(block(1), 1, workbook(2)))
    assert counts(inbox) == naming(2)
    assert "A changed form, a.eml/o.xlsx, came with this block" in inbox.told()
    inbox.drop("a.eml", letter(block(1), 1, form(LEAGUE, CLUB)))
    assert counts(inbox) == naming(1)


@pytest.mark.parametrize("name", ["body.eml", "plain.txt"])
def test_words_outside_the_block_go_to_the_gm_and_are_no_orders(inbox, name):
    inbox.drop(name, WAYS[name](f"Hello!\n{block(1)}\nSell: {NAMES[2]}"))
    assert counts(inbox) == naming(1)
    [message] = inbox.seen.messages
    assert (message.club, message.text) == (CLUB.name, f"Hello!\n\nSell: {NAMES[2]}")


def test_machine_mail_gives_no_orders(inbox):
    inbox.drop("a.eml", letter(block(1), **{"Auto-Submitted": "auto-replied"}))
    assert (counts(inbox), inbox.seen.by_club) == (None, {})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (block(1).replace(CLUB.name, f"{CLUB.name}x"), f"did you mean {CLUB.name}?"),
        (block(1).replace(CLUB.name, CLUB.key), "There is no club [key]"),
        (block(1).replace(CLUB.name, ""), "names no club"),
        (block(1).replace(", session 1", ""), "names no session"),
        (block(1, more="Session 2\n"), "more than one session"),
        (block(1, session=0), "This block is for season 1, session 0"),
        (block(1, key=RIVAL.key).replace("Pen", f"# {CLUB.key}\nPen"), "key on this block"),
        (block(1, more="#\n" * 15_000), "limit of 30,000"),
        (f"{block(1)}\n" * 51, "limit of 50"),
        (block(1) + "\n." * 250_000, "limit of 500,000"),
    ],
    ids=range(10),
)
def test_a_block_that_cannot_be_used_says_why_without_the_key(inbox, text, cause):
    inbox.drop("a.eml", letter(text))
    assert inbox.statuses == {"a.eml": "Not used"}
    assert cause in inbox.told()
    assert CLUB.key not in inbox.told()


def test_a_text_file_without_a_block_is_named(inbox):
    inbox.drop("a.txt", b"Same team as last week")
    assert "This text has no orders" in inbox.row("a.txt").reason


def test_a_slip_of_the_reader_costs_no_other_file_anything(inbox, monkeypatch):
    monkeypatch.setattr(typed_source, "read_block", lambda *_, **__: 1 / 0)
    inbox.drop("a.txt", block(1).encode())
    inbox.drop("b.xlsx", workbook(2))
    assert inbox.statuses == {"a.txt": "Not used", "b.xlsx": "Counts"}


@pytest.fixture
def gm(tmp_path):
    gm = gm_after(0, tmp_path / "league")
    for file in gm.inbox.iterdir():
        file.unlink()
    return gm


def receipt(gm):
    gm("check")
    return (gm.outbox / "receipts" / f"{CLUB.name}.txt").read_text(encoding="utf-8")


def played(gm):
    gm.does("run", "--force")
    return gm.chronicle.chapters[-1].orders[CLUB.name]


def test_the_receipt_of_a_form_is_changed_and_sent_back(gm):
    (gm.inbox / "a.eml").write_bytes(letter("", 1, workbook(1)))
    first = receipt(gm)
    edited = first.replace(f"Penalties: {NAMES[1]}", f"Penalties: {NAMES[2]}")
    (gm.inbox / "b.eml").write_bytes(letter(reply(wrapped(edited, 50)), 2))
    assert played(gm) == naming(2)
    gm.does("undo")
    gm.does("refresh")
    (gm.inbox / "c.eml").write_bytes(letter(reply(first), 3))
    assert played(gm) == naming(2)


def test_a_receipt_puts_the_key_only_on_orders_that_came_with_it(gm):
    (gm.inbox / "a.eml").write_bytes(letter(block(1, key=""), sender="forger@example.org"))
    (gm.inbox / "b.eml").write_bytes(letter(block(1, 3, key=""), sender="forger@example.org"))
    text = receipt(gm)
    assert (CLUB.key in text, len(find_blocks(text))) == (False, 1)
    (gm.inbox / "c.eml").write_bytes(letter(block(2), sender="forger@example.org"))
    assert [found.key for found in find_blocks(receipt(gm))] == [CLUB.key]
    assert b"forger" not in (gm.outbox / "receipts" / f"{CLUB.name}.eml").read_bytes()


def test_blocks_for_later_sessions_are_kept_confirmed_and_played_in_their_turn(gm):
    holiday = [block(1), block(2, 2), block(3, 3, more="Sell: 4\n")]
    (gm.inbox / "a.eml").write_bytes(letter("\n".join(holiday), 1))
    (gm.inbox / "b.eml").write_bytes(letter(f"{block(1)}\n{block(4, 2)}", 2))
    text = receipt(gm)
    assert "Kept for season 1, session 3:" in text
    assert "write the name of number 4" in text
    assert [played(gm) for _ in range(3)] == [naming(1), naming(4), naming(3)]
    assert list(gm.inbox.iterdir()) == []
