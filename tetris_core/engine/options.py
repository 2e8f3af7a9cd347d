"""The options that change a rule set: one table for checking, applying and describing them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any, Final, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tetris_core.engine.clock_text import clock_text
from tetris_core.engine.garbage import GARBAGE_DELAY_TICKS
from tetris_core.engine.modes import Mode
from tetris_core.engine.rotation import SRS, SRS_PLUS, RotationSystem
from tetris_core.engine.rules import RULE_SETS, RuleSet, rule_set
from tetris_core.engine.scoring import COMBO_MULTIPLIER, COMBO_TABLE, NO_COMBO
from tetris_core.engine.units import TICKS_PER_SECOND
from tetris_core.translation import Phrase, PhraseError, marked, phrase, plural_phrase, say

OptionValue = bool | int | str
Options = dict[str, OptionValue]

_LONGEST_QUOTE: Final = 24
_KICKS: Final = {"srs": SRS, "srs+": SRS_PLUS}
_COMBOS: Final = {"none": NO_COMBO, "table": COMBO_TABLE, "multiplier": COMBO_MULTIPLIER}
_WORDS: Final[dict[OptionValue, Phrase]] = {
    True: phrase("value_on", "on"),
    False: phrase("value_off", "off"),
    "srs": phrase("value_srs", "SRS"),
    "srs+": phrase("value_srs_plus", "SRS+"),
    "none": phrase("value_none", "none"),
    "t": phrase("value_t_only", "T only"),
    "all": phrase("value_any_piece", "any piece"),
    "table": phrase("value_table", "table"),
    "multiplier": phrase("value_multiplier", "multiplier"),
}

_S = TypeVar("_S", bound=Struct)


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    label: Phrase
    help: str
    values: Sequence[OptionValue]
    """All that are allowed, apart from the 0 of `can_be_off`."""
    value_in: Callable[[RuleSet], OptionValue]
    """The value in a rule set that takes the option."""
    apply: Callable[[RuleSet, Any], RuleSet]
    unit: str = ""
    step: int = 1
    """How far a menu moves a number at a time."""
    can_be_off: bool = False
    any_rules: bool = False
    """Whether the classic rule sets take the option too."""

    def applies_to(self, rules: RuleSet) -> bool:
        return self.any_rules or rules.lock_delay is not None

    def allows(self, value: object) -> bool:
        if type(value) is not type(self.values[0]):
            return False
        return value in self.values or (self.can_be_off and value == 0)

    @property
    def allowed(self) -> str:  # untranslated: for programs and commands
        """The values in words, as a program or a command line writes them."""
        if not isinstance(self.values, range):
            *most, last = (str(value).lower() for value in self.values)
            return f"{', '.join(most)} or {last}"
        span = f"a whole number from {self.values[0]} to {self.values[-1]}"
        return f"{'0 for none, or ' * self.can_be_off}{span}{f' ({self.unit})' * bool(self.unit)}"

    @property
    def menu_values(self) -> tuple[OptionValue, ...]:
        """What a menu steps through. Every rule set's own value is among them."""
        return (*[0] * self.can_be_off, *self.values[:: self.step])

    def text(self, value: OptionValue) -> str:
        """An allowed value for people, such as "off", "SRS+", "150%" or "2:00"."""
        words = self.words(value)
        return words if isinstance(words, str) else say(words)

    def words(self, value: OptionValue) -> Phrase | str:
        """As `text`, for a reader in another process. A time or a number needs no translating."""
        if isinstance(value, bool | str):
            return _WORDS.get(value) or str(value)
        if self.can_be_off and not value:
            return _WORDS["none"]
        match self.unit:
            case "seconds":
                return clock_text(value * TICKS_PER_SECOND)
            case "percent":
                return phrase("value_percent", "{percent}%", percent=value)
            case "ticks":
                return plural_phrase("value_ticks", "{count} tick", "{count} ticks", value)
            case "rows":
                return plural_phrase("value_rows", "{count} row", "{count} rows", value)
        return str(value)


def _changed(value: _S, path: str, to: object) -> _S:
    """A copy with one field replaced, at a path such as `garbage.cap`."""
    field, _, rest = path.partition(".")
    return replace(value, **{field: _changed(getattr(value, field), rest, to) if rest else to})


