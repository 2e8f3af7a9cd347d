"""What the log says when the organiser changes a room's settings or a tournament's terms."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from tetris_core.protocol.names import quoted
from tetris_core.translation import Phrase, phrase, plural_phrase
from tetris_core.words.games import rules_title

_ON_AND_OFF: Final = {
    "password": (
        phrase("you_set_password", "You set a password"),
        phrase("you_removed_password", "You took the password off"),
    ),
    "options": (
        phrase("you_changed_options", "You changed the game's options"),
        phrase("you_reset_options", "You put the game's options back as they usually are"),
    ),
    "win_by_two": (
        phrase("you_set_win_by_two", "You made a set go on until someone is two ahead"),
        phrase("you_unset_win_by_two", "You let a set be won by one"),
    ),
    "ranked": (
        phrase("you_set_ranked", "You made matches count for ratings"),
        phrase("you_unset_ranked", "You stopped matches counting for ratings"),
    ),
    "pauses": (
        phrase("you_allowed_pauses", "You allowed pauses"),
        phrase("you_forbade_pauses", "You turned pauses off"),
    ),
    "hold_start": (
        phrase("you_held_start", "You held the start"),
        phrase("you_released_start", "You stopped holding the start"),
    ),
    "guest_bots": (
        phrase("you_allowed_bots", "You let anyone bring a bot"),
        phrase("you_forbade_bots", "You stopped guests bringing bots"),
    ),
    "held": (
        phrase("you_held_tournament", "You put the tournament on hold"),
        phrase("you_released_tournament", "You let the tournament go on"),
    ),
    "third_place": (
        phrase("you_added_third_place", "You added a set for third place"),
        phrase("you_dropped_third_place", "You took out the set for third place"),
    ),
    "single_final": (
        phrase("you_set_single_final", "You made the grand final a single set"),
        phrase("you_unset_single_final", "You allowed a second set in the grand final"),
    ),
    "late_entry": (
        phrase("you_allowed_late_entry", "You let latecomers enter"),
        phrase("you_forbade_late_entry", "You stopped latecomers entering"),
    ),
}
_ZERO: Final = {
    "teams": phrase("you_turned_teams_off", "You turned teams off"),
    "auto_start": phrase("you_turned_auto_start_off", "You turned the automatic start off"),
    "final_first_to": phrase("you_unset_long_sets", "You made the last rounds as long as the rest"),
    "qualifier": phrase("you_unset_qualifier", "You opened the tournament to anyone"),
    "rounds": phrase("you_unset_rounds", "You went back to the usual number of rounds"),
}
_FORMATS: Final = {
    "knockout": phrase("you_chose_knockout", "You changed the format to a knockout"),
    "double": phrase("you_chose_double", "You changed the format to double elimination"),
    "round_robin": phrase("you_chose_round_robin", "You changed the format to a round robin"),
    "swiss": phrase("you_chose_swiss", "You changed the format to Swiss"),
    "arena": phrase("you_chose_arena", "You changed the format to an arena"),
    "sprint": phrase("you_chose_sprint", "You changed the format to a timed sprint"),
}
_GAMES: Final = {
    "endless": phrase("you_chose_battle", "You set the game to Battle"),
    "race": phrase("you_chose_race", "You set the game to Race"),
    "climb": phrase("you_chose_climb", "You set the game to Climb"),
    "boss": phrase("you_chose_boss", "You set the game to Boss"),
}
_WITH_A_VALUE: Final[dict[str, Callable[[Any], Phrase]]] = {
    "format": _FORMATS.__getitem__,
    "rules": lambda it: phrase(
        "you_set_rules", "You set the rules to {rules}", rules=rules_title(it)
    ),
    "mode": _GAMES.__getitem__,
    "boss": lambda it: phrase("you_set_boss", "You chose boss {number}", number=it + 1),
    "speed": lambda it: phrase("you_set_speed", "You set the starting speed to {speed}", speed=it),
    "seats": lambda it: phrase("you_set_seats", "You set the number of seats to {seats}", seats=it),
    "teams": lambda it: phrase("you_set_teams", "You set the number of teams to {teams}", teams=it),
    "first_to": lambda it: phrase("you_set_first_to", "You made sets first to {wins}", wins=it),
    "auto_start": lambda it: phrase(
        "you_set_auto_start", "You made a match start by itself once {ready} are ready", ready=it
    ),
    "no_show_seconds": lambda it: plural_phrase(
        "you_set_no_show",
        "You gave players {count} second to come to a set",
        "You gave players {count} seconds to come to a set",
        it,
    ),
    "minutes": lambda it: plural_phrase(
        "you_set_minutes", "You made it last {count} minute", "You made it last {count} minutes", it
    ),
    "rounds": lambda it: phrase(
        "you_set_rounds", "You set the number of rounds to {rounds}", rounds=it
    ),
    "rows": lambda it: phrase("you_set_rows", "You set the rows of a try to {rows}", rows=it),
    "qualifier": lambda it: phrase(
        "you_set_qualifier", "You took the entrants from {name}", name=quoted(str(it))
    ),
    "top": lambda it: phrase("you_set_top", "You set how many go through to {top}", top=it),
    "groups": lambda it: phrase(
        "you_set_groups", "You set the number of groups to {groups}", groups=it
    ),
    "final_first_to": lambda it: phrase(
        "you_set_long_sets", "You made the last rounds first to {wins}", wins=it
    ),
    "long_rounds": lambda it: phrase(
        "you_set_long_rounds", "You set the number of longer rounds to {rounds}", rounds=it
    ),
}


def changes_in(given: Mapping[str, object]) -> list[Phrase]:
    """A sentence for each setting, by its name in the API. None of them holds a password."""
    return [_change(name, value) for name, value in given.items()]


def _change(name: str, value: object) -> Phrase:
    if name in _ON_AND_OFF:
        on, off = _ON_AND_OFF[name]
        return on if value else off
    if name in _ZERO and not value:
        return _ZERO[name]
    return _WITH_A_VALUE[name](value)
