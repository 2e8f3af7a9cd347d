"""A small TBP engine with the habits of real ones: `stand_in_engine.py LOG [QUIRK...]`.

It shares no code with the product and keeps a board of its own, so if it is told anything wrong it
soon names an impossible move. Like Cold Clear 2 it crashes on a short board, a negative combo or
end of input, and ignores `suggest` when stopped. Every message that it gets is added to LOG.
"""

import json
import subprocess
import sys
import threading
import time

NAP = 0.005
NORTH = {
    "I": [(-1, 0), (0, 0), (1, 0), (2, 0)],
    "O": [(0, 0), (1, 0), (0, 1), (1, 1)],
    "T": [(-1, 0), (0, 0), (1, 0), (0, 1)],
    "L": [(-1, 0), (0, 0), (1, 0), (1, 1)],
    "J": [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    "S": [(-1, 0), (0, 0), (0, 1), (1, 1)],
    "Z": [(-1, 1), (0, 1), (0, 0), (1, 0)],
}
ORIENTATIONS = ["north", "east", "south", "west"]
IN_THE_AIR = {"location": {"type": "T", "orientation": "north", "x": 4, "y": 15}, "spin": "none"}
HOLD_A_LOCK = "import filelock, sys, time\nwith filelock.FileLock(sys.argv[1]): print(flush=True); time.sleep(60)"  # noqa: E501

log_path, *quirks = sys.argv[1:]


def cells(kind, orientation, x, y):
    offsets = NORTH[kind]
    for _ in range(ORIENTATIONS.index(orientation)):
        offsets = [(dy, -dx) for dx, dy in offsets]
    return [(x + dx, y + dy) for dx, dy in offsets]


class Player:
    def __init__(self, start):
        assert [len(row) for row in start["board"]] == [10] * 40
        assert start["combo"] >= 0
        self.filled = {
            (x, y) for y, row in enumerate(start["board"]) for x, cell in enumerate(row) if cell
        }
        self.hold, self.queue = start["hold"], start["queue"]

    def fits(self, *place):
        return all(0 <= x < 10 and y >= 0 and (x, y) not in self.filled for x, y in cells(*place))

    def best_move(self):
        assert len(self.queue) == (2 if "one_preview" in quirks else 6)
        drops = []
        for kind in (self.queue[0], self.hold or self.queue[1]):
            for orientation in ORIENTATIONS[:: -1 if "misamino" in quirks else 1]:
                for x in range(10):
                    y = max((y for _, y in self.filled), default=0) + 3
                    if self.fits(kind, orientation, x, y):
                        while self.fits(kind, orientation, x, y - 1):
                            y -= 1
                        drops.append((kind, orientation, x, y))
        place = min(drops, key=self.cost)
        clears = self.full_rows(self.filled | set(cells(*place)))
        return {
            "location": dict(zip(("type", "orientation", "x", "y"), place, strict=True)),
            "spin": "full" if clears and "misamino" in quirks else "none",
        }

    def cost(self, place):
        own = cells(*place)
        gaps = [y and (x, y - 1) not in self.filled and (x, y - 1) not in own for x, y in own]
        return 12 * sum(gaps) + sum(y for _, y in own)

    @staticmethod
    def full_rows(filled):
        return [y for y in range(25) if all((x, y) in filled for x in range(10))]

    def play(self, move):
        place = move["location"]
        in_play = self.queue.pop(0)
        if place["type"] != in_play:
            assert place["type"] == (self.hold or self.queue.pop(0))
            self.hold = in_play
        filled = self.filled | set(
            cells(place["type"], place["orientation"], place["x"], place["y"])
        )
        full = self.full_rows(filled)
        self.filled = {(x, y - sum(row < y for row in full)) for x, y in filled if y not in full}


def say(kind, **fields):
    print(json.dumps({"type": kind, **fields}), flush=True)


def suggest(player, asked):
    if "crashes" in quirks:
        sys.exit("\x1b[31mout of memory")
    if "hangs" in quirks:
        time.sleep(60)
    while "babbles" in quirks:
        say("progress")
    if "prints_rubbish" in quirks:
        print("\x1b[2Jthinking...", flush=True)
    if "chatty" in quirks:
        print("x" * 200_000, file=sys.stderr)
        say("statistics", moves=12)
    move = player.best_move()
    if "malformed" in quirks:
        moves = [{"location": "left"}]
    elif "resigns" in quirks or ("slow_starter" in quirks and asked == 1):
        moves = []
    elif "impossible" in quirks:
        moves = [IN_THE_AIR]
    elif "hopeful" in quirks:
        moves = [IN_THE_AIR, move]
    else:
        moves = [move]
    if "misamino" in quirks:
        player.play(move)
    say("suggestion", moves=moves, move_info={"nodes": 1})


class Stopwatch(threading.Thread):
    """Counts the time for which it could have thought: it has a game, and its process runs."""

    def __init__(self):
        super().__init__(daemon=True)
        self.has_game, self.naps = False, 0

    def run(self):
        while True:
            time.sleep(NAP)
            self.naps += self.has_game

    def report(self, since_told):
        naps, self.naps = self.naps, 0
        with open(log_path + ".times", "a") as times:  # noqa: PTH123
            print(json.dumps({"ran": naps * NAP, "since_told": since_told}), file=times)


def main():
    stopwatch, told_at = Stopwatch(), 0
    if "timed" in quirks:
        stopwatch.start()
    if "has_a_child" in quirks:
        command = [sys.executable, "-c", HOLD_A_LOCK, log_path + ".lock"]
        subprocess.Popen(command, stdout=subprocess.PIPE).stdout.readline()
    if "mute" in quirks:
        time.sleep(60)
    features = None if "misamino" in quirks else []
    say("info", name="stand-in", version="1", author="nobody", features=features)
    player, asked = None, 0
    with open(log_path, "a", buffering=1) as log:  # noqa: PTH123
        for line in sys.stdin:
            log.write(line)
            message = json.loads(line)
            if message["type"] in ("start", "play"):
                told_at = time.monotonic()
            if message["type"] == "suggest" and "timed" in quirks:
                stopwatch.report(time.monotonic() - told_at)
            stopwatch.has_game = message["type"] not in ("rules", "stop")
            match message["type"]:
                case "rules" if "refuses" in quirks:
                    say("error", reason="unsupported_rules")
                case "rules":
                    say("ready")
                case "start":
                    assert player is None
                    player = Player(message)
                case "suggest" if player:
                    asked += 1
                    suggest(player, asked)
                case "play" if "misamino" not in quirks:
                    player.play(message["move"])
                case "new_piece":
                    player.queue.append(message["piece"])
                case "stop":
                    player = None
                case "quit":
                    return
    raise EOFError


main()
