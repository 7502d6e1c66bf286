"""The words by which a starting-team sheet is read. They are released: add, never rename."""

SHEET = "Starting team"
CLUB, MANAGER, EMAIL, DIVISION = LABELS = ("Club", "Manager", "Email", "Division")
KEY = "Key"  # only on a sheet that is made out to a club of a running league
PLAYER, POSITION, AGE, LEVEL = HEADINGS = ("Player", "Position", "Age", "Level")
NOTES = "How to build a team"  # the squad's table ends above this
LAST_DIVISION = 99
