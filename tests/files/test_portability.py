"""What works on one computer and fails on another stays out of the source."""

import ast
import re
from pathlib import Path

import pytest

import united_xl
from tests.support import variants
from united_xl.sheets.files import must_read_own, read_book
from united_xl.sheets.formats import ods, specimens, xls, xlsx
from united_xl.sheets.formats.faults import BrokenReader

PACKAGE = Path(united_xl.__file__).parent
POSSESSIVE = re.compile(r"(?:[)\].]|\\[a-zA-Z])(?:[*+?]|\{[\d,]+\})\+|\(\?>")

READERS = {"read_bytes", "read_text", "copyfile", "copy2", "copytree", "load_workbook", "open"}
READERS |= {"ZipFile", "read_excel"}
# Calls that open no file of a user's: the file is ours, or is already in memory.
NOT_A_USERS_FILE = re.compile(
    r"""ZipFile\((BytesIO\(|file\b|zipped\b)|\.open\('(wb|rb\+)'\)|(self|\)|_zip)\.open\(
    |files\('united_xl""",
    re.VERBOSE,
)
HANDLE_USERS_FILES = ("cli", "excel", "mail", "office", "sheets")


def nodes(paths):
    for path in paths:
        for node in ast.walk(ast.parse(path.read_bytes())):
            yield path.relative_to(PACKAGE).as_posix(), node


def opens_a_file(node):
    if not isinstance(node, ast.Call):
        return False
    name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
    return name in READERS and not NOT_A_USERS_FILE.search(ast.unparse(node))


def test_users_files_are_opened_in_one_place():
    paths = (path for part in HANDLE_USERS_FILES for path in (PACKAGE / part).rglob("*.py"))
    found = {name for name, node in nodes(paths) if opens_a_file(node)}
    # These open only the record, its mail log and the installation, which Excel never has.
    found -= {"office/record/backups.py", "office/record/mail_log.py", "cli/launch.py"}
    found -= {"office/second_process.py"}  # and its own temporary files
    assert found == {"sheets/disk.py"}, "Use disk.read or disk.open_to_read: they work beside Excel"


@pytest.mark.parametrize("call", ["p.read_bytes()", "open(p)", "p.open('rb')", "ZipFile(path)"])
def test_a_second_way_would_be_noticed(call):
    assert opens_a_file(ast.parse(call).body[0].value)


def test_no_pattern_has_what_early_python_3_11_matches_wrongly():
    assert all(map(POSSESSIVE.search, ["(?:a)*+", "[^>]++", r"\s*+", "(?>a)"]))
    texts = (
        (name, node.value.decode("latin-1") if isinstance(node.value, bytes) else str(node.value))
        for name, node in nodes(PACKAGE.rglob("*.py"))
        if isinstance(node, ast.Constant)
    )
    assert [(name, text) for name, text in texts if POSSESSIVE.search(text)] == []


@pytest.mark.parametrize(
    ("suffix", "reader"), [(".xlsx", xlsx.Xlsx), (".ods", ods.Ods), (".xls", xls.Xls)]
)
def test_a_sound_file_is_not_called_damaged_by_a_broken_reader(suffix, reader, monkeypatch):
    must_read_own(suffix)
    monkeypatch.setattr(reader, "rows", lambda self, name: 1 / 0)
    with pytest.raises(BrokenReader, match=f"an {suffix} workbook.*ZeroDivisionError"):
        read_book("sent", specimens.specimen(suffix)).sheet(specimens.SHEET)


@pytest.mark.parametrize("extension", ["ods", "xls"])
def test_libreoffice_makes_the_same_of_the_specimen(office, tmp_path, extension):
    data = variants.through_libreoffice(office, specimens.xlsx(), extension, tmp_path)
    assert read_book("sent", data).sheet(specimens.SHEET).rows == specimens.ROWS
