"""The browser's keys, gamepads and gestures, in Node. The window's auto-repeat is the judge."""

import dataclasses
import math
import random
from pathlib import Path

import msgspec
import pytest

from tests.browser.node import run_node
from tetris_client.controls.auto_repeat import PLAY_ACTIONS, AutoRepeat, Handling
from tetris_client.controls.key_names import key_named
from tetris_core import Game
from tetris_core.engine.rule_data import RuleData
from tetris_core.engine.rules import RULE_SETS
from tetris_core.engine.setup import Setup

COUNTDOWN = 0.4
KEYS = {action: action for action in sorted(PLAY_ACTIONS)} | {"a": "left", "s": "soft_drop"}


def random_script(chance):
    """Frames, stutters and keys. The odd times keep an event from falling exactly on a repeat."""
    now, down, script = 0.0, set(), []
    while now < 6:
        now += chance.uniform(0.03, 0.4) if chance.random() < 0.02 else chance.uniform(0.001, 0.02)
        if chance.random() < 0.003:
            script.append((now, "blur", None, None))
        elif chance.random() < 0.2:
            key = chance.choice(list(KEYS))
            script.append((now, "up" if key in down else "down", key, KEYS[key]))
            down ^= {key}
        else:
            script.append((now, "poll", None, None))
    return script


class Trial:
    def __init__(self, seed):
        chance = random.Random(seed)
        rules = chance.choice(list(RULE_SETS))
        queue = "".join(chance.choices("IOTSZJL", k=60))
        self.game = Game(rules, queue=queue, speed=chance.choice([1, 5, 20]))
        self.handling = Handling(
            das=chance.choice([0, 80, 167]),
            arr=chance.choice([0, 10, 33]),
            soft_drop=chance.choice([1, 20, math.inf]),
            das_cut=chance.choice([0, 100]),
            drop_guard=chance.choice([0, 117, 500]),
        )
        self.script = random_script(chance)
        upcoming = queue[1 + self.game.rules.previews :]
        self.for_browser = {
            "data": RuleData.of(Setup.newest(rules)),
            "start": self.game.status(),
            "hidden": msgspec.structs.replace(self.game.private(), upcoming=upcoming),
            "handling": dataclasses.asdict(self.handling),
            "countdown": COUNTDOWN,
            "script": self.script,
        }
        self.time, self.sent = 0.0, []

    def update(self, now):
        self.time = now
        self.game.advance(max(0, math.floor((now - COUNTDOWN) * 60) - self.game.tick))

    def press(self, key, now, *, repeat=False):
        self.update(now)
        if taken := now >= COUNTDOWN and (self.game.press(key) or not repeat):
            self.sent.append([now, key, repeat])
        return taken

    def in_the_window(self, **changes):
        handling = dataclasses.replace(self.handling, **changes)
        keys = AutoRepeat(self, handling, lambda: self.time < COUNTDOWN)
        for now, event, key, action in self.script:
            match event:
                case "down":
                    keys.key_down(key, action, now)
                case "up":
                    keys.key_up(key, now)
                case "blur":
                    keys.release_all()
                case _:
                    keys.poll(now)
        return self.sent


@pytest.fixture(scope="module")
def in_the_browser():
    trials = msgspec.json.encode([Trial(seed).for_browser for seed in range(150)])
    return run_node(Path(__file__).with_name("play-held-keys.js"), msgspec.json.decode(trials))


def test_held_keys_make_the_same_keystrokes_at_the_same_times_as_in_the_window(in_the_browser):
    for seed, sent in enumerate(in_the_browser):
        assert sent == Trial(seed).in_the_window(), f"seed {seed}"
    repeated = {key for sent in in_the_browser for _, key, repeat in sent if repeat}
    assert repeated == {"left", "right", "left_wall", "right_wall", "down", "floor"}


@pytest.mark.parametrize("setting", [field.name for field in dataclasses.fields(Handling)])
def test_the_comparison_notices_a_change_in_any_setting(in_the_browser, setting):
    changed = (Trial(seed).in_the_window(**{setting: 250}) for seed in range(len(in_the_browser)))
    assert any(ours != theirs for ours, theirs in zip(changed, in_the_browser, strict=True))


def test_keys_have_the_windows_names():
    codes = "KeyZ Digit4 ArrowLeft Space Escape ShiftRight ControlLeft Numpad4 NumpadAdd Equal F2"
    script = f"""
        import {{ keyName }} from "./shared/key-names.js";
        console.log(JSON.stringify({codes.split()}.map((code) => keyName({{ code }}))));"""
    names = run_node(script)
    assert "|".join(names) == "Z|4|Left|Space|Esc|Right Shift|Left Ctrl|Num 4|Num +|=|F2"
    assert names == [key_named(name) for name in names]


