"""What each of practice's requests does to an exercise. All raise `PracticeError`."""

from typing import Final

from tetris_core.engine.pieces import Coord
from tetris_core.practice.exercise import Exercise, PracticeError
from tetris_core.practice.free_play import FreePlay
from tetris_core.practice.fumen import Fumen, FumenError, read_fumen
from tetris_core.practice.painting import BRUSHES
from tetris_core.protocol.limits import MAX_STROKE_CELLS
from tetris_core.protocol.requests import Paint, UseTool
from tetris_core.translation import Phrase, phrase

NO_SUCH_TOOL: Final = phrase("no_such_tool", "That tool cannot be used here.")


def use_tool(exercise: Exercise, request: UseTool) -> None:
    variants = exercise.variants
    match request.tool:
        case "undo":
            exercise.undo()
        case "redo":
            exercise.redo()
        case "hint":
            exercise.toggle_hint()
        case "again":
            exercise.try_again()
        case "next":
            exercise.next_task()
        case "gravity":
            exercise.set_gravity(request.number > 0)
            exercise.wait_for_key()
        case "speed":
            exercise.set_speed(request.number)
        case "variant" if variants and request.text in variants.labels:
            variants.choose(request.text)
        case "queue":
            editable(exercise).set_queue(request.text)
        case "clear":
            editable(exercise).clear()
        case "garbage" if request.number:
            editable(exercise).send_garbage(request.number)
        case _:
            raise PracticeError(NO_SUCH_TOOL)


def paint(exercise: Exercise, request: Paint) -> None:
    play = editable(exercise)
    if len(request.cells) > MAX_STROKE_CELLS:
        why = phrase(
            "stroke_too_long", "One request paints at most {most} cells.", most=MAX_STROKE_CELLS
        )
        raise PracticeError(why)
    if request.brush not in (None, "erase", *BRUSHES):
        raise PracticeError(phrase("no_such_brush", "There is no such brush."))
    for number, cell in enumerate(Coord(*it) for it in request.cells):
        if number or request.brush is None:
            play.continue_stroke(cell)
        else:
            play.brush = request.brush if request.brush in BRUSHES else play.brush
            play.begin_stroke(cell, erase=request.brush == "erase")


def editable(exercise: Exercise) -> FreePlay:
    if not isinstance(exercise, FreePlay):
        raise PracticeError(NO_SUCH_TOOL)
    return exercise


def fumen_or_problem(text: str) -> Fumen | Phrase:
    """A worker runs this, since a fumen of many pages takes longer than a tick."""
    try:
        return read_fumen(text)
    except FumenError as error:
        return error.phrase
