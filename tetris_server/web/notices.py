"""The server's own small pages. They load no file, since those may be behind the password."""

from html import escape
from typing import Final

import msgspec

from tetris_core.translation import ENGLISH, Language, current_language, say, speaking, tr
from tetris_core.words.home import GO_TO_GAME
from tetris_core.words.pages import html_tag
from tetris_server.web.messages import JSON, HttpError, Request, Response
from tetris_server.web.policy import inline_policy

KEY_PATTERN: Final = "[0-9a-f]{64}"
"""The form of an admin key."""

_STYLE: Final = """
html { color-scheme: dark; font: 112.5%/1.4 system-ui, sans-serif; color: #eceff7;
  min-height: 100%; background: radial-gradient(75% 55% at 0 0, #2b1a5e, transparent) #0d1018; }
main { max-width: 22rem; margin: 8vh auto 0; padding: 0 0.6rem; overflow-wrap: anywhere; }
h1 { margin: 0 0 1rem; font-size: 2.2rem; }
a { color: #3dd5eb; }
form { display: grid; gap: 0.7rem; }
p { margin: 0 0 0.7rem; }
#password, button { box-sizing: border-box; width: 100%; min-height: 58px; padding: 0 1rem;
  border: 2px solid #a9b0c9; border-radius: 14px; font: inherit; font-size: 1.2rem; }
#password { background: #080a10; }
#show { width: 24px; height: 24px; margin: 10px 10px 10px 0; vertical-align: middle; }
button { border: 0; background: #3dd5eb; color: #06141a; font-weight: 700; }
:focus-visible { outline: 3px solid #eceff7; outline-offset: 2px; }
[role=alert] { margin: 0; color: #ff8391; font-weight: 700; }
"""
# A fragment is never sent, but it outlasts the redirect. The console's link has its secret in one.
_SCRIPT: Final = """
if (document.forms[0]) document.forms[0].action += location.hash;
document.getElementById("show")?.addEventListener("change", (event) => {
  document.getElementById("password").type = event.target.checked ? "text" : "password";
});
"""
_HEADERS: Final = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": inline_policy(_STYLE, _SCRIPT),
}


def error_response(error: HttpError, request: Request | None = None) -> Response:
    if request and request.path.startswith("/api/"):
        body = {"code": error.code, "message": str(error), "phrase": error.phrase, **error.details}
        return Response(error.status, {**JSON, **error.headers}, msgspec.json.encode(body))
    with speaking(request.language if request else ENGLISH):
        if request and wants_page(request):
            label = escape(GO_TO_GAME())
            back = f'<p><a href="/">{label}</a></p>' if error.status == 404 else ""
            return _page(error, f"<p>{escape(say(error.phrase))}</p>{back}")
        headers = {"Content-Type": "text/plain; charset=utf-8", **error.headers}
        return Response(error.status, headers, f"{say(error.phrase)}\n".encode())


def sign_in_page(
    error: HttpError, language: Language, action: str, then: str, *, failed: bool, bars_key: bool
) -> Response:
    """`then` is where to go once the password is right.

    This form stands before the console, so an organiser may paste the admin key into it. With
    `bars_key`, the browser does not send that.
    """
    with speaking(language):
        problem = f'<p role="alert">{escape(say(error.phrase))}</p>' if failed else ""
        prompt = escape(tr("Type the password to play. Ask whoever runs the game."))
        show, go = escape(tr("Show what I type")), escape(tr("Go in"))
        hint = escape(tr("The password to play, and not the admin key."))
        # untranslated: markup
        guard = f' pattern="(?!.*{KEY_PATTERN}).*" title="{hint}"' if bars_key else ""
        # untranslated: markup
        form = f"""<form method="post" action="{action}?lang={language.tag}">
<label for="password">{prompt}</label>
<input id="password" name="password" type="password" required autofocus enterkeyhint="go"
 autocomplete="current-password" autocapitalize="none" autocorrect="off" spellcheck="false"{guard}>
{problem}<label><input id="show" type="checkbox">{show}</label>
<input name="then" type="hidden" value="{escape(then)}">
<button>{go}</button>
</form>"""
        return _page(error, form)


def wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


def _page(error: HttpError, content: str) -> Response:
    page = f"""<!doctype html>
{html_tag(current_language())}
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tetris</title>
<link rel="icon" href="data:,">
<style>{_STYLE}</style>
<main><h1>Tetris</h1>{content}</main>
<script>{_SCRIPT}</script>
</html>
"""
    return Response(error.status, {**_HEADERS, **error.headers}, page.encode())
