"""What the organiser does about people and chat. Each action is logged, or raises Refusal."""

from tetris_core.protocol import events
from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key
from tetris_core.translation import Phrase, phrase
from tetris_server.players.naming import checked_name
from tetris_server.players.player import Player, person_of
from tetris_server.players.rate_limits import address_group, is_loopback
from tetris_server.players.refusal import Refusal
from tetris_server.rooms.chat import tidy_chat
from tetris_server.session.hub import Hub
from tetris_server.session.moderation import BANNED, Ban, Renaming


class People:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._moderation = hub.moderation
        self._orders = hub.moderation.orders

    def person_named(self, name: str) -> str:
        if person := self._holder_of(name):
            return person
        raise Refusal(
            ErrorCode.NO_PLAYER,
            phrase("name_unknown", "Nobody here uses that name, and nobody owns it."),
        )

    def mute(self, name: str) -> None:
        self._orders.mutes[self.person_named(name)] = self._spelling(name)
        self._done(phrase("you_muted", "You muted {name}", name=repr(name)))

    def unmute(self, name: str) -> None:
        unlisted = phrase("nobody_muted", "Nobody of that name is muted.")
        del self._orders.mutes[self._listed(self._orders.mutes, name, unlisted)]
        self._done(phrase("you_unmuted", "You unmuted {name}", name=repr(name)))

    def ban(self, name: str, now: float, *, by_address: bool = False) -> None:
        """`by_address` also keeps out everyone else who comes from where they are now."""
        hub, person, address = self._hub, self.person_named(name), None
        if by_address:
            if not (player := hub.sessions.using(name)):
                raise Refusal(
                    ErrorCode.NO_PLAYER,
                    phrase("address_unknown", "They are not here, so their address is unknown."),
                )
            if is_loopback(player.address):
                raise Refusal(
                    ErrorCode.NOT_ALLOWED,
                    phrase("own_address", "That is the server's own address."),
                )
            address = address_group(player.address)
        self._orders.bans[person] = Ban(self._spelling(name), address)
        self._done(
            phrase(
                "you_banned_address",
                "You banned {name} and the address {address}",
                name=repr(name),
                address=address,
            )
            if address
            else phrase("you_banned", "You banned {name}", name=repr(name))
        )
        for player in [
            p for p in hub.lobby.players if self._moderation.is_banned(p.person, p.address)
        ]:
            if place := hub.lobby.place_of(player):
                place.note_removal([player], by_organiser=True)
            hub.tournaments.withdraw_everywhere(player.person, now)
            hub.expel(player, ErrorCode.BANNED, BANNED, now)
        hub.tournaments.withdraw_everywhere(person, now)

    def unban(self, name: str) -> None:
        names = {person: ban.name for person, ban in self._orders.bans.items()}
        unlisted = phrase("nobody_banned", "Nobody of that name is banned.")
        del self._orders.bans[self._listed(names, name, unlisted)]
        self._done(phrase("you_unbanned", "You unbanned {name}", name=repr(name)))

    def rename(self, name: str, new: str, now: float) -> None:
        """The new name holds, whatever name they ask for, until that is undone."""
        person, new = self.person_named(name), checked_name(new)
        if self._holder_of(new) not in (None, person):
            raise Refusal(ErrorCode.NAME_TAKEN, phrase("name_taken", "Someone else has that name."))
        before = self._orders.renamings.get(person)
        self._orders.renamings[person] = Renaming(
            before.old if before else self._spelling(name), new
        )
        self._done(
            phrase("you_renamed", "You renamed {name} to {new}", name=repr(name), new=repr(new))
        )
        self._apply_name(person, new, now)

    def undo_rename(self, name: str, now: float) -> None:
        renamings = self._orders.renamings
        unlisted = phrase("nobody_renamed", "Nobody of that name is renamed.")
        person = self._listed({it: renamings[it].new for it in renamings}, name, unlisted)
        old = renamings.pop(person).old
        self._done(
            phrase(
                "you_undid_renaming",
                "You gave {name} the name {old} back",
                name=repr(name),
                old=repr(old),
            )
        )
        self._apply_name(person, old, now)

    def seat_code(self, name: str, now: float) -> str:
        """A code to type in place of a name, on the device that is to take this player over."""
        code = self._hub.codes.issue(self._spelling(name), self.person_named(name), now)
        self._hub.audit.action(
            phrase("you_made_seat_code", "You made a seat code for {name}", name=repr(name))
        )
        return code

    def close_door(self) -> None:
        """Players who are here, or in a tournament, can still come back."""
        if not self._orders.door_closed:
            entrants = {it.person for t in self._hub.tournaments for it in t.record.entrants}
            self._orders.admitted = {player.person for player in self._hub.lobby.players} | entrants
            self._orders.door_closed = True
            self._done(phrase("you_closed_door", "You closed the door"))

    def open_door(self) -> None:
        self._orders.door_closed, self._orders.admitted, self._orders.invited = False, set(), set()
        self._moderation.waiting.clear()
        self._done(phrase("you_opened_door", "You opened the door"))

    def admit(self, name: str) -> None:
        """Let in whoever is waiting under this name, or else the first who comes with it."""
        key = name_key(name := checked_name(name))
        waiting = [it for it, asked in self._moderation.waiting.items() if name_key(asked) == key]
        if waiting:
            self._moderation.admit(waiting[0])
        else:
            self._orders.invited.add(key)
        self._done(phrase("you_admitted", "You admitted {name}", name=repr(name)))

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

    def clear_chat(self) -> None:
        self._hub.lobby.clear_chat()
        self._hub.audit.action(phrase("you_cleared_chat", "You cleared the chat"))

    def announce(self, text: str) -> None:
        line = tidy_chat(text)
        self._hub.lobby.tell_everyone(events.Chat(events.ORGANISER, line, announcement=True))
        self._hub.audit.action(phrase("you_announced", "You announced: {text}", text=line))

    def _holder_of(self, name: str) -> str | None:
        """The `Player.person` of whoever uses this name now, or else owns it."""
        if player := self._hub.sessions.using(name):
            return player.person
        owner = self._hub.names.owner_of(name)
        return person_of(owner, name) if owner else None

    def _spelling(self, name: str) -> str:
        player = self._hub.sessions.using(name)
        return player.name if player else checked_name(name)

    def _listed(self, names: dict[str, str], name: str, unlisted: Phrase) -> str:
        """The person on a list, by the name that they have now or had then."""
        player, key = self._hub.sessions.using(name), name_key(name)
        if player and player.person in names:
            return player.person
        for person, listed in names.items():
            if name_key(listed) == key:
                return person
        raise Refusal(ErrorCode.NO_PLAYER, unlisted)

    def _apply_name(self, person: str, name: str, now: float) -> None:
        hub = self._hub
        hub.tournaments.rename(person, name)
        players: list[Player] = [it for it in hub.lobby.players if it.person == person]
        for player in players:
            hub.sessions.rename(player, name, now)
            if peer := hub.sessions.peer_of.get(player):
                hub.sessions.readmit(peer, player, now, renamed=True)
            elif place := hub.lobby.place_of(player):
                place.note_absence(player, now)

    def _done(self, action: Phrase) -> None:
        self._moderation.save()
        self._hub.audit.action(action)
