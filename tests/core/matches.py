"""Ways to put a `classic` match in a chosen position."""

from tetris_core import Game

ROWS_FOR_ATTACK = {0: 1, 1: 2, 2: 3, 4: 4}


def arm(match, seat, attack):
    """Give a `classic` seat an I that makes this attack when it is dropped."""
    board = ["XXXX.XXXXX"] * ROWS_FOR_ATTACK[attack]
    game = Game("classic", board=board, queue="IO", versus=True)
    game.tick = match.tick
    match.seats[seat].game = game


def attack(match, seat, rows):
    arm(match, seat, rows)
    match.press(seat, "drop")


def top_out(match, seat):
    while not match.games[seat].over:
        match.press(seat, "drop")


def pending(match):
    return [game.pending for game in match.games]


def places(match):
    return [(standing.place, standing.outcome) for standing in match.result.standings]
