"""What the organiser does about devices. Each action is logged, or raises Refusal."""

from collections import Counter
from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.names import name_key, quoted
from tetris_core.translation import phrase
from tetris_server.organiser.finding import person_named
from tetris_server.players.person import Device
from tetris_server.players.refusal import Refusal
from tetris_server.session.claims import WAITING_SECONDS, Claim
from tetris_server.session.hub import Hub
from tetris_server.session.profile import device_of

Doubt = Literal["contested", "playing", "banned", "other_player", "namesake"]


class ClaimRow(Struct, frozen=True):
    number: int
    name: str
    """The player's own."""
    state: Literal["waiting", "allowed", "refused"]
    device: str
    address: str
    doubt: Doubt | None
    """Why allowing all passes this one over."""


def claim_rows(hub: Hub, now: float) -> list[ClaimRow]:
    registry, claims = hub.registry, hub.claims.current(now)
    # Choosing one of two devices must not clear the other of doubt, before the first has come in.
    askers = Counter(
        registry.whole(it.person)
        for it in claims
        if it.state != "refused" and now < it.heard_at + WAITING_SECONDS
    )
    # "Sam Day (2)" types "Sam Day", and must not be taken for the other one.
    tagged = registry.tagged.values() if askers else ()
    shared = {name_key(it.label.removesuffix(it.tag).rstrip()) for it in tagged}

    def doubt(claim: Claim) -> Doubt | None:
        person, mates = registry.whole(claim.person), registry.on_device(claim.device)
        if any(map(hub.moderation.is_banned, mates)):
            return "banned"
        if askers[person] > 1:
            return "contested"
        if (player := hub.sessions.of(person)) and not player.away:
            return "playing"
        if name_key(claim.client.hello.name) in shared:
            return "namesake"
        in_use = (it for it in map(hub.sessions.of, mates) if it and not it.away)
        return "other_player" if any(it.client.device == claim.device for it in in_use) else None

    return [
        ClaimRow(
            it.number, it.person.own_name, it.state, it.client.label, it.client.address,
            doubt(it) if it.state == "waiting" else None,
        )
        for it in claims
    ]  # fmt: skip


class Devices:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._registry = hub.registry

    def seat_code(self, name: str) -> str:
        """A code to type in place of a name, on the device that is to be this player."""
        code = self._registry.issue_code(person_named(self._registry, name))
        self._hub.audit.action(
            phrase("you_made_seat_code", "You made a seat code for {name}", name=quoted(name))
        )
        return code

    def remove(self, name: str, device: str, now: float) -> None:
        person = person_named(self._registry, name)
        self._hub.remove_device(person, device_of(self._registry, person, device), now)
        self._hub.audit.action(
            phrase("you_removed_device", "You removed a device of {name}", name=quoted(name))
        )

    def allow(self, numbers: Collection[int] | None, now: float) -> list[int]:
        """With no numbers, all who wait and raise no doubt. Returns those that were allowed."""
        if numbers is None:
            rows = claim_rows(self._hub, now)
            numbers = [row.number for row in rows if row.state == "waiting" and not row.doubt]
        for claim in self._claims(numbers, now):
            person = self._registry.whole(claim.person)
            self._registry.add_device(claim.person, claim.device, Device(claim.client.label))
            self._hub.moderation.admit(person.id)
            self._hub.claims.decide(claim, "allowed", now)
            self._hub.audit.action(
                phrase("you_allowed_claim", "You let a device be {name}", name=quoted(person.name))
            )
        return list(numbers)

    def refuse(self, number: int, now: float) -> None:
        """This also undoes an allowing: the device goes, and the player's seat is kept."""
        (claim,) = self._claims([number], now)
        person = self._registry.whole(claim.person)
        if claim.state == "allowed":
            self._hub.remove_device(person, claim.device, now)
            for part in self._registry.family(person):
                if part.code:  # The device may have made it, and could come back by it.
                    self._registry.spend_code(part, part.code.text)
        self._hub.claims.decide(claim, "refused", now)
        self._hub.audit.action(
            phrase(
                "you_refused_claim", "You did not let a device be {name}", name=quoted(person.name)
            )
        )

    def _claims(self, numbers: Collection[int], now: float) -> list[Claim]:
        claims = [claim for claim in self._hub.claims.current(now) if claim.number in numbers]
        if len(claims) < len(set(numbers)):
            why = phrase("no_such_claim", "That request is no longer waiting.")
            raise Refusal(ErrorCode.NO_PLAYER, why)
        return claims
