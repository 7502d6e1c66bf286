"""The cup's calendar and draws (§6.1), and who plays the Super Cup (§6.2)."""

from dataclasses import dataclass

from united_xl.model.dice import Dice
from united_xl.model.league import Fixture, League
from united_xl.model.names import name_key
from united_xl.model.notation import Slot
from united_xl.rules.season.standings import ranking

_EARLIEST = 2  # a draw needs a table, and so one session played


@dataclass(frozen=True, slots=True)
class Plan:
    first: int  # the session of the first round
    final: int
    entrants: int

    @property
    def sessions(self) -> range:
        return range(self.first, self.final + 1)

    @property
    def byes(self) -> int:
        return (1 << len(self.sessions)) - self.entrants

    def round_name(self, session: int) -> str:
        last = {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}
        return last.get(self.final - session, f"Round {session - self.first + 1}")


def plan(league: League) -> Plan:
    """Everybody enters, unless the season is too short for that many rounds."""
    final = league.last_session - league.settings.sessions_after_cup_final
    rounds = min((len(league.clubs) - 1).bit_length(), final - _EARLIEST + 1)
    return Plan(final - rounds + 1, final, min(len(league.clubs), 1 << rounds))


def ties(league: League, session: int | None = None) -> list[Fixture]:
    """This season's cup ties, or one session's, without their replays."""
    return [f for f in league.fixtures if f.slot is Slot.CUP and session in (None, f.session)]


def byes(league: League) -> list[str]:
    """The clubs that join in the second round, once the first is drawn."""
    drawn = {club for tie in ties(league, plan(league).first) for club in tie.clubs}
    if not drawn or not plan(league).byes:
        return []
    return [club.name for club in league.clubs if club.name not in drawn]


def losers(league: League, session: int) -> list[str]:
    return [tie.opponent(tie.winner) for tie in ties(league, session) if tie.winner]


def winner(league: League) -> str:
    """Empty until the final is played."""
    return next((tie.winner for tie in ties(league, plan(league).final)), "")


def due_in_round(league: League, session: int) -> list[str]:
    """Who plays in a round after the first, as far as the round before is decided."""
    through = [tie.winner for tie in ties(league, session - 1) if tie.winner]
    return through + byes(league) if session == plan(league).first + 1 else through


def draw(league: League) -> tuple[Fixture, ...]:
    """The coming session's cup ties or Super Cup, if they are due and not yet drawn."""
    if any(not fixture.slot.is_league for fixture in league.coming_fixtures):
        return ()
    if league.is_close_season:
        return (_super_cup(league),)
    schedule, session = plan(league), league.session
    if session not in schedule.sessions:
        return ()
    if session == schedule.first:
        clubs = ranking(league)[schedule.byes : schedule.entrants]
    else:
        clubs = due_in_round(league, session)
    hat = Dice(league.seed, "cup", league.season, session).shuffled(sorted(clubs, key=name_key))
    pairs = zip(hat[::2], hat[1::2], strict=True)
    return tuple(Fixture(session, Slot.CUP, home, away) for home, away in pairs)


def _super_cup(league: League) -> Fixture:
    """The champion plays the cup winner; the runner-up, if that is nobody else."""
    champion, runner_up = ranking(league)[:2]
    challenger = runner_up if winner(league) in ("", champion) else winner(league)
    return Fixture(league.session, Slot.SUPER_CUP, champion, challenger)
