"""The menu of `start`, from its first screen to the files that it leaves."""

import shutil
import sys

import openpyxl
import pytest

from tests.support.gm import GM, gm_after
from tests.support.league_books import new_league
from tests.support.mail.servers import HOST, PASSWORD
from tests.support.terminal import CTRL_C, Terminal, needs_terminal
from tests.support.zine_books import save
from united_xl.cli import launch
from united_xl.cli.start import mail
from united_xl.cli.start.paths import dragged
from united_xl.model.findings import Refusal
from united_xl.office import doctor, jobs
from united_xl.office.open_league import locked, open_league
from united_xl.office.post import account

ENTER = ""


@pytest.fixture
def gm(user):
    return gm_after(0, user.home / "Woods")


def test_the_demo_is_made_once_and_found_again(user):
    user("Try the demo", "Be the GM of a made-up league", "Open the master")
    gm = GM(user.home / "Demo league")
    assert (gm.league.session, any(gm.inbox.iterdir())) == (2, True)
    user("Try the demo", "Be the GM of a made-up league", "y", "Open the master")
    assert user.opened == gm.folder.masters() * 2


def test_a_lone_players_workbook_is_handed_in_and_comes_back_with_an_undo(user):
    user(
        *("Try the demo", "Play alone against the computer", "Open my club's workbook"),
        *("Play the session", "y", ENTER, "Undo session", "y", ENTER),
        "Open my club's workbook",
    )
    workbook, zine, again = user.opened
    gm = GM(user.home / "Demo game")
    assert (workbook.parent, zine.name, again) == (gm.inbox, "zine.html", workbook)
    assert "session-02" in zine.parts
    assert (gm.league.session, [*gm.inbox.iterdir()]) == (1, [workbook])


def test_a_takeover_with_a_fault_is_mended_in_the_marked_copy_on_another_day(user):
    typed = new_league()
    cell = typed.set("Players", 3, "Position", "Winger").partition("!")[2]

    def mends():
        book = openpyxl.load_workbook(user.opened[-1])
        book["Players"][cell] = "FW"
        book.save(user.opened[-1])

    shown = user(
        *("Take over a league", "Woods", "Open the league workbook"),
        *(
            lambda: save(typed, user.opened[0]),
            "Write the squad sheets, to send them myself",
            ENTER,
        ),
        *("Make the league", "n"),
    )
    assert "Winger" in shown
    assert "Mend that copy, and save it." in shown
    assert len([*user.opened[1].glob("*.xlsx")]) == 6
    assert not (user.home / "Woods").exists()

    shown = user("Take over a league", ENTER, "Make the league", mends, "y", "y", ENTER)
    assert [path.name for path in user.opened[2:]] == ["Woods (marked).xlsx"] * 2
    assert len(GM(user.home / "Woods").league.clubs) == 6
    assert "Open the master" in shown


def test_a_league_is_founded_from_a_dragged_workbook_under_a_free_name(user, gm, tmp_path):
    own = save(new_league(), tmp_path / "my own.xlsx")
    shown = user(
        *("Found a league", "Woods", "Copse", "Write the starting-team sheet, to send to all"),
        *(ENTER, "Make the league", ENTER, "Make it from a workbook or folder that I have"),
        *("nowhere", f'"{own}"', "y"),
    )
    assert "Woods is here already" in shown
    assert "holds no workbooks" in shown
    assert "no such file" in shown
    assert (user.opened[0] / "starting-team.xlsx").is_file()
    assert len(GM(user.home / "Copse").league.clubs) == 6


def presses_ctrl_c(seconds):
    raise KeyboardInterrupt


def test_mail_is_set_up_after_a_wrong_password_and_then_sent(
    user, gm, mailbox, smtp, own_keyring, tmp_path, monkeypatch
):
    monkeypatch.setattr("united_xl.office.post.send.sleep", lambda seconds: None)
    monkeypatch.setattr("united_xl.office.post.watch.sleep", presses_ctrl_c)
    authority = tmp_path / "authority.pem"
    authority.write_text(mailbox.server.certificates.authority)
    shown = user(
        *("Set up mail", "Woods", "no address", mailbox.address, "gm@example.org"),
        *(f"{HOST}:{mailbox.server.port}", f"smtp://{HOST}:{smtp.port}", ENTER, authority),
        *("y", *[ENTER] * 7),
        *("Open a league", ENTER, "Fetch mail", ENTER, "Send mail", "Send it", ENTER),
        *("Watch the mailbox", "n", "Open the master"),
        password=f"wrong\n{PASSWORD}\n",
    )
    assert "did not accept the password" in shown
    assert PASSWORD not in shown
    assert (f"Watching {mailbox.address}" in shown, user.opened) == (True, [gm.master])
    assert [*own_keyring.passwords.values()] == [PASSWORD]
    with open_league(gm.root) as opened:
        assert opened.record.mailbox.account().gm == "gm@example.org"
    recipients = " ".join(received.message["To"] for received in smtp.received)
    assert [club.name for club in gm.league.clubs if club.email not in recipients] == []


@pytest.mark.parametrize("address", ["made-up@gmail.com", "made-up@hotmail.com"])
def test_a_known_providers_servers_are_not_asked_for(user, gm, monkeypatch, address):
    asked = []
    monkeypatch.setattr(account, "set_up", lambda _, request, __: asked.append(request) or "")
    assert "IMAP" not in user("Set up mail", ENTER, address, ENTER)
    assert asked == [account.AccountRequest(address, gm=address)]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("mail.example.org", "smtps://mail.example.org:465"),
        ("mail.example.org:587", "smtp://mail.example.org:587"),
        ("smtp://mail.example.org:2525", "smtp://mail.example.org:2525"),
    ],
)
def test_the_port_tells_the_kind_of_encryption(typed, url):
    assert mail.server_url(typed, "smtp") == url


