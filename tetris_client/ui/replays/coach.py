"""The viewer's review: the followed seat's mistakes, and the ways to go from one to another."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

from tetris_client.ui.replays.background_review import BackgroundReview
from tetris_client.ui.replays.playback_controls import PlaybackControls
from tetris_core.review.mistakes import Mistake


class Coach:
    """A seat is reviewed while it is followed with the review open, and a finished one is kept.

    A step to a mistake that has not been found yet waits for it, unless the viewer moves first.
    """

    def __init__(self, controls: PlaybackControls) -> None:
        self.is_open = False
        self._controls = controls
        self._reviews: dict[int, BackgroundReview] = {}
        self._chosen: Mistake | None = None
        self._by_loss = False
        """Whether the chosen mistake was reached by `step_worst`."""
        self._wanted: Callable[[], None] | None = None
        self._jumps = 0

    @property
    def review(self) -> BackgroundReview | None:
        return self._reviews.get(self._controls.follow)

    @property
    def running(self) -> bool:
        return self.review is not None and self.review.running

    @property
    def mistakes(self) -> Sequence[Mistake]:
        return self.review.mistakes if self.review else ()

    @property
    def chosen(self) -> Mistake | None:
        """The mistake that was gone to, while the viewer stays where its piece appeared."""
        chosen, controls = self._chosen, self._controls
        stays = chosen and (chosen.seat, chosen.tick) == (controls.follow, controls.tick)
        return chosen if stays and self.is_open else None

    @property
    def current(self) -> Mistake | None:
        """The mistake whose piece is in play."""
        tick = self._controls.tick
        in_play = (it for it in self.mistakes if it.tick <= tick < it.locked_at)
        return (self.chosen or next(in_play, None)) if self.is_open else None

    def update(self) -> None:
        controls = self._controls
        for seat, review in list(self._reviews.items()):
            review.poll()
            if review.running and seat != controls.follow:
                self._reviews.pop(seat).cancel()
        if self.is_open:
            self._open()
        wanted, self._wanted = self._wanted, None
        if wanted and self.is_open and not controls.playing and controls.jumps == self._jumps:
            wanted()

    def toggle(self) -> None:
        """The review opens at the first mistake. A review that failed is made again."""
        self.is_open = not self.is_open
        if self.is_open:
            if self.review and self.review.problem:
                del self._reviews[self._controls.follow]
            self._go_to_number(0)

    def close(self) -> None:
        for review in self._reviews.values():
            review.cancel()

    def step(self, by: int) -> None:
        """To the next mistake or the one before. It wraps around."""
        self._open()
        mistakes, current, tick = self.mistakes, self.current, self._controls.tick
        if current:
            self._go_to_number(mistakes.index(current) + by)
        elif self.running and not (mistakes and mistakes[-1].locked_at > tick):
            self._wait(partial(self.step, by))
        else:
            self._go_to_number(bisect_right(mistakes, tick, key=attrgetter("locked_at")) - (by < 0))

    def step_worst(self) -> None:
        """To the greatest loss; or from there, to the next greatest."""
        self._open()
        if self.running:
            self._wait(self.step_worst)
        elif ranked := sorted(self.mistakes, key=attrgetter("loss"), reverse=True):
            at = ranked.index(self.chosen) + 1 if self.chosen and self._by_loss else 0
            self.go_to(ranked[at % len(ranked)])
            self._by_loss = True

    def go_to(self, mistake: Mistake) -> None:
        self._controls.playing = False
        self._controls.seek(mistake.tick)
        self._chosen, self._by_loss, self._wanted = mistake, False, None

    def _go_to_number(self, number: int) -> None:
        self._open()
        running, mistakes = self.running, self.mistakes
        if running and not 0 <= number < len(mistakes):
            self._wait(partial(self._go_to_number, number))
        elif mistakes:
            self.go_to(mistakes[number % len(mistakes)])

    def _wait(self, then: Callable[[], None]) -> None:
        self._controls.playing = False
        self._wanted, self._jumps = then, self._controls.jumps

    def _open(self) -> None:
        self.is_open, seat = True, self._controls.follow
        if seat not in self._reviews:
            self._reviews[seat] = BackgroundReview(self._controls.seek_index.replay, seat)
