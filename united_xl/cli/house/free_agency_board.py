"""Free agency on the screen: who is left, beside what each team lacks."""

from rich.text import Text

from united_xl.cli.house.screen import FAINT, HEADING, NOTICE, Screen, fitted, side_by_side
from united_xl.model.names import same_name
from united_xl.rules.house.free_agency import Go
from united_xl.rules.house.needs import written
from united_xl.rules.house.off_season import RATING, UNSIGNED, Card, OffSeason
from united_xl.rules.house.signings import Signings

_LONGEST_DETAIL = 5  # characters of a position or a rating


def lists(screen: Screen, height: int | None, signings: Signings, go: Go | None) -> list[Text]:
    """Without a go, free agency is over. Without a height, nothing is left out."""
    width = screen.column_width(2)
    players, teams = _players(signings, go, width), _teams(signings, go, width)
    if go and height and len(teams) >= height:  # start with the team whose turn it is
        first = signings.order.index(go.team)
        teams = teams[first:] + teams[:first]
    left = Text(f"{'FREE AGENTS LEFT' if go else 'UNSIGNED'}: {len(players)}", HEADING)
    right = Text.assemble(fitted(Text("SIGNING ORDER"), width // 2), " LACKS", style=HEADING)
    return side_by_side((_cut([left, *players], height), _cut([right, *teams], height)), width)


def _cut(lines: list[Text], height: int | None) -> list[Text]:
    if height is None or len(lines) <= height:
        return lines
    return [*lines[: height - 1], Text(f" and {len(lines) - height + 1} more: l lists all", FAINT)]


def _players(signings: Signings, go: Go | None, width: int) -> list[Text]:
    """Those whom the team needs come first, then those whom it may take; the best at the top."""
    numbers = {card.agent: number for number, card in enumerate(signings.free, 1)}
    free = go.free if go else numbers.keys() - signings.signed.keys()
    needed = {card.agent for card in signings.needed(go)} if go else set()
    allowed = set(filter(go.allows, free)) if go else free
    cards = [card for card in signings.free if card.agent in free]
    cards.sort(key=lambda c: (c.agent not in needed, c.agent not in allowed, -signings.merit(c)))
    ratings = {card.agent: _rating(signings.season, card) for card in cards}
    digits = len(str(len(numbers)))
    position = min(_LONGEST_DETAIL, max((len(card.position) for card in cards), default=0))
    rating = max(map(len, ratings.values()), default=0)
    room = width - digits - position - rating - 5
    name = min(room * 2 // 3, max((len(card.name) for card in cards), default=0))
    return [
        Text(" ", "" if card.agent in allowed else FAINT).join(
            (
                Text(
                    f"{'*' if card.agent in needed else ' '}{numbers[card.agent]:>{digits}}", "bold"
                ),
                fitted(Text(card.name), name),
                fitted(Text(card.position), position),
                Text(ratings[card.agent].rjust(rating)),
                fitted(Text(card.team or UNSIGNED, FAINT), room - name),
            )
        )
        for card in cards
    ]


def _rating(season: OffSeason, card: Card) -> str:
    """His Rating, or else the first of the user's own columns. Blind has none of them."""
    named = (at for at, name in enumerate(season.rating_names) if same_name(name, RATING))
    value = card.ratings[next(named, 0)] if card.ratings else ""
    return (value if isinstance(value, str) else f"{value:g}")[:_LONGEST_DETAIL]


def _teams(signings: Signings, go: Go | None, width: int) -> list[Text]:
    so_far = go.signings if go else signings.turns
    lines = []
    for team in signings.order:
        is_up = go is not None and team == go.team
        lacks = written(signings.lacking(team, so_far)) or "-"
        if not signings.has_room(team, so_far):
            lacks += " (full)"
        name = fitted(Text(f"{'>' if is_up else ' '}{team}"), width // 2)
        lines.append(Text.assemble(name, f" {lacks}", style=NOTICE if is_up else ""))
    return lines
