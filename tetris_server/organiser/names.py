"""What the organiser does about names. Each action is logged, or raises Refusal."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.events import NameChoice
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import BadName, printable, quoted, tidy_name
from tetris_core.translation import phrase
from tetris_server.organiser.finding import person_named
from tetris_server.players.naming import checked_name
from tetris_server.players.refusal import Refusal
from tetris_server.session.hub import Hub
from tetris_server.session.profile import free_for

_CHOSEN: Final = {
    "any": phrase("you_allowed_any_name", "You allowed any name"),
    "approved": phrase("you_chose_to_approve", "You chose to approve each name"),
    "class_list": phrase("you_chose_class_list", "You allowed only the names on the class list"),
    "nicknames": phrase("you_chose_nicknames", "You gave everyone nicknames"),
}


class Names:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._registry = hub.registry
        self._labels = hub.labels
        self._policy = hub.labels.policy

    def rename(self, name: str, new: str | None, now: float) -> str:
        """With no new name it is a nickname. It holds, whatever they ask for, until undone."""
        person = person_named(self._registry, name)
        if new is None:
            new = self._policy.nickname_of(person, other_than=person.name)
        new = free_for(self._registry, person, checked_name(new))
        self._hub.audit.action(
            phrase("you_renamed", "You renamed {name} to {new}", name=quoted(name), new=quoted(new))
        )
        self._labels.impose(person, new, now)
        return new

    def undo_rename(self, name: str, now: float) -> None:
        person = self._registry.named(name)
        if not (person and person.is_renamed):
            why = phrase("nobody_renamed", "Nobody of that name is renamed.")
            raise Refusal(ErrorCode.NO_PLAYER, why)
        self._labels.impose(person, None, now)
        self._hub.audit.action(
            phrase(
                "you_undid_renaming",
                "You gave {name} the name {old} back",
                name=quoted(name),
                old=quoted(person.own_name),
            )
        )

    def set_approved(self, name: str, approved: bool, now: float) -> None:
        """`name` is the player's own, so that one which the organiser has not seen cannot pass."""
        person = person_named(self._registry, name)
        if approved and checked_name(name) != person.own_name:
            why = phrase("name_changed", "That is not the name that the player asks for now.")
            raise Refusal(ErrorCode.NO_PLAYER, why)
        person.approved = approved
        self._registry.save(person)
        self._labels.settle(person, now)
        self._hub.audit.action(
            phrase("you_approved", "You approved the name {name}", name=quoted(name))
            if approved
            else phrase(
                "you_unapproved", "You took back your approval of {name}", name=quoted(name)
            )
        )

    def change_policy(
        self, choice: NameChoice | None, words: Sequence[str] | None, now: Callable[[], float]
    ) -> Iterator[None]:
        """Each step settles one name, beginning with those who are here. Take them all."""
        policy, audit = self._policy, self._hub.audit
        tidy = policy.words if words is None else tuple(dict.fromkeys(map(_checked_word, words)))
        if choice not in (None, policy.choice):
            audit.action(_CHOSEN[choice])
        if tidy != policy.words:
            audit.action(phrase("you_blocked_words", "You changed the blocked words"))
        policy.change(choice or policy.choice, tidy)
        yield from self._labels.settle_all(now)


def _checked_word(word: str) -> str:
    try:
        return tidy_name(word)
    except BadName:
        why = phrase(
            "bad_blocked_word",
            "“{word}” cannot be blocked: each word needs 1 to {limit} visible characters.",
            word=printable(word),
            limit=MAX_NAME_LENGTH,
        )
        raise Refusal(ErrorCode.BAD_NAME, why) from None
