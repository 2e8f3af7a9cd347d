"""Pairing a console by a one-time code, and the session that it gets."""

import json

import pytest
import trio

from tests.server.web.served import ADMIN_KEY, KEY
from tetris_server.players.documents import Documents
from tetris_server.web.messages import HttpError
from tetris_server.web.pairing.codes import CODE_SECONDS, PairingCode
from tetris_server.web.pairing.consoles import GUESSES, SECONDS_A_GUESS, SESSION_SECONDS, Consoles

PHONE, PUPIL = "192.0.2.7", "192.0.2.66"


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


async def call(served, method, path, headers=KEY, address=None, **body):
    data = json.dumps(body).encode() if body else b""
    reply = await served.ask(f"/api/{path}", headers, method, data, address=address)
    return reply.status, json.loads(reply.body)


async def new_code(served):
    """Its typed form and the form in its link."""
    _, answer = await call(served, "POST", "pairing-code")
    return answer["code"], answer["path"].removeprefix("/admin#pair=")


async def redeem(served, code, address=PHONE, headers=None, device="iPhone (Safari)"):
    return await call(served, "POST", "pairings", headers, address, code=code, device=device)


async def pair(served, address=PHONE, **options):
    status, answer = await redeem(served, (await new_code(served))[0], address, **options)
    assert status == 200, answer
    return answer["token"]


async def status_of(served, token, address=PHONE):
    return (await call(served, "GET", "overview", bearer(token), address))[0]


async def listed(served):
    return (await call(served, "GET", "consoles"))[1]["consoles"]


@pytest.mark.parametrize("form", [0, 1])
async def test_either_form_of_a_code_works_once_and_uses_up_the_other(serve, autojump_clock, form):
    served = serve(password="sesame")
    forms = await new_code(served)
    status, answer = await redeem(served, forms[form])
    assert status == 200 and await status_of(served, answer["token"]) == 200
    for code in forms:
        status, answer = await redeem(served, code, PUPIL)
        assert (status, answer["code"]) == (401, "wrong_code")


async def test_a_code_can_be_typed_as_a_phone_types_it(serve, autojump_clock):
    served = serve()
    typed, _ = await new_code(served)
    assert (await redeem(served, f" {typed.lower().replace('-', ' – ')} "))[0] == 200


async def test_a_code_ends_when_replaced_withdrawn_or_too_old(serve, autojump_clock):
    served = serve()
    replaced, _ = await new_code(served)
    withdrawn, _ = await new_code(served)
    assert (await redeem(served, replaced))[0] == 401
    await call(served, "DELETE", "pairing-code")
    assert (await redeem(served, withdrawn))[0] == 401
    for wait, status in (CODE_SECONDS - 1, 200), (CODE_SECONDS, 401):
        code, _ = await new_code(served)
        await trio.sleep(wait)
        assert (await redeem(served, code))[0] == status


async def test_a_guesser_is_stopped_and_does_not_lock_the_teacher_out(serve, autojump_clock):
    served = serve()
    typed, _ = await new_code(served)
    statuses = [(await redeem(served, "AAA-AAA-AAA", PUPIL))[0] for _ in range(GUESSES + 2)]
    assert statuses == [401] * GUESSES + [429] * 2
    assert (await redeem(served, typed, PUPIL))[0] == 429
    assert (await redeem(served, typed, PHONE))[0] == 200

    # Behind one router or proxy, the teacher has the guesser's address.
    token = (await redeem(served, (await new_code(served))[1], PUPIL))[1]["token"]
    assert await status_of(served, token, PUPIL) == 200
    await trio.sleep(SECONDS_A_GUESS)
    await pair(served, PUPIL)


@pytest.mark.parametrize(("own", "other"), [(PHONE, PUPIL), ("2a00:1:2:3::7", "2a00:1:2:3::66")])
async def test_a_token_is_of_no_use_at_another_address(serve, autojump_clock, own, other):
    served = serve()
    token = await pair(served, own)
    for address in other, "127.0.0.1":
        status, answer = await call(served, "GET", "overview", bearer(token), address)
        assert (status, answer["code"]) == (401, "not_paired")
    assert await status_of(served, token, own) == 200


async def test_a_session_expires_however_much_it_is_used(serve, autojump_clock):
    served = serve()
    token = await pair(served)
    await trio.sleep(SESSION_SECONDS - 2)
    assert await status_of(served, token) == 200
    await trio.sleep(2)
    assert (await status_of(served, token), await listed(served)) == (401, [])


async def test_consoles_are_listed_ended_and_logged(serve, autojump_clock):
    served = serve()
    own, stray = await pair(served), await pair(served, PUPIL, device="Tab\nlet")
    _, answer = await call(served, "GET", "consoles", bearer(own), PHONE)
    first, second = answer["consoles"]
    assert set(first) == {"id", "device", "address", "paired", "expires"}
    assert (answer["you"], first["address"]) == (first["id"], PHONE)
    for status in 200, 404:
        ending = await call(served, "DELETE", f"consoles/{second['id']}", bearer(own), PHONE)
        assert ending[0] == status
    assert (await status_of(served, stray, PUPIL), await listed(served)) == (401, [first])
    assert [line.text for line in served.hub.audit.recent] == [
        f"paired a console: 'iPhone (Safari)' at {PHONE}",
        f"paired a console: 'Tab\ufffdlet' at {PUPIL}",
        f"signed out a console: 'Tab\ufffdlet' at {PUPIL}",
    ]


async def test_a_device_that_is_paired_again_is_listed_once(serve, autojump_clock):
    served = serve()
    old = await pair(served)
    new = await pair(served, headers=bearer(old))
    assert (await status_of(served, old), await status_of(served, new)) == (401, 200)
    assert len(await listed(served)) == 1


async def test_a_paired_console_has_no_say_over_codes(serve, autojump_clock):
    served = serve()
    token = await pair(served)
    code, _ = await new_code(served)
    for method in "POST", "DELETE":
        status, answer = await call(served, method, "pairing-code", bearer(token), PHONE)
        assert (status, answer["code"]) == (403, "key_needed")
    assert (await redeem(served, code))[0] == 200


async def test_only_the_holder_of_the_key_can_leave_a_code(serve, autojump_clock):
    served, code = serve(), PairingCode.random()
    for key, statuses in ("another key", [401]), (ADMIN_KEY, [200, 401]):
        served.left_code = code.hashed(key, trio.current_time())
        assert [(await redeem(served, code.long))[0] for _ in statuses] == statuses


async def test_a_session_outlasts_a_restart_but_not_a_new_key(serve, autojump_clock):
    audit, stored = serve().hub.audit, {}

    def start(key):
        documents = Documents({k: v for k, v in stored.items() if v}, stored.__setitem__)
        return Consoles(key, documents, audit, lambda: 1e9, trio.lowlevel.checkpoint)

    consoles = start(ADMIN_KEY)
    code = consoles.issue_code("api")
    console, token = await consoles.pair(code.short, "iPad", PHONE, 0)
    ended, _ = await consoles.pair(consoles.issue_code("api").short, "Mac", PUPIL, 0)
    consoles.end(ended.id)
    (text,) = map(bytes.decode, stored.values())
    assert json.loads(text)["version"] == 1
    assert not [it for it in (token[-32:], code.short, code.long, ADMIN_KEY) if it in text]

    start("")  # As a run with --no-web does.
    assert start(ADMIN_KEY).paired == [console] == [start(ADMIN_KEY).check(token, PHONE)]
    for key in "a new key", ADMIN_KEY:
        assert start(key).paired == []
        with pytest.raises(HttpError):
            start(key).check(token, PHONE)
