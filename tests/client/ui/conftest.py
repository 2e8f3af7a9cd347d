import pytest

from tests.client.ui.headless_window import HeadlessWindow


@pytest.fixture
def open_client(network, tmp_path, monkeypatch):
    for module in ("client.downloads", "screens.start"):
        monkeypatch.setattr(f"tetris_client.ui.{module}.data_folder", lambda: tmp_path)
    return lambda *arguments, **options: HeadlessWindow(network, tmp_path, *arguments, **options)
