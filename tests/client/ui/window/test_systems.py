"""Windows and macOS, against stand-ins that answer as pyglet's source and the systems' docs say."""

import threading
import time
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest

pyglet.options.shadow_window = False

from pyglet.window import key  # noqa: E402

from tetris_client.ui.window import frame_timer  # noqa: E402
from tetris_client.ui.window.systems import base, cocoa, win32  # noqa: E402


@pytest.fixture
def library(monkeypatch):
    library = Mock(**{"GetMessageTime.return_value": 1000, "GetTickCount.return_value": 1000})
    monkeypatch.setattr(win32, "_library", lambda name: library)
    return library


def windows_window(scale=1.0):
    window = Mock(scale=scale, _event_handlers={n: Mock() for n in (0x100, 0x101, 0x104, 0x105)})
    window.get_requested_size.return_value = (1280, 720)
    window._client_to_window_size.return_value = (round(15 * scale), round(37.5 * scale))
    return window


@pytest.mark.parametrize(
    ("scale", "size", "place"), [(1, (1280, 720), (320, 155)), (1.5, (1265, 634), (11, 45))]
)
def test_the_window_and_its_frame_fit_the_work_area(library, scale, size, place):
    def work_area(what, _, rect, __):
        rect._obj.right, rect._obj.bottom = 1920, 1008
        return True

    library.SystemParametersInfoW, window = work_area, windows_window(scale)
    win32.Win32(window).fit_on_screen()
    window.set_size.assert_called_once_with(*size)
    window.set_location.assert_called_once_with(*place)


@pytest.mark.parametrize(("alt_at", "is_ctrl"), [(1000, False), (1016, True)])
def test_alt_gr_is_not_also_the_left_ctrl(library, alt_at, is_ctrl):
    def peek(message, *_):
        message._obj.wParam, message._obj.lParam, message._obj.time = 0x12, 1 << 24, alt_at
        return True

    library.PeekMessageW, window = peek, windows_window()
    pyglets = window._event_handlers[0x100]
    win32.Win32(window)
    window._event_handlers[0x100](0x100, 0x11, 0x1D << 16)
    assert pyglets.called == is_ctrl


@pytest.mark.parametrize(
    ("sent", "ticks", "age"), [(1000, 1016, 0), (2**31 - 16, -(2**31) + 160, 0.16)]
)
def test_a_messages_age_allows_for_a_coarse_clock_that_wraps(library, sent, ticks, age):
    library.GetMessageTime.return_value, library.GetTickCount.return_value = sent, ticks
    assert win32.Win32(windows_window()).key_details(key.LEFT).age == age


def test_a_clipboard_that_does_not_answer_gives_nothing_until_it_does(monkeypatch):
    answers = threading.Event()
    clipboard = base.ThreadedClipboard(Mock(get_clipboard_text=lambda: answers.wait() and "late"))
    with monkeypatch.context() as patch:
        patch.setattr(base, "PASTE_SECONDS", 0.01)
        assert [clipboard.paste(), clipboard.paste()] == ["", ""]
    answers.set()
    clipboard._reader.join()
    assert clipboard.paste() == "late"


@pytest.fixture
def mac(monkeypatch):
    loop, window = Mock(), Mock(scale=2.0, **{"get_size.return_value": (2000, 1400)})
    app = SimpleNamespace(platform_event_loop=loop, run=lambda every: loop.nsapp_start(every or 0))
    monkeypatch.setattr(pyglet, "app", app)
    dates = SimpleNamespace(dateWithTimeIntervalSinceNow_=lambda seconds: seconds)
    monkeypatch.setattr(cocoa, "_objc_class", lambda name: dates)
    return cocoa.Cocoa(window), window, loop


def test_leaving_full_screen_on_retina_restores_points(mac):
    system, window, _ = mac
    system.set_full_screen(True)
    system.set_full_screen(False)
    window.set_fullscreen.assert_called_with(False, width=1000, height=700)


def test_the_timer_on_apple_silicon_fires_once_a_frame(mac):
    system, _, loop = mac
    start = loop.nsapp_start
    system.run()
    system.wake_in(0.004)
    start.assert_called_once_with(0.1)
    loop._timer.setFireDate_.assert_called_once_with(pytest.approx(0.0042))


def test_a_mac_key_has_its_place_its_age_and_its_name_under_shift(mac):
    system, _, loop = mac

    def details(code, symbol, flags=0):
        answers = {"type": 10, "keyCode": code, "modifierFlags": flags}
        answers["timestamp"] = time.monotonic() - 100
        loop.NSApp.currentEvent.return_value = Mock(
            **{f"{name}.return_value": answer for name, answer in answers.items()}
        )
        return system.key_details(symbol)

    assert [
        details(code, None).position for code in (0, 6, 0x0B, 0x12, 0x25, 0x2F, 0x32, 0x31)
    ] == [
        *"AZB1L.`",
        None,
    ]
    assert 100 <= details(6, None).age < 200
    assert details(0x2C, key.QUESTION, 1 << 17).name == "/"
    details(0x2C, key.MINUS)  # A German keyboard has this there.
    assert details(0x2C, key.UNDERSCORE, 1 << 17).name == "-"


@pytest.mark.parametrize(
    ("rates", "chosen"), [([60], 144), ([59.95, 239.76], 240), ([None, 0], 144)]
)
def test_the_automatic_frame_rate_is_the_fastest_screens_and_at_least_144(rates, chosen):
    modes = [None if rate is None else SimpleNamespace(rate=rate) for rate in rates]
    screens = [Mock(**{"get_mode.return_value": mode}) for mode in modes]
    assert frame_timer.automatic_rate(screens) == chosen


def test_late_wakes_do_not_slow_the_frames_and_a_hitch_is_not_made_up_for(monkeypatch):
    time, frames = [0.0], []
    clock = pyglet.clock.Clock(lambda: time[0])
    monkeypatch.setattr(frame_timer, "now", lambda: time[0])
    monkeypatch.setattr(pyglet.clock, "get_default", lambda: clock)
    timer = frame_timer.FrameTimer(lambda: frames.append(time[0]), lambda seconds: None)

    def frames_in_a_second(rate, hitch=0):
        timer.set_interval(1 / rate)
        frames.clear()
        end, time[0] = time[0] + 1, time[0] + hitch
        while time[0] < end:
            time[0] += clock.get_sleep_time(True) + 0.001
            clock.tick()
        return len(frames)

    assert frames_in_a_second(240) == pytest.approx(240, abs=2)
    assert frames_in_a_second(30) == pytest.approx(30, abs=2)
    assert frames_in_a_second(240, hitch=0.5) == pytest.approx(120, abs=3)
