"""Fixing one's worst moves: the board of a puzzle that the server sets, and the coach's words."""

from collections.abc import Callable
from functools import partial
from typing import Final

from msgspec.structs import replace

from tetris_client.controls.auto_repeat import PLAY_ACTIONS, AutoRepeat
from tetris_client.controls.key_labels import key_symbol
from tetris_client.controls.keymap import Keymap, action_of
from tetris_client.controls.tool_keys import tool_keys
from tetris_client.net.client_match import ClientMatch
from tetris_client.net.remote_puzzle import RemotePuzzle
from tetris_client.settings import palette
from tetris_client.ui.app import INPUT_LOCK_SECONDS, Screen
from tetris_client.ui.boards.board import WellPosition, draw_meter, draw_piece, draw_well
from tetris_client.ui.boards.key_hints import first_key, key_hints
from tetris_client.ui.boards.suggestion import KEYSTROKE_ACTIONS, draw_suggestion
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, LARGE, TITLE, Rect
from tetris_client.ui.kit.widgets import Button, Widgets
from tetris_client.ui.screens.confetti import CONFETTI_SECONDS, draw_confetti
from tetris_core.engine.units import COLUMNS, VISIBLE_ROWS
from tetris_core.engine.view import BoardView
from tetris_core.engine.well import Well
from tetris_core.protocol import requests
from tetris_core.protocol.practice import PracticeState
from tetris_core.protocol.puzzles import PuzzleState, Sketch
from tetris_core.translation import say, tr
from tetris_core.words import puzzles as words

_SKETCH_CELL: Final = 12


def fix_moves(client: Client, match: ClientMatch) -> Callable[[], None] | None:
    """What begins the puzzles from a match that has ended, if the player can do them now."""
    session, room = client.session, client.session.room
    is_free = not (client.local_players.together or (room and room.next_round is not None))
    if match.seat is None or not (match.saved and match.saved.path and is_free):
        return None
    request = requests.Practise("mistakes", match.setup.rules, match.id, match.seat, in_room=True)
    return partial(session.send, request)


