"""The two sheets of keys and values: League and Settings."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from united_xl.model.findings import Finding, Place, Refusal
from united_xl.model.names import suggestion
from united_xl.model.settings import BadSettings, Settings
from united_xl.sheets import cells
from united_xl.sheets.grid import label_key
from united_xl.sheets.headings import Cell, Listing
from united_xl.workbooks.league.layout import FORMAT, LEAGUE, SETTINGS
from united_xl.workbooks.league.league_reader import Reading
from united_xl.workbooks.league.sheets import (
    Blank,
    Field,
    mark_field,
    name_field,
    ordinal_field,
    words_field,
)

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
    words_field("Deadline", "deadline", "Of the coming session, in any words."),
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

_HEADINGS = ("Key", "Value")


@dataclass(frozen=True, slots=True)
class Keys:
    """The League sheet by attribute. `doubtful` are the rows that could not be read."""

    values: dict[str, Any]
    places: dict[str, Place]
    doubtful: set[str]


def read_keys(reading: Reading) -> Keys:
    """Raises Refusal for a newer format, in which any other finding could be false."""
    fields = {field.heading: field for field in (*KEYS, *EXPORT_KEYS)}
    table = reading.table(LEAGUE, _HEADINGS)
    reading.demand(LEAGUE, table is not None)
    found = _cells_by_key(reading, table, fields, strict=False) if table else {}
    keys = Keys({}, {}, set() if table else {"season", "session"})
    for heading, field in fields.items():
        cell = found.get(heading)
        keys.places[field.attribute] = cell.place if cell else reading.place(LEAGUE)
        if cell is None or cells.is_blank(cell.value):
            if field.blank is Blank.DEFAULT:
                reading.assumed.append(f"{LEAGUE}: {heading} taken as {field.default}.")
        elif (value := cell.get(field.parse, None)) is None:
            keys.doubtful.add(field.attribute)
        else:
            keys.values[field.attribute] = value
    _refuse_newer(keys)
    reading.is_export = "format" in keys.values
    return keys


def _refuse_newer(keys: Keys) -> None:
    if (version := keys.values.get("format", FORMAT)) > FORMAT:
        place = keys.places["format"]
        cause = f"The workbook has format {version}, and this version reads up to format {FORMAT}."
        raise Refusal(
            f"{place.file} comes from a newer version of united-xl.",
            [Finding(cause, "Upgrade united-xl and try again.", place)],
        )


def read_settings(reading: Reading) -> dict[str, Place]:
    """Put the workbook's settings in the reading, all but the faulty. Returns each one's cell."""
    table = reading.table(SETTINGS, _HEADINGS)
    defaults = Settings()
    found = _cells_by_key(reading, table, Settings.model_fields, strict=True) if table else {}
    values = {
        key: value
        for key, cell in found.items()
        if (value := cell.get(partial(cells.setting, key), None)) is not None
    }
    if len(values) < len(Settings.model_fields):
        which = "those not given are" if values else "all are"
        reading.assumed.append(f"{SETTINGS}: {which} the rulebook's.")
    places = {key: cell.place for key, cell in found.items()}
    while values:
        try:
            reading.settings = defaults.changed(values)
            break
        except BadSettings as bad:
            for key, cause in bad.faults.items():
                named = key or next((word for word in cause.split() if word in values), "")
                place = places.get(named, reading.place(SETTINGS))
                reading.fault(f"{key} {cause}.".strip(), place)
                values = {k: v for k, v in values.items() if named and k != named}
    return places


def _cells_by_key(
    reading: Reading, table: Listing, known: Iterable[str], *, strict: bool
) -> dict[str, Cell]:
    """The value cell of each known key. Unless `strict`, the GM may keep rows of his own."""
    spellings = {label_key(key): key for key in known}
    found: dict[str, Cell] = {}
    for row in table:
        if (typed := row.need("Key", cells.text)) is None:
            continue
        key = spellings.get(label_key(typed))
        hint = suggestion(typed, spellings.values()) if key is None else ""
        if key in found:
            row.cell("Key").fault(f"{key} has a value in cell {found[key].place.cell} already.")
        elif key is not None:
            found[key] = Cell(key, row.value("Value"), row.place("Value"), reading.findings)
        elif cells.is_blank(row.value("Value")):
            continue  # a subheading or a remark
        elif strict or hint:
            row.cell("Key").fault(f"There is no key '{typed}'{hint} on this sheet.")
        else:
            reading.assumed.append(f"{table.grid.sheet}: the row '{typed}' is not read.")
    return found
