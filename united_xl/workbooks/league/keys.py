"""The League sheet: its keys, and reading their values."""

from dataclasses import dataclass
from typing import Any

from united_xl.model.findings import Finding, Place, Refusal
from united_xl.model.names import suggestion
from united_xl.sheets import cells
from united_xl.sheets.fields import Blank, Field, mark_field, name_field, ordinal_field, words_field
from united_xl.sheets.headings import values_by_key
from united_xl.workbooks.league.layout import FORMAT, LEAGUE
from united_xl.workbooks.league.league_reader import LeagueReader

# The rows of the League sheet. The blank workbook leaves out those that only an export needs.
KEYS = (
    name_field(
        "Name", "name", "The league's name, as the forms and the zine show it.", Blank.SILENT
    ),
    ordinal_field("Season", "season", "1 for a new league.", Blank.DEFAULT),
    ordinal_field(
        "Session",
        "session",
        "The coming one. The close season is the number after the last session.",
        Blank.DEFAULT,
    ),
    words_field("Deadline", "deadline", "Of the coming session, such as 2027-01-08 20:00."),
    Field(
        "Seed",
        "seed",
        cells.text,
        "The secret behind all dice. Leave it empty for a random one.",
        Blank.SILENT,
    ),
    mark_field(
        "Check limits",
        "check_limits",
        "Choose No if a starting team or a counter breaks the rules on purpose.",
        Blank.SILENT,
    ),
    mark_field(
        "Generate market",
        "generate_market",
        "Choose No if an empty Market is to stay empty.",
        Blank.SILENT,
    ),
    mark_field(
        "Roll free agents",
        "roll_free_agents",
        "Choose No if an empty list of free agents is to stay empty.",
        Blank.SILENT,
    ),
)
EXPORT_KEYS = (
    words_field("Next deadline", "next_deadline", "Of the session after the coming one."),
    words_field("Editorial", "editorial", "For the zine on the coming session."),
    words_field("Errata", "errata", "For the zine on the coming session."),
    words_field("Last editorial", "last_editorial", "In the zine that is out."),
    words_field("Last errata", "last_errata", "In the zine that is out."),
    ordinal_field("Format", "format", "The version of this workbook's layout.", Blank.SILENT),
)


class TooNew(Refusal):
    """The workbook has a later format than this version knows."""


@dataclass(frozen=True, slots=True)
class Keys:
    """The League sheet by attribute. `doubtful` are the rows that could not be read."""

    values: dict[str, Any]
    places: dict[str, Place]
    doubtful: set[str]


def read_keys(reader: LeagueReader) -> Keys:
    """Raises TooNew for a newer format, in which any other finding could be false."""
    fields = {field.heading: field for field in (*KEYS, *EXPORT_KEYS)}
    table = reader.table(LEAGUE, ("Key", "Value"))
    reader.demand(LEAGUE, table is not None)
    found, unknown = values_by_key(table, fields) if table else ({}, {})
    for place, typed in unknown.items():
        if hint := suggestion(typed, fields):
            reader.fault(f"There is no key '{typed}'{hint} on this sheet.", place)
        else:  # a row of the GM's own
            reader.assumed.append(f"{LEAGUE}: the row '{typed}' is not read.")
    keys = Keys({}, {}, set() if table else {"season", "session"})
    for heading, field in fields.items():
        cell = found.get(heading)
        keys.places[field.attribute] = cell.place if cell else reader.place(LEAGUE)
        if cell is None or cells.is_blank(cell.value):
            if field.blank is Blank.DEFAULT:
                reader.assumed.append(f"{LEAGUE}: {heading} taken as {field.default}.")
        elif (value := cell.get(field.parse, None)) is None:
            keys.doubtful.add(field.attribute)
        else:
            keys.values[field.attribute] = value
    _refuse_newer(keys)
    reader.is_export = "format" in keys.values
    return keys


def _refuse_newer(keys: Keys) -> None:
    if (version := keys.values.get("format", FORMAT)) > FORMAT:
        place = keys.places["format"]
        cause = f"The workbook has format {version}, and this version reads up to format {FORMAT}."
        raise TooNew(
            f"{place.file} comes from a newer version of united-xl.",
            [Finding(cause, "Upgrade united-xl and try again.", place)],
        )
