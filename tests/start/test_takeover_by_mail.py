"""A league is taken over from a printed table, with the menu carrying the managers' squads."""

from email.utils import parseaddr

import pytest

from tests.support.builders import after
from tests.support.gm import GM
from tests.support.mail.post import bounce_of, filled, letter
from tests.support.mail.servers import HOST, PASSWORD
from tests.support.zine_books import answer, filled_sheet, from_the_zine, lines_of, save
from united_xl.model.findings import Refusal
from united_xl.office.post import squad_mail
from united_xl.office.post.account import AccountRequest
from united_xl.office.post.squad_log import FILE
from united_xl.office.takeover import squad_requests
from united_xl.rules.season import standings

ENTER = ""
REAL = after(2, divisions=1)
FIRST, SECOND, THIRD = REAL.clubs[:3]


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    for module in ("squad_mail", "send"):
        monkeypatch.setattr(f"united_xl.office.post.{module}.sleep", lambda seconds: None)


@pytest.fixture
def authority(mailbox, tmp_path):
    (path := tmp_path / "authority.pem").write_text(mailbox.server.certificates.authority)
    return path


def asked(smtp, club):
    """The last message that went to this club's manager."""
    return [each.message for each in smtp.received if each.recipients == [club.email]][-1]


def sheet_of(smtp, club, **changed):
    (blank,) = asked(smtp, club).iter_attachments()
    return filled_sheet(blank.get_content(), club, **changed)


def test_from_a_printed_table_to_a_session_played_by_mail(user, mailbox, smtp, authority):
    gm = GM(user.home / "Woods")

    def types_the_zine():
        save(from_the_zine(REAL, players=False), user.opened[0])

    def managers_send_squads():
        for club in REAL.clubs:
            mailbox.deliver(letter(club.email, sheet_of(smtp, club)))

    def managers_send_orders():
        for club in gm.league.clubs:
            assert "please check the squad" in asked(smtp, club).get_body("plain").get_content()
            mailbox.deliver(letter(club.email, filled(gm.league, club)))

    servers = (f"{HOST}:{mailbox.server.port}", f"smtp://{HOST}:{smtp.port}", ENTER, authority)
    shown = user(
        *("Take over a league", "Woods", "Open the league workbook", types_the_zine),
        *("Mail each manager a squad sheet", mailbox.address, ENTER, *servers, ENTER, ENTER),
        *(managers_send_squads, "Fetch the answers", ENTER),
        *("Make the league", lambda: answer(user.opened[-1]), ENTER, ENTER, ENTER),
        *("Send mail", "Send it", ENTER, managers_send_orders, "Fetch mail", ENTER),
        *("Run session", "y", ENTER, "Send mail", "Send it", ENTER),
        password=f"{PASSWORD}\n",
    )
    assert "Fetched 6 new answers. 6 of 6 clubs have answered." in shown
    assert "a second time" not in " ".join(shown.split())  # it always had its account
    assert "Fetched 6 new mails." in shown  # the squads do not come a second time
    assert [club.name for club in gm.league.clubs if club.nmrs] == []
    printed, since = lines_of(REAL, 2), lines_of(gm.league, 3)
    for line in standings.tables(gm.league)[1]:
        assert (line.played, line.won) == (6, printed[line.club][0] + since[line.club][0])
    for club in REAL.clubs:
        assert "zine.html" in [part.get_filename() for part in asked(smtp, club).iter_attachments()]
    assert not [path for path in user.home.rglob("*.json") if PASSWORD in path.read_text()]


class Takeover:
    def __init__(self, papers):
        self.papers, self.answers = papers, papers / "received"
        self.typed = from_the_zine(REAL, players=False)

    @property
    def post(self):
        workbook = save(self.typed, self.answers / "league.xlsx")
        return squad_mail.SquadMail(self.papers, self.answers, squad_requests(workbook))

    def ask(self, **how):
        return self.post.send(self.post.to_ask(**how))

    def readdress(self, club, address):
        rows = self.typed.sheets["Clubs"]
        at = next(at for at, row in enumerate(rows) if row[0] == club.name)
        rows[at] = [club.name, club.manager, address]

    @property
    def sheets(self):
        return sorted(path.name for path in self.answers.iterdir() if path.name != "league.xlsx")


@pytest.fixture
def takeover(tmp_path, mailbox, smtp, authority, password):
    servers = f"imaps://{HOST}:{mailbox.server.port}", f"smtp://{HOST}:{smtp.port}"
    squad_mail.set_up(tmp_path, AccountRequest(mailbox.address, *servers, ca_file=authority), str)
    return Takeover(tmp_path)


