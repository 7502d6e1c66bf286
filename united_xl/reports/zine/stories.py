"""The front page: the few things in an issue that managers will talk about.

Every story has a weight, and the heaviest are printed, one of each kind. Club names take a plural
verb, as on the sports pages.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from united_xl.model.history import Title
from united_xl.model.notation import Slot
from united_xl.model.words import counted, listed
from united_xl.reports.public.view import CupTie, Division, Edition, Game, PublicView, Team
from united_xl.reports.wording import ordinal
from united_xl.rules.match.play import GOALS

_MOST = 7
_ROUT, _HAT_TRICK, _COMEBACK, _RUN, _LATE = 4, 3, 2, 4, 86


@dataclass(frozen=True, slots=True)
class Story:
    weight: float
    kind: str
    headline: str
    text: str
    anchor: str


def stories(public: PublicView) -> list[Story]:
    """The best story first."""
    if public.edition is Edition.OPENING:
        return [_opening(public)]
    found = [*_cup(public), *_market(public), *_season(public)]
    for division in public.divisions:
        found += _summit(public, division)
        if public.edition is Edition.SESSION:
            found += _runs(division)
        for game in division.games:
            found += _game(game, division.number)
    best: dict[str, Story] = {}
    for story in sorted(found, key=lambda story: -story.weight):
        if all(story.text != told.text for told in best.values()):  # one story a match
            best.setdefault(story.kind, story)
    return list(best.values())[:_MOST]


def _opening(public: PublicView) -> Story:
    clubs = sum(len(division.table) for division in public.divisions)
    field = f"{clubs} clubs in {counted(len(public.divisions), 'division')}"
    if public.session:
        text = f"{field}, with {public.session} of {public.last_session} sessions played."
        return Story(0, "Welcome", f"Season {public.season} goes on", text, "d1")
    text = f"{field} start level, with {public.last_session} sessions ahead of them."
    return Story(0, "Welcome", f"Season {public.season} kicks off", text, "d1")


def _summit(public: PublicView, division: Division) -> Iterator[Story]:
    top, next_ = division.table[:2]
    club, lead = top.standing.club, top.standing.points - next_.standing.points
    margin = f"{counted(lead, 'point')} clear of" if lead else "level with"
    is_over, points = public.session >= public.last_session, counted(top.standing.points, "point")
    text = f"They {'finish with' if is_over else 'have'} {points}, {margin} {next_.standing.club}."
    name, first = f"Division {division.number}", division.number == 1
    if is_over:
        weight, headline = 100 if first else 45, "are champions" if first else f"win {name}"
    elif top.climb:
        weight, headline = 70 if first else 35, f"go top of {name}"
    else:
        weight, headline = 50 if first else 10, f"lead {name}"
    kind = "The title" if first else "Leaders"
    yield Story(weight, kind, f"{club} {headline}", text, f"d{division.number}")


def _runs(division: Division) -> Iterator[Story]:
    for row in division.table:
        club, anchor = row.standing.club, f"d{division.number}"
        place = f"{ordinal(row.standing.place)} in Division {division.number}"
        if (wins := len(row.form) - len(row.form.rstrip("W"))) >= _RUN:
            headline = f"{wins} wins in a row for {club}"
            yield Story(25 + 2 * wins, "In form", headline, f"They are {place}.", anchor)
        if (wait := len(row.form) - len(row.form.rstrip("DL"))) > _RUN:
            headline = f"{club} go {wait} matches without a win"
            yield Story(15 + wait, "In trouble", headline, f"They are {place}.", anchor)


def _game(game: Game, division: int) -> Iterator[Story]:
    if game.score is None or game.by_hand:
        return
    anchor, result = f"d{division}", f"Division {division}: {_scoreline(game)}."
    for team in game.teams:
        scorers = Counter(i.player for i in team.incidents if i.what in GOALS)
        for player, goals in scorers.most_common(1):
            if goals >= _HAT_TRICK:
                feat = "A hat-trick" if goals == _HAT_TRICK else f"{goals} goals"
                headline = f"{feat} for {player} of {team.club}"
                yield Story(25 + 5 * goals, "Sharpshooter", headline, result, anchor)
    if not (margin := abs(game.score[0] - game.score[1])):
        return
    winner, loser = game.teams if game.score[0] > game.score[1] else game.teams[::-1]
    if margin >= _ROUT:
        headline = f"{winner.club} put {max(game.score)} past {loser.club}"
        yield Story(22 + 3 * margin, "Biggest win", headline, result, anchor)
    goals_in_order = _goals(winner, loser)
    behind = -min(accumulate((swing for _, swing, _ in goals_in_order), initial=0))
    if behind >= _COMEBACK:
        headline = f"{winner.club} win from {behind} goals down"
        yield Story(35 + 5 * behind, "Comeback", headline, result, anchor)
    for minute, swing, player in goals_in_order[-1:]:
        if margin == 1 and swing == 1 and minute >= _LATE:
            headline = f"{player} wins it for {winner.club} in the {ordinal(minute)} minute"
            yield Story(minute - 55, "Late drama", headline, result, anchor)


def _goals(winner: Team, loser: Team) -> list[tuple[int, int, str]]:
    """(minute, 1 for the winner or −1, scorer). Within a minute the winner's come first."""
    goals = [
        (incident.minute, swing, incident.player)
        for team, swing in ((winner, 1), (loser, -1))
        for incident in team.incidents
        if incident.what in GOALS
    ]
    return sorted(goals, key=lambda goal: goal[0])


