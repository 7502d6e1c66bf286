"""The colours and cell formats that all workbooks share."""

from typing import Any

Look = dict[str, Any]  # XlsxWriter's format properties

INK = "#1F2933"
PITCH = "#14532D"
MUTED = "#616E7C"
FAINT = "#8A949E"  # for what only repeats the row above
RULE = "#D5DBE1"
HAIRLINE = "#E8ECEF"
PAPER = "#F3F7F4"

TEXT: Look = {"num_format": "@"}  # what is typed here stays text, be it 007 or 3-1
CENTRE: Look = {"align": "center"}
WRAP: Look = {"text_wrap": True, "valign": "top"}
CELL: Look = {"bottom": 1, "bottom_color": RULE}  # a table's cell, ruled underneath
TITLE: Look = {"bold": True, "font_size": 16, "font_color": PITCH}
SUBTITLE: Look = {"bold": True, "font_size": 12, "font_color": PITCH}
HEADING: Look = {"bold": True, "font_color": "#FFFFFF", "bg_color": PITCH, "valign": "vcenter"}
HINT: Look = {"italic": True, "font_color": MUTED}
INPUT: Look = {"bg_color": "#FFFBE6", "border": 1, "border_color": "#D9CE9A", "locked": False}
GOOD: Look = {"bg_color": "#DCF2E3", "font_color": PITCH}
BEST: Look = {"bg_color": PITCH, "font_color": "#FFFFFF", "bold": True}
BAD: Look = {"bg_color": "#FBDCDC", "font_color": "#9B1C1C"}
CAUTION: Look = {"bg_color": "#FDEBC8", "font_color": "#7C4A03"}
QUIET: Look = {"font_color": MUTED}
SHADED: Look = {"bg_color": "#E9ECEF", "font_color": "#8A949E"}
