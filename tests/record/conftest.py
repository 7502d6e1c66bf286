import pytest

from tests.office.conftest import _each_form_once, gm, played  # noqa: F401
from united_xl.office.record import formats


@pytest.fixture
def later_format():
    """Adds a step to the formats, as a later version would."""
    today = list(formats.STEPS)
    yield lambda **step: formats.STEPS.append(formats.Step(**step))
    formats.STEPS[:] = today
