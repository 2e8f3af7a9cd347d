"""From a new connection to a player: who they are, and whether they may come in.

The first of these that fits decides who a client is:

1. the player whose `resume` it shows;
2. one of its device's players, by id or by name;
3. the player whose code it gives as its name;
4. a new player, or with no token a guest. A name that is taken gets a number, unless the client
   would rather be asked "Is that you?". Such a client is asked about a pupil's first name too.
"""

from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from tetris_core.protocol import events, limits, requests
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.framing import Unknown
from tetris_core.protocol.names import name_key
from tetris_core.protocol.proof import proof_of
from tetris_core.translation import phrase
from tetris_server.players.codes import code_in
from tetris_server.players.naming import checked_name, is_numbered
from tetris_server.players.person import Device, Person
from tetris_server.players.player import Client, Player
from tetris_server.players.rate_limits import BucketsByAddress, is_loopback
from tetris_server.players.refusal import Refusal
from tetris_server.players.secrets import token_hash
from tetris_server.session.claims import Claims
from tetris_server.session.code_guesses import CodeGuesses
from tetris_server.session.context import ServerContext
from tetris_server.session.labels import Labels
from tetris_server.session.moderation import Moderation
from tetris_server.session.password import ServerPassword
from tetris_server.session.peer import Peer
from tetris_server.session.sessions import Sessions

NEW_NAMES: Final = 256
SECONDS_A_NAME: Final = 60
"""An address can claim so many names at once, and then one in so long. Others play as guests."""

MOVED: Final = phrase("moved", "You are now playing in another tab or on another device.")
NOT_ON_DEVICE: Final = phrase("not_on_device", "That player is no longer on this device.")


