// One room: its match, its score and its members.

import { speedsOf } from "../shared/catalog.js";
import { h, isolated } from "../shared/dom.js";
import { TEAM_NAMES } from "../shared/generated/words.js";
import { tr, trContext, trPlural } from "../shared/translation.js";
import { section, toggle } from "../shared/ui/controls.js";
import { speedText } from "../shared/ui/room-settings.js";
import { describeHandicap, dotted, teamName } from "../shared/words.js";
import { segment } from "./api.js";
import { detailPage } from "./detail-page.js";
import { choiceField, numberField } from "./forms.js";
import {
  ADD_BOT,
  BOT_LEVEL,
  BOT_TRAITS,
  CLEAR_HANDICAPS,
  SUGGEST_HANDICAPS,
} from "./generated/words.js";
import { sharingActions } from "./join-code.js";
import { actAfterAsking, sendAfterAsking } from "./losses.js";
import { openPlayer } from "./people/player-dialog.js";
import { downloadResults } from "./results.js";
import { isLive, modeOf } from "./room-state.js";
import { describeRoom } from "./rooms.js";
import { buttonBar, pageLink, rowList } from "./rows.js";
import { describeSettings, openSettings, PARTY_MODES } from "./settings.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./answers.js").RoomDetails} RoomDetails */
/** @typedef {import("./answers.js").MemberRow} MemberRow */

const GRAVITIES = [100, 75, 50, 25, 10];

/**
 * @param {Organiser} organiser
 * @param {string} name
 * @returns {import("./organiser.js").Page}
 */
