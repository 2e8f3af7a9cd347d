"""Files, the catalog, replays and the router."""

import gzip
import json
import random
import re

import h11
import pytest
import trio

from tests.browser.node import ROOT, WEB, run_node
from tests.server.web.served import HOST, MATCH, OWN, PAGE, request_bytes
from tests.skipping import skip_outside_ci
from tetris_core.engine.setup import Setup
from tetris_core.translation import phrase
from tetris_server.web.messages import HttpError, Response
from tetris_server.web.router import Route
from tetris_server.web.static_files import StaticFile, build_id, trimmed

STYLE = trimmed((WEB / "shared/base.css").read_bytes())
TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}


async def test_every_file_of_the_client_is_served_whole_with_its_type(serve, autojump_clock):
    client = serve().connect()
    files = [path for path in WEB.rglob("*") if path.suffix in TYPES]
    assert WEB / "index.html" in files
    for path in files:
        target = "/" + path.relative_to(WEB).as_posix().removesuffix("index.html")
        reply = await client.ask(f"{target}?name=Ada")
        expected = path.read_bytes()
        if path.suffix in (".js", ".css"):
            expected = trimmed(expected)
        if path.suffix == ".html":
            expected = expected.replace(b"<html>", b'<html lang="en" dir="ltr">')
            expected = expected.replace(b"{{", b"").replace(b"}}", b"")
        assert (reply.status, reply.body) == (200, expected)
        assert reply.headers["content-type"].partition(";")[0] == TYPES[path.suffix]
        assert reply.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize(
    ("accepted", "zipped"),
    [("gzip, deflate", True), ("br, GZIP;q=0.5", True), ("gzip;q=0, br", False), ("br", False)],
)
async def test_gzip_is_for_those_who_take_it(serve, autojump_clock, accepted, zipped):
    reply = await serve().ask("/shared/base.css", {"Accept-Encoding": accepted})
    assert reply.headers.get("content-encoding") == ("gzip" if zipped else None)
    assert (gzip.decompress(reply.body) if zipped else reply.body) == STYLE


async def test_head_and_an_unchanged_file_have_no_body(serve, autojump_clock):
    client = serve().connect()
    head = await client.ask("/shared/base.css", method="HEAD")
    assert int(head.headers["content-length"]) == len(STYLE)
    assert "no-cache" in head.headers["cache-control"]
    tag = {"If-None-Match": head.headers["etag"]}
    assert (await client.ask("/shared/base.css", tag)).status == 304
    assert (await client.ask("/shared/dom.js", tag)).status == 200


def test_only_casts_indentation_and_whole_lines_of_comment_are_trimmed():
    kept = b'f(a); // b\n/* c */ g("//d");\nh(); /* e */'
    assert trimmed(b"/**\n * a * b\n */\n  // c\n" + kept) == kept
    assert trimmed(b"  f(/** @type {A} */ (a),  /** @type {B} */ (b));\n\n") == b"f((a),  (b));"


@pytest.mark.slow
def test_every_script_means_the_same_when_trimmed():
    if not (ROOT / "node_modules" / "typescript").exists():
        skip_outside_ci("this test needs the TypeScript that `make check` installs")
    compare = """
        import { readFileSync } from "node:fs";
        import ts from "typescript";
        const code = (text) => ts.createPrinter({ removeComments: true })
          .printFile(ts.createSourceFile("a.js", text, ts.ScriptTarget.Latest));
        const pairs = Object.entries(JSON.parse(readFileSync(0, "utf8")));
        const changed = pairs.filter(([, [before, after]]) => code(before) !== code(after));
        console.log(JSON.stringify(changed.map(([name]) => name)));
    """
    scripts = {str(path): path.read_bytes() for path in WEB.rglob("*.js")}
    scripts["planted"] = b"const text = `\n// in a string\n`;\n"
    scripts["indented"] = b"const text = `\n  in a string`;\n"
    pairs = {name: (it.decode(), trimmed(it).decode()) for name, it in scripts.items()}
    assert run_node(compare, pairs) == ["planted", "indented"]


def test_the_build_changes_with_any_files_content_or_name():
    builds = [{"/a.js": b"1"}, {"/a.js": b"2"}, {"/b.js": b"1"}]
    ids = {build_id({k: StaticFile(v, ".js") for k, v in files.items()}) for files in builds}
    assert len(ids) == 3


@pytest.mark.parametrize("target", ["/", "/shared/icon.svg", "/nowhere"])
async def test_whatever_a_browser_can_show_has_a_strict_policy(serve, autojump_clock, target):
    policy = (await serve().ask(target, PAGE)).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    if target == "/":  # The game's page may try the server's own lasting name.
        policy = re.sub(r" http://tetris-\w{6}\.local:\*/device/reach/$", "", policy)
    assert not any(loose in policy for loose in ("unsafe", "*", "http"))


