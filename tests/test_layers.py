"""The game knows nothing of files: docs/design.md."""

import ast
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "united_xl"
IMPURE = {"datetime", "io", "os", "pathlib", "secrets", "sqlite3", "time"}


def imports(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [("model", {"united_xl.model", "pydantic"}), ("rules", {"united_xl.model", "united_xl.rules"})],
)
def test_model_and_rules_import_nothing_from_outside(folder, allowed):
    used = {
        ".".join(name.split(".")[: 1 + name.startswith("united_xl")]) for name in imports(folder)
    }
    assert used - (sys.stdlib_module_names - IMPURE) == allowed
