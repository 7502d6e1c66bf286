"""The revisions of the rules. Each entry of the record says which one played it.

Add a line whenever the same league, orders and dice come to another result than before.
`verify` shows these notes to the GM, and tests/record/test_revisions.py fails until there is one.
"""

REVISIONS = {
    1: "The rules of version 1.0.0.",
}

REVISION = max(REVISIONS)
