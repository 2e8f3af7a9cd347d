"""Each request is answered in its own language, with only that page's messages."""

import json
import re
from dataclasses import replace
from html import unescape

import pytest

from testbed.made_up_language import language, made_up, missed
from tests.server.web.served import ADMIN_KEY, KEY, MATCH, OWN, PAGE
from tetris_core.translation import ENGLISH, catalogue_key, current_language
from tetris_server.cli import main

MADE_UP = {"Accept-Language": "eo"}


def texts_in(html):
    html = re.sub(r"<(script|style)\b.*?</\1>", "", html, flags=re.DOTALL)
    return [unescape(text) for text in re.findall(r">([^<]+)<", html)]


async def test_the_link_wins_over_the_browsers_list_and_english_is_the_last_resort(
    serve, autojump_clock
):
    client = serve(languages=[language()]).connect()
    for query, accepted, tag in [
        ("", "", "en"),
        ("", "eo", "eo"),
        ("", "fi, EO-pl;q=0.8, en;q=0.5", "eo"),
        ("", "eo;q=0.4, en-GB;q=0.9", "en"),
        ("", "eo;q=0, *", "en"),
        ("", ";;q=,eo;q=x", "eo"),
        ("?room=a&lang=eo", "en", "eo"),
        ("?lang=en", "eo", "en"),
        ("?lang=..%2Feo", "fi", "en"),
    ]:
        reply = await client.ask(f"/{query}", {"Accept-Language": accepted})
        assert f'<html lang="{tag}" dir="ltr">' in reply.text, (query, accepted)
        assert ('id="catalogue"' in reply.text) == (tag == "eo")
        assert reply.headers["vary"] == "Accept-Language"


@pytest.mark.parametrize("password", ["", "sesame"])
async def test_no_page_of_the_servers_own_has_english_left(serve, autojump_clock, password):
    served = serve(languages=[language()], password=password)
    served.archive.files[MATCH] = b"x"
    for target in ("/", "/admin/", "/watch/cup", f"/replay/{MATCH}", "/nowhere"):
        texts = texts_in((await served.ask(target, PAGE | MADE_UP)).text)
        assert any("ø" in text for text in texts), target
        assert missed(texts, ["Tetris"]) == set(), target
    assert current_language() is ENGLISH


async def test_a_wrong_password_is_refused_in_the_forms_language(serve, autojump_clock):
    served = serve(languages=[language()], password="sesame")
    action = re.search(r'action="(.*?)"', (await served.ask("/?lang=eo", PAGE)).text)[1]
    reply = await served.ask(action, PAGE | OWN, "POST", b"password=no")
    assert 'role="alert"' in reply.text and missed(texts_in(reply.text), ["Tetris"]) == set()


async def test_the_apis_message_stays_english_beside_its_phrase(serve, autojump_clock):
    headers = MADE_UP | KEY | {"Authorization": f"Bearer {ADMIN_KEY}x"}
    body = json.loads((await serve(languages=[language()]).ask("/api/overview", headers)).body)
    assert body["message"] == body["phrase"]["text"] == "That is not the admin key."
    key = catalogue_key(body["phrase"]["code"], "")
    assert language().pages["admin"][key] == made_up(body["message"])


async def test_a_translation_cannot_become_markup(serve, autojump_clock):
    text = "</script><b>"
    rude = replace(
        language(), messages={"Organiser · Tetris": (text,)}, pages={"admin": {"Close": text}}
    )
    page = (await serve(languages=[rude]).ask("/admin/", MADE_UP)).text
    assert text not in page and text in texts_in(page)
    assert json.loads(re.search(r'json">(.*?)</script>', page)[1]) == {"Close": text}


HEAD = b'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=utf-8\\n"\n"Language: es\\n"\n'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "nowhere"),
        (b"", "es.po is damaged: its Language header names no language"),
        (HEAD + b'\nmsgid "Close"\nmsgtext "Cerrar"\n', "es.po is damaged"),
        (HEAD + b'\nmsgid "Close"\nmsgstr "Atr\xe1s"\n', "es.po is damaged: 'utf-8' codec"),
        (HEAD + b'"Plural-Forms: nplurals=2; plural=(n !! 1);\\n"\n', "es.po is damaged"),
    ],
)
def test_a_catalogue_that_cannot_be_read_is_named(tmp_path, monkeypatch, capsys, content, cause):
    if content is not None:
        (tmp_path / "es.po").write_bytes(content)
    monkeypatch.setenv("TETRIS_LOCALE_DIR", str(tmp_path / ("nowhere" if content is None else "")))
    assert main(["--host=127.0.0.1", "--port=0", f"--dir={tmp_path / 'server'}"]) == 1
    assert cause in capsys.readouterr().err
