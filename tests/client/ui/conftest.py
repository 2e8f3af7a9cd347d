import pytest

from tests.client.ui.headless_window import HeadlessWindow


@pytest.fixture
def open_client(network, tmp_path, monkeypatch):
    for module in ("client.downloads", "screens.home.start"):
        monkeypatch.setattr(f"tetris_client.ui.{module}.data_folder", lambda: tmp_path)
    return lambda *arguments, **options: HeadlessWindow(network, tmp_path, *arguments, **options)


@pytest.fixture
def open_room(open_client):
    """Windows in one room, of which the first is its host."""

    def open_room(*names, rules="modern", **settings):
        windows = [open_client(name, rules) for name in names or ("Ada", "Bob")]
        for window in windows:
            window.client.join("club")
            window.wait(0.2)
        if settings:
            windows[0].client.rooms.configure(**settings)
        return [window.wait(0.2) for window in windows]

    return open_room
