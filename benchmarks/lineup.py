"""How long the search for the best line-up takes, in seconds and against the engine's own work.

From the repository's root: python -m benchmarks.lineup
"""

from random import Random
from statistics import median
from time import process_time

from tests.support import builders
from united_xl.model.settings import Settings
from united_xl.rules.lineup.selection import selection
from united_xl.rules.session import play_session
from united_xl.strategy.lineup.opponents import ordinary_teams
from united_xl.strategy.lineup.search import Budget, best_lineup

LIMIT = 0.5  # seconds, for 20 players
SQUADS = 12
KINDS = ("DF", "MF", "FW", "DF", "MF", "FW", "DF/MF", "MF/FW", "SW")
BUDGETS = {
    "7 home points": Budget(7),
    "and 10 GPP": Budget(7, 10),
    "and hardness 10": Budget(7, 10, 10),
}


def made_up_choice(size: int, seed: int):
    random = Random(seed)
    kinds = ["GK", "GK/SW", "SW", *random.choices(KINDS, k=size - 3)]
    players = [
        builders.player(f"P{number}", f"{kind}-I-{random.randint(2, 10)}")
        for number, kind in enumerate(kinds)
    ]
    return selection(builders.club(players=players), {}, Settings())


def seconds(work, *arguments) -> float:
    start = process_time()
    work(*arguments)
    return process_time() - start


def main() -> None:
    league = builders.after(0, divisions=5, size=12)
    session = median(seconds(play_session, league, {}) for _ in range(3))
    print(f"The engine plays a session of 60 NMRs in {session:.2f} s.\n")
    print("| Players | Extras | Opponents | Median | Slowest | Slowest ÷ that session |")
    print("|---|---|---|---|---|---|")
    too_slow = []
    for size in (20, 30):
        choices = [made_up_choice(size, seed) for seed in range(SQUADS)]
        for label, budget in BUDGETS.items():
            for count in (1, 8):
                times = [
                    seconds(best_lineup, choice, ordinary_teams(choice, 0)[:count], budget)
                    for choice in choices
                ]
                print(
                    f"| {size} | {label} | {count} | {median(times):.3f} s | {max(times):.3f} s "
                    f"| {max(times) / session:.2f} |"
                )
                if size == 20 and max(times) > LIMIT:
                    too_slow.append((label, count))
    assert not too_slow, too_slow


if __name__ == "__main__":
    main()
