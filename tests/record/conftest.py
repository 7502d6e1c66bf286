import pytest

from tests.office.conftest import _each_form_once, gm, played  # noqa: F401
from tests.record.stored_league import league_copy
from tests.record.write import folder_of
from united_xl.office import audit
from united_xl.office.record import formats, journal
from united_xl.reports import rolls
from united_xl.rules import revision


@pytest.fixture
def first(tmp_path):
    """The league that 1.0.0 stored, not yet upgraded."""
    return league_copy(folder_of(1), tmp_path / "first")


@pytest.fixture
def later_rules(monkeypatch):
    """Raises the revision of the rules, as a later version would."""

    def revise(note="A rule was mended."):
        number = revision.REVISION + 1
        monkeypatch.setitem(revision.REVISIONS, number, note)
        for module in (journal, audit, rolls):
            monkeypatch.setattr(module, "REVISION", number)

    return revise


@pytest.fixture
def later_format():
    """Adds a step to the formats, as a later version would."""
    today = list(formats.STEPS)
    yield lambda **step: formats.STEPS.append(formats.Step(**step))
    formats.STEPS[:] = today
