/** A boss, drawn from its cells. It keeps no state: the same pose always gives the same picture. */

import { tile } from "../draw/tiles.js";
import { BOSS_PICTURES, EYE, FULL_BAR, PUPIL } from "../generated/party.js";

/** @typedef {"idle" | "hit" | "winding" | "striking" | "beaten"} Mood */
/**
 * @typedef {object} Pose
 * @property {import("../generated/tables.js").Palette} palette
 * @property {Mood} [mood]
 * @property {number} [since] Seconds since the mood began.
 * @property {number} [time] Any running clock, in seconds. The boss breathes and blinks by it.
 * @property {number} [bar] Its health, from 0 to `FULL_BAR`.
 * @property {string | null} [attack] The kind that it winds up for or strikes with.
 * @property {boolean} [reducedMotion] Whether only its face changes.
 */

/** How long each passing mood takes. A beaten boss stays as a heap. */
export const MOOD_SECONDS = { hit: 0.35, striking: 0.8, beaten: 1.8 };

/** The room that it needs on every side to move in, in cells. */
const MARGIN = 1;
const DARK = "#14161f";

/**
 * The cells of a picture, and its eyes, which are the whites of the first two rows that have any.
 * @param {string[]} picture
 */
function anatomy(picture) {
  const [columns, eyeRow] = [picture[0].length, picture.findIndex((row) => row.includes(EYE))];
  const cells = picture.flatMap((letters, row) =>
    [...letters].flatMap((letter, column) => {
      const inEye = [EYE, PUPIL].includes(letter) && row <= eyeRow + 1;
      return letter === "." ? [] : [{ letter, row, column, inEye }];
    }),
  );
  const left = picture[eyeRow].indexOf(EYE);
  const width = picture[eyeRow].slice(left).search(`[^${EYE}]`);
  const eye = { row: eyeRow, width, offset: columns / 2 - left - width / 2 };
  return { cells, columns, rows: picture.length, eye, skin: picture[eyeRow][left - 1] };
}

const BOSSES = BOSS_PICTURES.map(anatomy);

/**
 * The colour of most of a boss.
 * @param {number} boss
 * @param {Pose["palette"]} palette
 */
export function bossColour(boss, palette) {
  return palette.cells[BOSSES[boss].skin];
}

/**
 * How the whole body is moved, in cells, and stretched about its feet.
 * @param {Required<Omit<Pose, "palette" | "bar" | "reducedMotion">>} pose
 * @param {number} fury From 0 to 1.
 */
function movement({ mood, since, time, attack }, fury) {
  const breath = Math.sin(time * 2) * (1 - fury) + Math.sin(time * 5) * fury;
  const body = { x: Math.sin(time * 0.7) * 0.3, y: 0, wide: 1, tall: 1 + 0.02 * breath };
  if (mood === "hit") {
    const left = Math.max(0, 1 - since / MOOD_SECONDS.hit);
    body.x += Math.sin(since * 45) * 0.3 * left;
    body.tall -= 0.07 * left;
  } else if (mood === "winding") {
    const effort = Math.min(1, since / 3);
    body.x += Math.sin(time * 28) * 0.08 * effort;
    if (attack === "spit") body.wide += 0.08 * effort;
    else if (attack === "charge") body.wide = body.tall = 1 - 0.18 * effort;
    else body.y -= 0.8 * effort;
  } else if (mood === "striking") {
    const force = Math.max(0, 1 - since / MOOD_SECONDS.striking) ** 2;
    body.wide += 0.1 * force;
    body.tall += (attack === "charge" ? 0.08 : -0.25) * force;
  }
  return body;
}

/**
 * Where a cell of a beaten boss is: it is thrown up and out, and lands in a heap.
 * @param {(typeof BOSSES)[number]} boss
 * @param {number} index
 * @param {number} since
 */
