"""Laps down and wave around, paragraph by paragraph, on the mechanism alone."""

import pytest

from united_xl.rules.house.laps_down import Crew, Driver, Impossible, Race, Stack

LEADER = Driver("Leader", Crew.A, Stack.TOP)
MID, MID_2 = (Driver(name, Crew.B, Stack.MIDDLE) for name in ("Mid", "Mid 2"))
TAIL = Driver("Tail", Crew.C, Stack.LEAD_LAP)
A, B, C, D, E = CREWS = [Driver(crew, crew, Stack.TOP) for crew in Crew]


def race_with(*repaired, **options):
    race = Race([TAIL, MID, MID_2, LEADER, *repaired], **options)
    for driver in repaired:
        race.repair(driver)
    return race


def no_dice(driver):
    pytest.fail(f"{driver.name} should not roll")


def test_a_race_starts_with_one_bottom_stack():
    race = race_with()
    assert race.running_order == [LEADER, MID, MID_2, TAIL]
    assert race.stacks[Stack.LAPS_DOWN] == []


def test_a_repaired_car_joins_the_bottom_of_the_laps_down_stack():
    race = race_with(B, A, C)
    race.repair(B)
    assert race.running_order == [LEADER, MID, MID_2, TAIL, A, C, B]


def test_challenges_start_with_the_laps_down_stack():
    assert race_with(B, E, A).challengers == [B, A, TAIL]


def test_a_winner_on_the_lead_lap_changes_places():
    race = race_with()
    race.challenge(TAIL, MID, won=True)
    assert race.stacks[Stack.MIDDLE] == [TAIL, MID_2]
    assert race.stacks[Stack.LEAD_LAP] == [MID]


@pytest.mark.parametrize("driver", [TAIL, A])
def test_a_lost_challenge_moves_nobody(driver):
    race = race_with(A)
    race.challenge(driver, MID, won=False)
    assert race.stacks == race_with(A).stacks


@pytest.mark.parametrize(("driver", "wins"), [(A, 1), (B, 1), (C, 1), (D, 2)])
def test_a_laps_down_winner_joins_the_bottom_of_the_lead_lap_and_displaces_nobody(driver, wins):
    race = race_with(driver)
    for _ in range(wins):
        assert race.stack_of(driver) is Stack.LAPS_DOWN
        race.challenge(driver, MID, won=False)  # the wins need not be in a row
        race.challenge(driver, MID, won=True)
    assert race.stacks[Stack.LEAD_LAP] == [TAIL, driver]
    assert race.stacks[Stack.MIDDLE] == [MID, MID_2]


def test_crew_d_starts_again_after_more_trouble():
    race = race_with(D)
    race.challenge(D, MID, won=True)
    race.repair(D)
    assert race.wins_to_go(D) == 2


def test_crew_e_never_gets_out():
    race = race_with(E)
    for _ in range(3):
        race.challenge(E, MID, won=True)
        race.yellow_flag(no_dice)
    assert race.stacks[Stack.LAPS_DOWN] == [E]


@pytest.mark.parametrize(("option", "again"), [(False, [A, B, C, D]), (True, [A, B])])
def test_the_option_keeps_the_second_challenge_for_crews_a_and_b(option, again):
    race = race_with(best_crews_only=option)
    assert [driver for driver in (A, B, C, D) if race.challenges_again(driver)] == again


def test_the_lucky_dog_is_the_first_laps_down_car_that_is_not_crew_e():
    race = race_with(E, D)
    assert [wave.driver for wave in race.yellow_flag(no_dice) if wave.is_lucky_dog] == [D]
    assert race.stacks[Stack.LEAD_LAP] == [TAIL, D]


@pytest.mark.parametrize(
    ("driver", "back_on"), [(A, [1, 2, 3, 4]), (B, [1, 2, 3]), (C, [1, 2]), (D, [1]), (E, [])]
)
def test_the_wave_around_table(driver, back_on):
    def gets_back(die):
        race = race_with(Driver("Dog", Crew.A, Stack.TOP), driver)
        race.yellow_flag(lambda _: die)
        return race.stack_of(driver) is Stack.LEAD_LAP

    assert list(filter(gets_back, range(1, 7))) == back_on


def test_waved_cars_return_behind_the_lucky_dog_in_running_order():
    race = race_with(C, D, B, A)
    race.yellow_flag({D: 1, B: 4, A: 4}.__getitem__)
    assert race.stacks[Stack.LEAD_LAP] == [TAIL, C, D, A]
    assert race.stacks[Stack.LAPS_DOWN] == [B]


def test_the_base_game_can_move_a_car_on_the_lead_lap_anywhere_on_it():
    race = race_with()
    race.move(TAIL, Stack.TOP, LEADER)
    race.move(MID, Stack.MIDDLE)
    assert race.running_order == [TAIL, LEADER, MID_2, MID]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda race: race.challenge(TAIL, LEADER, won=True), "Leader is in the top group"),
        (lambda race: race.challenge(A, TAIL, won=True), "Tail is in the lead-lap stack"),
        (lambda race: race.challenge(LEADER, MID, won=True), "already behind"),
        (lambda race: race.challenge(MID, MID, won=True), "himself"),
        (lambda race: race.challenge(TAIL, None, won=True), "name the driver"),
        (lambda race: race.challenge(TAIL, MID_2, won=True), "Mid 2 has retired"),
        (lambda race: race.repair(MID_2), "Mid 2 has retired"),
        (lambda race: race.retire(MID_2), "Mid 2 has retired"),
        (lambda race: race.move(A, Stack.MIDDLE), "laps down"),
        (lambda race: race.move(TAIL, Stack.TOP, MID), "not another driver in the top group"),
    ],
)
def test_an_impossible_move_leaves_the_race_as_it_was(move, cause):
    race = race_with(A)
    race.retire(MID_2)
    with pytest.raises(Impossible, match=cause):
        move(race)
    assert (race.running_order, race.retired) == ([LEADER, MID, TAIL, A], [MID_2])
