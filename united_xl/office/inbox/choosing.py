"""Which of one club's sets of orders counts, and what becomes of each of the others."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from united_xl.model.correspondence.arrivals import Code, Status
from united_xl.model.league import League
from united_xl.model.words import listed
from united_xl.office.disk.folder import When
from united_xl.office.inbox.forms import Form
from united_xl.office.inbox.holidays import for_later
from united_xl.office.inbox.items import Item, error_on, item_of, warning_on
from united_xl.office.inbox.postmarks import Postmarks

_HELD = "It is held, and counts only if the GM accepts it."
_UNCHANGED = "This {noun} is unchanged: it is just as it was sent out."
_IN_DOUBT = (
    "This quoted block has lost its END or its accents, so nobody can tell whether it was changed. "
    "To make it replace other orders, delete its Check line."
)

Forms = Sequence[Form]


def choose(forms: Forms, league: League, postmarks: Postmarks) -> list[Item]:
    """An item for each of a club's readable forms."""
    answers = {answer.code.mark: answer for answer in league.answers}
    declined = {mark for mark, answer in answers.items() if not answer.accepted}
    items: list[Item] = []
    good: list[Form] = []
    for form in forms:
        if form.mark in declined:
            finding = warning_on(form, "The GM has turned these orders down.", form.not_used)
            items.append(item_of(form, Status.NOT_USED, finding))
        elif barred := _barred(form, league, postmarks) or _for_the_computer(form, league):
            items.append(barred)
        else:
            good.append(form)
    # Of copies the first counts. The same bid is void on a form whose lots are outdated.
    items += _ranked(sorted(good, key=lambda form: _shows_other_lots(form, league)))
    accepted = (form for form in forms if form.mark in answers.keys() - declined)
    if chosen := next(accepted, None):
        items = _with_acceptance(items, chosen, answers[chosen.mark].code, good)
    if winner := _winner(items):
        items = [_beside(item, winner) for item in items]
    return [_coded(item, good) for item in items]


def _shows_other_lots(form: Form, league: League) -> bool:
    return form.orders is not None and form.orders.lots_shown not in (None, league.lots)


def _barred(form: Form, league: League, postmarks: Postmarks) -> Item | None:
    """What becomes of a form that does not count unless the GM accepts it."""
    now = When.of(league)
    when, club = form.when or now, form.club
    cell = "session" if when.season == now.season else "season"
    not_for_now = f"This {form.noun} is for {when}, but the coming one is {now}."
    if when < now:
        item = item_of(form, Status.NOT_USED, error_on(form, not_for_now, form.not_used, cell))
        return replace(item, hint="A form in your club's name is for a past session: not used.")
    wrong_key = f"The key on this {form.noun} is not that of {club}."
    if form.fetched and not form.proven:
        finding = error_on(form, wrong_key if form.has_key else _keyless(form), _HELD, "key")
        hint = "Orders in your club's name came without its key. They are held for the GM."
        question = f"{club}: {form.file.name} lacks the club's key, and is held."
        return replace(item_of(form, Status.HELD, finding), hint=hint, question=question)
    if form.has_key and not form.proven:
        hint = (
            "A form in your club's name came with a wrong key, and is not used. "
            "If it was yours, send the form that you were last given."
        )
        item = item_of(form, Status.NOT_USED, error_on(form, wrong_key, form.not_used, "key"))
        return replace(item, hint=hint)
    if when > now:
        return for_later(form, when, league)
    if form.fetched and postmarks.is_late(form.fetched):
        late = f"came after the deadline, at {postmarks.shown(form.arrived)}"
        item = item_of(form, Status.HELD, error_on(form, f"This e-mail {late}.", _HELD))
        return replace(item, question=f"{club}: {form.file.name} {late}, and is held.")
    return None


def _for_the_computer(form: Form, league: League) -> Item | None:
    """Orders for a club that the computer manages count for one session, if the GM says so."""
    club = league.club(form.club or "")
    if club is None or not club.computer:
        return None
    action = f"{_HELD} To give the club to a person, the GM names him on the master's Managers tab."
    finding = error_on(form, f"This form is for {club.name}, which the computer manages.", action)
    question = f"{club.name}: {form.file.name} is held, as the computer manages this club."
    return replace(item_of(form, Status.HELD, finding), question=question)


def _keyless(form: Form) -> str:
    return f"This {form.noun} has no key, so anybody could have sent it for {form.club}."


def _unchanged(form: Form) -> str:
    return _UNCHANGED.format(noun=form.noun)


def _filled_in(forms: Forms) -> Forms:
    return [form for form in forms if not form.is_untouched]


def _keyed(forms: Forms) -> Forms:
    return [form for form in forms if form.proven]


def _beyond_doubt(forms: Forms) -> Forms:
    return [form for form in forms if not form.in_doubt]


def _not_early(forms: Forms) -> Forms:
    return [form for form in forms if not form.early]


def _since_the_last_block(forms: Forms) -> Forms:
    """Typed orders replace all that came before them, so no earlier revision counts any more."""
    last = max((form.arrived for form in forms if form.block and form.arrived), default=None)
    later = [f.orders for f in forms if last and f.arrived and f.arrived >= last]
    outdated = [f.orders for f in forms if last and f.arrived and f.orders not in later]
    return [
        form
        for form in forms
        if (form.arrived >= last if form.arrived and last else form.orders not in outdated)
    ]


def _highest_revision(forms: Forms) -> Forms:
    highest = max((form.revision for form in forms if form.revision is not None), default=None)
    return [form for form in forms if form.revision in (highest, None)]


