"""The API sets, keeps and removes a password, and never gives one back."""

import pytest
import trio

from tests.server.web.test_api import Script


async def run_here(job, *arguments):
    """A mock clock would outrun a thread."""
    return job(*arguments)


@pytest.mark.parametrize("kind", ["rooms", "tournaments"])
async def test_settings_can_be_sent_back_as_they_came(serve, autojump_clock, monkeypatch, kind):
    monkeypatch.setattr(trio.to_thread, "run_sync", run_here)
    api, path = Script(serve()), f"{kind}/Den"
    made = await api("POST", kind, {"name": "Den", "password": "sesame"})
    assert made["settings"]["password"] is True and "sesame" not in str(made)
    await api("PATCH", path, made["settings"] | {"first_to": 3})
    ada = await api.served.websocket()
    await ada.say(type="hello", version=1, name="Ada")
    await ada.say(type="join", room="Den")
    assert (await ada.wait_for("error"))["code"] == "wrong_password"
    await ada.say(type="join", room="Den", password="sesame")
    assert (await ada.wait_for("room"))["first_to"] == 3

    copy = made["settings"] | {"name": "Copy"}
    assert await api.refusal("POST", kind, copy) == (400, "bad_message")
    assert await api.refusal("PATCH", path, {"password": False}) == (400, "bad_message")
    await api("PATCH", path, {"password": ""})
    assert (await api("GET", path))["settings"]["password"] == ""