@lru_cache(maxsize=8)
def _rotation(kicks: str, half_turn: bool) -> RotationSystem:
    return _KICKS[kicks] if half_turn else _KICKS[kicks].without_half_turns()


_TABLE: Final = (
    Option(
        "previews", phrase("option_previews", "Previews"),
        marked("How many of the next pieces are shown"), range(1, 6),
        lambda rules: rules.previews,
        lambda rules, count: replace(rules, previews=count),
    ),
    Option(
        "hold", phrase("option_hold", "Hold"),
        marked("Whether a piece can be put aside for later"), (True, False),
        lambda rules: rules.hold,
        lambda rules, on: replace(rules, hold=on),
    ),
    Option(
        "half_turn", phrase("option_half_turn", "Half turn"),
        marked("Whether a piece can be turned 180° with one key"), (True, False),
        lambda rules: rules.half_turn,
        lambda rules, on: replace(rules, rotation=_rotation(rules.rotation.name, on)),
    ),
    Option(
        "kicks", phrase("option_kicks", "Kicks"),
        marked("SRS+ makes the I kick alike to the left and the right"), tuple(_KICKS),
        lambda rules: rules.rotation.name,
        lambda rules, name: replace(rules, rotation=_rotation(name, rules.half_turn)),
    ),
    Option(
        "spins", phrase("option_spins", "Spins"),
        marked("Which pieces can score a spin"), ("none", "t", "all"),
        lambda rules: rules.spins.pieces,
        lambda rules, pieces: _changed(rules, "spins.pieces", pieces),
    ),
    Option(
        "combo", phrase("option_combo", "Combo"),
        marked("Whether clears in a row add to an attack or multiply it"), tuple(_COMBOS),
        lambda rules: next(n for n, it in _COMBOS.items() if it == rules.scoring.attack.combo),
        lambda rules, name: _changed(rules, "scoring.attack.combo", _COMBOS[name]),
    ),
    Option(
        "lock_delay", phrase("option_lock_delay", "Lock delay"),
        marked("How long a resting piece can still be moved"), range(10, 121),
        lambda rules: rules.lock_delay.ticks if rules.lock_delay else 0,
        lambda rules, ticks: _changed(rules, "lock_delay.ticks", ticks),
        "ticks", step=5,
    ),
    Option(
        "garbage_percent", phrase("option_garbage_percent", "Garbage"),
        marked("The size of every attack, rounded down"), range(401),
        lambda rules: rules.garbage.percent,
        lambda rules, percent: _changed(rules, "garbage.percent", percent),
        "percent", step=25, any_rules=True,
    ),
    Option(
        "garbage_delay", phrase("option_garbage_delay", "Garbage delay"),
        marked("How long garbage waits before it can rise"), range(GARBAGE_DELAY_TICKS, 301),
        lambda rules: rules.garbage.delay,
        lambda rules, ticks: _changed(rules, "garbage.delay", ticks),
        "ticks", step=15, any_rules=True,
    ),
    Option(
        "garbage_cap", phrase("option_garbage_cap", "Garbage cap"),
        marked("The most rows that rise at one lock"), range(1, 21),
        lambda rules: rules.garbage.cap,
        lambda rules, rows: _changed(rules, "garbage.cap", rows),
        "rows", any_rules=True,
    ),
    Option(
        "messiness", phrase("option_messiness", "Messiness"),
        marked("The chance that the hole moves between rows of one attack"), range(101),
        lambda rules: rules.garbage.messiness,
        lambda rules, percent: _changed(rules, "garbage.messiness", percent),
        "percent", step=10, any_rules=True,
    ),
    Option(
        "margin_time", phrase("option_margin_time", "Margin time"),
        marked("How long a versus match lasts before gravity speeds up"), range(601),
        lambda rules: rules.gravity.speed_up.margin_time // TICKS_PER_SECOND,
        lambda rules, s: _changed(rules, "gravity.speed_up.margin_time", s * TICKS_PER_SECOND),
        "seconds", step=30, any_rules=True,
    ),
    Option(
        "time_limit", phrase("option_time_limit", "Time limit"),
        marked("How long a match lasts. A battle's survivors are placed by rows sent"),
        range(30, 3601),
        lambda rules: rules.time_limit // TICKS_PER_SECOND,
        lambda rules, seconds: replace(rules, time_limit=seconds * TICKS_PER_SECOND),
        "seconds", step=30, can_be_off=True, any_rules=True,
    ),
)  # fmt: skip