export function roomPage(organiser, name) {
  const path = `rooms/${segment(name)}`;

  function changeSettings() {
    const current = () =>
      page.details && { settings: page.details.settings, playing: isLive(page.details) };
    const omitted = page.details?.room.tournament ? ["teams", "seats", ...PARTY_MODES] : [];
    const hasScore = () =>
      Boolean(page.details?.round || page.details?.members.some((it) => it.wins));
    openSettings(organiser, path, current, omitted, hasScore);
  }

  function offerClosing() {
    const title = tr("Close {name}?", { name: isolated(name) });
    const text = tr("Everyone goes to the lobby. The results of its matches stay.");
    actAfterAsking(organiser, { title, text, verb: tr("Close the room") }, "DELETE", path);
  }

  /** @param {RoomDetails} details */
  function describe(details) {
    const { room, settings } = details;
    const hold = toggle(
      tr("Hold the start"),
      settings.hold_start,
      (hold_start) => organiser.change(path, { hold_start }, settings, { hold_start }),
      { help: tr("No match starts until you start it") },
    );
    const members = details.members.map((member) => memberRow(organiser, path, details, member));
    const removed = details.removed.map((player) => {
      const act = () => organiser.act("DELETE", `${path}/removals/${segment(player)}`);
      return { title: player, actions: [{ label: tr("Let back"), act }] };
    });
    const nobody = tr("Nobody is here yet. Show them the link.");
    const body = h(
      "div.stack",
      null,
      section(tr("The match"), buttonBar(matchActions(organiser, path, details)), hold),
      section(
        tr("Members"),
        handicapActions(organiser, path, details),
        rowList(tr("Members"), members, nobody, true),
        !room.tournament && buttonBar([{ label: ADD_BOT, act: () => askForBot(organiser, path) }]),
      ),
      removed.length > 0 && section(tr("Removed"), rowList(tr("Removed"), removed, "", true)),
    );
    const actions = [
      ...sharingActions(organiser, name, details.settings),
      { label: tr("Settings"), act: changeSettings },
      { label: tr("Download CSV"), act: () => downloadResults("results", { room: name }) },
      room.tournament
        ? { label: tr("Its tournament"), href: pageLink("tournaments", room.tournament) }
        : { label: tr("Close the room"), look: "danger", act: offerClosing },
    ];
    return { about: dotted(describeRoom(room), describeSettings(settings)), actions, body };
  }

  /** @type {ReturnType<typeof detailPage<RoomDetails>>} */
  const page = detailPage(name, () => path, describe);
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
  const { party } = modeOf(organiser, details.settings);
  const post = (/** @type {string} */ action) => () => organiser.act("POST", `${path}/${action}`);
  /** @type {(question: import("./losses.js").Question, action: string, body?: object) => {label: string, act: () => void}} */
  const asking = (question, action, body) => ({
    label: question.verb,
    act: () => actAfterAsking(organiser, question, "POST", `${path}/${action}`, body),
  });
  /** @type {(verb: string, everyone: boolean) => ReturnType<typeof asking>} */
  const start = (verb, everyone) =>
    asking({ title: tr("Start now?"), verb }, "start", { everyone });
  const pause =
    details.room.state === "paused"
      ? { label: tr("Resume"), act: post("resume") }
      : { label: tr("Pause"), act: post("pause") };
  const ending = {
    title: tr("End the match?"),
    text: party ? tr("It stops now, and does not count.") : tr("A set then waits for you."),
    verb: tr("End the match"),
  };
  const replaying = { title: tr("Replay the round?"), verb: tr("Replay the round") };
  const match = details.round;
  return [
    { ...(live ? pause : start(tr("Start with everyone"), true)), look: "primary" },
    !live && start(tr("Start with those ready"), false),
    live && { ...asking(ending, "end"), look: "danger" },
    match !== null && { ...asking(replaying, "replay", { match }), look: "danger" },
  ];
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {RoomDetails} details
 */
function handicapActions(organiser, path, details) {
  const { party, attacks } = modeOf(organiser, details.settings);
  if (party || isLive(details) || !details.members.some((it) => it.seated)) return null;
  const question = { title: tr("Change the handicaps?"), verb: tr("Change them") };
  const set = (/** @type {boolean} */ suggested) => () =>
    actAfterAsking(organiser, question, "POST", `${path}/handicaps`, { suggested });
  const disabled = !details.members.some((it) => describeHandicap(it.handicap));
  return buttonBar([
    attacks && { label: SUGGEST_HANDICAPS, act: set(true) },
    { label: CLEAR_HANDICAPS, act: set(false), disabled },
  ]);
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
  const seat = isLive(details) ? tr("seated") : member.ready ? tr("ready") : tr("not ready");
  const canChange = seated && !isLive(details);
  const { teams } = details.settings;
  const { party } = modeOf(organiser, details.settings);
  const question = { title: tr("Remove {name}?", { name: isolated(name) }), verb: tr("Remove") };
  const remove = () =>
    actAfterAsking(organiser, question, "POST", `${path}/removals`, { player: name });
  return {
    title: name,
    isPerson: true,
    badge: organiser.badgeOf(name),
    faded: !member.present || !seated,
    note: dotted(
      member.present ? (seated ? seat : tr("watching")) : tr("away"),
      seated && !party && trPlural("{count} win", "{count} wins", member.wins),
      !party && details.champions.includes(name) && tr("took the set"),
      seated && team !== null && teamName(team),
      describeHandicap(member.handicap),
    ),
    actions: [
      canChange &&
        !party && {
          label: trContext("the score of a set", "Score"),
          act: () => askForWins(organiser, path, member),
        },
      canChange &&
        (!party || teams > 0) && {
          label: party ? tr("Team") : teams ? tr("Team, handicap") : tr("Handicap"),
          act: () => askForTerms(organiser, path, teams, party, member),
        },
      !member.level && { label: tr("More"), act: () => openPlayer(organiser, name) },
      member.level > 0 && member.present && { label: tr("Remove"), look: "danger", act: remove },
    ],
    unshown: [member, teams, party],
  };
}

/** @type {(organiser: Organiser, path: string) => void} */
function askForBot(organiser, path) {
  const levels = BOT_TRAITS.map((_, index) => index + 1);
  const describe = (/** @type {number} */ level) =>
    dotted(BOT_LEVEL({ level }), BOT_TRAITS[level - 1]);
  const field = choiceField(tr("Bot level"), levels, describe, 1);
  const add = () => organiser.send("POST", `${path}/bots`, { level: field.value });
  organiser.ask(ADD_BOT, ADD_BOT, add, field.view);
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {MemberRow} member
 */
function askForWins(organiser, path, { name, wins }) {
  const field = numberField(tr("Wins"), wins);
  const correct = () => organiser.send("POST", `${path}/score`, { wins: { [name]: field.value } });
  organiser.ask(
    tr("The score of {name}", { name: isolated(name) }),
    tr("Correct the score"),
    correct,
    field.view,
  );
}

/**
 * @param {Organiser} organiser
 * @param {string} path
 * @param {number} teams
 * @param {boolean} isParty Whether the game has no handicaps.
 * @param {MemberRow} member
 */
function askForTerms(organiser, path, teams, isParty, member) {
  const numbers = Array.from({ length: teams }, (_, number) => number);
  const team = choiceField(tr("Team"), numbers, (number) => TEAM_NAMES[number], member.team ?? 0);
  const sent = numberField(tr("Garbage sent, per cent"), member.handicap.sent);
  const received = numberField(tr("Garbage received, per cent"), member.handicap.received);
  const speed = choiceField(
    tr("Starting speed"),
    [null, ...speedsOf(organiser.catalog)],
    speedText,
    member.handicap.speed,
  );
  const percentText = (/** @type {number} */ percent) => tr("{percent}%", { percent });
  const gravity = choiceField(
    tr("Gravity"),
    GRAVITIES,
    percentText,
    member.handicap.gravity,
    tr("Below 100%, pieces fall more slowly"),
  );
  const question = { title: tr("Change the team or handicap?"), verb: tr("Change it") };
  const assign = () =>
    sendAfterAsking(organiser, question, "POST", `${path}/assign`, {
      player: member.name,
      team: teams ? team.value : null,
      handicap: {
        sent: sent.value,
        received: received.value,
        speed: speed.value,
        gravity: gravity.value,
      },
    });
  const fields = () => [
    teams > 0 && team.view(),
    !isParty && [sent, received, speed, gravity].map((it) => it.view()),
  ];
  organiser.ask(member.name, tr("Set"), assign, fields);
}
