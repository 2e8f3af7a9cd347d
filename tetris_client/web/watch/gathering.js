/** Before play: the invitation, beside who is here. */

import { h, isolated } from "../shared/dom.js";
import { TEAM_NAMES } from "../shared/generated/words.js";
import { tr, trPlural } from "../shared/translation.js";
import { roomCount } from "../shared/ui/counts.js";
import { dotted, modeName, rulesName, teamName } from "../shared/words.js";
import {
  BOSS_NAMES,
  FIRST_TO_NOTE,
  READY_COUNT,
  WAITING_FOR_NAMES_NOTE,
} from "./generated/words.js";
import { invitationPanel } from "./invitation.js";
import { nameTag } from "./look.js";
import { PagedGrid } from "./paged-grid.js";
import { bossFigure } from "./party/boss-figure.js";
import { describeScore, describeTerms, shortList } from "./words.js";

/** @typedef {{name: string, badge: string, waited: boolean, note: string}} Chip */
/** @typedef {{team: number | null, chips: Chip[]}} Group */
/** @typedef {{terms: string, heading: string, detail: string, groups: Group[]}} Gathering */

const CHIP = { aspect: 3.6, least: 2.2, most: 7 };

/** @param {import("../shared/generated/events.js").RoomState | null} room */
export function isParty(room) {
  return room?.mode === "climb" || room?.mode === "boss";
}

/** @param {Chip} chip */
function chipRow({ name, badge, waited, note }) {
  const remark = note ? h("small", null, note) : waited && h("small.unseen", null, tr("not ready"));
  return h(waited ? "li.waited" : "li", null, nameTag(name, badge), remark);
}

/**
 * @param {import("../shared/generated/events.js").RoomState} room
 * @param {import("./spectator.js").Spectator} spectator
 * @returns {Gathering}
 */
function inRoom(room, spectator) {
  const count = roomCount(spectator.session);
  const players = room.members.filter((member) => !member.watching);
  // A class starts with everyone, so no child is named for keeping it waiting.
  const needsReady = !(isParty(room) && room.hold_start && !room.host);
  const unready = players.filter((member) => needsReady && !member.ready);
  const late = unready.map((member) => isolated(member.name));
  const held = room.host
    ? tr("waiting for the host to start")
    : tr("waiting for the organiser to start");
  const idle = room.hold_start ? held : tr("waiting for more players");
  const waiting = late.length ? WAITING_FOR_NAMES_NOTE({ names: shortList(late) }) : idle;
  const teams = room.teams ? [...Array(room.teams).keys()] : [null];
  const ready = needsReady
    ? READY_COUNT({ ready: players.length - late.length, total: players.length })
    : trPlural("{count} player", "{count} players", players.length);
  return {
    terms: dotted(
      room.teams
        ? trPlural("{count} team", "{count} teams", room.teams)
        : room.seats > 2 && !isParty(room) && tr("Free-for-all"),
      rulesName(room.rules),
      room.mode !== "endless" && modeName(room.mode),
      room.mode === "boss" && BOSS_NAMES[room.boss],
      room.first_to > 1 && FIRST_TO_NOTE({ wins: room.first_to }),
      room.locked && tr("password needed"),
    ),
    heading: players.length ? ready : tr("Nobody is here yet"),
    detail: dotted(
      count || (players.length && waiting),
      !isParty(room) && describeScore(spectator, room),
    ),
    groups: teams.map((team) => ({
      team,
      chips: players
        .filter((member) => team === null || member.team === team)
        .map(({ name, badge, ready, away }) => ({
          name,
          badge,
          waited: needsReady && !ready,
          note: away ? tr("away") : "",
        })),
    })),
  };
}

/** @type {(scoreboard: import("./state.js").Scoreboard) => Gathering} */
function inTournament(scoreboard) {
  const chips = scoreboard.entrants.map((name, entrant) => ({
    name,
    badge: scoreboard.badges[entrant],
    waited: false,
    note: "",
  }));
  const entries = scoreboard.may_enter ? tr("entries are open") : tr("waiting for the start");
  return {
    terms: describeTerms(scoreboard),
    heading: chips.length
      ? trPlural("{count} entrant", "{count} entrants", chips.length)
      : tr("Nobody has entered yet"),
    detail: scoreboard.state === "open" ? entries : tr("making the draw"),
    groups: [{ team: null, chips }],
  };
}

/** @type {(spectator: import("./spectator.js").Spectator) => Gathering} */
function gatheringOf(spectator) {
  const { state, session, refusal } = spectator;
  if (state?.scoreboard) return inTournament(state.scoreboard);
  if (session.room) return inRoom(session.room, spectator);
  const nothing = state?.kind === "nothing";
  return {
    terms: "",
    heading: nothing ? tr("Not open yet") : refusal ? tr("Cannot watch") : tr("Connecting…"),
    detail: nothing ? tr("waiting for a room or a tournament of this name") : refusal,
    groups: [],
  };
}

/** @type {(spectator: import("./spectator.js").Spectator) => import("./main.js").Screen} */
export function gatheringScreen(spectator) {
  const everyone = new PagedGrid(tr("Players"), CHIP, chipRow);
  const byTeam = TEAM_NAMES.map((_, team) => new PagedGrid(teamName(team), CHIP, chipRow));
  const bosses = BOSS_NAMES.map((_, boss) => bossFigure(boss));

  function nextBoss() {
    const { room } = spectator.session;
    return room?.mode === "boss" ? bosses[room.boss] : null;
  }

  /** @type {(group: Group, now: number) => import("../shared/dom.js").Child} */
  function groupView({ team, chips }, now) {
    const ready = `${chips.filter((chip) => !chip.waited).length}/${chips.length}`;
    const title = team !== null && h("h3", null, `${TEAM_NAMES[team]} ${ready}`);
    const grid = team === null ? everyone : byTeam[team];
    return h(`div.group.team-${team}`, { key: `${team}` }, title, grid.view(chips, now));
  }

  /** @param {number} now */
  function view(now) {
    const { terms, heading, detail, groups } = gatheringOf(spectator);
    const roster = h(
      "section.roster",
      null,
      nextBoss()?.element,
      h("header", null, h("h2", null, heading), h("p", null, detail)),
      h(
        "div.groups",
        null,
        groups.map((group) => groupView(group, now)),
      ),
    );
    return h("div.gathering", null, invitationPanel(spectator, terms), roster);
  }

  function close() {
    for (const boss of bosses) boss.close();
  }

  return { view, frame: (time) => nextBoss()?.draw({ time }), close };
}
