"""Whether a format step carries everything that the format before it could store."""

import re

from tests.record.shapes import LIMITS, by_path, is_within
from united_xl.office.record.changes import Convert, Drop, Fill, Rename, copies

WIDER = {"at least": min, "above": min, "no shorter than": min}
WIDER |= {"at most": max, "below": max, "no longer than": max}


def not_carried(old_lines, new_lines, changes):
    """What is removed, renamed, narrowed or given another default, with no change to carry it.

    Tables are left out: a new record's are made by the very SQL that upgrades an old one's.
    """
    old, new = (
        by_path(line for line in lines if not line.startswith("sql "))
        for lines in (old_lines, new_lines)
    )
    faults, converted, filled = [], [], []
    for change in changes:
        for path in copies(change.path):
            if path not in (new if isinstance(change, Fill) else old):
                faults.append(f"{path}: a change names it, but there is no such field")
            elif isinstance(change, Rename):
                to = f"{path.rpartition('.')[0]}.{change.to}"
                old = {_moved(at, path, to): facts for at, facts in old.items()}
                converted = [_moved(at, path, to) for at in converted]
            elif isinstance(change, Drop):
                old = {at: facts for at, facts in old.items() if not is_within(at, path)}
            elif isinstance(change, Convert):
                converted.append(path)
            else:
                filled.append(path)
    return [*faults, *_losses(old, new, converted, filled)]


def _losses(old, new, converted, filled):
    for path in sorted(old.keys() | new.keys()):
        if any(path != outer and is_within(path, outer) for outer in converted):
            continue
        if path not in new:
            yield f"{path}: is gone, and needs a Rename or a Drop"
            continue
        if path in old and path not in converted and _is_narrower(old[path], new[path]):
            yield f"{path}: is narrower, and needs a Convert"
        if path not in filled and _needs_a_value(path, old, new):
            yield f"{path}: has another default or none, and needs a Fill"


def _moved(path, source, target):
    return target + path.removeprefix(source) if is_within(path, source) else path


def _is_narrower(old, new):
    for fact in old - new:
        widened = (fact == "is integer" and "is number" in new) or (
            fact.startswith('is "') and "is text" in new
        )
        if fact.startswith("is ") and not widened:
            return True
    for words in LIMITS.values():
        before, now = _said(old, words), _said(new, words)
        if now is None or now == before:
            continue
        if before is None or words not in WIDER:
            return True
        if WIDER[words](float(before), float(now)) != float(now):
            return True
    return False


def _needs_a_value(path, old, new):
    if path in old:
        return _said(old[path], "default") not in (None, _said(new[path], "default"))
    holder = re.sub(r"(\.\w+|\[\d+ \w+\])$", "", path)
    return "required" in new[path] and holder in old


def _said(facts, words):
    return next((f.removeprefix(words) for f in sorted(facts) if f.startswith(f"{words} ")), None)
