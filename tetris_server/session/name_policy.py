"""Which names are fit to be shown, as the organiser has chosen.

A name that is not fit is covered by a nickname. So nobody waits to play, and the player's own name
comes back as soon as it is approved, or the choice changes.
"""

from typing import Final

from msgspec import Struct

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import NameChoice
from tetris_core.protocol.requests import Hello
from tetris_core.translation import phrase
from tetris_core.words.nicknames import nickname
from tetris_server.players.documents import Documents
from tetris_server.players.person import Cover, Person
from tetris_server.players.player import Client, Player
from tetris_server.players.refusal import Refusal
from tetris_server.players.registry import Registry
from tetris_server.players.secrets import token_hash
from tetris_server.session.blocked_words import BlockedWords

_KEY: Final = "names"
_NICKNAMES_TRIED: Final = 20
# untranslated: names are the same in every language
_ONLOOKERS: Final = {"visitor": "visitor", "projector": "Projector"}


class _Stored(Struct, frozen=True):
    choice: NameChoice = "any"
    words: tuple[str, ...] = ()
    unsettled: bool = False


class NamePolicy:
    def __init__(self, registry: Registry, documents: Documents) -> None:
        stored = next(documents.take(_KEY, _Stored), _Stored())
        self.choice, self.words = stored.choice, stored.words
        self.unsettled = stored.unsettled
        """Whether some names may have yet to follow the last change."""
        self._blocked = BlockedWords(self.words)
        self._registry = registry
        self._documents = documents

    def change(self, choice: NameChoice, words: tuple[str, ...]) -> None:
        """The caller then has every name settled again, and calls `note_settled`."""
        self.choice, self.words, self._blocked = choice, words, BlockedWords(words)
        self.unsettled = True
        self._documents.save(_KEY, _Stored(choice, words, unsettled=True))

    def note_settled(self) -> None:
        self.unsettled = False
        self._documents.save(_KEY, _Stored(self.choice, self.words))

    # Each check raises Refusal

    def check_words(self, name: str, *, fatal: bool = False) -> None:
        if self._blocked.found_in(name, across_spaces=True):
            why = phrase("name_blocked", "That name is not allowed here: choose another.")
            raise Refusal(ErrorCode.BAD_NAME, why, fatal=fatal)

    def check_chat(self, text: str) -> None:
        if self._blocked.found_in(text, across_spaces=False):
            why = phrase("chat_blocked", "That has a word that is not allowed here.")
            raise Refusal(ErrorCode.BAD_CHAT, why)

    def check_listed(self, client: Client, person: Person | None, *, local: bool) -> None:
        """A bot on the server's own machine is the organiser's."""
        if self.choice != "class_list" or (local and client.hello.bot):
            return
        if not (person and self._registry.listing_of(person)):
            why = phrase(
                "not_on_class_list",
                "Only the class can play here: type the code on your card, or your name as it is "
                "on the class list.",
            )
            raise Refusal(ErrorCode.BAD_NAME, why, fatal=True)

    def check_part(self, player: Player) -> None:
        """Where only the class may play, a visitor or a projector can only watch."""
        if self.choice == "class_list" and player.role != "player":
            why = phrase("only_class_plays", "Only the class can play here: you can watch.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)

    def check_rename(self, person: Person) -> None:
        if self.is_fixed(person):
            why = phrase("name_fixed", "Only the organiser can change your name.")
            raise Refusal(ErrorCode.NOT_ALLOWED, why)

    # Which name is shown

    def name_of_onlooker(self, hello: Hello) -> str:
        """A projector is in a room's list of members, so calling oneself one must gain nothing."""
        is_fit = self.choice == "any" and not self._blocked.found_in(hello.name, across_spaces=True)
        return hello.name if is_fit else _ONLOOKERS[hello.role]

    def is_fixed(self, person: Person) -> bool:
        return person.is_renamed or self.choice in ("class_list", "nicknames")

    def awaits_approval(self, person: Person) -> bool:
        return self.choice == "approved" and bool(person.cover and person.cover.by == "policy")

    def nickname_of(self, person: Person, other_than: str = "") -> str:
        """The same one each time, unless someone has taken it or its words have been blocked."""

        def is_fit(name: str) -> bool:
            is_blocked = self._blocked.found_in(name, across_spaces=False)
            return name != other_than and not is_blocked and self._registry.is_free(name, person)

        if not (person.nickname and is_fit(person.nickname)):
            digests = (token_hash(f"{person.id} {n}") for n in range(_NICKNAMES_TRIED))
            names = [nickname(int.from_bytes(digest[:4])) for digest in digests]
            person.nickname = next(filter(is_fit, names), "") or self._registry.free_name(names[0])
        return person.nickname

    def settle(self, person: Person, *, is_own_bot: bool = False) -> None:
        """Cover the player's own name, or uncover it, unless the organiser has given them one."""
        if person.merged_into or person.is_renamed:
            return
        own, shown = person.own_name, self._shown_name(person, is_own_bot)
        if shown != person.name:
            with self._registry.changing(person):
                person.name, person.cover = shown, None if shown == own else Cover(own, "policy")

    def _shown_name(self, person: Person, is_own_bot: bool) -> str:
        own, listed = person.own_name, self._registry.listing_of(person)
        choice = "any" if is_own_bot else self.choice
        if choice == "class_list" and listed:
            return listed.label
        # A real name may hold a blocked word, and the organiser has seen these.
        is_vetted = person.approved or (listed is not None and own == listed.label)
        if is_vetted and choice in ("any", "approved"):
            return own
        if choice == "any" and not self._blocked.found_in(own, across_spaces=True):
            return own
        return self.nickname_of(person)