def recipients(smtp):
    return [address for each in smtp.received for address in each.recipients]


def test_nobody_is_asked_twice_unless_the_gm_says_so_and_then_only_the_silent(
    takeover, mailbox, smtp
):
    assert "Sent 6 squad sheets." in takeover.ask()
    assert sorted(recipients(smtp)) == sorted(club.email for club in REAL.clubs)
    assert parseaddr(asked(smtp, FIRST)["From"]) == (REAL.name, mailbox.address)
    assert takeover.post.to_ask() == []

    mailbox.deliver(letter(FIRST.email, sheet_of(smtp, FIRST)))
    takeover.post.fetch()
    (takeover.answers / "saved by hand.xlsx").write_bytes(sheet_of(smtp, SECOND))
    smtp.received.clear()
    takeover.ask(again=True)
    assert sorted(recipients(smtp)) == sorted(club.email for club in REAL.clubs[2:])


def test_sending_goes_on_where_it_stopped_and_never_repeats_a_doubtful_message(takeover, smtp):
    smtp.answers = [None, "451 Later"]
    assert "Sent 1 squad sheet.\nThe SMTP server" in takeover.ask()
    smtp.answers = [None, smtp.HANG_UP]
    said = takeover.ask()
    assert ("Sent 1 squad sheet." in said, "may not have arrived" in said) == (True, True)
    assert "Sent 3 squad sheets." in takeover.ask()
    assert sorted(recipients(smtp)) == sorted(club.email for club in REAL.clubs)


def test_a_failing_or_missing_address_is_named_until_it_is_corrected(takeover, mailbox, smtp):
    smtp.refusals[FIRST.email] = "550 No such user"
    takeover.readdress(THIRD, None)
    takeover.ask()
    mailbox.deliver(bounce_of(asked(smtp, SECOND)))
    for _ in range(2):
        said = takeover.post.fetch()
        assert f"The mail for {FIRST.name} may not have arrived." in said
        assert f"{SECOND.name} may not have arrived. It came back: 552 Mailbox full" in said
        assert f"There is no e-mail address for {THIRD.name}." in said

    smtp.received.clear()
    for number, club in enumerate((FIRST, SECOND, THIRD)):
        takeover.readdress(club, f"new{number}@example.org")
    assert "may not" not in takeover.ask()
    assert sorted(recipients(smtp)) == [f"new{number}@example.org" for number in range(3)]


def test_only_filled_sheets_are_saved_and_each_once(takeover, mailbox, smtp):
    takeover.ask()
    (blank,) = asked(smtp, SECOND).iter_attachments()
    for mail in (
        letter(FIRST.email, b"a picture", sheet_of(smtp, FIRST)),
        letter(SECOND.email, blank.get_content(), text="What is GPP?"),
        letter("stranger@example.org", b"an offer"),
        letter("../friend@example.org", sheet_of(smtp, THIRD)),
        letter(REAL.clubs[3].email, sheet_of(smtp, REAL.clubs[3]), Auto_Submitted="auto-replied"),
    ):
        mailbox.deliver(mail)
    said = takeover.post.fetch()
    assert "Fetched 2 new answers." in said
    assert f"{SECOND.email} ({SECOND.name}) wrote without a filled sheet" in said
    assert f"The sheet of {THIRD.name} came from ../friend@example.org, which is not" in said
    assert "stranger" not in said
    saved = [
        f"{FIRST.name} from {FIRST.email}.xlsx",
        f"{THIRD.name} from ..-friend@example.org.xlsx",
    ]
    assert takeover.sheets == sorted(saved)

    (takeover.answers / saved[1]).unlink()
    assert "No new answer." in takeover.post.fetch()
    assert takeover.sheets == saved[:1]


def test_a_second_sheet_is_kept_beside_the_first(takeover, mailbox, smtp):
    takeover.ask()
    for cash in (1, 2):
        mailbox.deliver(letter(FIRST.email, sheet_of(smtp, FIRST, A8=cash)))
    assert "1 of 6 clubs have answered." in takeover.post.fetch()
    assert len(takeover.sheets) == 2


def test_a_damaged_log_is_named(takeover):
    (takeover.papers / FILE).write_text("{")
    with pytest.raises(Refusal, match=r"mail\.json is damaged"):
        takeover.post.fetch()
