"""From a new connection to a player: who they are, and whether they may come in."""

from collections.abc import Callable

from msgspec.structs import replace

from tetris_core.protocol import events, limits, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import Unknown
from tetris_core.translation import phrase
from tetris_server.players.naming import checked_name
from tetris_server.players.player import person_of
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import token_hash
from tetris_server.session.context import ServerContext
from tetris_server.session.moderation import BANNED, Moderation
from tetris_server.session.password import ServerPassword
from tetris_server.session.peer import Peer
from tetris_server.session.seat_codes import IssuedCode, SeatCodes
from tetris_server.session.sessions import Sessions


class Greeter:
    def __init__(
        self,
        context: ServerContext,
        sessions: Sessions,
        moderation: Moderation,
        on_transfer: Callable[[str, str], None],
    ) -> None:
        """`on_transfer` is told the old and the new `Player.person` when a seat code is used."""
        self.password = ServerPassword(context.password)
        self.codes = SeatCodes(context.matches.random_bits)
        self._context = context
        self._sessions = sessions
        self._moderation = moderation
        self._on_transfer = on_transfer

    def greet(self, peer: Peer, message: requests.Request | Unknown, now: float) -> Peer | None:
        """Take a message from a peer with no player yet. Returns a peer that it has replaced."""
        if peer.hello is None and isinstance(message, requests.Hello):
            _check_version(message.version)
            if not peer.signed_in:
                self.password.check(peer.address, message.password, now)
            peer.hello = replace(message, name=checked_name(message.name, fatal=True))
            if message.identify:
                peer.send(events.Challenge(self._context.id))
                return None
            return self._let_in(peer, peer.hello, None, message.resume, now)
        if peer.hello is None or not isinstance(message, requests.Identify):
            expected = "identify" if peer.hello else "hello"
            raise Refusal(
                ErrorCode.HELLO_FIRST,
                phrase("greeting_first", 'The next message must be "{type}".', type=expected),
                fatal=True,
            )
        return self._let_in(peer, peer.hello, token_hash(message.token), message.resume, now)

    def _let_in(
        self,
        peer: Peer,
        hello: requests.Hello,
        identity: bytes | None,
        resume: str | None,
        now: float,
    ) -> Peer | None:
        sessions, person = self._sessions, person_of(identity, hello.name)
        if self._moderation.is_banned(person, peer.address):
            raise Refusal(ErrorCode.BANNED, BANNED, fatal=True)
        if resume and (player := sessions.resuming(resume)):
            return sessions.readmit(peer, player, now)
        if identity and (code := self.codes.redeem(hello.name, peer.address, now)):
            return self._transfer(peer, hello, identity, code, now)
        self._moderation.check_door(person, None if hello.role == "visitor" else hello.name)
        wanted = self._moderation.name_for(person, hello.name)
        renamed = wanted != hello.name
        # A client that crashed has lost its `resume`, and may have been given another name.
        if identity and (player := sessions.kept_for(identity, wanted, hello.bot)):
            sessions.rename(player, wanted, now)
            return sessions.readmit(peer, player, now, renamed=renamed)
        sessions.admit(peer, replace(hello, name=wanted), identity, resume, now, renamed=renamed)
        return None

    def _transfer(
        self, peer: Peer, hello: requests.Hello, identity: bytes, code: IssuedCode, now: float
    ) -> Peer | None:
        """The name and all that its player was in the middle of go to this token."""
        sessions, person = self._sessions, person_of(identity, code.name)
        player = sessions.using(code.name)
        self._context.names.claim(code.name, identity)
        self._moderation.transfer(code.person, person)
        self._on_transfer(code.person, person)
        if player is None or player.person not in (code.person, person):
            sessions.admit(peer, replace(hello, name=code.name), identity, None, now, renamed=True)
            return None
        sessions.move_to_token(player, identity)
        return sessions.readmit(peer, player, now, renamed=True)


def _check_version(version: int) -> None:
    versions = {"server": str(limits.VERSION), "client": str(version)}
    if version > limits.VERSION:
        why = phrase(
            "server_too_old",
            "The server speaks protocol {server} and the client {client}: upgrade the server.",
            **versions,
        )
    elif version < limits.VERSION:
        why = phrase(
            "client_too_old",
            "The server speaks protocol {server} and the client {client}: upgrade the client.",
            **versions,
        )
    else:
        return
    raise Refusal(ErrorCode.VERSION, why, fatal=True)
