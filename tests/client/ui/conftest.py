import pytest

from tests.client.ui.seat_at_screen import SeatAtScreen


@pytest.fixture
def sit(network, tmp_path, monkeypatch):
    monkeypatch.setattr("tetris_client.ui.client.data_folder", lambda: tmp_path)
    return lambda *arguments, **options: SeatAtScreen(network, tmp_path, *arguments, **options)
