"""The tables that the master shares with the zine."""

from dataclasses import replace

from tests.support import builders as make
from united_xl.model.events import Match
from united_xl.model.history import FormerScorer, History, Honour, Standing, Title
from united_xl.model.league import Fixture
from united_xl.model.notation import Slot
from united_xl.reports.tables.bracket import Tie, cup_tree
from united_xl.reports.tables.history import (
    Career,
    all_time_scorers,
    all_time_table,
    hall_of_fame,
    honours,
    plain_rows,
)

PAST = History(
    standings=(
        Standing(1, 1, 1, "007", 6, 2, 2, 20, 9, 14),
        Standing(1, 2, 1, "None", 8, 0, 2, 30, 5, 16),
        Standing(2, 1, 1, "None", 5, 3, 2, 10, 9, 13),
        Standing(2, 1, 2, "007", 5, 2, 3, 12, 10, 12),
    ),
    honours=(
        Honour(1, Title.CHAMPION, "None", 2),
        Honour(1, Title.CHAMPION, "007", 1),
        Honour(1, Title.SECOND, "Also", 1),
        Honour(2, Title.TOPSCORER, "None", 1, "Visser", 9),
        Honour(2, Title.CUP, "None"),
    ),
    former_scorers=(FormerScorer("Visser", "007", 12, 1), FormerScorer("Bos", "007", 3, 2)),
)


def test_a_league_without_a_past_has_empty_tables():
    for table in (honours, hall_of_fame, all_time_table, lambda past: all_time_scorers(past, [])):
        assert plain_rows(table(History())) == []
        assert list(table(History()).columns) == list(table(PAST).columns)


def test_honours_start_with_the_latest_season():
    assert plain_rows(honours(PAST))[:3] == [
        [2, "Cup winner", None, "None", "", None],
        [2, "Topscorer", 1, "None", "Visser", 9],
        [1, "Champion", 1, "007", "", None],
    ]


def test_a_league_title_outranks_any_number_of_lesser_ones():
    assert plain_rows(hall_of_fame(PAST)) == [
        [1, "007", 1, 0, 0, 0, 0, 0, 0],
        [2, "None", 0, 1, 0, 1, 0, 1, 0],
    ]


def test_the_all_time_table_adds_up_the_final_tables():
    assert plain_rows(all_time_table(PAST)) == [
        [1, "None", 2, 1, 20, 13, 3, 4, 40, 14, 26, 29],
        [2, "007", 2, 2, 20, 11, 4, 5, 32, 19, 13, 26],
    ]


def test_all_time_scorers_keep_namesakes_apart_and_equals_together():
    playing = [Career("Visser", "None", 9), Career("Aal", "None", 9)]
    assert plain_rows(all_time_scorers(PAST, playing, places=2)) == [
        [1, "Visser", "007", 12, 1],
        [2, "Aal", "None", 9, None],
        [2, "Visser", "None", 9, None],
    ]


def test_the_cups_tree_follows_the_latest_draw_with_byes_replays_and_shootouts():
    replay = Fixture(2, Slot.REPLAY, "C", "D", (0, 0), winner="D")
    ties = (
        Fixture(2, Slot.CUP, "C", "D", (1, 1), winner="D"),
        replay,
        Fixture(2, Slot.CUP, "E", "F", (2, 0), winner="E"),
        Fixture(3, Slot.CUP, "E", "B"),
        Fixture(3, Slot.CUP, "A", "D"),
    )
    league = replace(make.league(session=3), fixtures=ties)
    first, second, final = cup_tree(league, [Match(replay, None, None, shootout=(3, 4))])
    assert first.ties == (
        Tie("E", "F", (2, 0), winner="E"),
        Tie("B", winner="B"),
        Tie("A", winner="A"),
        Tie("C", "D", (1, 1), (0, 0), (3, 4), "D"),
    )
    assert second.ties == (Tie("E", "B"), Tie("A", "D"))
    assert (final.name, final.session, final.ties) == ("Final", 4, ())