def _cup(public: PublicView) -> Iterator[Story]:
    is_final = bool(public.cup) and public.cup[-1].session == public.session
    for tie in public.cup_ties:
        game = tie.game
        winner, loser = game.teams if game.winner == game.home.club else game.teams[::-1]
        gap, text = winner.division - loser.division, _tie_result(tie)
        if game.slot is Slot.SUPER_CUP:
            yield Story(90, "Super Cup", f"{winner.club} take the Super Cup", text, "cup")
        elif is_final:
            yield Story(95, "Cup final", f"{winner.club} win the cup", text, "cup")
        elif gap > 0:
            headline = f"{winner.club} knock out {loser.club}"
            text = f"Division {winner.division} beats Division {loser.division}: {text}"
            yield Story(36 + 10 * gap, "Cup upset", headline, text, "cup")


def _tie_result(tie: CupTie) -> str:
    text = _scoreline(tie.game)
    if tie.replay and tie.replay.score:
        text += ", and {}–{} in the replay".format(*tie.replay.score)
    if tie.replay and (kicks := tie.replay.shootout):
        text += (
            ", then lots" if kicks[0] == kicks[1] else ", then {}–{} on penalties".format(*kicks)
        )
    return f"{text}."


def _market(public: PublicView) -> Iterator[Story]:
    sold = [(sale.winning_bid, sale) for sale in public.sales if sale.winning_bid]
    record = max((bid for bid, sale in sold if sale.session < public.session), default=0)
    for bid, sale in sold:
        if sale.session == public.session:
            is_record = 0 < record < bid
            text = f"Lot {sale.lot.number} ({sale.lot.description}) was the dearest of the session"
            text += ", and of the season so far." if is_record else "."
            headline = f"{sale.buyer} pay {bid} Kfl for {sale.name}"
            yield Story((48 if is_record else 33) - 1 / bid, "Auction", headline, text, "market")


def _season(public: PublicView) -> Iterator[Story]:
    if not public.review:
        return
    honours = [honour for honour in public.review.honours if honour.season == public.season]
    for honour in honours:
        if honour.title is Title.CUP:
            beaten = listed(h.club for h in honours if h.title is Title.CUP_FINAL)
            text = f"They beat {beaten} in the final."
            yield Story(92, "The cup", f"{honour.club} hold the cup", text, "honours")
        if honour.title is Title.TOPSCORER:
            headline = f"{counted(honour.goals, 'goal')} for {honour.player} of {honour.club}"
            text = f"Nobody in Division {honour.division} scored more."
            yield Story(60 + honour.goals / 100, "Topscorer", headline, text, "honours")
    for player in public.review.retired:
        if player.goals:
            text = f"He leaves {player.club} with {counted(player.goals, 'league goal')} in all."
            weight = 50 + player.goals / 100
            yield Story(weight, "Farewell", f"{player.player} retires", text, "retired")


def _scoreline(game: Game) -> str:
    home, away = game.score or (0, 0)
    return f"{game.home.club} {home}–{away} {game.away.club}"
