"""What has come in for the coming session."""

from enum import StrEnum


class Arrival(StrEnum):
    """How a club's orders for the coming session stand."""

    FAULTY = "Faulty"
    MISSING = "Missing"
    IN = "In"
