"""A key's name on the player's layout.

A key is named by what is printed on it, where that is ASCII, so Z is the key marked Z on German and
French keyboards. Any other key takes the name that a US keyboard has in its place, so the default
keys and the shortcuts exist on every layout.
"""

from collections.abc import Callable
from typing import Final

US_BY_SCAN_CODE: Final = {
    first + offset: name
    for first, row in (
        (2, "1234567890-="),
        (16, "QWERTYUIOP[]"),
        (30, "ASDFGHJKL;'`"),
        (43, "\\ZXCVBNM,./"),
    )
    for offset, name in enumerate(row)
}
"""By the PC keyboard's scan code, which Windows reports and Linux numbers its keys by."""

_HOME_ROW: Final = range(30, 39)


def has_latin_letters(character_at: Callable[[int], int]) -> bool:
    """`character_at` gives the code of what a scan code's key types."""
    return any(ord("a") <= character_at(code) <= ord("z") for code in _HOME_ROW)


def name_on_layout(own: str | None, position: str | None, latin: bool, shift: bool) -> str | None:
    """`own` is the layout's name for a key, and `position` is the US name of its place."""
    if position is None or (own and len(own) > 1 and not own.startswith("Key ")):
        return own
    if not own or own.startswith("Key ") or not latin:
        return position
    if position.isdigit() and not own.isdigit():
        # French has digits only with Shift, and its one minus sign is under the 6.
        return own if own in "-=" and not shift else position
    if (own, position) == (";", ","):
        return "."  # French has its full stop only here, with Shift.
    return own
