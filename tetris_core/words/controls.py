"""The names of actions and keys, and what the replay viewer's keys do."""

from typing import Final

from tetris_core.translation import LazyText

ACTION_LABELS: Final = {
    "left": LazyText("Move left"),
    "right": LazyText("Move right"),
    "soft_drop": LazyText("Soft drop"),
    "hard_drop": LazyText("Hard drop"),
    "turn_left": LazyText("Turn left"),
    "turn_right": LazyText("Turn right"),
    "half_turn": LazyText("Half turn"),
    # Translators: A verb: to put the piece aside for later.
    "hold": LazyText("Hold"),
    "aim": LazyText("Change target"),
    "slower": LazyText("Slower"),
    "faster": LazyText("Faster"),
    "pause": LazyText("Pause"),
    "new_game": LazyText("New game"),
    "menu": LazyText("Menu"),
}
ACTION_NAMES: Final = {
    "left": LazyText("move left"),
    "right": LazyText("move right"),
    "soft_drop": LazyText("soft drop"),
    "hard_drop": LazyText("hard drop"),
    "turn_left": LazyText("turn left"),
    "turn_right": LazyText("turn right"),
    "half_turn": LazyText("half turn"),
    "hold": LazyText("hold"),
    "aim": LazyText("change target"),
    "slower": LazyText("slower"),
    "faster": LazyText("faster"),
    "pause": LazyText("pause"),
    "new_game": LazyText("new game"),
    "menu": LazyText("menu"),
}
"""For use in a sentence, or after a key."""

KEY_LABELS: Final = {
    label.english: label
    for label in (
        LazyText.in_context("a key", "Left"),
        LazyText.in_context("a key", "Right"),
        LazyText.in_context("a key", "Up"),
        LazyText.in_context("a key", "Down"),
        LazyText.in_context("a key", "Space"),
        LazyText.in_context("a key", "Enter"),
        LazyText.in_context("a key", "Esc"),
        LazyText.in_context("a key", "Tab"),
        LazyText.in_context("a key", "Backspace"),
        LazyText.in_context("a key", "Delete"),
        LazyText.in_context("a key", "Insert"),
        LazyText.in_context("a key", "Home"),
        LazyText.in_context("a key", "End"),
        LazyText.in_context("a key", "Page Up"),
        LazyText.in_context("a key", "Page Down"),
        LazyText.in_context("a key", "Shift"),
        LazyText.in_context("a key", "Ctrl"),
        LazyText.in_context("a key", "Alt"),
        LazyText.in_context("a key", "Meta"),
        LazyText.in_context("a key", "Caps Lock"),
        LazyText.in_context("a key", "Pause"),
        LazyText.in_context("a key", "Start"),
        LazyText.in_context("a key", "Back"),
    )
}
"""By the name that is stored."""

KEYS_IGNORED: Final = LazyText("Keys are ignored until you stop typing, or press Enter.")

PLAY_OR_PAUSE: Final = LazyText("Play or pause")
STEP_PIECE: Final = LazyText("A piece back or on")
STEP_TICK: Final = LazyText("A tick back or on")
STEP_SECONDS: Final = LazyText("{seconds} seconds back or on")
# Translators: What the keys Home, End and 0 to 9 jump to in a replay.
JUMP_TO_TENTH: Final = LazyText("The start, the end, or a tenth")
PLAY_FROM_START: Final = LazyText("Play from the start")
CHANGE_SPEED: Final = LazyText("Faster or slower")
TOGGLE_REVIEW: Final = LazyText("Open or close the review")
STEP_MISTAKE: Final = LazyText("The next or previous mistake")
