"""What the organiser does about people and chat. Each action is logged, or raises Refusal."""

from collections.abc import Iterator, Mapping

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key, quoted
from tetris_core.translation import Phrase, phrase
from tetris_server.organiser.finding import person_named
from tetris_server.organiser.room_losses import removal_losses
from tetris_server.organiser.tournament_losses import withdrawal_losses
from tetris_server.players.naming import checked_name
from tetris_server.players.person import guest_id
from tetris_server.players.player import Player
from tetris_server.players.rate_limits import address_group, is_loopback
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.chat import tidy_chat
from tetris_server.rooms.room import Room
from tetris_server.session.hub import Hub
from tetris_server.session.moderation import BANNED, Ban
from tetris_server.tournament.unbanning import unban


class People:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._registry = hub.registry
        self._moderation = hub.moderation
        self._orders = hub.moderation.orders

    def mute(self, name: str) -> None:
        person = person_named(self._registry, name)
        self._orders.mutes[person.id] = person.name
        self._done(phrase("you_muted", "You muted {name}", name=quoted(name)))

    def unmute(self, name: str) -> None:
        unlisted = phrase("nobody_muted", "Nobody of that name is muted.")
        for key in self._listed(self._orders.mutes, name, unlisted):
            del self._orders.mutes[key]
        self._done(phrase("you_unmuted", "You unmuted {name}", name=quoted(name)))

    def ban(self, name: str, now: float, *, by_address: bool = False) -> None:
        """`by_address` also keeps out everyone else who comes from where they are now."""
        hub, person, address = self._hub, person_named(self._registry, name), None
        chosen = hub.sessions.of(person)
        if by_address:
            if not chosen:
                raise Refusal(
                    ErrorCode.NO_PLAYER,
                    phrase("address_unknown", "They are not here, so their address is unknown."),
                )
            if is_loopback(chosen.address):
                raise Refusal(
                    ErrorCode.NOT_ALLOWED,
                    phrase("own_address", "That is the server's own address."),
                )
            address = address_group(chosen.address)
        self._orders.bans[chosen.order_key if chosen else person.id] = Ban(person.name, address)
        self._moderation.waiting.pop(person.id, None)
        self._done(
            phrase(
                "you_banned_address",
                "You banned {name} and the address {address}",
                name=quoted(name),
                address=address,
            )
            if address
            else phrase("you_banned", "You banned {name}", name=quoted(name))
        )
        for player in [
            it for it in hub.lobby.players if it is chosen or address_group(it.address) == address
        ]:
            if place := hub.lobby.place_of(player):
                place.note_removal([player])
            hub.tournaments.withdraw_everywhere(player.person, now, by_ban=True)
            hub.expel(player, ErrorCode.BANNED, BANNED, now)
        hub.tournaments.withdraw_everywhere(person, now, by_ban=True)

    def ban_losses(self, name: str, *, by_address: bool = False) -> Iterator[Phrase]:
        """What `ban` would lose."""
        lobby, person = self._hub.lobby, person_named(self._registry, name)
        chosen = self._hub.sessions.of(person)
        address = address_group(chosen.address) if chosen and by_address else None
        banned = [
            it for it in lobby.players if it is chosen or address_group(it.address) == address
        ]
        for place in dict.fromkeys(map(lobby.place_of, banned)):
            if isinstance(place, Room):
                yield from removal_losses(place, [it for it in banned if it in place.players])
        for each in dict.fromkeys([person, *(player.person for player in banned)]):
            for tournament in self._hub.tournaments:
                yield from withdrawal_losses(tournament, each)

    def unban(self, name: str, now: float) -> None:
        names = {key: ban.name for key, ban in self._orders.bans.items()}
        unlisted = phrase("nobody_banned", "Nobody of that name is banned.")
        for key in self._listed(names, name, unlisted):
            del self._orders.bans[key]
        ids = person.ids if (person := self._registry.named(name)) else (guest_id(name),)
        for tournament in self._hub.tournaments:
            unban(tournament, ids, now)
        self._done(phrase("you_unbanned", "You unbanned {name}", name=quoted(name)))

    def close_door(self) -> None:
        """Players who are here, or in a tournament, can still come back."""
        if not self._orders.door_closed:
            entrants = {it.person for t in self._hub.tournaments for it in t.record.entrants}
            here = {player.order_key for player in self._hub.lobby.players}
            self._orders.admitted, self._orders.door_closed = here | entrants, True
            self._done(phrase("you_closed_door", "You closed the door"))

    def open_door(self) -> None:
        self._orders.door_closed, self._orders.admitted, self._orders.invited = False, set(), set()
        self._orders.let_in.clear()
        self._moderation.waiting.clear()
        self._done(phrase("you_opened_door", "You opened the door"))

    def admit(self, name: str, number: int | None = None) -> None:
        """Let in whoever waits under this name. Or else its owner, or the first who asks for it."""
        key, owner = name_key(name := checked_name(name)), self._registry.named(name)
        waiting = {
            admission: it
            for admission, it in self._moderation.waiting.items()
            if name_key(it.name) == key and number in (None, it.number)
        }
        chosen = [admission for admission, it in waiting.items() if it.is_known] or list(waiting)
        if len(chosen) > 1:
            why = phrase(
                "several_waiting", "More than one is waiting under that name: give their number."
            )
            raise Refusal(ErrorCode.NAME_TAKEN, why)
        if chosen:
            self._moderation.admit(chosen[0], waiting[chosen[0]].name)
        elif number is not None:
            why = phrase("not_waiting", "Nobody is waiting under that name and number.")
            raise Refusal(ErrorCode.NO_PLAYER, why)
        elif owner and not owner.free:
            # After an upgrade, a renamed player's old name can be a player of its own as well.
            renamed = [it for it in self._registry.renamed if name_key(it.own_name) == key]
            self._moderation.admit((renamed or [owner])[0].id, name)
        else:
            self._orders.invited.add(key)
        self._done(phrase("you_admitted", "You admitted {name}", name=quoted(name)))

    def unadmit(self, name: str, now: float) -> None:
        """Whoever has come in by the admission goes back to wait at the door."""
        orders, inside = self._orders, self._let_in_as(name)
        keys = self._registry.keys_named(orders.let_in, name)
        if not keys and name_key(name) not in orders.invited:
            why = phrase("nobody_admitted", "You have admitted nobody of that name.")
            raise Refusal(ErrorCode.NO_PLAYER, why)
        orders.invited.discard(name_key(name))
        for key in keys:
            del orders.let_in[key]
            orders.admitted.discard(key)
        self._done(
            phrase("you_unadmitted", "You took back the admission of {name}", name=quoted(name))
        )
        why = phrase("admission_taken_back", "The organiser has sent you back to the door.")
        for player in inside:
            if place := self._hub.lobby.place_of(player):
                place.note_removal([player])
            self._hub.expel(player, ErrorCode.DOOR_CLOSED, why, now)

    def unadmit_losses(self, name: str) -> Iterator[Phrase]:
        for player in self._let_in_as(name):
            if isinstance(place := self._hub.lobby.place_of(player), Room):
                yield from removal_losses(place, [player])

    def _let_in_as(self, name: str) -> list[Player]:
        keys = set(self._registry.keys_named(self._orders.let_in, name))
        return [it for it in self._hub.lobby.players if keys & {it.order_key, *it.person.ids}]

    def set_chat(self, on: bool) -> None:
        self._orders.chat = on
        self._done(
            phrase("you_turned_chat_on", "You turned chat on")
            if on
            else phrase("you_turned_chat_off", "You turned chat off")
        )

    def set_projector_chat(self, on: bool) -> None:
        self._orders.projector_chat = on
        self._done(
            phrase("you_showed_chat", "You turned chat on on the projector")
            if on
            else phrase("you_hid_chat", "You turned chat off on the projector")
        )

    def set_lower_places(self, shown: bool) -> None:
        self._orders.lower_places = shown
        self._done(
            phrase("you_showed_lower_places", "You put the lower places on the projector")
            if shown
            else phrase("you_hid_lower_places", "You kept the lower places off the projector")
        )

    def clear_chat(self) -> None:
        self._hub.lobby.clear_chat()
        self._hub.audit.action(phrase("you_cleared_chat", "You cleared the chat"))

    def announce(self, text: str) -> None:
        line = tidy_chat(text)
        self._hub.lobby.news.announce(events.Chat(events.ORGANISER, line, announcement=True))
        self._hub.audit.action(phrase("you_announced", "You announced: {text}", text=line))

    def _listed(self, names: Mapping[str, str], name: str, unlisted: Phrase) -> list[str]:
        if keys := self._registry.keys_named(names, name):
            return keys
        raise Refusal(ErrorCode.NO_PLAYER, unlisted)

    def _done(self, action: Phrase) -> None:
        self._moderation.save()
        self._hub.audit.action(action)