def _last_to_arrive(forms: Forms) -> Forms:
    """The forms that may have come last. A loose copy of an e-mail's orders is left out."""
    times: list[datetime] = [form.arrived for form in forms if form.arrived]
    mailed = [form.orders for form in forms if form.arrived]
    last = max(times, default=None)
    return [f for f in forms if f.arrived == last or (not f.arrived and f.orders not in mailed)]


# Each test in turn drops the forms that fail it, unless all do. Then what is said of those.
_TESTS: tuple[tuple[Callable[[Forms], Forms], Status, str], ...] = (
    (_filled_in, Status.NOT_USED, f"{_UNCHANGED} It never replaces other orders."),
    (_keyed, Status.NOT_USED, "This {noun} has no key, and one with the key of {club} came too."),
    (_beyond_doubt, Status.NOT_USED, _IN_DOUBT),
    (_not_early, Status.REPLACED, "{best} came later."),
    (_since_the_last_block, Status.REPLACED, "{best} was sent later."),
    (_highest_revision, Status.REPLACED, "{best} has a higher revision."),
    (_last_to_arrive, Status.REPLACED, "{best} was sent later."),
)


def _ranked(forms: Forms) -> Iterator[Item]:
    """Of forms that could each count alone: the one that does, or those that clash."""
    beaten = []
    for test, status, why in _TESTS:
        passed = test(forms) or forms
        beaten += [(form, status, why) for form in forms if not _among(form, passed)]
        forms = passed
    if not forms:
        return
    best, *equals = forms
    if any(form.orders != best.orders for form in equals):
        yield from _clashing(forms)
    else:
        yield _counting(best)
        yield from (_copy(form, best) for form in equals)
    for form, status, why in beaten:
        message = why.format(best=best.file.name, club=form.club, noun=form.noun)
        yield item_of(form, status, warning_on(form, message, form.not_used))


def _among(form: Form, forms: Forms) -> bool:
    return any(form is other for other in forms)


def _counting(form: Form) -> Item:
    if not form.proven:
        action = "It counts unless orders with the key come, or the GM turns it down."
        item = item_of(form, Status.COUNTS, warning_on(form, _keyless(form), action))
        return replace(item, question=f"{form.club}: {form.file.name} counts, but has no key.")
    if form.is_untouched:
        action = "It plays as an NMR would, but is no strike."
        return item_of(form, Status.COUNTS, warning_on(form, _unchanged(form), action))
    return item_of(form, Status.COUNTS)


def _copy(form: Form, original: Form) -> Item:
    return item_of(form, Status.REPLACED, note=f"The same orders as {original.file.name}.")


def _clashing(forms: Forms) -> Iterator[Item]:
    first, files = forms[0], listed(form.file.name for form in forms)
    way_out = "" if any(form.block for form in forms) else ", or a higher revision comes"
    finding = error_on(
        first,
        f"{files} give different orders for {first.club}, and neither a revision nor an e-mail's "
        "date tells which is the last.",
        f"The session is not run until the GM accepts one{way_out}.",
    )
    question = f"{first.club}: {files} clash. The session is not run until you accept one."
    hint = "Different forms in your club's name came without its key. They are held for the GM."
    for form in forms:
        # The finding names all the files, so it is for the club only if all are its own.
        item = replace(item_of(form, Status.HELD, finding), is_own=form.proven)
        yield replace(item, hint=hint, question=question, clashes=True)


def _winner(items: Sequence[Item]) -> Form | None:
    return next((item.form for item in items if item.status is Status.COUNTS), None)


def _with_acceptance(items: Sequence[Item], chosen: Form, code: Code, good: Forms) -> list[Item]:
    """The accepted form counts, unless the club's best orders came after the GM's Yes."""
    seen = [chosen.orders, *(form.orders for form in good if form.mark in code.rivals)]
    best = (item.form for item in items if item.form and (item.clashes or _winner([item])))
    newer = next((form for form in _filled_in([*best]) if form.orders not in seen), None)
    if newer and (newer.proven or not chosen.proven):
        return [_overtaken(chosen, newer) if item.form is chosen else item for item in items]
    return [_under(item, chosen, good) for item in items]


def _overtaken(form: Form, newer: Form) -> Item:
    message = f"The GM accepted these orders, but {newer.file.name} has come since."
    item = item_of(form, Status.REPLACED, warning_on(form, message, form.not_used))
    question = f"{form.club}: you accepted {form.file.name}, but newer orders have replaced it."
    return replace(item, overtaken=True, question=question)


def _under(item: Item, chosen: Form, good: Forms) -> Item:
    """What becomes of an item when `chosen` is accepted. What is held stays so: it may be newer."""
    form = item.form
    if form is chosen:
        return item_of(chosen, Status.COUNTS, note="The GM has accepted these orders.")
    if form and _among(form, good) and item.status is not Status.NOT_USED:
        message = f"The GM has accepted {chosen.file.name} instead."
        return item_of(form, Status.REPLACED, warning_on(form, message, form.not_used))
    return item


def _beside(item: Item, winner: Form) -> Item:
    """Beside orders that count, a copy of them or an unchanged form leaves nothing to decide."""
    form = item.form
    if form is None or item.status not in (Status.HELD, Status.REPLACED) or item.overtaken:
        return item
    if form.orders == winner.orders:
        return _copy(form, winner)
    if form.is_untouched and item.status is Status.HELD:
        return item_of(form, Status.NOT_USED, warning_on(form, _unchanged(form), form.not_used))
    return item


def _coded(item: Item, good: Forms) -> Item:
    if item.form is None:
        return item
    rivals = {form.mark for form in good} - {item.form.mark}
    return replace(item, code=Code(item.form.mark, tuple(sorted(rivals))))