function scattered({ cells, columns, rows }, index, since) {
  const { row, column } = cells[index];
  const [one, other] = [0.618034, 0.754878].map((step) => ((index + 1) * step) % 1);
  const done = Math.max(0, Math.min(1, (since / MOOD_SECONDS.beaten - 0.35 * other) / 0.65));
  const across = one * (columns + 0.6) - 0.8;
  const down = rows - 1 - other * 3.2 * Math.sin(one * Math.PI) ** 2;
  const hop = 3 * done * (1 - done);
  return {
    x: column + (across - column) * done,
    y: row + (down - row) * done ** 2 - hop,
    turn: done * (other - 0.5) * 5,
  };
}

/**
 * Brows that slant more as it weakens, and the creases of eyes that are shut.
 * @param {CanvasRenderingContext2D} context In cells, from the middle of the feet.
 * @param {(typeof BOSSES)[number]} boss
 * @param {number} frown From 0 to 1.
 * @param {boolean} shut
 */
function drawFace(context, { eye, rows }, frown, shut) {
  const [top, half] = [eye.row - rows, eye.width / 2];
  context.beginPath();
  for (const side of [-1, 1]) {
    const [outer, inner] = [side * (eye.offset + half), side * (eye.offset - half)];
    if (shut) {
      context.moveTo(outer - side * 0.3, top + 0.4);
      context.lineTo(inner + side * 0.3, top + 1);
      context.lineTo(outer - side * 0.3, top + 1.6);
    } else if (frown > 0.15) {
      context.moveTo(outer, top - 0.3 * frown);
      context.lineTo(inner, top + 0.7 * frown);
    }
  }
  context.lineWidth = shut ? 0.35 : 0.25 + 0.35 * frown;
  context.lineCap = context.lineJoin = "round";
  context.strokeStyle = DARK;
  context.stroke();
}

/**
 * Draw a boss in the middle of a box, which it never leaves. The caller clears the canvas.
 * @param {CanvasRenderingContext2D} context
 * @param {number} number Which boss.
 * @param {{x: number, y: number, width: number, height: number}} box In device pixels.
 * @param {Pose} pose
 */
export function drawBoss(context, number, box, pose) {
  const { palette, mood = "idle", since = 0, time = 0, bar = FULL_BAR, attack = null } = pose;
  const boss = BOSSES[number];
  const { cells, columns, rows } = boss;
  const fit = Math.min(box.width / (columns + 2 * MARGIN), box.height / (rows + 2 * MARGIN));
  const size = Math.max(1, Math.floor(fit));
  const [fury, beaten, still] = [1 - bar / FULL_BAR, mood === "beaten", pose.reducedMotion];
  const blinks = !still && mood === "idle" && time % 4 > 3.85;
  const shut = blinks || (mood === "hit" && since < MOOD_SECONDS.hit);
  const attacking = mood === "winding" || mood === "striking";
  const white = attacking || fury > 2 / 3 ? "#ffe9a8" : "#fff";

  context.save();
  context.translate(box.x + box.width / 2, box.y + (box.height + rows * size) / 2);
  context.scale(size, size);
  if (!still && !beaten) {
    const { x, y, wide, tall } = movement({ mood, since, time, attack }, fury);
    context.transform(wide, 0, 0, tall, x, y);
  }
  cells.forEach(({ letter, row, column, inEye }, index) => {
    const place = beaten
      ? scattered(boss, index, still ? Infinity : since)
      : { x: column, y: row, turn: 0 };
    const shown = inEye && shut ? boss.skin : letter;
    context.save();
    context.translate(place.x + 0.5 - columns / 2, place.y + 0.5 - rows);
    context.rotate(place.turn);
    if (shown === EYE || shown === PUPIL) {
      const pupil = fury > 2 / 3 && inEye ? "#c4122f" : DARK;
      context.fillStyle = shown === PUPIL ? pupil : inEye ? white : "#fff";
      context.fillRect(-0.48, -0.48, 0.96, 0.96);
    } else context.drawImage(tile(shown, size, palette), -0.5, -0.5, 1, 1);
    context.restore();
  });
  if (!beaten) drawFace(context, boss, attacking ? Math.max(0.7, fury) : fury, shut);
  context.restore();
}
