// The teacher's shortest path: one button starts a class, and one more starts each round.

import { bdi, button, h, isolated, redraw } from "../../shared/dom.js";
import { TICKS_PER_SECOND } from "../../shared/generated/constants.js";
import { isLoopback } from "../../shared/links.js";
import { tr, trPlural } from "../../shared/translation.js";
import { section, segments } from "../../shared/ui/controls.js";
import { clockText, dotted, gameName } from "../../shared/words.js";
import { segment } from "../api.js";
import { projectorPath, sharingActions } from "../join-code.js";
import { actAfterAsking } from "../losses.js";
import { showRefusal } from "../organiser.js";
import { Polled } from "../polled.js";
import { isLive, modeOf } from "../room-state.js";
import { buttonBar, pageLink, playerBadge } from "../rows.js";
import { PARTY_MODES } from "../settings.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").RoomDetails} RoomDetails */

/** In seconds. */
const LENGTHS = [60, 120, 180, 300];

/**
 * Make it outside any view.
 * @param {Organiser} organiser
 */
export function classCard(organiser) {
  const room = () => organiser.overview.rooms.find((it) => it.is_class);
  const path = () => {
    const name = room()?.name;
    return name ? `rooms/${segment(name)}` : "";
  };
  /** @type {Polled<RoomDetails>} */
  const polled = new Polled(organiser, path, 0);
  let [isStarting, wasBlocked] = [false, false];

  async function start() {
    if (isStarting) return;
    isStarting = true;
    const tab = openBlankTab();
    wasBlocked = !tab;
    try {
      /** @type {RoomDetails} */
      const details = await organiser.send("POST", "class", { name: tr("Class") });
      tab?.location.replace(location.origin + projectorPath(details.room.name));
      // The next poll must not be the first to take the button away, or it can be pressed again.
      if (!room()) organiser.overview.rooms.push(details.room);
    } catch (error) {
      tab?.close();
      showRefusal(error);
    } finally {
      isStarting = false;
      redraw();
    }
  }

  function view() {
    const [name, details] = [room()?.name, polled.answer];
    if (!name) {
      const about = tr("Everyone plays all the time, and nobody is out. It opens the projector.");
      const big = button(tr("Start a class"), start, "primary", { key: "start" });
      return h("div.card.class-start", { key: "start" }, big, h("p.muted", null, about));
    }
    const body = details
      ? h(
          "div.class-columns",
          null,
          roundControls(organiser, path(), details),
          pupils(organiser, details),
          classLinks(organiser, path(), details, wasBlocked),
        )
      : h("p.muted", null, tr("Loading…"));
    return h("div.class-card", { key: "class" }, section(isolated(name), body));
  }

  return { view, fetch: polled.fetch };
}

/** A browser allows a new tab only in the click itself, before the room's name is known. */
function openBlankTab() {
  const tab = open();
  if (tab) {
    // The new tab has a copy of this one's storage, and the admin key must not go to the projector.
    tab.sessionStorage.clear();
    tab.opener = null;
  }
  return tab;
}

/** @param {RoomDetails} details */
function whoIsHere({ members }) {
  return members.filter((it) => it.present && it.seated);
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {RoomDetails} details
 */
function roundControls(organiser, path, details) {
  const [live, paused] = [isLive(details), details.room.state === "paused"];
  const post = (/** @type {string} */ action) => () => organiser.act("POST", `${path}/${action}`);
  const verb = details.round ? tr("Next round") : tr("Start the round");
  const start = () =>
    actAfterAsking(organiser, { title: tr("Start now?"), verb }, "POST", `${path}/start`);
  const end = () =>
    organiser.confirm(
      tr("End the round?"),
      tr("It stops now, and does not count."),
      tr("End the round"),
      post("end"),
    );
  // While a round is on the big button does nothing, so that a double press cannot pause it.
  const waits = live ? !paused : !whoIsHere(details).length || organiser.acting > 0;
  const label = paused ? tr("Resume") : live ? tr("The round is on") : verb;
  const act = paused ? post("resume") : start;
  const big = button(label, () => waits || act(), "primary", { "aria-disabled": String(waits) });
  const duringRound = buttonBar([
    { label: tr("Pause"), act: post("pause"), disabled: paused },
    { label: tr("End the round"), look: "danger", act: end },
  ]);
  return h("div.stack.round", null, big, live ? duringRound : choices(organiser, path, details));
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {RoomDetails} details
 */
function choices(organiser, path, details) {
  const { settings } = details;
  const change = (/** @type {Partial<typeof settings>} */ it) =>
    organiser.change(path, it, settings, it);
  const { party, ticks, summary } = modeOf(organiser, settings);
  const usual = (ticks ?? 0) / TICKS_PER_SECOND;
  const { time_limit, ...options } = settings.options;
  const length = Number(time_limit || usual);
  const setLength = (/** @type {number} */ seconds) =>
    change({ options: seconds === usual ? options : { ...options, time_limit: seconds } });
  const games = [...new Set([...PARTY_MODES, settings.mode])];
  const lengths = [...new Set([...LENGTHS, length])].sort((a, b) => a - b);
  return [
    segments(tr("Game"), games, gameName, settings.mode, (mode) => change({ mode }), {
      hidesLegend: true,
      help: party ? summary : "",
    }),
    party && segments(tr("Length"), lengths, lengthText, length, setLength, { hidesLegend: true }),
  ];
}

/** @param {number} seconds */
function lengthText(seconds) {
  return seconds % 60
    ? clockText(seconds * TICKS_PER_SECOND)
    : tr("{minutes} min", { minutes: seconds / 60 });
}

/**
 * @param {Organiser} organiser
 * @param {RoomDetails} details
 */
function pupils(organiser, details) {
  const names = whoIsHere(details).map(({ name }) => name);
  names.sort(new Intl.Collator(undefined, { numeric: true }).compare);
  const elsewhere = organiser.overview.players.filter(
    (it) => !it.away && !names.includes(it.name),
  ).length;
  const count = dotted(
    tr("{count} here", { count: names.length }),
    elsewhere && trPlural("{count} other is online", "{count} others are online", elsewhere),
  );
  const chips = names.map((name) =>
    h("li", { key: name }, playerBadge(name, organiser.badgeOf(name)), bdi(name)),
  );
  return h(
    "div.stack.pupils",
    null,
    h("b", null, count),
    names.length
      ? h("ul", { "aria-label": tr("Who is here") }, chips)
      : h("p.muted", null, tr("Pupils scan the code on the projector.")),
  );
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {RoomDetails} details
 * @param {boolean} wasBlocked Whether the browser refused to open the projector's tab.
 */
function classLinks(organiser, path, { room: { name, watching }, settings }, wasBlocked) {
  const ending = {
    title: tr("End the class?"),
    text: tr("Everyone goes to the lobby. The results of its matches stay."),
    verb: tr("End the class"),
  };
  const end = () => actAfterAsking(organiser, ending, "DELETE", path);
  const address = isolated(organiser.link + projectorPath(name));
  const blocked = tr("Your browser did not open the projector. Press Projector.");
  return h(
    "div.stack.links",
    null,
    wasBlocked && !watching && h("p.warning", { role: "alert" }, blocked),
    buttonBar([
      ...sharingActions(organiser, name, settings),
      { label: tr("More settings"), href: pageLink("rooms", name) },
      { label: ending.verb, look: "danger", act: end },
    ]),
    !isLoopback(organiser.link) &&
      h("small", null, tr("On the projector's own computer, open {address}", { address })),
  );
}
