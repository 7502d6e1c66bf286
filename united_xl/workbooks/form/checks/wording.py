"""The sentences that a form may show before anyone has typed in it.

The formulas and the stored results both take their words from here, so that nothing changes on
the screen when a form is first calculated.
"""

NO_MATCH = "No match this session."
NO_MATCH_FILLED = "No match this session, so what is filled in is not used."
BLANK = "Rule 7.2: no line-up is given, so the previous one plays."
LEGAL = "OK. A legal {df}-{mf}-{fw}. No line may pass {ceiling}."
HOME_LEFT = "OK, but place {left} more of your home points, or lose them."
NO_VENUE = "OK, but choose the venue: it decides how many home points you have."

# Why a pick cannot play. A formula gives the cause by its place in this list, from 1.
PICK_FAULTS = (
    UNREADABLE_PICK := "Rule 2.3: {who} has no position that can be read. Choose from the list.",
    NOT_IN_SQUAD := "Rule 2.3: {who} is not in the squad. Pick someone else.",
    SOLD := "Rule 5.4.1: {who} is sold before the match. Pick someone else.",
    RETIRED := "Rule 4.2: {who} retires before the match. Pick someone else.",
    SUPER_APPRENTICE := "Rule 4.4: {who} is an SA and may not play. Pick someone else.",
    BANNED := "Rule 3.7: {who} is banned. Pick someone else.",
    INJURED := "Rule 3.7: {who} is injured. Pick someone else.",
    NO_KEEPER := "Rule 3.6: {who} is no GK. Take him out of the goal.",
    ONLY_KEEPER := "Rule 3.6: {who} is a GK. Keep him in a position of his own.",
    ROLE := "Rule 3.6: {who} is keeper in all of a session or none. Move him back.",
    APPRENTICE := "Rule 3.6: {who} is a level-0 apprentice. Keep him in his one position.",
)

TWO_KEEPERS = "Rule 2.3: there are {count} GKs. Keep one."
TWO_SWEEPERS = "Rule 2.3: there are {count} SWs. Keep one."
EMPTY_GOAL = "Rule 2.3: there is no GK. Pick one."
THIN_LINE = "Rule 2.3: DF, MF and FW need {minimum} each. Add or move a player."
WRONG_SIZE = "Rule 2.3: you field {count}. Make it {size}."

UNREADABLE_OFFSIDE = "Rule 3.5: Offside cannot be read. Choose Yes or empty it."
SWEEPER_AND_OFFSIDE = "Rule 3.5: no offside with a SW. Drop one of the two."

UNREADABLE_POINTS = "Rule {rule}: {extra} must be whole numbers. Type them again."
POINTS_WITHOUT_TEAM = "Rule 7.2: a match left blank takes no {extra}. Pick a team."
NO_GPP = "Rule 6.2: no GPP in the Super Cup. Take them off."
HOME_AT_THE_BACK = "Rule 3.9: no home points on the GK or SW. Move them."
NO_SWEEPER = "Rule {rule}: there is no SW to take {extra}. Take the points off."
BACK_POINTS = (
    "Rule {rule}: {extra} on the {line}: {step} points a level, up to level {top}. Take some off."
)
TOO_MANY_POINTS = "Rule {rule}: at most {limit} {extra} here. Take {over} off."

_THREE_TO_ONE = "{high} ({most}) is over {ratio} times {low} ({least})."
UNBALANCED = "Rule 3.3: " + _THREE_TO_ONE + " Weaken {high} or strengthen {low}."
UNBALANCED_BY_EXTRAS = "Rule 3.3: with extras, " + _THREE_TO_ONE + " Take points off {high}."

RISK = "Risk: {yellow}% yellow, {red}% red each; {penalties} penalties."
PURSE = "You have {cash} Kfl, after NL sales and a scout."
CLOSE_PURSE = "You have {cash} Kfl, prizes included."

# In place of a player's level next season.
RETIRES, MUST_PLAY, MUST_TRAIN = "retires", "must play", "must train"

# Doubts about a single row.
ROW_OK, ROW_DOUBT = "OK.", "OK, but {doubt}"
NUMERAL = "he gets a numeral: the name is taken."
TAKEN_AS_NEW = "with no age and level he is a new apprentice."
STILL_RETIRES = "he still retires."
TIED_SCORERS = "several players share the title. Choose one, or the youngest gets the level."
NEVER = "its condition can never hold."
TOO_DEAR = "it is void if you cannot pay by then."
KEEP_RETIRES = "the player that you keep retires first."
WISHES_LAPSE = "you let nobody go, so you can sign nobody."
CUT = "the piece is too long, and will be cut."

READY = "Ready to send."
DOUBTFUL = "Ready to send, but mind: {doubts}."
NOT_READY = "Not ready to send. Mend what is red in {faults}."
LATER = "For a later session: its home points and cup tie are judged then, and bids are void."
LATER_WITH_FAULTS = LATER + " Mind what is red in {faults}."
DAMAGED = (
    "Not ready to send: this form is damaged, as cells were moved, sorted, deleted or overwritten. "
    "Undo that; if this stays, start again from the file that you were sent."
)
UNCHECKED = "Not checked: this form is damaged."
WHOSE = "Club and Session"
NAMES = "the squad list"

SHORT_SQUAD = "a short squad gets apprentices"
NAMESAKE = "a name that is taken"
TOPSCORER_OPEN = "no topscorer chosen"
VP_LEFT = "{vp} VP unspent"
NO_LINEUP = "no line-up for {match}"
IDLE_LINEUP = "{match} is not played"
HOME_POINTS = "home points in {match}"
KICKER_ABSENT = "your kicker misses a match"
IDLE_BIDS = "a bid whose condition can never hold"
OWN_SHEET = "orders on a sheet that you added are not read"
DEAR_BIDS = "bids that may prove too dear"
FREE_AGENTS = "your free agents"
LONG_PIECE = "a piece that will be cut"