async def test_no_path_reaches_another_file(serve, autojump_clock):
    served = serve()
    served.archive.files["../tetris-server.db"] = b"private"
    client = served.connect()
    for target in [
        "/../__init__.py", "/%2e%2e/__init__.py", "/..%2f__init__.py", "/..\\__init__.py",
        f"/{WEB}/shared/base.css", "/shared/net/../base.css", "/shared/net", "/shared/net/",
        "/shared/base.css%00", "/shared/base.css/",
        "/replay/../tetris-server.db.replay", "/replay/..%2ftetris-server.db.replay",
        f"/replay/{MATCH}.replay.part", "/tetris-server.db",
    ]:  # fmt: skip
        assert (await client.ask(target)).status == 404, target


async def test_a_target_may_be_a_whole_url(serve, autojump_clock):
    assert (await serve().ask(f"http://{HOST}/shared/base.css")).status == 200


async def test_the_engine_takes_whatever_the_catalog_offers(serve, autojump_clock):
    catalog = json.loads((await serve().ask("/catalog.json")).body)
    values = {it["name"]: dict(it["values"]) for it in catalog["options"]}
    rule_sets = {it["name"]: it for it in catalog["rule_sets"]}
    assert rule_sets["modern"]["options"]["hold"] and "hold" not in rule_sets["classic"]["options"]
    assert values["time_limit"][120] == "2:00"
    assert [it["length"] for it in catalog["modes"] if it["group"] == "Dig"] == [10, 18, 100]
    for rules, offered in rule_sets.items():
        assert Setup.newest(rules, options=offered["options"]).options == {}
        for name, own in offered["options"].items():
            assert own in values[name]
            for value in values[name]:
                Setup.newest(rules, options={name: value})
        for seats, modes in enumerate((catalog["modes"], catalog["room_modes"]), 1):
            for mode in modes:
                Setup.newest(rules, mode["name"], catalog["limits"]["speeds"][1], seats)


async def test_a_replay_far_longer_than_the_backlog_comes_whole(serve, autojump_clock):
    served = serve()
    served.archive.files[MATCH] = random.Random(1).randbytes(1_000_001)
    client = served.connect()
    reply = await client.ask(f"/replay/{MATCH}.replay")
    assert reply.body == served.archive.files[MATCH]
    assert reply.headers["content-disposition"] == f'attachment; filename="{MATCH}.replay"'
    assert (await client.ask(f"/replay/{MATCH}.replay", method="HEAD")).status == 200
    assert (await client.ask(f"/replay/{MATCH[:-1]}0.replay")).status == 404


async def test_a_replay_that_is_removed_half_way_is_not_passed_off_as_whole(serve, autojump_clock):
    served = serve()
    served.archive.files[MATCH] = bytes(1_000_000)
    client = served.connect()
    await client.send(request_bytes(f"/replay/{MATCH}.replay"))
    await trio.sleep(1)
    served.archive.files.clear()
    with pytest.raises(h11.RemoteProtocolError, match="complete message body"):
        await client.reply()


async def test_a_handler_gets_the_body_and_decoded_groups_and_may_answer_later(
    serve, autojump_clock
):
    async def later(request, name):
        await trio.sleep(20)
        return Response(200, {}, f"{name} {request.query} ".encode() + request.body * 100)

    served = serve(routes=[Route("POST", "/echo/([^/]+)", later)])
    client = served.connect()
    await client.send(request_bytes("/echo/Zo%C3%AB%2F2?a=1", OWN, "POST", b"x" * 5000))
    assert (await served.ask("/")).status == 200 and served.elapsed < 1
    assert (await client.reply()).text == "Zoë/2 a=1 " + "x" * 500_000
    refused = await client.ask("/echo/x")
    assert (refused.status, refused.headers["allow"]) == (405, "POST")


async def test_a_handler_that_refuses_hangs_or_breaks_costs_only_its_request(
    serve, autojump_clock, caplog
):
    async def faulty(request, fault):
        if fault == "hang":
            await trio.sleep_forever()
        refusal = phrase("no_such_room", "No room is named {name}.", name=fault)
        raise ZeroDivisionError if fault == "bug" else HttpError(409, refusal)

    client = serve(routes=[Route("GET", "/fault/(.*)", faulty)]).connect()
    assert "named &lt;b&gt;." in (await client.ask("/fault/%3Cb%3E", PAGE)).text
    assert (await client.ask("/fault/hang")).status == 503
    assert (await client.ask("/fault/bug")).status == 500
    assert (await client.ask("/")).status == 200
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
