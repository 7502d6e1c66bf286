"""The `odds` command's way of writing a line-up, 5-0-18-10-22, and its answer in words."""

import re

from united_xl.model.findings import Refusal
from united_xl.model.names import tidy
from united_xl.model.settings import Settings
from united_xl.model.team import Extras, Lines, Strength
from united_xl.rules.match.odds import Odds, exact_odds

HIGHEST_TOTAL = 300  # beyond any team, and short of where the binomial terms overflow


def odds_of(a: str, b: str, hardness: tuple[int, int]) -> Odds:
    """By the rulebook's own numbers, since no league is named."""
    rules = Settings()
    if not all(0 <= points <= rules.max_hardness for points in hardness):
        raise Refusal(f"Hardness is from 0 to {rules.max_hardness} points.")
    return exact_odds(parse_totals(a, hardness[0]), parse_totals(b, hardness[1]), rules)


def parse_totals(text: str, hardness: int = 0) -> Strength:
    """The final totals of GK, SW, DF, MF and FW, with `o` as SW for the offside trap."""
    words = re.split(r"\s*[-\u2010-\u2015\u2212]\s*|\s+", tidy(text))
    offside = len(words) > 1 and words[1].lower() == "o"
    if offside:
        words[1] = "0"
    if len(words) != len(Lines._fields) or not all(re.fullmatch("[0-9]{1,9}", w) for w in words):
        raise Refusal(
            f"'{text}' is not a line-up. Give the totals of GK, SW, DF, MF and FW, as in "
            "5-0-18-10-22, with o as SW for offside."
        )
    totals = Lines(*map(int, words))
    if max(totals) > HIGHEST_TOTAL:
        raise Refusal(f"'{text}' has a total above {HIGHEST_TOTAL}.")
    # The totals include the hardness already, so it matters only how much there is.
    return Strength(totals, totals, Extras(hardness=Lines(df=hardness)), offside)


def in_words(odds: Odds, a: str, b: str) -> str:
    width = max(len(a), len(b)) + 2
    return "\n".join(
        (
            f"{'':{width}}Shots  Expected goals  Chance",
            f"{a:{width}}{odds.shots[0]:5}  {odds.goals[0]:14.2f}  {odds.win:6.1%} to win",
            f"{b:{width}}{odds.shots[1]:5}  {odds.goals[1]:14.2f}  {odds.loss:6.1%} to win",
            f"{'':{width}}{'':21}  {odds.draw:6.1%} of a draw",
        )
    )
