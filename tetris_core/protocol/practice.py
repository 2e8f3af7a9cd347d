"""What a server tells a client whose practice or lesson it runs."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tetris_core.engine.keys import Key
from tetris_core.engine.pieces import FourCells, Kind, Queue
from tetris_core.engine.rule_data import RuleData
from tetris_core.engine.state import Private, Status
from tetris_core.protocol.puzzles import PuzzleState
from tetris_core.protocol.requests import Count, Message, Practise
from tetris_core.translation import Phrase

Rows = Annotated[tuple[str, ...], Meta(max_length=40)]


class Outline(Struct, frozen=True):
    kind: Kind
    cells: FourCells


class KeyStep(Struct, frozen=True):
    key: Key
    words: Phrase


class Labelled(Struct, frozen=True):
    label: Phrase
    value: str


class LessonState(Struct, frozen=True, omit_defaults=True):
    step: Count
    """From 0."""
    steps: Annotated[int, Meta(ge=0, le=20)]
    next_key: Key | None = None
    rival: Rows | None = None
    """The well that the player's attack goes to, once garbage has come up."""


class PracticeState(Message, frozen=True, tag="practice"):
    """All that there is to show. It is sent whenever any of it changes."""

    asked: Practise
    board: str
    """The `match` of keys. It changes at each jump, such as an undo, so keys on their way lapse."""
    phase: Literal["waiting", "running", "off"]
    """The clock waits for a key, or runs; or else the board is not the player's just now."""
    well: Rows
    status: Status
    private: Private
    title: Phrase
    instructions: Phrase
    ack: Count = 0
    rule_data: RuleData | None = None
    """Left out when it is the same as in the last of these. A session fills it in."""
    gravity: bool = True
    timed: bool = True
    """Whether anything can happen with no key. If not, the client may leave its clock still."""
    allows_hold: bool = False
    remark: Phrase | None = None
    tone: Literal["plain", "good", "bad"] = "plain"
    outlines: tuple[Outline, ...] = ()
    """Where to put this piece, and those after it."""
    keys: tuple[KeyStep, ...] = ()
    """Those that lead to the first outline."""
    out_of_reach: bool = False
    goal_rows: Count = 0
    """The height to stay within, or 0."""
    queue: Queue = ""
    """Pieces to know of, when the previews are too few for them."""
    figures: tuple[Labelled, ...] = ()
    variants: tuple[Labelled, ...] = ()
    variant: str = ""
    searching: bool = False
    can_undo: bool = False
    can_redo: bool = False
    editable: bool = False
    """Whether the player may paint, and set the queue and the garbage."""
    hint_label: Phrase | None = None
    next_label: Phrase | None = None
    fumen: str = ""
    """From the tool `copy` until the board next changes."""
    lesson: LessonState | None = None
    puzzle: PuzzleState | None = None
    finished: bool = False
    closed: bool = False
    """Whether an exercise beside a room has ended, so that there is nothing more to show."""
