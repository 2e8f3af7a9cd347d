/** The dialog with the result, whether it verifies, the options, the statistics and the keys. */

import { bdi, button, create, h, isolated } from "../shared/dom.js";
import { say, tr } from "../shared/translation.js";
import { describeHandicap, dotted } from "../shared/words.js";
import { HEADINGS, STATISTIC_MEANINGS } from "./generated/words.js";
import { KEY_HELP, REVIEW_KEY_HELP, TAKE_OVER_KEY_HELP } from "./keys.js";
import {
  dateText,
  figuresOf,
  modeText,
  omissions,
  resultText,
  VERIFICATION,
  verificationText,
} from "./replay-words.js";
import { markNames, REVIEW_MARK_NAMES } from "./seek-bar.js";

/** @typedef {import("./frames.js").Frames} Frames */
/** @typedef {import("../shared/dom.js").Child} Child */

/** Up to this many players have a column each, and more have a row each. */
const MOST_COLUMNS = 4;

/** @param {Frames} frames */
function statisticsTable(frames) {
  const players = frames.seats.map(({ statistics }, seat) => ({
    ...statistics,
    name: frames.names[seat],
  }));
  players.sort((one, other) => (one.place ?? 0) - (other.place ?? 0));
  const figures = players.map((player) => figuresOf(frames, player));
  /** @type {Child[][]} */
  let rows = [
    [tr("Player"), ...Object.keys(figures[0]).map((code) => HEADINGS[code] ?? code)],
    ...players.map(({ name }, index) => [bdi(name), ...Object.values(figures[index])]),
  ];
  if (players.length <= MOST_COLUMNS) rows = rows[0].map((_, at) => rows.map((row) => row[at]));
  const [headings, ...body] = rows;
  const table = h(
    "table",
    null,
    h("thead", null, h("tr", null, ...headings.map((it) => h("th", { scope: "col" }, it)))),
    h(
      "tbody",
      null,
      ...body.map(([heading, ...cells]) =>
        h("tr", null, h("th", { scope: "row" }, heading), ...cells.map((it) => h("td", null, it))),
      ),
    ),
  );
  const meanings = Object.entries(STATISTIC_MEANINGS).map(
    ([code, value]) =>
      code in figures[0] && tr("{label}: {value}", { label: HEADINGS[code], value }),
  );
  return [
    h("div.table", { tabIndex: 0, role: "region", "aria-label": tr("Statistics") }, table),
    h("small.muted", null, dotted(...meanings)),
  ];
}

/** @param {Frames} frames */
function settingsList({ setup, options, names }) {
  const handicaps = setup.handicaps.map(describeHandicap);
  const items = [
    ...options.map((option) => h("li", null, say(option))),
    setup.speed > 1 && h("li", null, tr("Starting speed {speed}", { speed: setup.speed })),
    ...handicaps.map(
      (handicap, seat) =>
        handicap &&
        h("li", null, tr("{name} {handicap}", { name: isolated(names[seat]), handicap })),
    ),
  ].filter(Boolean);
  return items.length
    ? h("ul.chips", null, ...items)
    : h("p.muted", null, tr("None were changed."));
}

/**
 * @param {Frames} frames
 * @param {Child} extras The viewer's switches and links.
 * @param {boolean} reviewed
 * @param {boolean} takesOver
 */
export function detailsDialog(frames, extras, reviewed, takesOver) {
  const { sentence, tone } = VERIFICATION[frames.status];
  const legend = Object.entries({ ...markNames(frames), ...(reviewed && REVIEW_MARK_NAMES) }).map(
    ([kind, name]) => h("li", null, h(`i.mark.${kind}`), name),
  );
  const help = [
    ...KEY_HELP,
    ...(takesOver ? TAKE_OVER_KEY_HELP : []),
    ...(reviewed ? REVIEW_KEY_HELP : []),
  ];
  const keys = help.flatMap(([what, key]) => [h("dt", null, what), h("dd", null, key)]);
  const body = h(
    "div.body",
    null,
    h("p.muted", null, dotted(modeText(frames), dateText(frames))),
    h("p", null, h(`b.${tone}`, null, sentence, " "), verificationText(frames)),
    ...omissions(frames).map((text) => h("p.warning", null, text)),
    ...statisticsTable(frames),
    h("h3", null, tr("Options")),
    settingsList(frames),
    h("h3", null, tr("The timeline")),
    h("ul.chips", null, h("li", null, tr("Chart: stack height")), ...legend),
    h("div.keys", null, h("h3", null, tr("Keys")), h("dl", null, ...keys)),
    h("div.extras", null, extras),
  );
  const title = h("h2", { id: "result" }, resultText(frames));
  const close = button(tr("Close"), () => dialog.close(), "small");
  /** @type {HTMLDialogElement} */
  const dialog = create(
    "dialog.details",
    {
      className: frames.seats.length > MOST_COLUMNS ? "wide" : "",
      "aria-labelledby": "result",
      onclick: ({ target }) => target === dialog && dialog.close(),
    },
    h("header", null, title, close),
    body,
  );
  return dialog;
}
