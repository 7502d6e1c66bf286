"""What a form showed its manager, against what the club's briefing says today."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from united_xl.model.briefing import Briefing
from united_xl.model.league import Lot
from united_xl.model.names import same_name
from united_xl.model.notation import Details
from united_xl.model.settings import described
from united_xl.workbooks.form.lots import parse_lot, write_offer
from united_xl.workbooks.form.stamp import Stamp

K = TypeVar("K")
V = TypeVar("V")


@dataclass(frozen=True, slots=True)
class Shown:
    """`then` is the stamp of the form, and `now` the one that a form would get today."""

    briefing: Briefing
    then: Stamp
    now: Stamp

    @property
    def _is_from_an_earlier_session(self) -> bool:
        """Such as a holiday's. Its players have been coached since, and may have aged."""
        return (self.then.season, self.then.session) < (self.now.season, self.now.session)

    def lots(self) -> tuple[Lot, ...]:
        today = {(lot.number, write_offer(lot)): lot for lot in self.briefing.lots}
        lots = []
        for offer in self.then.lots.items():
            with suppress(ValueError):  # overtyped, on a form without a stamp
                lots.append(today.get(offer) or parse_lot(*offer))
        return tuple(lots)

    def lists(self, name: str) -> bool:
        """Whether the form's squad had a player of that name."""
        return _under(name, self.then.players) is not None

    def means_another_player(self, name: str) -> bool:
        """Whether a name of the form's squad has passed to somebody else."""
        was, player = _under(name, self.then.players), self.briefing.club.player(name)
        if was is None or player is None:
            return False
        origin = self.now.players[player.name].origin
        if self._is_from_an_earlier_session:
            years = player.age.years - was.details.age.years
            is_renamed = not same_name(origin, player.name) and same_name(name, player.name)
            has_aged_so = 0 <= years <= self.now.season - self.then.season
            is_elsewhere = set(was.details.positions).isdisjoint(player.positions)
            return is_renamed or is_elsewhere or not has_aged_so
        return not same_name(was.origin, origin) or _is_unlike(was.details, player.details)

    def means_another_club(self, name: str) -> bool:
        was, now = _under(name, self.then.clubs), _under(name, self.now.clubs)
        if self._is_from_an_earlier_session and was:
            was = ""  # that rename is over, and the form has the new name
        return was is not None and now is not None and not same_name(was or name, now or name)

    def changes(self) -> list[str]:
        """Each difference, as a clause."""
        then, now = self.then, self.now
        found = list(self._squad_changes())
        for fund, had, has in _differences(then.funds, now.funds):
            found.append(f"the club has {has or 0:g} {fund}, not {had or 0:g}")
        for number, was, offer in _differences(then.lots, now.lots):
            found.append(_change(f"lot {number}", was, offer))
        matches = list(_differences(then.matches, now.matches))
        found += (_change(slot.label, was, match) for slot, was, match in matches)
        if then.fixtures != now.fixtures and not matches:
            found.append("other clubs' fixtures have changed")
        for key, before, after in _differences(then.settings, now.settings):
            usual = {s.key: str(s.default) for s in described(self.briefing.settings)}.get(key)
            found.append(_change(f"the setting {key}", before or usual, after or usual))
        return found

    def _squad_changes(self) -> Iterator[str]:
        today = {player.origin: name for name, player in self.now.players.items()}
        for name, was in self.then.players.items():
            if (called := today.pop(was.origin, None)) is None:
                yield f"{name} has left"
                continue
            player = self.now.players[called]
            if called != name:
                yield f"{name} is called {called}"
            if player.details != was.details:
                yield _change(called, str(was.details), str(player.details))
            if player.record != was.record:
                yield f"the DP, ban, injury or coaching of {called} has changed"
        yield from (f"{name} has joined" for name in today.values())


def _is_unlike(was: Details, now: Details) -> bool:
    """Whether this is more than a correction. Only his details tell a player from a namesake."""
    changed = (was.positions != now.positions) + (was.age != now.age) + (was.level != now.level)
    return changed > 1 or set(was.positions).isdisjoint(now.positions)


def _under(name: str, named: Mapping[str, V]) -> V | None:
    return next((value for own, value in named.items() if same_name(own, name)), None)


def _differences(then: Mapping[K, V], now: Mapping[K, V]) -> Iterator[tuple[K, V | None, V | None]]:
    for key in {**then, **now}:
        if then.get(key) != now.get(key):
            yield key, then.get(key), now.get(key)


def _change(what: str, was: str | None, now: str | None) -> str:
    if now is None:
        return f"{what} ({was}) is withdrawn"
    return f"{what} ({now}) is new" if was is None else f"{what} is {now}, not {was}"
