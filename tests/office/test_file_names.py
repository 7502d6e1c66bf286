import re
import unicodedata
from pathlib import PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from united_xl.office.disk.folder import file_names, free_path, safe_name
from united_xl.office.inbox.unpack import is_litter


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("Warp 9", "Warp 9"),
        ("Songo'o", "Songo'o"),
        ("3. FC Bodø/Glimt", "3. FC Bodø-Glimt"),
        ("CON", "_CON"),
        ("com1.united", "_com1.united"),
        ("Connaught", "Connaught"),
        ("../../up", "-..-up"),
        ("Athletic F.C.", "Athletic F.C"),
        ("~$potless", "$potless"),
        ("...", "_"),
    ],
)
def test_a_name_is_kept_as_far_as_a_disk_allows(name, safe):
    assert safe_name(name) == safe


@given(st.text())
def test_any_name_gives_one_ordinary_file(name):
    file = f"{safe_name(name)}.xlsx"
    assert not re.search(r'[<>:"/\\|?*\x00-\x1f]', file)
    assert file.partition(".")[0].strip().upper() not in {"", "CON", "PRN", "AUX", "NUL", "COM1"}
    assert PureWindowsPath(file).name == file
    assert len(file.encode()) < 120
    assert not is_litter(file)


def test_names_that_a_disk_would_confuse_get_numbers():
    long = "ø" * 55
    clubs = [
        "A/B",
        "a:b",
        "A-B (2)",
        "Été?",
        unicodedata.normalize("NFD", "ÉTÉ*"),
        long,
        long + "x",
    ]
    names = file_names(clubs)
    assert len({unicodedata.normalize("NFD", name).lower() for name in names.values()}) == 7
    assert file_names(reversed(clubs)) == names


def test_a_free_path_is_never_an_existing_file(tmp_path):
    for expected in ("a.xlsx", "a (2).xlsx", "a (3).xlsx"):
        path = free_path(tmp_path / "a.xlsx")
        assert path.name == expected
        path.touch()
