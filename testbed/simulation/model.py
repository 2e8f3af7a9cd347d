"""Who is who in an evening, worked out from what people did and never from the registry.

The server chooses only what it is free to choose: an id, a code, and the number after a name.
"""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from tetris_core.protocol.names import name_key


@dataclass(eq=False)
class Human:
    name: str
    address: str
    devices: list[str]
    """The tokens of those that they can lay their hands on."""
    remembered: dict = field(default_factory=dict)
    """By token, the last welcome that they had there."""


@dataclass(eq=False)
class Account:
    """One player id."""

    id: str
    human: Human
    own_name: str
    devices: set[str] = field(default_factory=set)
    given_name: str | None = None
    """From the organiser."""
    label: str | None = None
    """From the class list."""
    past_names: set[str] = field(default_factory=set)
    """The key of every name that has been theirs."""
    free: bool = False
    """Whether this is a guest whom the organiser has renamed, and no token has taken."""
    banned: bool = False
    muted: bool = False
    merged_into: "Account | None" = None


class Code(NamedTuple):
    account: Account
    expires: float = inf
    """A card's never does, and works again and again."""


class Model:
    def __init__(self):
        self.accounts = {}
        self.codes = {}
        self.policy, self.blocked = "any", ()
        self.admitted = None
        """While the door is closed, the ids and the tokens that may pass it."""
        self.banned_guests = set()
        """Each is an address and the key of a name."""
        self.removed = {}
        """By room, the ids of those who must stay out."""
        self._kin = {}

    def add(self, account):
        self.accounts[account.id] = account
        account.past_names.add(name_key(account.own_name))
        return account

    @property
    def wholes(self):
        return [it for it in self.accounts.values() if not it.merged_into]

    def whole(self, id):
        """The id that this one now stands for. A guest's stands for itself."""
        account = self.accounts.get(id)
        return self.whole(account.merged_into.id) if account and account.merged_into else id

    def family(self, id):
        return [it for it in self.accounts.values() if self.whole(it.id) == self.whole(id)]

    def kin(self, id):
        """All who have ever been one player with this one. What they did then is each one's."""
        return self._kin.get(id, {id})

    def is_plain(self, id):
        """Whether no merge has ever touched this player."""
        return id not in self._kin

    def is_banned(self, id):
        return any(it.banned for it in self.family(id))

    def is_muted(self, id):
        return any(it.muted for it in self.family(id))

    def on_device(self, token):
        held = (self.whole(it.id) for it in self.accounts.values() if token in it.devices)
        return list(dict.fromkeys(held))

    def merge(self, part, whole):
        part.merged_into, whole.free = whole, whole.free and part.free
        kin = self.kin(part.id) | self.kin(whole.id)
        self._kin |= dict.fromkeys(kin, kin)

    def mark_owned(self, account):
        while account:
            account.free, account = False, account.merged_into

    def add_device(self, account, token):
        account.devices.add(token)
        self.mark_owned(account)

    def remove_device(self, id, token):
        for account in self.family(id):
            account.devices.discard(token)

    def issue(self, text, code):
        """It replaces the player's earlier code of the same kind."""
        self.cancel_codes([code.account], cards=code.expires == inf)
        self.codes[text] = code

    def cancel_codes(self, accounts, *, cards=False):
        self.codes = {
            text: it
            for text, it in self.codes.items()
            if it.account not in accounts or (it.expires == inf) != cards
        }

    def admit(self, key):
        if self.admitted is not None:
            self.admitted.add(key)
