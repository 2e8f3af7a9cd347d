"""Devices that have asked the organiser to let them be a player whom the server knows.

The device asks again every few seconds, as at a closed door, and gets in once it is allowed. Each
request has a number, which its device shows, so that two who claim one name can be told apart.
"""

from dataclasses import dataclass
from itertools import count
from typing import Final, Literal

from tetris_core.protocol.errors import ErrorCode
from tetris_core.translation import phrase
from tetris_server.players.person import Person
from tetris_server.players.player import Client
from tetris_server.players.refusal import Refusal

MAX_CLAIMS: Final = 1000
"""Past this many, the one that was heard from longest ago is forgotten until it asks again."""
WAITING_SECONDS: Final = 300.0
"""How long a request outlasts its device's last try, since a phone that is put down locks."""
DECIDED_SECONDS: Final = 3 * 3600.0


@dataclass(slots=True, eq=False)
class Claim:
    number: int
    person: Person
    device: str
    client: Client
    heard_at: float
    state: Literal["waiting", "allowed", "refused"] = "waiting"


class Claims:
    def __init__(self) -> None:
        self._waiting: dict[str, Claim] = {}
        """By device, for each can ask to be only one player at a time."""
        self._decided: dict[tuple[str, Person], Claim] = {}
        self._numbers = count(1)

    def current(self, now: float) -> list[Claim]:
        waiting = [it for it in self._waiting.values() if now < it.heard_at + WAITING_SECONDS]
        decided = [it for it in self._decided.values() if now < it.heard_at + DECIDED_SECONDS]
        return sorted(waiting + decided, key=lambda claim: claim.number)

    def refusal_for(self, client: Client, person: Person, now: float, *, listed: bool) -> Refusal:
        """The answer to a client that wants someone's name. This notes its request, if it asks."""
        assert client.device
        name, device = client.hello.name, client.device
        if client.hello.if_owned != "ask":
            why = phrase("name_owned", "Someone plays here as {name} already.", name=name)
            if listed:
                why = phrase("name_listed", "{name} is on the class list.", name=name)
            return Refusal(ErrorCode.NAME_OWNED, why, fatal=True)
        decided = self._decided.get((device, person))
        if decided and decided.state == "refused" and now < decided.heard_at + WAITING_SECONDS:
            why = phrase("claim_refused", "The organiser says that you are not {name}.", name=name)
            return Refusal(ErrorCode.NAME_OWNED, why, fatal=True)
        earlier = self._waiting.pop(device, None)
        number = earlier.number if earlier and earlier.person is person else next(self._numbers)
        self._waiting[device] = Claim(number, person, device, client, now)
        if len(self._waiting) > MAX_CLAIMS:
            del self._waiting[next(iter(self._waiting))]
        why = phrase(
            "claim_waiting",
            "The organiser has been asked whether you are {name}. Your number is {number}.",
            name=name,
            number=str(number),
        )
        return Refusal(ErrorCode.ASKING_ORGANISER, why, fatal=True)

    def decide(self, claim: Claim, state: Literal["allowed", "refused"], now: float) -> None:
        if self._waiting.get(claim.device) is claim:
            del self._waiting[claim.device]
        claim.state, claim.heard_at = state, now
        self._decided[claim.device, claim.person] = claim
        if len(self._decided) > MAX_CLAIMS:
            del self._decided[next(iter(self._decided))]

    def withdraw(self, device: str) -> None:
        """The device has come in as somebody, or has gone back to being nobody."""
        self._waiting.pop(device, None)

    def forget(self, person: Person) -> None:
        self._waiting = {key: it for key, it in self._waiting.items() if it.person is not person}
        self._decided = {key: it for key, it in self._decided.items() if it.person is not person}
