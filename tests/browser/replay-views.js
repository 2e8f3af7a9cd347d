// Reads frames as the viewer does, and prints a digest of every seat's view on each wanted tick.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { readFrames } from "../../tetris_client/web/viewer/frames.js";
import { HEADINGS } from "../../tetris_client/web/viewer/generated/words.js";
import { figuresOf, modeText, resultText } from "../../tetris_client/web/viewer/replay-words.js";

/** @type {{frames: string, ticks: number[]}[]} */
const replays = JSON.parse(readFileSync(0, "utf8"));
const answers = [];
for (const { frames: base64, ticks } of replays) {
  const frames = await readFrames(new Blob([Buffer.from(base64, "base64")]));
  const digests = ticks.map((tick) => {
    const views = frames.tracks.map((track) => track.at(tick));
    const text = JSON.stringify(
      views.map(({ well, status, counts, target }) => {
        const lock = status.last_lock && Object.values(status.last_lock);
        return [well, Object.values({ ...status, last_lock: lock }), Object.values(counts), target];
      }),
    );
    return createHash("md5").update(text).digest("hex").slice(0, 8);
  });
  const figures = frames.seats.map(({ statistics }) =>
    Object.fromEntries(
      Object.entries(figuresOf(frames, statistics)).map(([code, value]) => [HEADINGS[code], value]),
    ),
  );
  answers.push({ digests, figures, mode: modeText(frames), result: resultText(frames) });
}
console.log(JSON.stringify(answers));
