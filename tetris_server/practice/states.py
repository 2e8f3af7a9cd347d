"""A lesson or an exercise as its player's client is told of it."""

from typing import Final

from tetris_core.practice.exercise import Exercise
from tetris_core.practice.free_play import FreePlay
from tetris_core.practice.lesson import STEPS, Lesson, Stage
from tetris_core.protocol.practice import KeyStep, Labelled, LessonState, Outline, PracticeState
from tetris_core.protocol.requests import Practise
from tetris_core.translation import Phrase, phrase
from tetris_core.words.keystrokes import keystroke_steps

_FINISHED: Final = phrase("lesson_finished", "Well done")


def lesson_state(lesson: Lesson, asked: Practise, board: str) -> PracticeState:
    view, step, remark = lesson.view(), lesson.step, lesson.remark
    rival = lesson.rival_view().well.stack if lesson.shows_rival else None
    return PracticeState(
        asked,
        board,
        "off" if lesson.stage is not Stage.PLAYING else "waiting" if lesson.waiting else "running",
        view.well.stack,
        view.status,
        lesson.game.private(),
        _FINISHED if lesson.stage is Stage.FINISHED else step.title,
        step.task,
        remark=remark.phrase if remark else None,
        tone=remark.tone if remark else "plain",
        outlines=(Outline(step.kind, step.outline),) * lesson.shows_outline,
        lesson=LessonState(lesson.number, len(STEPS), lesson.next_key, rival),
        finished=lesson.stage is Stage.FINISHED,
    )


def exercise_state(exercise: Exercise, title: Phrase, asked: Practise, board: str) -> PracticeState:
    game, hint, remark, variants = exercise.game, exercise.hint, exercise.remark, exercise.variants
    view, labels = exercise.view(), variants.labels if variants else {}
    if hint:
        hint.update(game)
    places = [(hint.kind, hint.cells), *hint.later] if hint else []
    is_taken_over = isinstance(exercise, FreePlay) and exercise.taken_over
    return PracticeState(
        asked,
        board,
        "off" if not exercise.takes_keys else "waiting" if exercise.paused else "running",
        view.well.stack,
        view.status,
        game.private(),
        title,
        exercise.instructions,
        gravity=exercise.gravity,
        timed=game.running and (exercise.gravity or game.pending > 0 or is_taken_over),
        allows_hold=exercise.allows_hold,
        remark=remark.phrase if remark else None,
        tone=remark.tone if remark else "plain",
        outlines=tuple(Outline(*place) for place in places),
        keys=tuple(KeyStep(*step) for step in keystroke_steps(hint.keys if hint else ())),
        out_of_reach=bool(hint and hint.follows and not hint.keys),
        goal_rows=exercise.goal_rows,
        queue=exercise.shown_queue,
        figures=tuple(Labelled(*figure) for figure in exercise.figures()),
        variants=tuple(Labelled(label, code) for code, label in labels.items()),
        variant=variants.chosen if variants else "",
        searching=exercise.searching,
        can_undo=exercise.can_undo,
        can_redo=exercise.can_redo,
        editable=isinstance(exercise, FreePlay),
        hint_label=exercise.hint_label,
        next_label=exercise.next_label,
        finished=exercise.finished,
    )
