"""The docs say what the product does."""

import re
from pathlib import Path

import pytest

from united_xl.model.settings import Settings, described

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "samples/README.md", *sorted((ROOT / "docs").glob("*.md"))]
RULEBOOK = (
    "1 2.1 2.2 2.3 2.4 3.1 3.2 3.3 3.4 3.5 3.6 3.7 3.8 3.9 3.10 3.11 4.1 4.2 4.3 4.4 "
    "5.1 5.2 5.3 5.3.1 5.4 5.4.1 5.4.2 5.4.3 5.6 6.1 6.2 6.3 7.1 7.2 7.3 7.4 7.5 7.6 7.7"
)
CLAUSES = "3.2a 3.2b 3.2c 3.4a 3.4b 3.7a 3.7b 3.7c 3.7d 3.7e 3.7f 3.7g 3.7h 4.1a 4.1b 4.1c"


def text(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_table_of_sections_is_the_rulebooks_and_names_real_modules():
    rows = re.findall(r"^\| ([0-9.]+) \| [A-Z].* \| (.*) \|$", text("docs/rules.md"), re.M)
    assert [section for section, _ in rows] == RULEBOOK.split()
    modules = {name for _, names in rows for name in re.findall("`(.*?)`", names)}
    assert [name for name in modules if not (ROOT / f"united_xl/rules/{name}.py").exists()] == []


def test_every_section_and_lettered_clause_has_a_test_named_after_it():
    code = "".join(text(path) for path in (ROOT / "tests/rules").rglob("test_*.py"))
    named = set()
    for number, letters in re.findall(r"def test_([0-9]+(?:_[0-9]+)*)([a-h]*)_[a-z]", code):
        named |= {number.replace("_", ".") + letter for letter in ("", *letters)}
    assert {*RULEBOOK.split(), *CLAUSES.split()} - named == set()


def settings_table():
    def shown(value):
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return f"{value:g}" if isinstance(value, float) else value

    rows = described(Settings())
    return "".join(f"| `{s.key}` | {shown(s.default)} | {s.rule} | {s.meaning} |\n" for s in rows)


def test_the_settings_page_lists_every_setting_as_it_is():
    assert text("docs/settings.md").endswith(f"|---|\n{settings_table()}")


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", text("README.md"), re.M)
    assert command in text(".ci/run")


def test_the_readme_lists_every_page():
    assert [p.name for p in PAGES[2:] if f"(docs/{p.name})" not in text("README.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []
