/** What a room that plays a climb or a boss says of it between matches. */

import { named } from "../../shared/catalog.js";
import { h } from "../../shared/dom.js";
import { gameName } from "../../shared/words.js";
import { rowWords } from "../page.js";
import { bossPicture } from "./boss-picture.js";
import { BOSS_NAMES, NEXT_BOSS } from "./generated/words.js";

/**
 * @param {import("../app.js").App} app
 * @param {import("../../shared/generated/events.js").RoomState} room
 */
export function roomCard({ catalog, settings }, { mode, boss }) {
  const { summary } = named(catalog.room_modes, mode);
  const isBoss = mode === "boss";
  return h(
    "div.card.party-card",
    null,
    isBoss ? bossPicture(boss, settings.palette) : h("i.peak"),
    rowWords(isBoss ? NEXT_BOSS({ boss: BOSS_NAMES[boss] }) : gameName(mode), summary),
  );
}
