"""The client protocol alone: what it tells its driver and its program, and when."""

import pytest

from tetris_client.net.protocol import ClientProtocol, ConnectionState, Disconnected, Interrupted
from tetris_core.protocol.events import Challenge, Error, Pong, Welcome
from tetris_core.protocol.framing import encode, request_decoder
from tetris_core.protocol.requests import Hello, Identify, Leave, Ping, Ready
from tetris_core.translation import Phrase

TOKEN = "a token for the server "
RESUME = "the secret that resumes"
WELCOME = Welcome(1, "one", "Ada", RESUME)


class ScriptedDriver:
    """It notes all that the protocol asks for. The test plays the server and the clock."""

    def __init__(self, token_for=lambda server: TOKEN + server, bot=False, **options):
        self.now = 0.0
        self.calls, self.news = [], []
        self.protocol = ClientProtocol(
            "there",
            Hello(1, bot=bot),
            self,
            lambda news, _: self.news.append(news),
            token_for,
            **options,
        )
        self.protocol.connect(self.now)

    def connect(self):
        self.calls.append("connect")

    def send(self, data):
        self.calls += request_decoder().feed(data)

    def close(self):
        self.calls.append("close")

    def hear(self, *events):
        for byte in b"".join(map(encode, events)):
            self.protocol.on_data(bytes([byte]), self.now)

    def greet(self, welcome=WELCOME):
        self.protocol.on_open(self.now)
        self.hear(Challenge(welcome.server), Pong(0, 0), welcome)
        return self

    def run_until(self, state):
        """Returns the seconds that it took."""
        began = self.now
        while True:
            wait = self.protocol.tick(self.now)
            if self.protocol.state.name == state:
                return self.now - began
            self.now += wait
            assert self.now < began + 100, "it never happened"

    def sent(self, kind):
        return [call for call in self.calls if isinstance(call, kind)]


def test_the_greeting_comes_first_and_leave_comes_last():
    driver = ScriptedDriver()
    driver.protocol.send(Ready(False))
    driver.greet().protocol.send(Ready())
    driver.protocol.close()
    assert driver.calls == [
        "connect", Hello(1, identify=True), Ping(0), Identify(TOKEN + "one"), Ready(), Leave(),
        "close",
    ]  # fmt: skip
    assert driver.news == [Challenge("one"), Pong(0, 0), WELCOME]


def test_only_the_first_challenge_gets_a_token():
    driver = ScriptedDriver()
    driver.protocol.on_open(0)
    driver.hear(Challenge("one"), Challenge("two"), WELCOME, Challenge("three"))
    assert driver.sent(Identify) == [Identify(TOKEN + "one")]


def test_pings_come_quickly_at_first_and_then_twice_a_second():
    driver = ScriptedDriver().greet()
    for _ in range(7):
        driver.now += driver.protocol.tick(driver.now)
        driver.hear(Pong(0, 0))
    stamps = [ping.stamp for ping in driver.sent(Ping)]
    assert stamps == pytest.approx([0, 0, 0.1, 0.2, 0.3, 0.8, 1.3, 1.8])


def test_unanswered_pings_slow_down_but_keep_the_player_from_counting_as_away():
    driver = ScriptedDriver().greet()
    driver.run_until("WAITING")
    stamps = [ping.stamp for ping in driver.sent(Ping)]
    assert stamps == pytest.approx([0, 0, 1.5, 3, 4.5], abs=0.25)


@pytest.mark.parametrize(("resume", "seconds"), [(RESUME, 5), (None, 15)])
def test_silence_ends_a_connection_sooner_if_the_seat_is_kept(resume, seconds):
    driver = ScriptedDriver().greet(Welcome(1, "one", "Ada", resume))
    assert seconds <= driver.run_until("WAITING") <= seconds + 0.5
    assert driver.calls[-1] == "close" and isinstance(driver.news[-1], Interrupted)


def test_a_process_that_was_stopped_does_not_blame_the_server():
    driver = ScriptedDriver().greet()
    driver.protocol.tick(0)
    driver.now = 8
    driver.protocol.tick(driver.now)
    assert driver.protocol.state is ConnectionState.ONLINE
    assert driver.run_until("WAITING") < 2


@pytest.mark.parametrize(("server", "resume"), [("one", RESUME), ("two", None)])
def test_the_resume_secret_goes_only_to_the_server_that_gave_it(server, resume):
    driver = ScriptedDriver().greet()
    driver.protocol.on_close(0)
    driver.protocol.send(Ready())
    assert driver.run_until("CONNECTING") == pytest.approx(0.5, abs=0.11)
    driver.greet(Welcome(1, server, "Ada"))
    assert driver.sent(Identify)[-1] == Identify(TOKEN + server, resume)
    assert not driver.sent(Ready)


def test_a_client_with_no_token_resumes_in_its_hello():
    driver = ScriptedDriver(token_for=None).greet()
    driver.protocol.on_close(0)
    driver.run_until("CONNECTING")
    driver.greet()
    assert driver.sent(Hello) == [Hello(1), Hello(1, resume=RESUME)] and not driver.sent(Identify)


@pytest.mark.parametrize(("retry_seconds", "attempts"), [(0, range(1, 2)), (60, range(100, 121))])
def test_it_gives_up_in_the_end_and_reports_the_first_loss(retry_seconds, attempts):
    driver = ScriptedDriver(retry_seconds=retry_seconds).greet()
    driver.protocol.on_close(0)
    while driver.protocol.state is not ConnectionState.CLOSED:
        driver.run_until("CONNECTING")
        driver.protocol.on_failure(Disconnected("Refused."), driver.now)
    assert driver.calls.count("connect") - 1 in attempts
    assert [type(news) for news in driver.news[3:]] == [Interrupted, Disconnected]
    assert str(driver.news[-1]).startswith("Lost the server at there")


@pytest.mark.parametrize(
    ("opens", "seconds", "sentence"),
    [(False, 8, "No answer from there"), (True, 5, "there is not a Tetris server")],
)
def test_a_server_that_never_welcomed_it_is_not_tried_again(opens, seconds, sentence):
    driver = ScriptedDriver()
    if opens:
        driver.protocol.on_open(0)
    assert driver.run_until("CLOSED") == pytest.approx(seconds, abs=0.11)
    assert str(driver.news[-1]).startswith(sentence)


@pytest.mark.parametrize(
    ("code", "state"),
    [("timeout", "WAITING"), ("too_slow", "WAITING"), ("shutdown", "WAITING"), ("new", "CLOSED")],
)
def test_a_fatal_error_is_final_unless_it_may_pass(code, state):
    driver = ScriptedDriver().greet()
    driver.protocol.on_data(
        encode(Error.of(code, Phrase("why", "No."), fatal=True)) + encode(WELCOME), 0
    )
    assert driver.protocol.state.name == state


def test_time_spent_asleep_does_not_use_up_the_retries():
    driver = ScriptedDriver().greet()
    driver.run_until("WAITING")
    driver.now += 300
    assert driver.run_until("CLOSED") >= 60


def test_a_bot_does_not_wait_for_a_server_that_was_stopped():
    driver = ScriptedDriver(bot=True).greet()
    driver.protocol.on_data(encode(Error.of("shutdown", Phrase("why", "No."), fatal=True)), 0)
    assert driver.protocol.state is ConnectionState.CLOSED


def test_a_server_that_cannot_be_understood_is_not_tried_again():
    driver = ScriptedDriver().greet()
    driver.protocol.on_data(b"\0\0\0\1\xc1", 0)
    assert driver.protocol.state is ConnectionState.CLOSED
