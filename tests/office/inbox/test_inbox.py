"""Which form counts. Every file is a real form, read from a real inbox."""

from dataclasses import replace
from zipfile import ZipFile

import pytest

from tests.support.gm import email, form, small_league
from united_xl.model.correspondence.arrivals import Arrival
from united_xl.model.decisions import Decisions, Rename
from united_xl.model.orders import Named, Orders
from united_xl.office.inbox.review import review
from united_xl.office.result import quietly
from united_xl.rules.decide import decide

LEAGUE = small_league()
CLUB, RIVAL = LEAGUE.clubs[:2]
MONDAY, TUESDAY = "Mon, 05 Jan 2026 23:00:00 +0000", "Tue, 06 Jan 2026 09:00:00 +0900"


def naming(kicker, **said):
    """A form that can be told from others by its penalty kicker: the club's nth player."""
    return form(LEAGUE, CLUB, Orders(kickers=(Named(CLUB.names[kicker]),)), **said)


@pytest.fixture
def sort(tmp_path):
    def sort(files, league=LEAGUE):
        for name, data in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(data)
        return review(league, [tmp_path], quietly)

    return sort


def counted(seen):
    return {club: form.file.name for club, form in seen.inbox.counted.items()}


def test_the_club_comes_from_the_content_wherever_the_file_is(sort, tmp_path):
    with ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("x/one.xlsx", form(LEAGUE, RIVAL, revision=2))
    seen = sort({f"week 1/{RIVAL.name}.dat": naming(1), "Thumbs.db": b"x", "~$a.xlsx": b"x"})
    assert counted(seen) == {
        CLUB.name: f"week 1/{RIVAL.name}.dat",
        RIVAL.name: "all.zip/x/one.xlsx",
    }
    assert seen.on_files == []


def test_the_same_orders_twice_count_once(sort):
    seen = sort({"a.xlsx": naming(1), "b.xlsx": naming(1), "c.eml": email(naming(1), MONDAY)})
    assert list(seen.inbox.orders) == [CLUB.name]
    assert seen.on_files == []


def test_the_higher_revision_beats_the_later_email(sort):
    seen = sort({"a.eml": email(naming(1, revision=2), MONDAY), "b.eml": email(naming(2), TUESDAY)})
    assert counted(seen) == {CLUB.name: "a.eml/orders.xlsx"}
    [warning] = seen.on_files
    assert (warning.place.file, warning.is_error) == ("b.eml/orders.xlsx", False)
    assert "higher revision" in warning.message


def test_of_one_revision_the_later_email_counts_even_if_the_earlier_was_also_saved(sort):
    files = {"a.eml": email(naming(1), MONDAY), "b.eml": email(naming(2), TUESDAY)}
    assert counted(sort({**files, "saved.xlsx": naming(1)})) == {CLUB.name: "b.eml/orders.xlsx"}


@pytest.mark.parametrize(
    "files",
    [
        lambda: {"a.xlsx": naming(1), "b.xlsx": naming(2)},
        lambda: {"a.eml": email(naming(1), MONDAY), "b.xlsx": naming(2)},
        lambda: {"a.eml": email(naming(1), MONDAY), "b.eml": email(naming(2), MONDAY)},
    ],
)
def test_two_forms_that_nothing_puts_in_order_clash(sort, files):
    files = files()
    seen = sort(files)
    [clash] = seen.inbox.clashes
    assert all(name in clash.message for name in files)
    assert counted(seen) == {}
    assert seen.arrivals == {CLUB.name: Arrival.FAULTY}
    assert CLUB not in seen.silent


