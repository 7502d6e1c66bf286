"""A newcomer's starting team, from his welcome to his new form, against real mail servers."""

from tests.support.gm import command
from tests.support.mail.post import letter, with_account
from tests.support.team_sheets import TEAM, filled
from united_xl.model.decisions import ManagerChange, OwnTeam

ANN = "ann@example.org"


def test_he_gets_the_sheet_then_a_receipt_then_a_new_form(tmp_path, mailbox, smtp, password):
    gm = with_account(tmp_path / "league", mailbox, smtp)
    club = gm.league.clubs[0].name

    def sends():
        smtp.received.clear()
        assert command("mail", "send", gm.root).status == 0
        (mail,) = (each.message for each in smtp.received if ANN in each.message["To"])
        files = {part.get_filename(): part.get_content() for part in mail.iter_attachments()}
        return mail.get_body(["plain"]).get_content(), files

    command("mail", "fetch", gm.root)
    gm.types(managers=(ManagerChange(club, "Ann", ANN, takeover=True),), own_teams=(OwnTeam(club),))
    gm.does("refresh")
    _, files = sends()
    mailbox.deliver(letter(ANN, filled(files["starting-team.xlsx"]), text="My team."))
    command("mail", "fetch", gm.root)
    assert "Your starting team is legal" in sends()[0]
    gm.does("refresh")
    text, files = sends()
    assert all(f"{name}: {details}" in text for name, details in TEAM.items())
    assert f"{club}.xlsx" in files
    assert "starting-team.xlsx" not in files
