"""A club's share of a match's rolls, in words, and what is withheld."""

from bisect import bisect_left
from collections.abc import Iterator

from united_xl.model.dice import Purpose
from united_xl.model.words import listed
from united_xl.reports.body.parts import Item, Paragraph, Part, Section, Subheading, Tone
from united_xl.reports.chapters import grouped
from united_xl.reports.dispute.view import Dispute, DisputedMatch, OwnRoll, Proof
from united_xl.reports.rolls import BY_HAND, CHANGED, STILL_THE_SAME

_PROOFS = {
    Proof.BY_HAND: BY_HAND,
    Proof.RULES_CHANGED: CHANGED,
    Proof.SAME_OUTCOME: STILL_THE_SAME,
}
_NONE = "None of this match's rolls can be shown: see the end of this page."
_SHOTS, _PENALTIES = "Rolls for shots at your goal (rule 3.4)", "Rolls for penalties (rule 3.7)"
_HEADINGS = {
    Purpose.SCORER: "Rolls for your scorers (rule 3.2)",
    Purpose.SWEEPER: _SHOTS,
    Purpose.KEEPER: _SHOTS,
    Purpose.FOUL: _PENALTIES,
    Purpose.PENALTY: _PENALTIES,
    Purpose.CARD: "Rolls for your cards (rule 3.7)",
    Purpose.INJURY: "Rolls for the injuries that your hardness caused (rule 3.7)",
    Purpose.KICK: "Rolls for the shoot-out (rule 6.1)",
    Purpose.LOTS: "The drawing of lots (rule 6.1)",
}
_SAVES = "The shots that your SW or keeper stopped"
_WITHHELD = {
    "Your shots, even those that scored": "They were rolled against the other side's SW and "
    "keeper, and would show how good those are, and whether there was a SW.",
    _SAVES: "The number of shots follows from both teams' totals and offside, so with your own "
    "totals you could work out theirs.",
    "Their hardness points that gave no penalty, their cards, and your injuries": "The number of "
    "these rolls, and their limits, would show how hard the other side played.",
    "Your penalties and shoot-out kicks, and their misses in a shoot-out": "Yours were rolled "
    "against their keeper's level. Theirs would show how many rounds you missed in.",
    "The draw of their scorers, and their players who were not injured": "These would show who "
    "played in which line, and at what level.",
    "The order of the rolls, and how many are withheld": "Either would give away the number of "
    "shots, or the line that made one.",
}
_WHY = (
    "Your opponents' teams are their secret, as yours is your own. This page would be the same "
    "whatever they had fielded, given the same result and the same rolls of yours. It leaves out "
    "the following in every match, whether or not there were any."
)
_WHY_WITH_ODDS = (
    "This league publishes shots and odds, but your opponents' teams are their secret. So this "
    "page leaves out the following in every match, whether or not there were any."
)
_HOW = (
    "Each match has dice of its own. The rolls above were made again from those dice, and give the "
    "stored match. Each minute is a roll too. The GM can see every roll."
)


def dice(match: DisputedMatch) -> Iterator[Part]:
    if remark := _PROOFS.get(match.proof, "" if match.rolls else _NONE):
        yield from (Subheading("The rolls"), Paragraph(remark))
    by_heading = grouped(match.rolls, lambda roll: _HEADINGS[roll.purpose])
    for heading in dict.fromkeys(_HEADINGS.values()):
        if rolls := by_heading[heading]:
            yield Subheading(heading)
            if rolls[0].purpose is Purpose.CARD:
                yield Paragraph(_card_limits(rolls[0]), Tone.QUIET)
            idle = [roll for roll in rolls if roll.purpose is Purpose.FOUL and not roll.player]
            yield from (_item(roll, match) for roll in rolls if roll not in idle)
            if idle:
                yield _no_penalty(idle)


def withheld(dispute: Dispute) -> Section:
    if all(match.proof in (Proof.BY_HAND, Proof.RULES_CHANGED) for match in dispute.matches):
        return Section("", ())
    is_open = dispute.settings.publish_odds
    items = (
        Item(what, note=why) for what, why in _WITHHELD.items() if not (is_open and what == _SAVES)
    )
    why = Paragraph(_WHY_WITH_ODDS if is_open else _WHY)
    return Section("What is withheld, and why", (why, *items, Paragraph(_HOW, Tone.QUIET)))


def _card_limits(roll: OwnRoll) -> str:
    red, yellow = roll.limits
    return (
        f"One d{roll.sides} for each player, and for the keeper only if he had hardness on him. "
        f"By your hardness, up to {red} is a red card, and up to {yellow} a yellow."
    )


def _no_penalty(rolls: list[OwnRoll]) -> Item:
    values = listed(str(roll.value) for roll in rolls)
    label = f"{len(rolls)} of your hardness points gave no penalty: {values}"
    return Item(label, note=f"d{rolls[0].sides}: a penalty up to {rolls[0].limits[-1]}.")


def _item(roll: OwnRoll, match: DisputedMatch) -> Item:
    label, rule = _words(roll, match)
    # A red card may be told later than it was rolled, so cards have their minutes in the events.
    timed = roll.minute is not None and roll.purpose is not Purpose.CARD
    note = f"d{roll.sides}: {rule}." if rule else ""
    return Item(f"{roll.minute}′ {label}" if timed else label, str(roll.value), note)


def _words(roll: OwnRoll, match: DisputedMatch) -> tuple[str, str]:
    """What came of the roll, and what it needed."""
    player, limit, outcome = roll.player, roll.limits[-1], bisect_left(roll.limits, roll.value)
    match roll.purpose:
        case Purpose.SCORER:
            return f"{player} is the scorer", _shares(roll.among, roll.limits)
        case Purpose.SWEEPER | Purpose.KEEPER:
            guard = "SW" if roll.purpose is Purpose.SWEEPER else "keeper"
            shot = f"{player}'s shot" if player else "A shot"
            did = "passes" if outcome else "is stopped by"
            return f"{shot} {did} your {guard}", f"it passes with more than {limit}"
        case Purpose.FOUL:
            point = f"One of {'their' if roll.ours else 'your'} hardness points"
            return f"{point} gives a penalty", f"a penalty up to {limit}"
        case Purpose.PENALTY:
            did = "misses" if outcome else "scores"
            return f"{player} {did} against your keeper", f"a goal up to {limit}"
        case Purpose.CARD:
            return f"{player}: {('red', 'yellow', 'no')[outcome]} card", ""
        case Purpose.INJURY:
            return f"{player} is injured", f"an injury up to {limit}"
        case Purpose.KICK:
            return "A kick beats your keeper", f"a goal up to {limit}"
    return f"The lot falls to {match.clubs[outcome]}", _shares(match.clubs, roll.limits)


def _shares(names: tuple[str, ...], limits: tuple[int, ...]) -> str:
    """Ed 1–3, Flo 4. One of level 0 has no share."""
    spans = zip(names, (0, *limits[:-1]), limits, strict=True)
    return ", ".join(
        f"{name} {below + 1}" + (f"–{last}" if last > below + 1 else "")
        for name, below, last in spans
        if last > below
    )
