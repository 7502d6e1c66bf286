"""The words on the Help sheets."""

from united_xl.sheets.help import write_help
from united_xl.sheets.writer import Writer

_SOURCE = "from the PLAAY Games newsletter of March 2015"
_RESULT = (
    "A result is replaced by the next run, unless you have saved changes in it. "
    "Your own workbook is never changed."
)


def free_agency_help(writer: Writer) -> None:
    sections = {
        "What to do": (
            "1. In your own workbook, fill in Teams and Rosters, and look over Options. Save it.",
            "2. Run: united-xl house free-agency FILE. The result, beside FILE, lists the free "
            "agents and the signing order.",
            "3. Back in your own workbook, fill in Choices: whom each team keeps, and whom it "
            "wants, best first. A long list can run on past the last column.",
            "4. Run the same command again. The dice are the same, and the result now has the new "
            f"rosters and every pick. {_RESULT}",
            "5. Next year, copy the sheet New rosters over Rosters, headings too. Clear Choices "
            "and any dice that you typed, and change Season.",
            "Or take one pick at a time: united-xl house free-agency FILE --live. Every pick is "
            "saved in a copy of your workbook, on its sheet Live picks.",
        ),
        "The rule": (
            "Every player gets one die. On a 1 he is a free agent. Each team may keep one of its "
            "own free agents.",
            "Teams that had a free agent and kept none pick first, from other teams. Teams that "
            "had none pick next. Then all teams pick in rounds, until each passes or is full. "
            "A team takes the first player on its list who is still free.",
            "With Sign by need, a team whose wishes have run out signs the highest Rating left "
            "for a position that it has lost, so Choices may stay empty. Between equals, and "
            "when Blind, it signs by lot.",
            "The worst record picks first: the fewest Points or, without them, the lowest share "
            "of games won. Or each team rolls three dice for cap money, and the richest picks "
            "first. Level teams roll three dice, highest first.",
        ),
        "Good to know": (
            "To roll your own dice, type them under Die on Rosters and under Dice on Teams. "
            "The seed rolls whatever you leave empty.",
            "Give a rookie the team Unsigned: he can be picked, and needs no die. Of two free "
            "agents with one name, write Smith (Boston).",
            "Add any columns of your own to Rosters. They go with the player, unless Blind is Yes.",
        ),
        "Credit": (f"The idea is Jack Christensen's, for Hockey Blast, {_SOURCE}.",),
    }
    write_help(writer, "Free agency", sections)


def golden_minutes_help(writer: Writer) -> None:
    sections = {
        "What to do": (
            "Type the ratio at the top of the match sheet: 11/12, 5.5/6, 0.9 or 90%. The sheet "
            "works out the minutes by itself, without macros.",
            "Print the match sheet, and play the match without the golden die. In a highlighted "
            "minute the weaker side is at a disadvantage in any quality match-up. In every other "
            "minute, play as usual.",
        ),
        "The rule": (
            "The ratio is the weaker side's share of the stronger side's strength. What it falls "
            "short of 1 is the share of minutes that are golden: 11/12 makes every twelfth minute "
            "golden. A minute that does not come out whole is rounded up.",
            "A match of 96 minutes has about 36 quality match-ups, or 0.375 a minute. The sheet "
            "uses that to say how many will be affected, on average.",
        ),
        "Credit": (f"The idea is Aaron Atadero's, for Soccer Blast, {_SOURCE}.",),
    }
    write_help(writer, "Golden minutes", sections)


def race_help(writer: Writer) -> None:
    sections = {
        "What to do": (
            "1. In your own workbook, list the field on Drivers, each group in its starting order.",
            "2. Play the race with your own game. Add a row to Log for each thing that it decides.",
            "3. Save, and run: united-xl house race FILE. The result, beside FILE, has the running "
            f"order, who challenges next and every wave-around roll. {_RESULT}",
            "4. To undo something, delete its row and run the command again.",
            "Or leave Log empty, and type each event in a few keys: united-xl house race FILE "
            "--live. Every event is saved in a copy of your workbook.",
        ),
        "The events": (
            "Trouble and repair: the driver goes to the bottom of the laps-down stack. "
            "Retired: he is out of the race.",
            "Challenge won, Challenge lost: the challenger goes under Driver. A winner on the lead "
            "lap changes places with the driver under Against.",
            "Yellow flag: needs no driver. To roll your own dice, type them under Dice in running "
            "order, such as 3 5. The Lucky Dog and crew E do not roll.",
            "Moved to top, middle or bottom: any other move that your game calls for. The driver "
            "goes just ahead of the one under Against, or else to the bottom of that group.",
            "Turn is optional, and holds until you type the next. With it, a challenge out of "
            "order is refused. Without it, such a challenge starts a new turn.",
        ),
        "The rule": (
            "The bottom group challenges the middle group, its laps-down stack first. A laps-down "
            "winner displaces nobody: he goes to the bottom of the lead-lap stack, and may "
            "challenge again that turn.",
            "Pit crews A, B and C need one win to get out, and D needs two. E never gets out.",
            "Under a yellow flag the first laps-down car that is not crew E is the Lucky Dog, and "
            "returns to the lead lap. The others return on a die of at most 4 for crew A, 3 for "
            "B, 2 for C and 1 for D. With the option Crew E can be Lucky Dog, the first "
            "laps-down car is the Lucky Dog whatever its crew.",
        ),
        "Credit": (f"The idea is Dennis Zimmerman's, for Red White & Blue Racin', {_SOURCE}.",),
    }
    write_help(writer, "Laps down and wave around", sections)
