// The points table, each player's events, and the start of a new season.

import { h, isolated } from "../shared/dom.js";
import { grouped, say, tr, trPlural } from "../shared/translation.js";
import { choice, section } from "../shared/ui/controls.js";
import { DATE_LOCALE, dotted, listed, ordinal } from "../shared/words.js";
import { download, segment } from "./api.js";
import {
  ANOTHER_ROOM_COUNTS,
  NO_POINTS_YET,
  PLACE_AMONG,
  POINTS_TO_COME,
  SEASON_NUMBER,
  SEASON_SINCE,
  UNNAMED_ROOM,
} from "./generated/words.js";
import { showRefusal } from "./organiser.js";
import { Polled } from "./polled.js";
import { buttonBar, rowList } from "./rows.js";

/** @typedef {import("./organiser.js").Organiser} Organiser */
/** @typedef {import("./rows.js").Row} Row */
/**
 * @typedef {{number: number, began: string | null, ended: string | null}} Season
 * @typedef {{id: string, kind: "tournament" | "room", name: string, date: string, players: number,
 *   left_out: boolean}} SeasonEvent
 * @typedef {SeasonEvent & {place: number, points: number, counts: boolean}} Award
 * @typedef {{place: number, name: string, points: number, matches: number, wins: number,
 *   events: number, player: string}} PointsRow
 * @typedef {{rule_phrase: import("../shared/generated/events.js").Phrase, table: PointsRow[],
 *   events: SeasonEvent[], unfinished: string[], season: number | null, seasons: Season[]}} Points
 */

const PLACES_SHOWN = 100;
const FRESH_SECONDS = 5;

/** @param {string} date */
const dayText = (date) => new Date(date).toLocaleDateString(DATE_LOCALE, { dateStyle: "medium" });

/** @param {Season} season */
function seasonText({ number, began, ended }) {
  if (!ended)
    return began ? SEASON_SINCE({ number, date: dayText(began) }) : SEASON_NUMBER({ number });
  const to = dayText(ended);
  return began
    ? tr("Season {number}, from {from} to {to}", { number, from: dayText(began), to })
    : tr("Season {number}, until {to}", { number, to });
}

export class PointsPanel {
  /** @type {"current" | "filtered" | number} A number is that of an earlier season. */
  #which = "current";
  /** @type {Season[]} They outlast an answer, so that the list stays while the next one comes. */
  #seasons = [];
  #organiser;
  #filters;
  /** @type {Polled<Points>} */
  #points;

  /**
   * @param {Organiser} organiser
   * @param {() => URLSearchParams} filters The dates, room and tournament of the results.
   */
  constructor(organiser, filters) {
    this.#organiser = organiser;
    this.#filters = filters;
    this.#points = new Polled(organiser, () => `points?${this.#query}`, FRESH_SECONDS);
  }

