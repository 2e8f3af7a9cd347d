"""The handling and keys that a server keeps for the player, while the window is that player.

They are laid over the settings file's, and reach that file only if the player asks. Only a setting
that the player changes here goes back to the server, so a new device wipes nothing.
"""

from tetris_client.settings import portable
from tetris_client.settings.values import Place, Value
from tetris_client.ui.app import App
from tetris_client.ui.client.own_player import OwnPlayer, is_same_player
from tetris_client.ui.client.servers import CurrentServer
from tetris_core.protocol.events import Welcome
from tetris_core.protocol.framing import encode
from tetris_core.protocol.limits import MAX_CLIENT_FRAME
from tetris_core.protocol.requests import Controls, KeepControls
from tetris_core.translation import tr


class KeptControls:
    def __init__(self, app: App, server: CurrentServer, player: OwnPlayer) -> None:
        self._app, self._server, self._player = app, server, player
        self.have_arrived = False
        """Whether the latest welcome changed how the game is played here."""
        self._kept: Controls | None = None
        self._values: dict[Place, Value] | None = None
        """What `_kept` comes to, unless it is in a form that this release does not know."""
        self._welcome: Welcome | None = None

    @property
    def follow(self) -> bool:
        return self._kept is not None

    @property
    def are_too_new(self) -> bool:
        return self._kept is not None and self._values is None

    @property
    def differ_from_file(self) -> bool:
        return self._values not in (None, portable.values_of(self._app.settings_file.settings))

    def set_following(self, follow: bool) -> None:
        """Following starts from this machine's settings."""
        own = portable.values_of(self._app.settings_file.settings)
        self._keep(portable.with_changes(Controls(portable.VERSION), own) if follow else None)

    def save_to_file(self) -> None:
        self._app.change_settings(self._values or {})

    def poll(self) -> None:
        welcome, last = self._server.session.welcome, self._welcome
        if welcome is not last:
            self._welcome, before = welcome, self._values
            if not (is_same_player(welcome, last) and self._player.has_unsent(KeepControls)):
                self._use(welcome.controls if welcome else None)
            self.have_arrived = self._values != before and self.differ_from_file
        elif self._kept and self._values and self._app.laid_over not in (None, self._values):
            now = portable.values_of(self._app.settings)
            changes = {at: value for at, value in now.items() if value != self._values[at]}
            self._keep(portable.with_changes(self._kept, changes))

    def _keep(self, controls: Controls | None) -> None:
        self._use(controls)
        if len(encode(KeepControls(controls))) <= MAX_CLIENT_FRAME:
            self._player.send_soon(KeepControls(controls))
        else:
            self._app.toast(tr("That is more keys than the server can keep for you."))

    def _use(self, controls: Controls | None) -> None:
        self._kept, self._values = controls, None
        if controls and controls.version == portable.VERSION:
            self._values = portable.values_in(controls)
        self._app.lay_over(self._values)
