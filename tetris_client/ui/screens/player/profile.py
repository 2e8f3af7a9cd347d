"""The player's own screen: their name, badge, controls and devices."""

from functools import partial

from tetris_client.settings import palette
from tetris_client.ui.app import Screen
from tetris_client.ui.client.client import Client
from tetris_client.ui.client.own_player import explain_name
from tetris_client.ui.kit.badges import SHAPES, shape_and_colour
from tetris_client.ui.kit.canvas import HEADLINE, SMALL, Rect
from tetris_client.ui.kit.menu import Control
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.player.add_device import AddDeviceScreen
from tetris_client.ui.screens.player.devices import DevicePanel
from tetris_client.ui.screens.player.rename import RenameScreen
from tetris_client.ui.screens.player.turn import TurnScreen
from tetris_client.ui.screens.player_page.screen import PlayerPageScreen
from tetris_core.protocol.events import Welcome
from tetris_core.protocol.names import printable
from tetris_core.translation import tr
from tetris_core.words.player_page import MY_PAGE
from tetris_core.words.players import (
    ADD_DEVICE,
    BADGE_COLOUR,
    BADGE_SHAPE,
    CHANGE_NAME,
    CONTROLS_FOLLOW,
    CONTROLS_FOLLOW_HELP,
    SOMEONE_ELSES_TURN,
)


def open_profile(client: Client) -> None:
    """A guest or a projector has nothing to change, but can become a player."""
    app, server = client.app, client.server
    app.open(ProfileScreen(client) if server.is_player else TurnScreen(app, server))


class ProfileScreen(Screen):
    def __init__(self, client: Client) -> None:
        super().__init__(client.app)
        self._client, self._link = client, client.server.link
        self._devices = DevicePanel(client)
        self.menu.focus = "turn"

    def update(self, now: float) -> None:
        if self._client.server.link is self._link:
            self._devices.update(now)
        else:
            self.back()

    def scroll(self, steps: int) -> None:
        self._devices.scroller.scroll(steps)

    def draw(self, ui: Widgets) -> None:
        client, area = self._client, ui.canvas.centred(900, 76, 590)
        if not (welcome := client.session.welcome):
            return
        ui.header(tr("About you"), "", client.server.description)
        name, x, fit = printable(welcome.name), area.x + 108, area.width - 108 - 200
        ui.badge(name, area.x + 45, area.y + 45, 90)
        ui.canvas.text(name, x, area.y + 28, HEADLINE, bold=True, fit=fit, shrink=True)
        ui.paragraph(explain_name(welcome), Rect(x, area.y + 54, fit, 44))
        page = Rect(area.right - 180, area.y + 22, 180, 46)
        ui.button(page, MY_PAGE(), lambda: self.app.open(PlayerPageScreen(client)), "I", id="page")
        left, right = Rect(area.x, area.y + 110, area.width, area.height - 110).columns(2, gap=28)
        self._draw_name_buttons(ui, left._replace(height=46), welcome)
        self._draw_badges(ui, left._replace(y=left.y + 78, height=52), name, part=0)
        self._draw_badges(ui, left._replace(y=left.y + 164, height=52), name, part=1)
        self._draw_controls(ui, left._replace(y=left.y + 240, height=46))
        self._devices.draw(ui, right._replace(height=right.height - 60))
        add, back = right.foot(46).columns(2)
        ui.button(add, ADD_DEVICE(), lambda: self.app.open(AddDeviceScreen(client)), "A", id="add")
        ui.button(back, tr("Back"), self.back, "Esc", id="back")
        ui.footer([("↑ ↓ ← →", tr("choose")), ("Enter", tr("go")), ("Esc", tr("back"))])

    def _draw_name_buttons(self, ui: Widgets, row: Rect, welcome: Welcome) -> None:
        app, server = self.app, self._client.server
        turn, *rename = row.columns(1 if welcome.name_fixed else 2)
        ui.button(
            turn, SOMEONE_ELSES_TURN(), lambda: app.open(TurnScreen(app, server)), "T", id="turn"
        )
        for rect in rename:
            ui.button(
                rect, CHANGE_NAME(), lambda: app.open(RenameScreen(app, server)), "C", id="rename"
            )

    def _draw_badges(self, ui: Widgets, row: Rect, name: str, part: int) -> None:
        """A row of shapes, or of colours. Each is shown as the badge that it would make."""
        player = self._client.player
        present = shape_and_colour(name, player.badge)
        ui.caption((BADGE_SHAPE, BADGE_COLOUR)[part](), row.x + 4, row.y - 13, row.width)
        for kind, rect in zip(SHAPES, row.columns(len(SHAPES), gap=6), strict=True):
            shape, colour = (present[0], kind) if part else (kind, present[1])
            choose = partial(player.choose_badge, shape + colour)
            ui.frame(Control(f"{('shape', 'colour')[part]} {kind}", rect, choose))
            ui.canvas.piece(shape, rect.centre_x, rect.centre_y, 46, colour=colour)
            if kind == present[part]:
                ui.canvas.box(Rect(rect.centre_x - 12, rect.bottom - 8, 24, 4), palette.TEXT, 2)

    def _draw_controls(self, ui: Widgets, row: Rect) -> None:
        controls = self._client.controls
        ui.canvas.text(CONTROLS_FOLLOW(), row.x + 4, row.y + 4, bold=True, fit=row.width)
        row = row._replace(y=row.y + 22)
        ui.switch(row, tr("On this server"), controls.follow, controls.set_following, id="follow")
        note = CONTROLS_FOLLOW_HELP()
        if controls.are_too_new:
            note = tr("They were saved by a newer release, so this computer's own are in use.")
        elif controls.differ_from_file:
            note = tr("Yours are in use. This computer's own are different, and are kept.")
            rows = row._replace(y=row.bottom + 58).rows(44, gap=8)
            ui.button(
                next(rows), tr("Save mine on this computer"), controls.save_to_file, id="save"
            )
            replace = partial(controls.set_following, True)
            ui.button(next(rows), tr("Replace mine with this computer's"), replace, id="replace")
        ui.paragraph(note, Rect(row.x + 4, row.bottom + 8, row.width - 8, 36), SMALL)
