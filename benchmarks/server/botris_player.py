"""The other side of `engine_speed`. It runs in botris-interface's own environment.

For each line of JSON with pieces and keys, it prints one with the CPU seconds and the final board.
"""

import json
import sys
import time
from collections import deque

from botris.engine import Move, Piece, TetrisGame

MOVES = {
    "left": Move.move_left,
    "right": Move.move_right,
    "down": Move.drop,
    "left_wall": Move.sonic_left,
    "right_wall": Move.sonic_right,
    "floor": Move.sonic_drop,
    "cw": Move.rotate_cw,
    "ccw": Move.rotate_ccw,
    "hold": Move.hold,
    "drop": Move.hard_drop,
}

for line in sys.stdin:
    asked = json.loads(line)
    game = TetrisGame()
    game.queue = deque(map(Piece.from_str, asked["pieces"]))
    game.current = game.next_piece()
    moves = [MOVES[key] for key in asked["keys"]]
    began = time.process_time()
    for move in moves:
        game.execute_move(move)
    seconds = time.process_time() - began
    print(json.dumps({"seconds": seconds, "board": str(game).split()}), flush=True)
