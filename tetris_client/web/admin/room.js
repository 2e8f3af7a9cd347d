// One room: its match, its score and its members.

import { speedsOf } from "../shared/catalog.js";
import { section, toggle } from "../shared/old/controls.js";
import { h, isolated } from "../shared/old/dom.js";
import { counted, describeHandicap, dotted, TEAM_NAMES, teamName } from "../shared/words.js";
import { segment } from "./api.js";
import { detailPage } from "./detail-page.js";
import { choiceField, numberField } from "./fields.js";
import { sharingActions } from "./join-code.js";
import { openPlayer } from "./player-dialog.js";
import { downloadResults } from "./results.js";
import { describeRoom } from "./rooms.js";
import { buttonBar, rowList, viewLink } from "./rows.js";
import { describeSettings, openSettings } from "./settings.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./answers.js").RoomDetails} RoomDetails */
/** @typedef {import("./answers.js").MemberRow} MemberRow */

const isLive = (/** @type {RoomDetails} */ { room }) => ["playing", "paused"].includes(room.state);

/**
 * @param {Organiser} organiser
 * @param {string} name
 * @returns {import("./organiser.js").View}
 */
export function roomView(organiser, name) {
  const path = `rooms/${segment(name)}`;
  const controls = buttonBar();
  const hold = toggle(
    "Hold the start",
    (hold_start) => organiser.act("PATCH", path, { hold_start }),
    "No match starts until you start it",
  );
  const members = rowList("Members", "Nobody is here yet. Show them the link.", true);
  const removed = rowList("Removed", "", true);
  const removals = section("Removed", removed.element);
  const body = h(
    "div.stack",
    null,
    section("The match", controls.element, hold.element),
    section("Members", members.element),
    removals,
  );

  function changeSettings() {
    const current = () =>
      page.details && { settings: page.details.settings, playing: isLive(page.details) };
    openSettings(organiser, path, current, page.details?.room.tournament ? ["teams", "seats"] : []);
  }

  function offerClosing() {
    const text = "Any match there is stopped, and everyone goes to the lobby. Its results stay.";
    organiser.confirm(`Close ${isolated(name)}?`, text, "Close the room", () =>
      organiser.act("DELETE", path),
    );
  }

  /** @param {RoomDetails} details */
  function show(details) {
    const { room, settings } = details;
    controls.show(matchActions(organiser, path, details));
    hold.set(settings.hold_start);
    members.show(details.members.map((member) => memberRow(organiser, path, details, member)));
    removals.hidden = !details.removed.length;
    removed.show(
      details.removed.map((player) => {
        const act = () => organiser.act("DELETE", `${path}/removals/${segment(player)}`);
        return { title: player, actions: [{ label: "Let back", act }] };
      }),
    );
    const actions = [
      ...sharingActions(organiser, name),
      { label: "Settings", act: changeSettings },
      { label: "Download CSV", act: () => downloadResults("results", { room: name }) },
      room.tournament
        ? { label: "Its tournament", href: viewLink("tournaments", room.tournament) }
        : { label: "Close the room", look: "danger", act: offerClosing },
    ];
    return { about: dotted(describeRoom(room), describeSettings(settings)), actions };
  }

  /** @type {ReturnType<typeof detailPage<RoomDetails>>} */
  const page = detailPage(name, () => path, show, body);
  return page;
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {RoomDetails} details
 * @returns {import("./rows.js").Actions}
 */
function matchActions(organiser, path, details) {
  const live = isLive(details);
  /** @type {(action: string, body?: object) => () => void} */
  const post = (action, body) => () => organiser.act("POST", `${path}/${action}`, body);
  /** @type {(label: string, text: string, action: string) => import("./rows.js").Action} */
  const risky = (label, text, action) => ({
    label,
    look: "danger",
    act: () => organiser.confirm(`${label}?`, text, label, post(action)),
  });
  const pause =
    details.room.state === "paused"
      ? { label: "Resume", act: post("resume") }
      : { label: "Pause", act: post("pause") };
  const replay = live
    ? "The round in play stops, and counts for nobody."
    : "The last round is taken off the score, and its result is voided.";
  return [
    { ...(live ? pause : { label: "Start with everyone", act: post("start") }), look: "primary" },
    !live && { label: "Start with those ready", act: post("start", { everyone: false }) },
    live && risky("End the match", "It stops with no winner. A set then waits for you.", "end"),
    (live || details.matches.length > 0) && risky("Replay the round", replay, "replay"),
  ];
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {RoomDetails} details
 * @param {MemberRow} member
 * @returns {import("./rows.js").Row}
 */
function memberRow(organiser, path, details, member) {
  const { name, seated, team } = member;
  const seat = isLive(details) ? "seated" : member.ready ? "ready" : "not ready";
  const canChange = seated && !isLive(details);
  return {
    title: name,
    isPerson: true,
    faded: !member.present || !seated,
    note: dotted(
      member.present ? (seated ? seat : "watching") : "away",
      seated && counted(member.wins, "win"),
      details.champions.includes(name) && "took the set",
      seated && team !== null && teamName(team),
      describeHandicap(member.handicap),
    ),
    actions: [
      canChange && { label: "Score", act: () => askForWins(organiser, path, member) },
      canChange && {
        label: details.settings.teams ? "Team, handicap" : "Handicap",
        act: () => askForTerms(organiser, path, details.settings.teams, member),
      },
      { label: "More", act: () => openPlayer(organiser, name) },
    ],
  };
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {MemberRow} member
 */
function askForWins(organiser, path, { name, wins }) {
  const field = numberField("Wins", wins);
  const correct = () => organiser.send("POST", `${path}/score`, { wins: { [name]: field.value } });
  organiser.ask(`The score of ${isolated(name)}`, "Correct the score", correct, field.element);
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {number} teams
 * @param {MemberRow} member
 */
function askForTerms(organiser, path, teams, member) {
  const numbers = Array.from({ length: teams }, (_, number) => number);
  const team = choiceField("Team", numbers, (number) => TEAM_NAMES[number], member.team ?? 0);
  const sent = numberField("Garbage sent, per cent", member.handicap.sent);
  const received = numberField("Garbage received, per cent", member.handicap.received);
  const speed = choiceField(
    "Starting speed",
    [null, ...speedsOf(organiser.catalog)],
    (rows) => (rows ? `${rows} a second` : "The room's"),
    member.handicap.speed,
  );
  const assign = () =>
    organiser.send("POST", `${path}/assign`, {
      player: member.name,
      team: teams ? team.value : null,
      handicap: { sent: sent.value, received: received.value, speed: speed.value },
    });
  const fields = [teams > 0 && team.element, sent.element, received.element, speed.element];
  organiser.ask(member.name, "Set", assign, ...fields);
}
