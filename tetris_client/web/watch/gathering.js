/** Before play: the invitation, beside who is here. */

import { fill, h, isolated, setText } from "../shared/old/dom.js";
import {
  capitalised,
  counted,
  describeCount,
  describeSet,
  dotted,
  TEAM_NAMES,
  teamName,
} from "../shared/words.js";
import { invitationPanel } from "./invitation.js";
import { nameTag } from "./look.js";
import { PagedGrid } from "./paged-grid.js";
import { describeTerms, listed } from "./words.js";

/** @typedef {{name: string, waited: boolean, note: string}} Chip */
/** @typedef {{team: number | null, chips: Chip[]}} Group */
/** @typedef {{terms: string, heading: string, detail: string, groups: Group[]}} Gathering */

const CHIP = { aspect: 3.6, least: 2.2, most: 7 };

/** @param {Chip} chip */
function chipRow({ name, waited, note }) {
  const remark = note ? h("small", null, note) : waited && h("small.unseen", null, "not ready");
  return h(waited ? "li.waited" : "li", null, nameTag(name), remark);
}

/**
 * @param {import("../shared/net/events.js").RoomState} room
 * @param {number} time The server's.
 * @returns {Gathering}
 */
function inRoom(room, time) {
  const players = room.members.filter((member) => !member.watching);
  const late = players.filter((member) => !member.ready).map((member) => isolated(member.name));
  const count = describeCount(room, time);
  const held =
    room.hold_start && `waiting for ${room.host ? "the host" : "the organiser"} to start`;
  const waiting = late.length ? `waiting for ${listed(late)}` : held || "waiting for more players";
  const teams = room.teams ? [...Array(room.teams).keys()] : [null];
  const ready = `${players.length - late.length} of ${players.length} ready`;
  return {
    terms: dotted(
      room.teams ? `${room.teams} teams` : room.seats > 2 && "Free-for-all",
      capitalised(room.rules),
      room.mode !== "endless" && capitalised(room.mode),
      room.first_to > 1 && `first to ${room.first_to}`,
      room.locked && "password needed",
    ),
    heading: players.length ? ready : "Nobody is here yet",
    detail: dotted(count || (players.length && waiting), describeSet(room)),
    groups: teams.map((team) => ({
      team,
      chips: players
        .filter((member) => team === null || member.team === team)
        .map(({ name, ready, away }) => ({ name, waited: !ready, note: away ? "away" : "" })),
    })),
  };
}

/** @type {(scoreboard: import("./state.js").Scoreboard) => Gathering} */
function inTournament(scoreboard) {
  const chips = scoreboard.entrants.map((name) => ({ name, waited: false, note: "" }));
  return {
    terms: describeTerms(scoreboard),
    heading: chips.length ? counted(chips.length, "entrant") : "Nobody has entered yet",
    detail: scoreboard.state === "open" ? "entries are open" : "making the draw",
    groups: [{ team: null, chips }],
  };
}

/** @type {(spectator: import("./spectator.js").Spectator, now: number) => Gathering} */
function gatheringOf({ state, session, refusal }, now) {
  if (state?.scoreboard) return inTournament(state.scoreboard);
  if (session.room) return inRoom(session.room, session.clock.read(now));
  const nothing = state?.kind === "nothing";
  return {
    terms: "",
    heading: nothing ? "Not open yet" : refusal ? "Cannot watch" : "Connecting…",
    detail: nothing ? "waiting for a room or a tournament of this name" : refusal,
    groups: [],
  };
}

/** @type {(spectator: import("./spectator.js").Spectator) => import("./main.js").View} */
export function gatheringView(spectator) {
  const invitation = invitationPanel(spectator);
  const [heading, detail, columns] = [h("h2"), h("p"), h("div.groups")];
  const roster = h("section.roster", null, h("header", null, heading, detail), columns);
  /** @type {{title: HTMLElement, grid: PagedGrid<Chip>}[]} */
  let lists = [];

  /** @param {Group[]} groups */
  function makeLists(groups) {
    lists = groups.map(({ team }) => ({
      title: h("h3", { hidden: team === null }),
      grid: new PagedGrid(team === null ? "Players" : teamName(team), CHIP, chipRow),
    }));
    const boxes = lists.map(({ title, grid }, index) =>
      h(`div.group.team-${groups[index].team}`, null, title, grid.element),
    );
    fill(columns, ...boxes);
  }

  return {
    element: h("div.gathering", null, invitation.element, roster),
    update(now) {
      const gathering = gatheringOf(spectator, now);
      invitation.update(gathering.terms);
      setText(heading, gathering.heading);
      setText(detail, gathering.detail);
      if (lists.length !== gathering.groups.length) makeLists(gathering.groups);
      gathering.groups.forEach(({ team, chips }, index) => {
        const ready = `${chips.filter((chip) => !chip.waited).length}/${chips.length}`;
        if (team !== null) setText(lists[index].title, `${TEAM_NAMES[team]} ${ready}`);
        lists[index].grid.show(chips, now);
      });
    },
  };
}
