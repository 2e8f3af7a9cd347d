"""What an action would lose, which the console shows before it asks whether to go ahead."""

from collections.abc import Iterable

from msgspec import Struct

from tetris_core.translation import Phrase


class Loss(Struct, frozen=True):
    message: str
    phrase: Phrase


class Losses(Struct, frozen=True):
    """The answer to a request with `?preview=1`."""

    losses: list[Loss]

    @classmethod
    def of(cls, sentences: Iterable[Phrase]) -> "Losses":
        return cls([Loss(sentence.text, sentence) for sentence in sentences])