def stroke(*legs, start=(100, 300)):
    """A finger's points, 10 ms apart. Each leg is (across, down, milliseconds)."""
    points = [(*start, 0)]
    for across, down, ms in legs:
        for _ in range(ms // 10):
            x, y, time = points[-1]
            points.append((x + across * 10 / ms, y + down * 10 / ms, time + 0.01))
    return points


def test_gestures():
    """A cell is 20 pixels of drag, and the middle of the screen is at 180."""
    cases = {
        "a tap on the left": (stroke((2, 3, 80)), "turn_left"),
        "a tap on the right": (stroke((0, 0, 80), start=(300, 300)), "turn_right"),
        "a long press": (stroke((0, 0, 600)), ""),
        "a drag": (stroke((65, 12, 200)), "right right right"),
        "a drag there and back": (stroke((-45, 0, 100), (30, 0, 100)), "left left right"),
        "a slow drag down": (stroke((8, 65, 400)), "soft_drop soft_drop soft_drop"),
        "a crooked flick": (stroke((35, 70, 60)), "soft_drop soft_drop soft_drop hard_drop"),
        "a flick that stops": (stroke((0, 55, 50), (0, 0, 200)), "soft_drop soft_drop"),
        "a drag into a flick": (
            stroke((45, 0, 150), (5, 58, 50)),
            "right right soft_drop soft_drop hard_drop",
        ),
        "a swipe up": (stroke((10, -160, 150)), "hold"),
        "a flick that locks its piece": (stroke((0, 150, 80)), " ".join(["soft_drop"] * 4)),
    }
    script = """
        import { readFileSync } from "node:fs";
        import { Gestures } from "./play/input/gestures.js";
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((stroke) => {
          const acts = [];
          const piece = () => Number(acts.filter((act) => act === "soft_drop").length >= 4);
          const act = (action) => acts.push(action);
          const gestures = new Gestures({ act, piece, step: () => 20, middle: () => 180 });
          const points = stroke.map(([x, y, time]) => ({ x, y, time }));
          gestures.down(1, points[0]);
          for (const point of points.slice(1)) gestures.move(1, point);
          gestures.up(1, points.at(-1));
          return acts.join(" ");
        })));"""
    made = run_node(script, [points for points, _ in cases.values()])
    assert dict(zip(cases, made, strict=True)) == {name: it[1] for name, it in cases.items()}


def test_a_tap_with_two_fingers_is_a_half_turn_and_two_quick_taps_are_two_turns():
    script = """
        import { Gestures } from "./play/input/gestures.js";
        console.log(JSON.stringify([0.02, 0.1].map((gap) => {
          const acts = [];
          const act = (action) => acts.push(action);
          const gestures = new Gestures({ act, piece: () => 0, step: () => 20, middle: () => 180 });
          gestures.down(1, { x: 200, y: 300, time: 0 });
          gestures.down(2, { x: 260, y: 300, time: gap });
          gestures.up(1, { x: 200, y: 300, time: 0.12 });
          gestures.up(2, { x: 260, y: 300, time: 0.15 });
          return acts;
        })));"""
    assert run_node(script, None) == [["half_turn"], ["turn_right", "turn_right"]]


def test_a_gamepad_hard_drops_only_when_up_is_pushed_alone():
    """Each frame is the stick's place and the buttons that are down, 16 ms apart."""
    rest, up = (0, 0, []), (0, -1, [])
    cases = [
        ([rest, (0, 0, [0]), rest], "+Pad A -Pad A"),
        ([(0, 0, [0]), (0, 0, [0])], ""),
        ([rest, (-0.6, 0, []), (-0.4, 0, []), (-0.6, 0, []), rest], "+Pad Left -Pad Left"),
        ([rest, up, up, up, rest], "+Pad Up -Pad Up"),
        ([rest, (0, 0, [12]), rest], "+Pad Up -Pad Up"),
        ([rest, up, (0.7, -0.7, []), (0.7, -0.7, [])], "+Pad Right"),
        ([rest, (0, 0, [14]), (0, 0, [14, 12]), (0, 0, [14, 12]), (0, 0, [14, 12])], "+Pad Left"),
    ]
    script = """
        import { readFileSync } from "node:fs";
        import { Gamepads } from "./play/input/gamepad.js";
        let frame;
        const buttons = () => [...Array(16).keys()].map((n) => ({ value: +frame[2].includes(n) }));
        const getGamepads = () => [null, { axes: frame.slice(0, 2), buttons: buttons() }];
        Object.defineProperty(globalThis, "navigator", { value: { getGamepads } });
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((frames) => {
          const events = [];
          frame = frames[0];
          const pads = new Gamepads({
            actionOf: (key) => (key === "Pad Up" ? "hard_drop" : "other"),
            down: (key) => events.push(`+${key}`),
            up: (key) => events.push(`-${key}`),
          });
          frames.forEach((next, n) => { frame = next; pads.poll(n * 0.016); });
          return events.join(" ");
        })));"""
    assert run_node(script, [frames for frames, _ in cases]) == [events for _, events in cases]
