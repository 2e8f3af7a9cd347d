"""What a worker process does for class lists.

The server imports this module to name a job. So each job imports its own libraries, which are slow
to load and large.
"""

from collections.abc import Sequence
from typing import Final

import msgspec
from msgspec.structs import replace

from tetris_server.class_lists.class_list import Card, Choices, ClassList, Line

_FEW_CARDS: Final = 100


def read_and_match(data: bytes, choices: Choices, class_name: str, lines: bytes) -> ClassList:
    """`lines` is a list of `Line` in MessagePack, since pickling thousands would delay a tick."""
    from tetris_server.class_lists.matching import match
    from tetris_server.class_lists.reader import read_class_list

    found = read_class_list(data, choices)
    pupils = [replace(it, class_name=class_name or it.class_name) for it in found.pupils]
    ids = match(pupils, msgspec.msgpack.decode(lines, type=list[Line]))
    matched = (replace(pupil, line=id) for pupil, id in zip(pupils, ids, strict=True))
    return replace(found, pupils=tuple(matched))


def cards_as_json(cards: Sequence[Card], link: str, lasting_link: str | None) -> bytes:
    import segno

    # Any mask makes a valid code, and finding the best one takes most of the time.
    mask = None if len(cards) <= _FEW_CARDS else 2

    def drawn(card: Card) -> Card:
        own = f"{link}/#code={card.code}"
        return replace(
            card, link=own, image=segno.make_qr(own, error="m", mask=mask).png_data_uri()
        )

    return msgspec.json.encode(
        {"link": link, "lasting_link": lasting_link, "cards": [drawn(it) for it in cards]}
    )
