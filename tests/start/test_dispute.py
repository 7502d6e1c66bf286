"""The league menu's item for a disputed session."""

from tests.support.gm import gm_after

ENTER = ""
ITEM = ("Open a league", "Woods", "A disputed session")
PAGE, ROLLS = "The page for its manager, with a draft to him", "All rolls, for you alone"


def test_it_asks_for_the_club_and_opens_the_page(user):
    club = gm_after(2, user.home / "Woods").league.clubs[0].name
    said = user(*ITEM, club[:-1], club, ENTER, "first", 1, PAGE, ENTER)
    assert f"There is no club {club[:-1]}" in said
    assert "Type a number." in said
    assert [path.name for path in user.opened] == [f"{club}, season 1, session 1.html"]


def test_a_master_without_buttons_gives_the_answers(user):
    gm = gm_after(2, user.home / "Woods")
    club = gm.league.clubs[1].name

    def choose(book):
        book["Dispute"]["A2"], book["Dispute"]["B2"] = club, 1

    gm.edits(choose)
    user(*ITEM, ENTER, ENTER, ENTER, ROLLS, ENTER)
    (file,) = user.opened
    assert (file.parent.name, file.name) == (
        "session-01",
        f"NOT FOR SENDING - all rolls of {club}.txt",
    )
    assert "edited" not in gm.does("refresh").out
