import pytest

from tests.client.ui.seat_at_screen import SeatAtScreen


@pytest.fixture
def sit(network, tmp_path, monkeypatch):
    for module in ("client.downloads", "screens.start"):
        monkeypatch.setattr(f"tetris_client.ui.{module}.data_folder", lambda: tmp_path)
    return lambda *arguments, **options: SeatAtScreen(network, tmp_path, *arguments, **options)
