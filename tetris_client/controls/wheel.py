"""A mouse wheel or a trackpad, as whole steps."""

import math


class Wheel:
    """A trackpad scrolls by fractions of a step, which add up until it turns back."""

    def __init__(self) -> None:
        self._carried = 0.0

    def turn(self, amount: float) -> int:
        carried = self._carried if self._carried * amount >= 0 else 0
        self._carried, steps = math.modf(carried + amount)
        return int(steps)
