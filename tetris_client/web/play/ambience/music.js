/** When the music plays, and how loudly. It is silent in a hidden tab. */

import { runningAudio } from "../../shared/sound.js";
import { dangerOf, Sequencer } from "./sequencer.js";

const BOOK_EVERY_MS = 200;
/** In seconds. A note that is booked with less notice could start in the middle, and click. */
const LEAST_NOTICE = 0.05;
/** In seconds. The page may stall for nearly this long, and the beat stays even. */
const MOST_NOTICE = 0.6;
/** The time constant of a change in loudness, in seconds. */
const FADE = 0.04;
const SAMPLE_MS = 2500;

/** @type {{output: GainNode, sequencer: Sequencer} | undefined} */
let player;
/** @type {number | null} */
let danger = null;
let volume = 0;
let loudness = 0;
let sampleUntil = 0;
let timer = 0;

function book() {
  clearTimeout(timer);
  const plays = (danger !== null || performance.now() < sampleUntil) && !document.hidden;
  if (plays && volume) timer = setTimeout(book, BOOK_EVERY_MS);
  const audio = runningAudio();
  if (!player && audio) {
    const output = new GainNode(audio, { gain: 0 });
    output.connect(audio.destination);
    player = { output, sequencer: new Sequencer(output) };
  }
  if (!player) return;
  const [now, wanted] = [player.output.context.currentTime, plays ? volume : 0];
  if (wanted !== loudness) player.output.gain.setTargetAtTime(wanted, now, FADE);
  loudness = wanted;
  if (loudness) player.sequencer.book(now + LEAST_NOTICE, now + MOST_NOTICE, danger ?? 0);
}

document.addEventListener("visibilitychange", book);

/**
 * This may be called on every frame.
 * @param {number | null} rows The stack's and the waiting garbage's, or null for silence.
 * @param {number} newVolume From 0 to 1.
 */
export function playMusic(rows, newVolume) {
  const isNews = (rows === null) !== (danger === null) || newVolume !== volume;
  [danger, volume] = [rows === null ? null : dangerOf(rows), newVolume];
  if (isNews) book();
}

/**
 * Play a few notes, to set the volume by.
 * @param {number} newVolume
 */
export function sampleMusic(newVolume) {
  [sampleUntil, volume] = [performance.now() + SAMPLE_MS, newVolume];
  book();
}
