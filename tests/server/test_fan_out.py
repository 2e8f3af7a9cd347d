"""The queue that tells a crowd a few at a time."""

from tetris_server.players.fan_out import FanOut


def test_later_news_keeps_a_turn_and_only_hurrying_jumps_the_queue():
    queue = FanOut(2)
    queue.add(dict.fromkeys("abcd", "old"))
    queue.add({"e": "new", "b": "new"})
    queue.hurry({"d": "ignored"})
    queue.discard("a")
    assert queue.peek() == queue.take() == [("d", "old"), ("b", "new")] and queue.pending
    assert queue.take() == [("c", "old"), ("e", "new")] and not queue.pending


def test_a_rush_of_changes_makes_one_round_after_the_gap_or_at_once_if_hurried():
    queue = FanOut(2)
    assert not queue.begin_round(0, gap=1)
    queue.note_change()
    assert queue.begin_round(0, gap=1) and not queue.pending
    queue.note_change()
    queue.note_change()
    assert not queue.take() and queue.pending
    assert [queue.begin_round(now, gap=1) for now in (0.9, 1, 1.1)] == [False, True, False]
    queue.note_change()
    queue.hurry({})
    assert queue.begin_round(1.2, gap=1)
