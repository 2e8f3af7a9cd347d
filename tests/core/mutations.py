"""Bad input for the readers: damaged bytes, and msgpack values of the wrong shape."""

import random

from hypothesis import settings
from hypothesis import strategies as st


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


ODD_VALUES = [None, True, -1, 0, 2**64 - 1, -(2**63), 0.5, float("nan"), "", "\x1b", b"x", [], {}]

msgpack_values = st.recursive(
    st.sampled_from(ODD_VALUES)
    | st.integers(-40, 700)
    | st.text(max_size=5)
    | st.binary(max_size=9),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)


def mutations(data, count):
    """Copies with a few bytes changed, added or removed. They are the same on every run."""
    rng = random.Random(len(data))
    for _ in range(count):
        copy = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(copy))
            removed, added = rng.choice([(1, 1), (1, 1), (0, 1), (1, 0), (4, 4)])
            copy[at : at + removed] = rng.randbytes(added)
        yield bytes(copy)


def with_one_odd_value(value):
    """Every copy of a nested value that has one part replaced by one of `ODD_VALUES`."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        for key, part in value.items():
            yield from ({**value, key: odd} for odd in with_one_odd_value(part))
    elif isinstance(value, list):
        for at, part in enumerate(value):
            yield from ([*value[:at], odd, *value[at + 1 :]] for odd in with_one_odd_value(part))
