import pytest

from tests.support.desk import small_league
from tests.support.programs.screen import screen


@pytest.fixture(scope="session")
def for_libreoffice(tmp_path_factory):
    return small_league(tmp_path_factory.mktemp("league") / "original", "libreoffice")


@pytest.fixture(scope="session")
def for_excel(tmp_path_factory):
    return small_league(tmp_path_factory.mktemp("league") / "original", "excel")


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    """A screen, for tests marked `screen`."""
    with screen(tmp_path_factory.mktemp("screen")) as running:
        yield running
