import pytest

from tests.support.gm import gm_after, remembered
from united_xl.office.outgoing import issue

write_form = remembered(issue.write_form, lambda *args, **more: repr((args, more)))


@pytest.fixture(autouse=True)
def _each_form_once(monkeypatch):
    """Most of these tests play the same session, and most of a session is writing its forms."""
    monkeypatch.setattr(issue, "write_form", write_form)


@pytest.fixture
def gm(tmp_path):
    """A new league with its first forms in the inbox, in a folder with an awkward name."""
    return gm_after(0, tmp_path / "Bodø league [b]")


@pytest.fixture
def played(tmp_path):
    """The same after session 1, with the forms for session 2 in the inbox."""
    return gm_after(1, tmp_path / "Bodø league [b]")