@pytest.mark.parametrize(
    ("said", "words", "club"),
    [
        (
            {"session": 0},
            "for season 1, session 0, but the coming one is season 1, session 1",
            CLUB,
        ),
        ({"season": 0}, "for season 0, session 1", CLUB),
        ({"title": "Other League"}, "another league, Other League", None),
        ({"key": RIVAL.key}, f"not that of {CLUB.name}", CLUB),
        ({"name": CLUB.name + "x", "key": ""}, f"did you mean {CLUB.name}?", None),
    ],
)
def test_a_form_that_is_not_this_sessions_is_named_and_not_used(sort, said, words, club):
    seen = sort({"a.xlsx": naming(1, **said)})
    [error] = seen.on_files
    assert words in error.message
    assert (error.is_error, error.rule, error.club) == (True, None, club and club.name)
    assert (error.place.file, bool(error.place.cell)) == ("a.xlsx", True)
    assert counted(seen) == {}


def test_an_old_form_beside_the_right_one_does_not_make_the_orders_faulty(sort):
    alone = sort({"a.xlsx": form(LEAGUE, CLUB)}).arrivals
    assert sort({"old.xlsx": naming(1, session=0)}).arrivals == alone == {CLUB.name: Arrival.IN}


def test_a_form_without_a_key_counts_with_a_warning(sort):
    seen = sort({"a.xlsx": naming(1, key="", title="")})
    assert counted(seen) == {CLUB.name: "a.xlsx"}
    assert [(f.is_error, "no key" in f.message) for f in seen.on_files] == [(False, True)]


def test_a_form_with_the_key_beats_any_revision_without(sort):
    seen = sort({"a.xlsx": naming(1, key="", revision=9), "b.xlsx": naming(2)})
    assert counted(seen) == {CLUB.name: "b.xlsx"}
    assert [finding.place.file for finding in seen.inbox.others] == ["a.xlsx"]


@pytest.mark.parametrize("key", ["", RIVAL.key])
def test_a_strangers_file_changes_nothing_that_the_club_is_told(sort, key):
    alone = sort({"own.xlsx": naming(1)})
    seen = sort({"forged.xlsx": naming(2, key=key, revision=9)})
    assert seen.by_club == alone.by_club
    assert [item.name for item in seen.inbox.items_of(CLUB.name)] == ["own.xlsx"]
    assert [finding.club for finding in seen.for_the_record] == [None]


def test_clubs_that_swap_names_are_known_by_their_keys(sort):
    clubs = (
        replace(CLUB, name=RIVAL.name, former_name=CLUB.name),
        replace(RIVAL, name=CLUB.name, former_name=RIVAL.name),
    )
    swapped = replace(LEAGUE, clubs=(*clubs, *LEAGUE.clubs[2:]))
    assert counted(sort({"a.xlsx": naming(1)}, swapped)) == {RIVAL.name: "a.xlsx"}


@pytest.mark.parametrize("key", [CLUB.key, ""])
def test_a_renamed_clubs_form_still_counts(sort, key):
    renamed = decide(LEAGUE, Decisions(renames=(Rename(CLUB.name, "Phoenix"),))).league
    assert counted(sort({"a.xlsx": naming(1, key=key)}, renamed)) == {"Phoenix": "a.xlsx"}


def test_an_unreadable_file_costs_no_other_club_anything(sort):
    sound = form(LEAGUE, RIVAL, revision=2)
    seen = sort({"a.pdf": b"%PDF-1.7", "b.xlsx": naming(1)[:3000], "c.xlsx": sound})
    assert counted(seen) == {RIVAL.name: "c.xlsx"}
    faults = sorted((f.place.file, f.is_error, f.club) for f in seen.on_files)
    assert faults == [("a.pdf", True, None), ("b.xlsx", True, None)]


def test_a_form_with_a_misspelt_club_is_known_by_its_key_and_only_by_that(sort):
    misspelt = f"{CLUB.name}x"
    seen = sort({"a.xlsx": naming(1, name=misspelt), "b.xlsx": naming(2, name=misspelt, key="")})
    assert counted(seen) == {CLUB.name: "a.xlsx"}
    assert [f.place.file for f in seen.on_files if "no club" in f.message] == ["b.xlsx"]
