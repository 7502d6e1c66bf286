"""The revisions of the rules. Each entry of the record says which one played it.

Add a line whenever the same league, orders and dice come to another result than before.
`verify` shows these notes to the GM, and tests/record/test_revisions.py fails until there is one.
"""

REVISIONS = {
    1: "The rules of version 1.0.0.",
    2: (
        "An NMR repeats the last line-up as its manager ordered it, and a club without one fields "
        "its best. An untouched form plays as an NMR, with no strike. A GK/SW plays nowhere but "
        "in his own positions. A corrected score loses its scorers. A bid for a lot that has "
        "changed since its form went out is void. A red card comes after its player's goals."
    ),
}

REVISION = max(REVISIONS)
