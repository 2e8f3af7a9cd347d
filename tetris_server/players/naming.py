"""Checking the name of a player or a room, and numbering one that is taken."""

from collections.abc import Callable
from itertools import chain, count
from typing import Final

from tetris_core.protocol.errors import ErrorCode
from tetris_core.protocol.limits import MAX_NAME_LENGTH
from tetris_core.protocol.names import BadName, cut_name, name_key, tidy_name
from tetris_core.translation import phrase
from tetris_server.players.refusal import Refusal

_IN_ORDER: Final = 200


def checked_name(text: str, *, fatal: bool = False) -> str:
    try:
        return tidy_name(text)
    except BadName as error:
        why = phrase("choose_another_name", "Choose another name: {why}", why=error.after_colon)
        raise Refusal(ErrorCode.BAD_NAME, why, fatal=fatal) from None


def numbered(name: str, is_free: Callable[[str], bool], far: int) -> str:
    """The first of `name`, `name 2`, `name 3`... whose key is free.

    So that a crowd of one name cannot make this slow, the numbers soon jump ahead by `far`.
    """
    candidate, numbers = name, chain(range(2, _IN_ORDER), count(_IN_ORDER + far))
    while not is_free(name_key(candidate)):
        suffix = f" {next(numbers)}"
        candidate = cut_name(name, MAX_NAME_LENGTH - len(suffix)) + suffix
    return candidate


def is_numbered(name: str, wanted: str) -> bool:
    """Whether the name is what one who asks for `wanted` may get, as "Ada 2" is for "Ada"."""
    stem, _, number = name.rpartition(" ")
    wanted = wanted[: MAX_NAME_LENGTH - len(number) - 1].rstrip()
    return number.isascii() and number.isdigit() and name_key(stem) == name_key(wanted)


def short_forms(name: str) -> set[str]:
    """For Ada King: "ada", "ada k" and "adak"."""
    first, *rest = name_key(name).split()
    return {first, *(f"{first}{space}{last[0]}" for last in rest[-1:] for space in (" ", ""))}
