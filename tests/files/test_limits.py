"""Up to a limit a file is read; past it, it is refused in words that name the limit."""

import pytest

from tests.support import oversized
from tests.support.oversized import SMALL
from tests.support.variants import zipped
from united_xl.model.findings import Refusal
from united_xl.office.inbox.unpack import unpack
from united_xl.sheets import limits
from united_xl.sheets.files import read_book
from united_xl.sheets.grid import Unusable


@pytest.mark.parametrize("limit", oversized.FILES)
def test_past_a_limit_that_file_alone_is_refused(limit, tmp_path):
    make, words = oversized.FILES[limit]
    (tmp_path / "big").write_bytes(make())
    (tmp_path / "good").write_bytes(SMALL)
    [finding] = oversized.refusals(tmp_path)
    (tmp_path / "big").unlink()
    assert finding.place.file.startswith("big")
    assert words in str(finding)


def test_the_last_cell_within_the_limits_is_read():
    grid = read_book("a", oversized.numbers([200_000], "ZZ")).sheet("Orders")
    assert (grid.at(199_999, 701), grid.place(199_999, 701).cell) == (1, "ZZ200000")


def test_a_far_cell_is_refused_in_any_spelling():
    data = oversized.with_rows("<row r='200001'><c><v>1</v></c></row>")
    with pytest.raises(Unusable, match="cell A200001"):
        read_book("a", data).sheet("Orders")


def test_the_deepest_nesting_within_the_limit_is_read(tmp_path):
    (tmp_path / "a").write_bytes(oversized.nested(zipped, limits.NESTING))
    assert [file.data for file in unpack(tmp_path)[0]] == [SMALL]


def test_nested_archives_share_one_allowance(tmp_path):
    inner = zipped(oversized.many(1200))
    (tmp_path / "a").write_bytes(zipped({"first": inner, "second": inner}))
    received, _, [finding] = unpack(tmp_path)
    assert (len(received), finding.place.file) == (1200, "a/second")


def test_folders_within_folders(tmp_path):
    deepest = tmp_path.joinpath(*"d" * limits.FOLDER_DEPTH)
    (deepest / "e").mkdir(parents=True)
    (deepest / "a").write_bytes(SMALL)
    [file], _, [finding] = unpack(tmp_path)
    assert file.data == SMALL
    assert "deeper than the limit of 10" in finding.message


@pytest.mark.parametrize(("limit", "enough"), [("INBOX_FILES", 3), ("INBOX_BYTES", 3 * len(SMALL))])
def test_an_inbox_with_too_much_is_refused_as_a_whole(limit, enough, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, limit, enough)
    for name in "abc":
        (tmp_path / name).write_bytes(SMALL)
    assert len(unpack(tmp_path)[0]) == 3
    (tmp_path / "d").write_bytes(SMALL)
    with pytest.raises(Refusal, match="more than the limit"):
        unpack(tmp_path)
