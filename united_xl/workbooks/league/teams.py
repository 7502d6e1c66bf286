"""Founding a league from its managers' starting-team sheets (§2.4)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from united_xl.model.club import Club, Player
from united_xl.model.dice import Dice
from united_xl.model.findings import Finding, Refusal
from united_xl.model.league import League
from united_xl.model.names import LONGEST_NAME, name_key, tidy, unique_name
from united_xl.model.notation import parse_details
from united_xl.model.settings import Settings
from united_xl.model.words import counted, listed
from united_xl.rules.founding import complete, new_club
from united_xl.rules.market.lots import new_lots
from united_xl.sheets.grid import Book
from united_xl.workbooks.league.founding import Founding, random_seed
from united_xl.workbooks.league.layout import LARGEST_DIVISION
from united_xl.workbooks.league.shape import choose_shape, open_places
from united_xl.workbooks.league.team.read import Team, read_team

# For a club that fills an empty place: legal under the rulebook's settings, and unremarkable.
_STOCK_SQUAD = {
    "Keeper": "GK-I-6",
    "Defender 1": "DF-II-7",
    "Defender 2": "DF-II-6",
    "Defender 3": "DF-III-5",
    "Midfielder 1": "MF-I-7",
    "Midfielder 2": "MF-II-6",
    "Midfielder 3": "MF-III-5",
    "Midfielder 4": "MF-III-4",
    "Forward 1": "FW-I-6",
    "Forward 2": "FW-II-6",
    "Forward 3": "FW-III-6",
}


def read_teams(
    books: Iterable[Book], name: str, seed: str | None = None, key_secret: str = ""
) -> Founding:
    """A league under the rulebook's settings. Raises Refusal with every fault of every file."""
    settings, seed = Settings(), seed or random_seed()
    findings: list[Finding] = []
    teams = _one_each([t for book in books if (t := read_team(book, settings, findings))], findings)
    if not teams and not findings:
        raise Refusal("There is no starting team to make a league of.")
    _check_wishes(teams, findings)
    _refuse(findings)
    clubs, assumed = _placed(teams, settings, seed)
    name = tidy(name)[:LONGEST_NAME].strip() or "United"
    league = complete(League(name, seed, clubs, settings=settings, key_secret=key_secret))
    assumed += ["The settings are the rulebook's; the fixtures and the market are generated."]
    return Founding(
        replace(league, lots=new_lots(league)), (f"The league is called {name}.", *assumed)
    )


def _refuse(findings: Sequence[Finding]) -> None:
    if findings:
        faults = counted(len(findings), "fault")
        raise Refusal(f"The starting teams have {faults}, so no league was made.", findings)


def _one_each(teams: Iterable[Team], findings: list[Finding]) -> list[Team]:
    """One team for each club, sorted by name. Two different teams for a club are a fault."""
    firsts: dict[str, Team] = {}
    for team in teams:
        first = firsts.setdefault(name_key(team.club), team)
        if first != team:
            cause = f"{first.club_place.file} has another starting team for {team.club}."
            findings.append(Finding(cause, "Keep one of them.", team.club_place))
    return [firsts[key] for key in sorted(firsts)]


def _check_wishes(teams: Sequence[Team], findings: list[Finding]) -> None:
    """Faults: too many teams ask for a division, or a division would get no manager's team."""
    wishes = [team.division for team in teams]
    asked = {team.division: team for team in teams if team.division}
    crowded = [number for number in asked if wishes.count(number) > LARGEST_DIVISION]
    for number in crowded:
        cause = (
            f"Over {LARGEST_DIVISION} teams name division {number}, which is more than it holds."
        )
        findings.append(Finding(cause, place=asked[number].division_place))
    if crowded or not asked:
        return
    divisions, size = choose_shape(wishes)
    filled = {*asked, *open_places(wishes, divisions, size)[: wishes.count(None)]}
    gap = next((number for number in range(1, divisions + 1) if number not in filled), None)
    if gap and not findings:
        cause = f"Division {max(asked)} is named here, but no team would be in division {gap}."
        findings.append(Finding(cause, place=asked[max(asked)].division_place))


def _placed(
    teams: Sequence[Team], settings: Settings, seed: str
) -> tuple[tuple[Club, ...], list[str]]:
    """The clubs in their divisions, and what was decided for the GM."""
    wishes = [team.division for team in teams]
    divisions, size = choose_shape(wishes)
    places = open_places(wishes, divisions, size)
    drawn = Dice(seed, "divisions").shuffled(team for team in teams if not team.division)
    division = {team.club: number for team, number in zip(drawn, places, strict=False)}
    clubs = [
        new_club(t.club, t.division or division[t.club], t.players, settings, t.manager, t.email)
        for t in teams
    ]
    for count, number in enumerate(places[len(drawn) :], 1):
        name = unique_name(f"Vacant {count}", (club.name for club in clubs))
        clubs.append(new_club(name, number, _stock_players(), settings))

    assumed = [f"It has {counted(divisions, 'division')} of {size} clubs."]
    if drawn and divisions > 1:
        assumed.append(f"The division of {counted(len(drawn), 'team')} was drawn by lot.")
    if vacant := [club.name for club in clubs[len(teams) :]]:
        assumed.append(
            f"To fill the divisions, {listed(vacant)} will play with a stock squad on NMR orders, "
            "until a manager takes over."
        )
    return tuple(sorted(clubs, key=lambda club: club.division)), assumed


def _stock_players() -> list[Player]:
    details = {name: parse_details(text) for name, text in _STOCK_SQUAD.items()}
    return [Player(name, d.positions, d.age, d.level) for name, d in details.items()]
