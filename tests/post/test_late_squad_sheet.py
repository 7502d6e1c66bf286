"""A takeover's squad sheet that comes when the league has been made."""

from tests.support.gm import command
from tests.support.mail.post import letter, with_account
from tests.support.zine_books import filled_sheet
from united_xl.workbooks.league.squads.sheet import blank_squad_sheet


def test_the_gm_and_the_manager_are_told_what_it_is(tmp_path, mailbox, smtp, password):
    gm = with_account(tmp_path / "league", mailbox, smtp)
    league, club = gm.league, gm.league.clubs[0]
    blank = blank_squad_sheet(league.name, club.name, league.session, league.settings)
    mailbox.deliver(letter(club.email, filled_sheet(blank, club), text="My squad."))
    command("mail", "fetch", gm.root)
    assert command("mail", "send", gm.root).status == 0
    (receipt,) = (each.message for each in smtp.received if "receipt" in each.message["Subject"])
    told = receipt.get_body(["plain"]).get_content()
    for said in (told, gm("check").out):
        assert "This is a squad sheet, not an order form." in " ".join(said.split())
    assert "No orders count for you in this session yet." in told
    assert "send your orders again" not in told
    assert gm.league == league
