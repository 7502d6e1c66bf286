"""What a corrected score or a move by the GM does to the scorers' goals (§7.5, §7.7)."""

from dataclasses import replace

from united_xl.model.club import Club, Goal, Player
from united_xl.model.events import Farewell
from united_xl.model.league import Fixture, League
from united_xl.rules.log import Log


def goals_after_move(league: League, player: Player, old: Club, new: Club) -> int:
    """Goals count in the division where they were scored: also again, if he is moved back."""
    if old.division == new.division:
        return player.goals
    rivals = {club.name for club in league.clubs if club.division == new.division}
    return min(player.career_goals, sum(goal.club in rivals for goal in player.scored))


def take_back_goals(league: League, fixture: Fixture, log: Log) -> League:
    """They leave every career, and the topscorer list unless a move has already reset them."""
    struck = {Goal(fixture.session, fixture.slot, club) for club in fixture.clubs}
    division = next(club.division for club in league.clubs if club.name == fixture.home)

    def left(scored: tuple[Goal, ...]) -> tuple[Goal, ...]:
        return tuple(goal for goal in scored if goal not in struck)

    def less(count: int, scored: tuple[Goal, ...]) -> int:
        return max(0, count - sum(goal in struck for goal in scored))

    def corrected(player: Player, still_in_the_division: bool) -> Player:
        goals = less(player.goals, player.scored) if still_in_the_division else player.goals
        career_goals = max(goals, less(player.career_goals, player.scored))
        return replace(player, goals=goals, career_goals=career_goals, scored=left(player.scored))

    clubs = (
        club.with_players(*(corrected(p, club.division == division) for p in club.players))
        for club in league.clubs
    )
    former_scorers = tuple(
        replace(gone, goals=goals, scored=left(gone.scored))
        for gone in league.history.former_scorers
        if (goals := less(gone.goals, gone.scored)) or not gone.scored
    )
    # A player whom the same entries remove reaches the history only when the log is closed.
    log.events[:] = (
        replace(e, career_goals=less(e.career_goals, e.scored), scored=left(e.scored))
        if isinstance(e, Farewell)
        else e
        for e in log.events
    )
    history = replace(league.history, former_scorers=former_scorers)
    return replace(league.with_clubs(clubs), history=history)