class PuzzleScreen(Screen):
    def __init__(self, client: Client, state: PracticeState) -> None:
        super().__init__(client.app)
        self.board = RemotePuzzle(client.session, state)
        self._client = client
        self._keys = AutoRepeat(self.board, self.app.settings.handling)
        self._stage, self._since = "", self.app.now

    @property
    def repeats_keys(self) -> bool:
        return False

    @property
    def puzzle(self) -> PuzzleState:
        return self.board.state.puzzle or PuzzleState("looking")

    @property
    def _keymap(self) -> Keymap:
        return self.app.settings.keymap(self.board.game.rules.style)

    def update(self, now: float) -> None:
        self.board.update(now)
        self._keys.poll(now)
        if (stage := self.puzzle.stage) != self._stage:
            self._stage, self._since = stage, now
            self._keys.release_all()
            self.menu.always_focused = stage != "solving"
            self.menu.focus = "" if stage == "solving" else self._buttons()[0].id
            if stage in ("fixed", "missed"):
                self.app.sound("win" if stage == "fixed" else "garbage")
        is_cheering = stage == "fixed" and now - self._since < CONFETTI_SECONDS
        self.animated = stage == "solving" or is_cheering

    def key_down(self, key: str, now: float) -> None:
        action = action_of(self._keymap, key)
        if action == "menu":
            self.back()
        elif action not in PLAY_ACTIONS:
            super().key_down(key, now)
        elif self._stage == "solving":
            self._keys.key_down(key, action, now)
        elif now - self._since >= INPUT_LOCK_SECONDS:  # A late drop must press no button.
            super().key_down(key, now)

    def key_up(self, key: str, now: float) -> None:
        self._keys.key_up(key, now)

    def release_keys(self) -> None:
        self._keys.release_all()

    def back(self) -> None:
        if self.board.state.asked.in_room:
            self._client.session.send(requests.EndSolo())
        else:
            self._client.leave()

    def _buttons(self) -> list[Button]:
        session, puzzle = self._client.session, self.puzzle

        keys = {**tool_keys(self._keymap), "next": self._keymap["new_game"]}

        def tool(name: str, label: str) -> Button:
            use = partial(session.send, requests.UseTool(name))
            return Button(name, label, use, first_key(keys, name))

        again, back = (
            tool("again", tr("Try again")),
            Button("back", tr("Back"), self.back, "Esc"),
        )
        hint = tool("hint", tr("Show me") if puzzle.columns else tr("Hint"))
        match puzzle.stage:
            case "solving" | "judging" | "missed":
                return [again, hint, tool("next", tr("Skip")), back]
            case "fixed" | "shown":
                is_last = len(puzzle.results) == puzzle.total
                return [tool("next", tr("Finish") if is_last else tr("Next puzzle")), back]
            case "failed":
                return [again, back]
            case "done" if session.progress and session.progress.puzzles_due:
                more = requests.Practise("puzzles", in_room=self.board.state.asked.in_room)
                return [back, Button("more", tr("More puzzles"), partial(session.send, more), "")]
        return [back]

    def draw(self, ui: Widgets) -> None:
        state, puzzle, area = self.board.state, self.puzzle, ui.canvas.centred(900, 100, 560)
        ui.header(say(state.title))
        ui.footer(key_hints(self._keymap) if puzzle.stage == "solving" else [])
        if puzzle.stage == "fixed" and not self.app.settings.reduced_motion:
            draw_confetti(ui.canvas, self.app.now - self._since)
            ui.canvas.new_layer()
        self._draw_board(ui, area)
        side = Rect(area.x + 500, area.y, area.width - 500, area.height)
        marks = side._replace(height=8).columns(max(1, puzzle.total), 8)
        for number, rect in zip(range(puzzle.total), marks, strict=False):
            is_fixed = puzzle.results[number : number + 1] not in ((), ("skipped",))
            ui.bar(
                rect, number <= len(puzzle.results), palette.GOOD if is_fixed else palette.ACCENT
            )
        title, text = self._words()
        colour = palette.GOOD if puzzle.stage in ("fixed", "done") else palette.TEXT
        ui.canvas.text(
            title, side.x, side.y + 48, TITLE, colour, bold=True, fit=side.width, shrink=True
        )
        ui.paragraph(text, Rect(side.x, side.y + 84, side.width, 84), LARGE, palette.TEXT)
        middle = Rect(side.x, side.y + 160, side.width, 290)
        if puzzle.old and puzzle.new and puzzle.stage in words.NEW_MOVE_CAPTIONS:
            left, right = middle.columns(2)
            caption = words.NEW_MOVE_CAPTIONS[puzzle.stage]()
            self._draw_sketch(ui, left, words.IN_YOUR_GAME(), puzzle.old, is_good=False)
            self._draw_sketch(ui, right, caption, puzzle.new, is_good=puzzle.stage != "missed")
        else:
            self._draw_keys(ui, middle)
        places = (rect for row in side.foot(98).rows(44, gap=10) for rect in row.columns(2))
        for button, rect in zip(self._buttons(), places, strict=False):
            button.draw(ui, rect)

    def _words(self) -> tuple[str, str]:
        """A title, and what goes under it."""
        state, puzzle = self.board.state, self.puzzle
        remark = say(state.remark) if state.remark else ""
        fixed = sum(it != "skipped" for it in puzzle.results)
        if puzzle.stage in words.VERDICTS:
            return words.VERDICTS[puzzle.stage](), remark
        if puzzle.stage == "looking":
            return tr("Please wait"), say(state.instructions)
        if puzzle.stage != "done":
            fault = words.PIECE_WENT_HERE(fault=say(state.instructions))
            return words.FIND_BETTER(), "" if state.outlines else remark or fault
        if not puzzle.total:
            return tr("No mistakes!"), words.NOTHING_TO_FIX()
        later = words.COMING_BACK() if puzzle.coming_back else ""
        return words.MOVES_FIXED(
            fixed=fixed, total=puzzle.total
        ) if fixed else words.NONE_FIXED(), later

    def _draw_board(self, ui: Widgets, area: Rect) -> None:
        canvas, game, puzzle = ui.canvas, self.board.game, self.puzzle
        cell, status = canvas.whole_pixels(27), game.status()
        position = WellPosition(area.x + 100, area.bottom - cell * VISIBLE_ROWS, cell)
        view = BoardView(game.well, replace(status, piece=None) if game.pieces else status)
        draw_well(canvas, position, view, ghost=True)
        draw_meter(canvas, position, view, game.tick)
        canvas.new_layer()
        if puzzle.stage in ("looking", "failed", "done"):
            return
        for caption, kinds, x in [
            (tr("Hold") * game.rules.hold, game.hold or "", area.x),
            (tr("Next") * bool(game.previews), game.previews, position.rim.right + 16),
        ]:
            ui.caption(caption, x + 36, position.y + 8, 72, "center")
            for kind, slot in zip(kinds, Rect(x, position.y + 24, 72, 0).rows(52), strict=False):
                draw_piece(canvas, game.rules, kind, slot, 15)
        if puzzle.columns:
            lit = position.at(0, puzzle.columns[0], VISIBLE_ROWS, len(puzzle.columns))
            canvas.box(lit, palette.GOLD, 0, alpha=0.18)
        if outlines := self.board.state.outlines:
            colour = self.app.settings.palette.cells[outlines[0].kind]
            draw_suggestion(canvas, position, outlines[0].cells, colour)
        elif puzzle.old and puzzle.stage == "solving":
            draw_suggestion(canvas, position, puzzle.old.cells, palette.DANGER, edge=None)

    def _draw_keys(self, ui: Widgets, area: Rect) -> None:
        for step, row in zip(self.board.state.keys[:10], area.rows(27, gap=2), strict=False):
            key = key_symbol(first_key(self._keymap, KEYSTROKE_ACTIONS[step.key])) or "?"
            ui.keycap(key, row.x, row.centre_y)
            ui.canvas.text(say(step.words), row.x + 90, row.centre_y, BODY, fit=row.width - 90)

    def _draw_sketch(
        self, ui: Widgets, area: Rect, caption: str, move: Sketch, *, is_good: bool
    ) -> None:
        canvas, cell = ui.canvas, ui.canvas.whole_pixels(_SKETCH_CELL)
        position = WellPosition(area.centre_x - cell * COLUMNS / 2, area.y + 36, cell)
        ui.caption(caption, area.centre_x, area.y, area.width, "center")
        status = replace(self.board.state.status, piece=None, outcome=None)
        draw_well(canvas, position, BoardView(Well.parse(move.stack), status))
        canvas.new_layer()
        draw_suggestion(canvas, position, move.cells, palette.GOOD if is_good else palette.DANGER)
        for hole in move.holes:
            canvas.box(position.at(*hole).inset(cell / 3), palette.GOLD, cell)