OPTIONS: Final = {option.name: option for option in _TABLE}


def check_options(rules: RuleSet, options: Mapping[str, Any] | None) -> Options:
    """The options that differ from the rule set's own values, in the table's order.

    Raises ValueError, with the option's name and what is allowed.
    """
    if options is None:
        return {}
    if not isinstance(options, Mapping):
        raise ValueError("options are a mapping from names to values")
    for name, value in options.items():
        option = _option_named(name)
        if not option.applies_to(rules):
            raise PhraseError(_not_for(option, rules))
        if not option.allows(value):
            raise ValueError(f"the option {name} is {option.allowed}, not {_quoted(value)}")
    return {
        name: options[name]
        for name, option in OPTIONS.items()
        if name in options and options[name] != option.value_in(rules)
    }


def parse_option(text: str) -> tuple[str, OptionValue]:
    """Read `NAME=VALUE` from a command line. `check_options` then judges the value."""
    name, equals, value = (part.strip().lower() for part in text.partition("="))
    option = _option_named(name.replace("-", "_"))
    if not equals:
        raise ValueError(f"write {option.name}=VALUE, where the value is {option.allowed}")
    if value in ("true", "on", "false", "off"):
        return option.name, value in ("true", "on")
    return option.name, int(value) if value.isdecimal() and len(value) < _LONGEST_QUOTE else value


def option_phrases(options: Options) -> list[Phrase]:
    """A phrase for each of these checked options, such as "Hold off"."""
    chosen = ((OPTIONS[name], value) for name, value in options.items())
    return [
        # Translators: An option's label and its value, such as "Hold off".
        phrase("option_set", "{option} {value}", option=option.label, value=option.words(value))
        for option, value in chosen
    ]


def describe_options(options: Options) -> list[str]:
    return [say(it) for it in option_phrases(options)]


def options_of(rules: RuleSet) -> Options:
    """The options that made these rules from the rule set of their name."""
    plain = rule_set(rules.name, rules.version)
    values = {it.name: it.value_in(rules) for it in _TABLE if it.applies_to(plain)}
    return check_options(plain, values)


def resolve(rules: RuleSet, mode: Mode, options: Options) -> RuleSet:
    """The rules that a game plays by, with these checked options and the mode's last level."""
    if not options and mode.last_level is None:
        return rules
    return _resolve(rules, mode.last_level, tuple(options.items()))


@lru_cache(maxsize=256)
def _resolve(
    rules: RuleSet, last_level: int | None, options: tuple[tuple[str, OptionValue], ...]
) -> RuleSet:
    for name, value in options:
        rules = OPTIONS[name].apply(rules, value)
    return rules if last_level is None else _changed(rules, "gravity.last_level", last_level)


def _not_for(option: Option, rules: RuleSet) -> Phrase:
    takers: list[str | Phrase] = [it.name for it in RULE_SETS.values() if option.applies_to(it)]
    both = reduce(lambda a, b: phrase("both", "{first} and {second}", first=a, second=b), takers)
    # Translators: Such as "Cannot play that: the option hold is for the modern and league rules,
    # not classic." The names are those of the settings file, and stay in English.
    return phrase(
        "option_not_for_rules", "the option {name} is for the {takers} rules, not {rules}",
        name=option.name, takers=both, rules=rules.name,
    )  # fmt: skip


def _option_named(name: object) -> Option:
    if isinstance(name, str) and name in OPTIONS:
        return OPTIONS[name]
    raise ValueError(f"unknown option {_quoted(name)}: choose from {', '.join(OPTIONS)}")


def _quoted(value: object) -> str:  # untranslated: for programs and commands
    """A value that anyone may have sent, short and safe to print."""
    if isinstance(value, str):
        shown = "".join(c if c.isprintable() else "\ufffd" for c in value[:_LONGEST_QUOTE])
        return f'"{shown}{"..." * (len(value) > _LONGEST_QUOTE)}"'
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None or isinstance(value, int | float):
        return str(value).lower()
    return f"a {type(value).__name__}"
