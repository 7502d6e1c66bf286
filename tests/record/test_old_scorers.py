"""A correction reaches the scorers of a match that version 1.0.0 played."""

from tests.support.publishing import opened
from united_xl.model.decisions import HandScore, Sacking


def test_7_7_a_corrected_score_of_format_1_loses_its_scorers(first):
    def goals(league):
        return sum(player.goals for club in league.clubs for player in club.players)

    before = first.league
    match = max((f for f in before.fixtures if f.shots), key=lambda f: sum(f.score))
    first.does("refresh")
    first.types(hand_scores=(HandScore(match.home, match.slot, (0, 0), "slip", session=1),))
    first.does("refresh")
    assert goals(first.league) == goals(before) - sum(match.score) < goals(before)
    assert "found 0 differences" in first.does("verify").out


def test_7_2_a_sacked_manager_gets_a_letter(played):
    club = played.league.clubs[0]
    played.types(sackings=(Sacking(club.name, True),))
    played.does("refresh")
    (letter,) = played.outbox.glob("dismissals/*.eml")
    assert club.email in opened(letter.read_bytes())["To"]