def test_slips_refusals_and_bugs_all_lead_back_to_the_menu(user, gm, monkeypatch):
    monkeypatch.setattr(jobs, "refresh", lambda *_, **__: 1 / 0)
    shown = user(
        *("11", "Open a league", user.home, gm.master, "Undo session", "y", ENTER),
        *("Refresh", ENTER, "Send mail", ENTER, "Open the master"),
    )
    assert "Choose Set up mail" in shown
    for words in ("Type 1, 2,", "not a league's folder", "no session to undo", "fault of its own"):
        assert words in shown
    assert user.opened == [gm.master]


def test_run_names_the_missing_clubs_before_it_asks(user, gm):
    (silent,) = {club.name for club in gm.league.clubs} - {f.stem for f in gm.inbox.iterdir()}
    shown = user("Open a league", ENTER, "Run session", "n")
    assert f"No orders count for {silent}: NMR. Play this session now?" in shown


def test_a_session_with_too_few_orders_needs_a_second_yes(user, gm):
    shutil.rmtree(gm.inbox)
    user("Open a league", ENTER, "Run session", "y", ENTER)
    assert gm.league.session == 1
    user("Open a league", ENTER, "Run session", "y", "y")
    assert gm.league.session == 2


def test_an_upgrade_is_left_to_the_launcher_and_then_refreshes_each_league(user, gm, monkeypatch):
    assert "double-click Start.cmd" in user("Upgrade")
    monkeypatch.setenv(launch.LAUNCHED, launch.AS_IT_WAS)
    user("Upgrade", "y", status=launch.INSTALL_AGAIN)

    busy = gm.copy(user.home / "Busy")
    gm.master.unlink()
    monkeypatch.setenv(launch.LAUNCHED, launch.JUST_INSTALLED)
    with locked(busy.folder):
        assert "Later, open this league" in user("y")
    assert gm.master.exists()


@pytest.fixture
def sound_computer(monkeypatch):
    """So that a yes can never mend the developer's own Excel."""
    monkeypatch.setattr(doctor, "_computer", lambda buttons: [])


def test_an_engine_that_never_answers_does_not_hold_up_the_checks(monkeypatch):
    monkeypatch.setattr(doctor, "_PATIENCE", 0)
    assert "did not answer" in doctor._python("libreoffice").message


def test_mending_restores_a_lost_record_and_writes_the_master_again(user, sound_computer):
    gm = gm_after(1, user.home / "Woods")
    for path in (gm.folder.record, gm.master, *gm.folder.archive.rglob("master*")):
        path.unlink()
    shown = user("Mend the set-up", "y", "Woods", "y", "y")
    assert "There is nothing to mend." in shown
    assert (gm.league.session, gm.master.exists()) == (1, True)


def test_a_record_that_is_only_in_use_is_not_offered_for_restoring(user, sound_computer):
    gm = gm_after(1, user.home / "Woods")
    with locked(gm.folder):
        shown = user("Mend the set-up", "y", "Woods")
    assert "Another command" in shown
    assert "backup" not in shown


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for xlwings is a shell script")
def test_the_macs_script_is_installed_by_xlwings_own_command(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    with pytest.raises(Refusal, match="could not install"):
        doctor.install_xlwings_script()
    (tmp_path / "xlwings").write_text('#!/bin/sh\necho "$@" > "$0.words"')
    (tmp_path / "xlwings").chmod(0o755)
    doctor.install_xlwings_script()
    assert (tmp_path / "xlwings.words").read_text() == "runpython install\n"


def test_each_house_tool_writes_its_workbook_and_opens_it(user):
    shown = user(
        *("House rules: free agency", "n", "q", ENTER, "House rules: a live race", "n", "q", ENTER),
        *("House rules: golden minutes", "11/12", ENTER, ENTER, "House rules: a live race"),
    )
    names = ["free-agency.xlsx", "race.xlsx", "golden-minutes.xlsx"]
    assert [path.name for path in user.opened if path.is_file()] == names
    assert "1 race.xlsx" in shown


@pytest.mark.parametrize(
    "spelling",
    [
        "{}/Jo's é (1)",
        '"{}/Jo\'s é (1)"',
        r"{}/Jo\'s\ é\ \(1\)",
        r"'{}/Jo'\''s é (1)'",
        "& '{}/Jo''s é (1)'",
    ],
)
def test_a_path_is_understood_as_each_terminal_drops_it(tmp_path, spelling):
    (tmp_path / "Jo's é (1)").mkdir()
    assert dragged(spelling.format(tmp_path.as_posix())) == tmp_path / "Jo's é (1)"


@pytest.mark.parametrize("slip", ["", '""', "x" * 5000, "a\0b", "~nobody-at-all"], ids=range(5))
def test_what_is_no_path_gets_a_hint(slip):
    with pytest.raises(ValueError, match="no such file"):
        dragged(slip)


@needs_terminal
def test_the_menu_fits_a_terminal_and_ctrl_c_goes_back_a_step(user):
    with Terminal("start") as terminal:
        assert terminal.fits
        terminal.type("2")
        assert terminal.press(CTRL_C).count("Try the demo") == 2
        terminal.type("0")
        assert terminal.process.returncode == 0