  get #query() {
    if (this.#which === "current") return "";
    if (this.#which !== "filtered") return `season=${this.#which}`;
    const query = this.#filters();
    // With no filter at all, the server would give only this season.
    if (!query.has("from")) query.set("from", "1970-01-02");
    return String(query);
  }

  /** @type {import("./organiser.js").Fetch} */
  fetch = async () => {
    const take = await this.#points.fetch();
    return () => {
      take();
      // Another console may have undone the season that was chosen.
      if (this.#points.answer === null) this.#which = "current";
      this.#seasons = this.#points.answer?.seasons ?? this.#seasons;
    };
  };

  followFilters() {
    this.#which = "filtered";
  }

  view() {
    const points = this.#points.answer;
    const current = this.#seasons.at(-1);
    const earlier = this.#seasons.slice(0, -1).map(({ number }) => number);
    /** @param {"current" | "filtered" | number} which */
    const text = (which) => {
      if (which === "filtered") return tr("The results chosen above");
      const season = which === "current" ? current : this.#seasons[which - 1];
      return season ? seasonText(season) : "";
    };
    // On a phone the list is too narrow for the dates.
    const chosen = this.#seasons.find(
      (it) => it.number === points?.season && current?.number !== 1,
    );
    const save = () => download(`points.csv?${this.#query}`, "points.csv").catch(showRefusal);
    const names = listed(points?.unfinished.map(isolated) ?? []);
    return section(
      tr("Points"),
      choice(tr("Table"), ["current", ...earlier.reverse(), "filtered"], text, this.#which, (it) =>
        this.#show(it),
      ),
      chosen && h("small", null, seasonText(chosen)),
      buttonBar([
        { label: tr("Download points"), act: save },
        { label: tr("All events"), act: () => this.#showEvents() },
        { label: tr("New season"), act: () => this.#offerNewSeason() },
        current !== undefined &&
          current.number > 1 && {
            label: tr("Undo new season"),
            act: () => this.#offerUndo(current),
          },
      ]),
      points && [
        h("small", null, say(points.rule_phrase)),
        names && h("p.muted", null, POINTS_TO_COME({ names })),
        rowList(
          tr("Points"),
          points.table.slice(0, PLACES_SHOWN).map((row) => this.#row(row)),
          NO_POINTS_YET,
        ),
        points.table.length > PLACES_SHOWN && h("small", null, tr("The download has the rest.")),
      ],
    );
  }

  /** @param {"current" | "filtered" | number} which */
  #show(which) {
    this.#which = which;
    this.#organiser.refresh();
  }

  /**
   * @param {PointsRow} row
   * @returns {Row}
   */
  #row({ place, name, points, matches, wins, events, player }) {
    const played = tr("{played} played, {won} won", { played: matches, won: wins });
    return {
      key: player,
      title: name,
      isPerson: true,
      badge: this.#organiser.badgeOf(name),
      place: ordinal(place),
      note: dotted(trPlural("{count} event", "{count} events", events), played),
      figure: grouped(points),
      actions: [{ label: tr("Events"), act: () => this.#showEventsOf(player, name) }],
    };
  }

  /**
   * @param {string} player
   * @param {string} name
   */
  #showEventsOf(player, name) {
    const path = () => `points/${segment(player)}?${this.#query}`;
    /** @type {Polled<{events: Award[]}>} */
    const awards = new Polled(this.#organiser, path, FRESH_SECONDS);
    const view = () => rowList(tr("Events"), awards.answer?.events.map(awardRow) ?? []);
    const title = tr("The events of {name}", { name: isolated(name) });
    this.#organiser.openLive({ title, view }, awards.fetch);
  }

  #showEvents() {
    const rows = () => this.#points.answer?.events.map((it) => eventRow(this.#organiser, it)) ?? [];
    const view = () => [
      h("p.muted", null, tr("Leave out a trial run, and nobody gets points for it.")),
      rowList(tr("Events"), rows(), tr("No event has finished yet.")),
    ];
    this.#organiser.dialogs.open({ title: tr("All events"), view });
  }

  #offerNewSeason() {
    const effect = tr(
      "Everyone starts again from 0 points. This season's table is kept, and ratings and bests stay. A tournament that is under way counts in the new season.",
    );
    this.#organiser.confirm(tr("Start a new season?"), effect, tr("Start"), () => {
      this.#which = "current";
      this.#organiser.act("POST", "seasons");
    });
  }

  /** @param {Season} season */
  #offerUndo({ number }) {
    const effect = tr("Season {earlier} goes on, with the events of season {number} added to it.", {
      earlier: number - 1,
      number,
    });
    this.#organiser.confirm(tr("Undo the new season?"), effect, tr("Undo"), () => {
      this.#which = "current";
      this.#organiser.act("DELETE", `seasons/${number}`);
    });
  }
}

/**
 * @param {Award} award
 * @returns {Row}
 */
function awardRow({ id, name, date, place, players, points, counts }) {
  const among = PLACE_AMONG({ place: ordinal(place), players });
  return {
    key: id,
    title: name || UNNAMED_ROOM,
    faded: !counts,
    note: dotted(among, dayText(date), !counts && ANOTHER_ROOM_COUNTS),
    figure: `+${points}`,
  };
}

/**
 * @param {Organiser} organiser
 * @param {SeasonEvent} event
 * @returns {Row}
 */
function eventRow(organiser, { id, kind, name, date, players, left_out }) {
  const size =
    kind === "tournament"
      ? tr("a tournament of {players}", { players })
      : tr("a room of {players}", { players });
  const leaveOut = () => organiser.act("POST", "left-out-events", { event: id });
  const putBack = () => organiser.act("DELETE", `left-out-events/${segment(id)}`);
  return {
    key: id,
    title: name || UNNAMED_ROOM,
    faded: left_out,
    note: dotted(left_out && tr("left out"), size, dayText(date)),
    actions: [
      left_out
        ? { label: tr("Put back"), act: putBack }
        : { label: tr("Leave out"), act: leaveOut },
    ],
  };
}
