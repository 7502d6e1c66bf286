"""A manager with only a phone. He knows the rules, and of his league only what a mail's text says.

So nothing of the product is imported here.
"""

import re
from dataclasses import dataclass
from email.message import EmailMessage

LINES = {"GK": 1, "DF": 4, "MF": 3, "FW": 3}


@dataclass(frozen=True)
class Man:
    name: str
    position: str
    age: str
    level: int
    remarks: str

    @property
    def is_fit(self):
        return not re.search("Banned|Injured", self.remarks)


def section(body, title):
    """The text under the heading that begins so, or ''."""
    found = re.search(rf"^=== {title}[^\n]*\n\n(.*?)(?=^=== |\Z)", body, re.S | re.M)
    return found[1] if found else ""


class Manager:
    """He reads one mail's plain text, and edits its block."""

    def __init__(self, body):
        self.body = body
        self.block = body[body.rindex("\nORDERS ") + 1 :].strip()
        self.club = re.match("ORDERS (.*)", self.block)[1]
        self.is_close_season = "=== Next: the close season" in body
        self.opponents = re.findall(r"(?:to|against) (.*)", section(body, "Next").split("\n\n")[0])
        self.lots = re.findall(r"^- Lot (\d+)", section(body, "On offer"), re.M)
        self.squad = [
            Man(name, position, age, int(level), remarks)
            for name, position, age, level, remarks in re.findall(
                r"^- (.*): (\w\w)[A-Z/]*-(\w+)-(\d+)\n(  .*)?", section(body, "Your squad"), re.M
            )
        ]

    def has(self, account):
        return float(re.search(rf"\* {account} in hand: (.*)", self.body)[1])

    def fills(self, keyword, words):
        """He types at the end of each such line. Returns whether the block has one."""
        self.block, count = re.subn(rf"(?m)^{keyword}:.*", rf"\g<0> {words}", self.block)
        return bool(count)

    def picks_the_team(self):
        """4-3-3, the fit and the strong first. Returns each player's place."""
        free = sorted(self.squad, key=lambda man: (not man.is_fit, -man.level))
        places = {}
        for own_line in (True, False):
            for line, size in LINES.items():
                for man in free:
                    suits = (
                        man.position == line and man.is_fit if own_line else man.position != "GK"
                    )
                    if suits and man.name not in places and [*places.values()].count(line) < size:
                        places[man.name] = line
        for line in (*LINES, "SW"):
            names = ", ".join(name for name, at in places.items() if at == line)
            self.block = re.sub(rf"(?m)^{line}:.*", f"{line}: {names}", self.block)
        return places

    def coaches(self):
        """A young outfield player who has levels to gain."""
        fit = (
            man.name
            for man in self.squad
            if man.age == "I" and man.position in ("DF", "MF", "FW") and man.level < 9
            if "3 of 3" not in man.remarks
        )
        name = next(fit, None)
        return name if name and self.fills("Coach", name) else None

    def terms(self, man):
        """What both sides of a deal must give."""
        dp, coached = (re.search(x, man.remarks) for x in (r"(\d+) DP", r"(\d) of 3 levels"))
        details = re.search(rf"- {man.name}: (.*)", section(self.body, "Your squad"))[1]
        dp, coached = (found[1] if found else 0 for found in (dp, coached))
        return f"{man.name} ({details}, {dp} DP, coached {coached})"

    def reply(self):
        """The whole mail is quoted, with his changes in the quote."""
        edited = self.body[: self.body.rindex("\nORDERS ") + 1] + self.block
        quote = "\n".join(f"> {line}" for line in edited.split("\n"))
        message = EmailMessage()
        message["From"], message["Subject"] = "phone@example.org", "Re: results"
        message.set_content(f"Here you are.\n\nOn Friday, the GM wrote:\n{quote}\n")
        return message.as_bytes()