class Greeter:
    def __init__(
        self,
        context: ServerContext,
        sessions: Sessions,
        moderation: Moderation,
        labels: Labels,
        claims: Claims,
        on_new: Callable[[Person, list[Person]], None],
    ) -> None:
        """`on_new` is told of each player that a device makes, and of those that it had already."""
        self.password = ServerPassword(context.password)
        self._server = context.id
        self._is_embedded = context.share is not None
        self._registry = context.matches.registry
        self._sessions = sessions
        self._moderation = moderation
        self._labels = labels
        self._policy = labels.policy
        self._claims = claims
        self._on_new = on_new
        self._guesses = CodeGuesses(self._registry)
        self._new_names = BucketsByAddress(1 / SECONDS_A_NAME, NEW_NAMES)

    def greet(self, peer: Peer, message: requests.Request | Unknown, now: float) -> Peer | None:
        """Take a message from a peer with no player yet. Returns a peer that it has replaced."""
        if peer.hello is None and isinstance(message, requests.Hello):
            _check_version(message.version)
            if not peer.signed_in:
                self.password.check(peer.address, message.password, now)
            peer.hello = replace(message, name=checked_name(message.name, fatal=True), password="")
            if message.identify:
                peer.send(events.Challenge(self._server))
                return None
            return self._let_in(peer, Client(peer.hello, peer.address, None), message.resume, now)
        if peer.hello and isinstance(message, requests.Prove):
            known = filter(
                None, map(self._registry.device_hinted, message.hints if peer.ends else ())
            )
            peer.send(events.Proof(tuple(proof_of(it, message.nonce, peer.ends) for it in known)))
            return None
        if peer.hello is None or not isinstance(message, requests.Identify):
            expected = "identify" if peer.hello else "hello"
            raise Refusal(
                ErrorCode.HELLO_FIRST,
                phrase("greeting_first", 'The next message must be "{type}".', type=expected),
                fatal=True,
            )
        client = Client(peer.hello, peer.address, token_hash(message.token).hex())
        return self._let_in(peer, client, message.resume, now, message.player, message.known_as)

    def _let_in(
        self,
        peer: Peer,
        client: Client,
        resume: str | None,
        now: float,
        chosen: str | None = None,
        known_as: str = "",
    ) -> Peer | None:
        sessions, hello = self._sessions, client.hello
        self._moderation.check_ban(client, None)
        if resume and (player := sessions.resuming(resume)):
            is_other = chosen and self._registry.get(chosen) not in (None, player.person)
            if is_other and chosen not in player.earlier_ids:
                resume = None
            else:
                player.client = player.client._replace(address=client.address)
                return sessions.readmit(peer, player, now, renamed=_is_new_name(player, hello))
        person = self._recognise(client, chosen, known_as) if hello.role == "player" else None
        holder = None if person or hello.role != "player" else self._holder_of_code(client, now)
        if person := self._registry.whole(holder) if holder else person:
            self._moderation.check_ban(client, person)
            self._check_listed(peer, client, person)
        if not (player := sessions.of(person)):
            sessions.check_space(peer)
        if holder:  # Only now, so that a refusal does not use up the code.
            self._redeem_code(holder, client)
        if player:
            if resume and not code_in(hello.name):
                raise Refusal(ErrorCode.MOVED, MOVED, fatal=True)
            self._sit_down(player, client)
            sessions.change_resume(player)
            return sessions.readmit(peer, player, now, renamed=_is_new_name(player, hello))
        if person:
            self._check_door(peer, client, person)
        person = person or self._newcomer(peer, client, now)
        player = Player(person, client)
        self._sit_down(player, client)
        if hello.role == "player":
            self._labels.settle(person, now, is_own_bot=hello.bot and peer.local_program)
        self._moderation.note_entry(player)
        renamed = _is_new_name(player, hello)
        sessions.admit(peer, player, resume, now, renamed=renamed)
        return None

    def _is_owner(self, peer: Peer) -> bool:
        """An embedded server stops without its owner's window, which must therefore get in."""
        return self._is_embedded and peer.local_program

    def _check_listed(self, peer: Peer, client: Client, person: Person | None) -> None:
        if not self._is_owner(peer):
            self._policy.check_listed(client, person, local=peer.local_program)

    def _check_door(self, peer: Peer, client: Client, person: Person | None) -> None:
        if not self._is_owner(peer):
            self._moderation.check_door(client, person)

    def _recognise(self, client: Client, chosen: str | None, known_as: str) -> Person | None:
        """The one of its device's players that the client means."""
        registry, device, hello = self._registry, client.device, client.hello
        # An id that is unknown was lost, as by a restored backup, and then the name decides.
        if device and chosen and (registry.get(chosen) or chosen in registry.forgotten):
            if (person := registry.get(chosen)) not in registry.on_device(device):
                raise Refusal(ErrorCode.NO_PLAYER, NOT_ON_DEVICE, fatal=True)
            return person
        if device and known_as and (person := registry.asked_for(device, known_as, typed=False)):
            return person
        if device and (person := self._meant_by(device, hello)):
            # A bot that shares its author's token and name must not take their seat.
            here = self._sessions.of(person)
            return None if here and here.bot != hello.bot else person
        return None

    def _holder_of_code(self, client: Client, now: float) -> Person | None:
        if not (code := code_in(client.hello.name)):
            return None
        if not client.device:
            if client.hello.bot:  # No code could serve it, and "MCTS-256" is a fair name for one.
                return None
            why = phrase("code_needs_token", "A code works only for a client with a token.")
            raise Refusal(ErrorCode.BAD_NAME, why, fatal=True)
        return self._guesses.holder_of(code, client.address, now)

    def _redeem_code(self, holder: Person, client: Client) -> None:
        """The device goes to the very holder, so that it stays theirs if a merge is undone."""
        registry, code = self._registry, code_in(client.hello.name)
        assert code and client.device
        registry.spend_code(holder, code)
        registry.add_device(holder, client.device, Device(client.label))
        self._moderation.admit(registry.whole(holder).id)

    def _meant_by(self, device: str, hello: requests.Hello) -> Person | None:
        registry = self._registry
        person = registry.asked_for(device, hello.name, typed=hello.typed)
        pupils = () if person else self._pupils_meant_by(hello)
        if len(pupils) == 1 and pupils[0] in registry.on_device(device):
            return pupils[0]
        if (
            person
            or hello.typed
            or not registry.named(hello.name)
            or registry.is_released(hello.name)
        ):
            return person
        # The last release's page stored the name "Ada" for a player whom it had made "Ada 2".
        mates = registry.on_device(device)
        return next((it for it in mates if is_numbered(it.own_name, hello.name)), None)

    def _pupils_meant_by(self, hello: requests.Hello) -> tuple[Person, ...]:
        """Children type their first names, and would otherwise each become a second player."""
        if hello.if_owned == "number" or self._registry.named(hello.name):
            return ()
        return tuple(self._registry.pupils_called(hello.name))

    def _newcomer(self, peer: Peer, client: Client, now: float) -> Person:
        registry, device, hello = self._registry, client.device, client.hello
        mates = registry.on_device(device) if device else []
        if device and hello.role == "visitor":
            self._claims.withdraw(device)
        if hello.role != "player":
            # A visitor must be able to learn of a player whom the door would let in.
            admitted = self._moderation.orders.admitted
            if all(admitted.isdisjoint(mate.ids) for mate in mates):
                self._check_door(peer, client, None)
            return registry.make_guest(registry.free_name(self._policy.name_of_onlooker(hello)))
        pupils = self._pupils_meant_by(hello) if device else ()
        if len(pupils) > 1:
            why = phrase(
                "name_of_several",
                "More than one pupil is called {name}: type your whole name, or your code.",
                name=hello.name,
            )
            raise Refusal(ErrorCode.BAD_NAME, why, fatal=True)
        owner = pupils[0] if pupils else registry.named(hello.name)
        if device and owner and not owner.free and hello.if_owned != "number":
            self._moderation.check_ban(client, owner)
            listed = registry.listing_of(owner) is not None
            raise self._claims.refusal_for(client, owner, now, listed=listed)
        for mate in mates:  # Otherwise "Someone else's turn" would lift a ban.
            self._moderation.check_ban(client, mate)
        name, person = next(
            (name, holder and registry.whole(holder))
            for name, holder in registry.names.candidates(hello.name)
            if holder is None or self._is_unclaimed(registry.whole(holder), client, owner)
        )
        self._moderation.check_ban(client, person)
        if not person:
            self._policy.check_words(hello.name, fatal=True)
        self._check_listed(peer, client, person)
        self._check_door(peer, client, person)
        if not person and not (device and self._may_claim(client.address, now)):
            person = registry.make_guest(name)
            person.asked = hello.name
        elif device:
            person = person or registry.make(hello.name)
            person.origin = device
            registry.note_use(person, device, client.label)
            self._on_new(person, mates)
        assert person
        return person

    def _is_unclaimed(self, person: Person, client: Client, owner: Person | None) -> bool:
        """A numbered name that the device was given before counts too.

        A device keeps a free player for good, so it gets one only by asking for that very name.
        """
        is_free = person.free and (person is owner or client.device is None)
        is_own = client.device is not None and client.device in person.devices
        is_meant = is_own and not client.hello.typed
        return (is_free or is_meant) and not self._sessions.of(person)

    def _may_claim(self, address: str, now: float) -> bool:
        if self._registry.is_full:
            return False
        return is_loopback(address) or self._new_names.of(address, now).spend(now)

    def _sit_down(self, player: Player, client: Client) -> None:
        registry, person, name = self._registry, player.person, client.hello.name
        player.client, player.bot = client, client.hello.bot
        holder = registry.holder_of_device(person, client.device)
        player.owns_name, player.came_as = holder is not None, holder or person
        if client.device and player.owns_name:
            # The first release stored only the key of a name that had yet to finish a match.
            is_key = person.name == name_key(name) != name
            is_untouched = not (person.seen or person.cover or person.listed)
            if is_key and is_untouched and registry.is_free(name, person):
                with registry.changing(person):
                    person.name = name
            registry.note_use(person, client.device, client.label)
            self._claims.withdraw(client.device)


def _is_new_name(player: Player, hello: requests.Hello) -> bool:
    """Whether the client should keep the name. A number that was added is for this server only."""
    person = player.person
    if player.role != "player" or name_key(person.name) == name_key(hello.name):
        return False
    return person.cover is not None or name_key(person.asked) != name_key(hello.name)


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
