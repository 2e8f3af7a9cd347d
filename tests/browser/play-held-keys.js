// Plays scripts of key events through the browser's auto-repeat, and prints the keystrokes it made.

import { readFileSync } from "node:fs";
import { AutoRepeat } from "../../tetris_client/web/play/input/auto-repeat.js";
import { Game } from "../../tetris_client/web/shared/engine/game.js";
import { privateState, ruleData, status } from "../../tetris_client/web/shared/generated/events.js";

/** @param {any} trial */
function play({ data, start, hidden, handling, countdown, script }) {
  const game = new Game(ruleData(data), [], status(start), privateState(hidden));
  /** @type {[number, string, boolean][]} */
  const sent = [];
  let time = 0;
  /** @type {import("../../tetris_client/web/play/input/auto-repeat.js").Playable} */
  const target = {
    game,
    update(now) {
      time = now;
      game.advance(Math.max(0, Math.floor((now - countdown) * 60) - game.tick));
    },
    press(key, now, repeat) {
      this.update(now);
      const taken = now >= countdown && (game.press(key) || !repeat);
      if (taken) sent.push([now, key, repeat]);
      return taken;
    },
  };
  const settings = { ...handling, soft_drop: handling.soft_drop ?? Infinity };
  const keys = new AutoRepeat(target, settings, () => time < countdown);
  for (const [now, event, key, action] of script) {
    if (event === "down") keys.keyDown(key, action, now);
    else if (event === "up") keys.keyUp(key, now);
    else if (event === "blur") keys.releaseAll();
    else keys.poll(now);
  }
  return sent;
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
