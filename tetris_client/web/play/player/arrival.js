// Following a link: who it says the player is, and where it leads.

import { readLink } from "../../shared/links.js";
import { seatOfTab } from "../../shared/net/identity.js";
import { tab } from "../../shared/storage.js";
import { messageDialog } from "../../shared/ui/prompts.js";
import { NOT_A_CODE, YOUR_CODE } from "../generated/words.js";
import { isCode } from "./codes.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {ReturnType<typeof readLink>} PageLink */

/** Codes are tried one at a time, since a try that is dropped may have taken the seat already. */
let trying = Promise.resolve();

/**
 * Read the address, and take any code out of it, and so out of the tab's history.
 * @returns {PageLink}
 */
export function takeLink() {
  const link = readLink(location);
  if (isCode(link.name)) [link.name, link.code] = ["", link.code || link.name];
  if (!link.code) return link;
  const url = new URL(location.href);
  url.hash = "";
  url.searchParams.delete("name");
  history.replaceState(history.state, "", url);
  return link;
}

/**
 * @param {PageLink} link
 * @param {boolean} isReload
 * @param {import("./memory.js").Memory} memory
 * @returns {import("../../shared/net/protocol.js").Who}
 */
export function firstWho({ name, code }, isReload, memory) {
  const seat = seatOfTab(tab);
  // A code may be another child's, and then the one who was in this tab has a room to leave.
  if (code && seat?.player && !seat.moved) return { ...memory.recall(true), returning: true };
  if (code) return { name: isCode(code) ? code : "", typed: true };
  return { ...(name ? { name } : memory.recall(isReload)), returning: isReload };
}

/**
 * @param {App} app
 * @param {PageLink} link
 * @param {"opened" | "reloaded" | "later"} when The page's first connection has shown a first code.
 */
export function followLink(app, link, when) {
  const { code, page, entry } = link;
  if (code && app.name) {
    trying = trying.then(() => switchByCode(app, link));
    return;
  }
  const { identification } = app;
  const isNobody = identification.step.name === "visiting";
  if (isCode(code) && when === "later") identification.give(code);
  // After a reload, the seat that the address names is usually still there. And one who opens a
  // link in the tab that they were playing alone in has left that game on purpose.
  const how = { resumes: when === "reloaded", endsSolo: Boolean(seatOfTab(tab)?.resume) };
  // The one try that counts begins at once only for a link that says whose it is.
  const first = entry?.type === "solo" && entry.daily && !link.name ? "daily" : "";
  if (entry && (isCode(code) || !isNobody)) app.enter(entry, { ...how, page: first });
  if (code && !isCode(code)) identification.visit(NOT_A_CODE);
  else app.go(isNobody ? "" : page);
}

/**
 * The page has a player already, who keeps their seat unless the code is someone else's.
 * @param {App} app
 * @param {PageLink} link
 */
async function switchByCode(app, { code, entry }) {
  const { identification, session } = app;
  await new Promise((resolve) => {
    const check = () => (app.isPlaced || session.lost || session.interrupted) && resolve(null);
    session.subscribe(check);
    check();
  });
  app.profile.flush();
  app.dialogs.closeAll();
  const tried = isCode(code) ? await identification.tryCode(code) : null;
  if (!tried?.welcome) {
    identification.endTrial(false);
    app.dialogs.open(messageDialog(YOUR_CODE, tried?.lost ?? NOT_A_CODE));
    return;
  }
  const isAnother = tried.welcome.player !== session.welcome?.player;
  function go() {
    identification.endTrial(true);
    if (isAnother) app.clearPlayer();
    if (entry) app.enter(entry);
  }
  if (isAnother) app.confirmTurn(go, () => identification.endTrial(false));
  else go();
}
