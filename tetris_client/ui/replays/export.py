"""The dialog that saves a replay as a page."""

import os
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Final

from tetris_client.export.clip import Clip, ExportError, without_names
from tetris_client.export.formats import export
from tetris_client.files.folders import downloads_folder
from tetris_client.files.replay_dates import began
from tetris_client.settings import palette
from tetris_client.ui.app import App, Screen
from tetris_client.ui.kit.canvas import FIGURE, SMALL, Rect
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.replays.background_review import ReviewFailed, review_in_process
from tetris_core.protocol.names import printable
from tetris_core.replay import Replay
from tetris_core.translation import tr

_SUFFIX: Final = ".html"


class ExportScreen(Screen):
    """The page is written on a thread, so that the window goes on drawing."""

    is_dialog = True

    def __init__(self, app: App, replay: Replay, seat: int | None = None) -> None:
        """The page starts by following `seat`, whose review is the first to be made."""
        super().__init__(app)
        self.path = str(_unused_path(replay))
        self.hide_names = False
        self.with_review = True
        self._replay, self._seat = replay, seat
        self._writing: Future[Path] | None = None
        self._reached = 0
        self._closed = False
        self._problem = ""
        self.menu.focus = "export"

    def update(self, now: float) -> None:
        self.animated = self._writing is not None
        if self._writing and self._writing.done():
            writing, self._writing = self._writing, None
            try:
                self.app.toast(printable(tr("Wrote {path}", path=str(writing.result()))))
                self.back()
            except (ExportError, ReviewFailed) as error:
                self._problem = printable(str(error))

    def on_close(self) -> None:
        self._closed = True

    def _begin(self) -> None:
        if self._writing:
            return
        path = Path(os.path.expanduser(self.path.strip()))  # noqa: PTH111
        if path.suffix.lower() != _SUFFIX:
            self._problem = tr("Give a name that ends in {suffix}.", suffix=_SUFFIX)
        elif os.path.lexists(path):
            self._problem = tr("That file is already there. Give another name.")
        else:
            self._problem, self._reached = "", 0
            thread = ThreadPoolExecutor(1)
            self._writing = thread.submit(self._write, path.absolute(), self._clip())
            thread.shutdown(wait=False)

    def _clip(self) -> Clip:
        replay = without_names(self._replay) if self.hide_names else self._replay
        colours, reviewer = (
            self.app.settings.palette,
            review_in_process if self.with_review else None,
        )
        return Clip(replay, 0, replay.ticks, self._seat, colours=colours, reviewer=reviewer)

    def _write(self, path: Path, clip: Clip) -> Path:
        export(clip, path, self._note_progress)
        return path

    def _note_progress(self, tick: int) -> None:
        if self._closed:
            raise CancelledError
        self._reached = tick

    def draw(self, ui: Widgets) -> None:
        area = ui.dialog(720, 384)
        ui.canvas.text(tr("Export as a page"), area.x, area.y + 16, FIGURE, bold=True)
        about = tr("One file that plays this replay in any browser, with no server and no network.")
        ui.paragraph(about, Rect(area.x, area.y + 42, area.width, 30))
        rows = area._replace(y=area.y + 80).rows(44)
        set_path, set_hidden = (partial(setattr, self, name) for name in ("path", "hide_names"))
        ui.field(
            next(rows), "file", self.path, set_path, hint=tr("File"), most=500, enter=self._begin
        )
        set_review = partial(setattr, self, "with_review")
        ui.switch(
            next(rows), tr("Include the coach's review"), self.with_review, set_review, id="review"
        )
        ui.switch(next(rows), tr("Hide names"), self.hide_names, set_hidden, id="hide names")
        note = next(rows)
        if self._writing:
            ui.bar(note.inset(0, 18), self._reached / max(1, self._replay.ticks))
        else:
            ui.paragraph(self._problem, note, SMALL, palette.DANGER)
        accept, cancel = area.foot(44).columns(2)
        ui.button(accept, tr("Export"), self._begin, "Enter", id="export", primary=True)
        ui.button(cancel, tr("Cancel"), self.back, "Esc", id="cancel")


def _unused_path(replay: Replay) -> Path:
    """The file's name holds no player's name, since those may be hidden."""
    date = began(replay.header)
    stem = f"tetris-{date:%Y%m%d-%H%M%S}" if date else "tetris-replay"
    path, number = downloads_folder() / f"{stem}{_SUFFIX}", 1
    while os.path.lexists(path):
        number += 1
        path = path.with_stem(f"{stem}-{number}")
    return path
