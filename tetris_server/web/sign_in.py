"""The server's password over HTTP: a form and a cookie for browsers, Basic for programs."""

import base64
import hashlib
import hmac
import re
from typing import Final
from urllib.parse import parse_qsl

import trio

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import same_secret
from tetris_server.session.guess_limit import SECONDS_A_GUESS
from tetris_server.session.password import PASSWORD_NEEDED, ServerPassword
from tetris_server.web.cookies import cookies_named, set_cookie
from tetris_server.web.messages import HttpError, Request, Response
from tetris_server.web.notices import KEY_PATTERN, sign_in_page, wants_page

SIGN_IN_PATH: Final = "/sign-in"
COOKIE_DAYS: Final = 7

# A Basic challenge would make a browser show its own dialog, which asks for a user's name too.
_CHALLENGE: Final = {"WWW-Authenticate": "Cookie"}
_OWN_TARGET: Final = re.compile(r"/(?![/\\])[!-~]*")
"""A browser takes `//name` and `/\\name` for another site."""


def own_target(target: str) -> str:
    """The path and query to send a browser to, which must not lead it to another site."""
    return target if _OWN_TARGET.fullmatch(target) else "/"


class SignIn:
    def __init__(self, password: ServerPassword, key: bytes) -> None:
        """The cookie is made from the password and the secret `key`, and tells of neither."""
        self._password = password
        # Browsers share cookies between the ports of a host, so each server names its own.
        self._name = f"tetris-{hashlib.sha256(key).hexdigest()[:8]}"
        self._value = hmac.new(key, password.text.encode(), "sha256").hexdigest()[:32]

    @property
    def required(self) -> bool:
        return bool(self._password.text)

    def admits(self, request: Request) -> bool:
        """Raises HttpError for a wrong password in an Authorization header."""
        if not self.required:
            return True
        if any(same_secret(cookie, self._value) for cookie in cookies_named(request, self._name)):
            return True
        scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "basic":
            return False
        try:
            shown = base64.b64decode(credentials).decode().partition(":")[2]
        except ValueError:
            why = phrase("bad_authorization", "The Authorization header is not base64 of UTF-8.")
            raise HttpError(400, why) from None
        self._check(request, shown)
        return True

    def ask(self, request: Request) -> Response:
        """The answer to a request that is not admitted."""
        error = HttpError(401, PASSWORD_NEEDED, _CHALLENGE)
        if not wants_page(request):
            raise error
        return self._form(error, request, request.target, failed=False)

    async def post(self, request: Request) -> Response:
        try:
            form = dict(parse_qsl(request.body.decode(), max_num_fields=8))
        except ValueError:
            why = phrase("bad_sign_in_form", "That is not the sign-in form.")
            raise HttpError(400, why) from None
        shown, then = form.get("password", ""), own_target(form.get("then", ""))
        # A phone's keyboard adds a space after a word.
        shown = shown.strip() if self._password.text == self._password.text.strip() else shown
        try:
            self._check(request, shown)
        except HttpError as error:
            return self._form(error, request, then, failed=True)
        return Response(303, {"Location": then}, cookies=self.cookies_for(request))

    def cookies_for(self, request: Request) -> list[str]:
        """What admits a browser that has shown that it knows the password."""
        cookie = set_cookie(request, self._name, self._value, COOKIE_DAYS * 86400)
        return [cookie] if self.required else []

    def _form(self, error: HttpError, request: Request, then: str, *, failed: bool) -> Response:
        # A password that has the key's form must still get through.
        bars_key = then.startswith("/admin") and not re.search(KEY_PATTERN, self._password.text)
        return sign_in_page(
            error, request.language, SIGN_IN_PATH, then, failed=failed, bars_key=bars_key
        )

    def _check(self, request: Request, shown: str) -> None:
        try:
            self._password.check(request.address, shown, trio.current_time())
        except Refusal as refusal:
            if refusal.code is ErrorCode.TOO_MANY_GUESSES:
                raise HttpError(
                    429, refusal.phrase, {"Retry-After": str(SECONDS_A_GUESS)}
                ) from None
            raise HttpError(401, refusal.phrase, _CHALLENGE) from None
