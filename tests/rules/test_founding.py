"""The starting team (§2.4)."""

import pytest

from tests.support.builders import league, squad
from united_xl.model.settings import Settings
from united_xl.rules.founding import new_club, starting_team_faults

RULES = Settings()
TEAM = {
    "G": "GK-I-7",
    "F1": "FW-I-6",
    "M1": "MF-I-5",
    "D1": "DF-II-7",
    "D2": "DF-II-6",
    "M2": "MF-II-6",
    "F2": "FW-II-6",
    "D3": "DF-III-5",
    "M3": "MF-III-5",
    "F3": "FW-III-5",
    "F4": "FW-III-5",
}


def faults(**changes):
    return [fault.message for fault in starting_team_faults(squad(TEAM, **changes), RULES)]


def test_2_4_a_legal_team_of_25_25_and_20_points():
    assert faults() == []
    lines = [
        sum(p.level for p in squad(TEAM) if at in p.positions) for at in ("GK", "DF", "MF", "FW")
    ]
    assert lines == [7, 18, 16, 22]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"G": "GK-I-6"}, "age I cost 23"),
        ({"F1": "SW-I-6"}, "age I cost 31"),
        ({"D1": "DF-II-9", "D2": "DF-II-4"}, "D1 can start at level 8"),
        ({"D3": "DF-III-7", "M3": "MF-III-3"}, "D3 can start at level 6"),
        ({"D3": "SW-III-8", "M3": "MF-III-2", "F3": "FW-III-1", "F4": "FW-III-1"}, "level 7"),
        ({"X": "DF-A-0"}, "not 12"),
        ({"M1": "MF/FW-I-5"}, "one position"),
        ({"M1": "FW-I-5", "M2": "FW-II-6"}, "at least 2 MF"),
        ({"G": "SW-I-7"}, "at least 1 GK"),
    ],
)
def test_2_4_each_limit(changes, words):
    (fault,) = faults(**changes)
    assert words in fault


def test_2_4_a_sweeper_may_start_a_level_higher_and_apprentices_fill_up():
    changes = {"D3": "SW-III-7", "M3": "MF-III-6", "F3": "FW-A-0", "F4": "FW-A-0"}
    assert faults(**changes) == []
    assert new_club("A", 1, squad(TEAM, **changes), RULES).discoveries == 2


def test_2_4_the_squad_must_allow_a_legal_line_up():
    keepers = {"G1": "GK-I-10", "G2": "GK-II-9", "G3": "GK-III-7"}
    apprentices = {"K1": "DF-A-0", "K2": "MF-A-0", "K3": "FW-A-0", "K4": "FW-A-0"}
    field = {"M1": "MF-II-7", "D1": "DF-III-6"}

    def team(*forwards):
        own = dict(zip(("F1", "F2"), forwards, strict=True))
        return starting_team_faults(squad(keepers | apprentices | field | own), RULES)

    assert team("FW-I-4", "FW-I-1") == []
    # Three players with levels make three lines, and 7 or 6 is more than three times 1.
    assert "3:1" in team("GK-I-2", "FW-I-1")[0].message


def test_2_4_a_club_starts_with_750_kfl():
    own = new_club("A", 1, squad(TEAM), RULES)
    assert (own.cash, own.vp, own.gpp) == (750, 1.5, 30)


def test_7_4_every_club_has_a_form_key_of_its_own():
    keys = [club.key for seed in "12" for club in league(seed=seed).clubs]
    assert len(set(keys)) == 12
