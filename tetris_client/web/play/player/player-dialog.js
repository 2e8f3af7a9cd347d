// A player's own dialog: their name, badge, controls and devices.

import { bdi, button, h } from "../../shared/dom.js";
import { badge, badgeKinds } from "../../shared/draw/badge.js";
import { KINDS } from "../../shared/generated/constants.js";
import { playerLink } from "../../shared/links.js";
import { tr } from "../../shared/translation.js";
import { form, section, toggle } from "../../shared/ui/controls.js";
import { NameField } from "../home/name-field.js";
import { devicesPanel } from "./devices.js";
import {
  BADGE_COLOUR,
  BADGE_SHAPE,
  CHANGE_NAME,
  CONTROLS_FOLLOW,
  CONTROLS_FOLLOW_HELP,
  MY_PAGE,
  NEW_NAME_NEEDS_APPROVAL,
  RENAME_KEEPS,
  SOMEONE_ELSES_TURN,
  YOUR_BADGE,
} from "./generated/words.js";
import { remarkOnName } from "./name-remark.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../../shared/ui/dialogs.js").Dialog} Dialog */

/**
 * @param {App} app
 * @returns {Dialog}
 */
export function playerDialog(app) {
  const { session, profile, settings } = app;
  const devices = devicesPanel(app);

  function view() {
    const { welcome } = session;
    if (!welcome) return null;
    // Past the server's limit on new names, a player is a guest, for whom it keeps nothing.
    const isKept = Boolean(welcome.player);
    // In another tab, so that this one keeps its seat.
    const target = session.room || session.match || app.tournament ? "_blank" : undefined;
    const rename = () => app.dialogs.open(renameDialog(app));
    const follow = (/** @type {boolean} */ isOn) => profile.setControlsFollow(isOn);
    return h(
      "div.stack",
      null,
      h(
        "div.who",
        null,
        badge(welcome.name, settings.palette, 56, profile.badge),
        h("b", null, bdi(welcome.name)),
      ),
      h("p.muted", null, remarkOnName(welcome)),
      isKept && h("a.button", { href: playerLink(welcome.name), target }, MY_PAGE),
      h(
        "div.row",
        null,
        isKept && !welcome.name_fixed && button(CHANGE_NAME, rename, "small"),
        button(SOMEONE_ELSES_TURN, () => app.endTurn(), "small"),
      ),
      isKept && [
        section(YOUR_BADGE, badgeChoice(app, 0, BADGE_SHAPE), badgeChoice(app, 1, BADGE_COLOUR)),
        devices(),
        toggle(CONTROLS_FOLLOW, profile.controlsFollow, follow, { help: CONTROLS_FOLLOW_HELP }),
      ],
    );
  }
  return { title: tr("About you"), view, isOver: () => app.session !== session };
}

/**
 * Seven badges, which differ from the player's in one of its two parts.
 * @param {App} app
 * @param {0 | 1} part
 * @param {string} legend
 */
function badgeChoice({ name, profile, settings }, part, legend) {
  const own = badgeKinds(name, profile.badge);
  const choices = [...KINDS].map((kind) => {
    const chosen = own.map((each, index) => (index === part ? kind : each)).join("");
    const radio = h("input", {
      type: "radio",
      name: legend,
      checked: kind === own[part],
      "aria-label": part
        ? tr("The colour of the {piece} piece", { piece: kind })
        : tr("The shape of the {piece} piece", { piece: kind }),
      onchange: () => profile.setBadge(chosen),
    });
    return h("label", null, radio, h("span", null, badge(name, settings.palette, 40, chosen)));
  });
  return h("fieldset.segments.badges", null, h("legend", null, legend), h("div", null, choices));
}

/**
 * It closes at the welcome that answers a new name.
 * @param {App} app
 * @returns {Dialog}
 */
function renameDialog(app) {
  const { session } = app;
  const field = new NameField(app, tr("Your name"), session.welcome?.awaiting ?? session.name);
  /** @type {unknown} The welcome that was the latest when the name was sent. */
  let sentAfter = null;

  function submit() {
    const name = field.read();
    if (!name) return;
    sentAfter = session.welcome;
    app.ask({ type: "rename", name }, (why) => {
      [field.problem, sentAfter] = [why, null];
      field.focus();
    });
  }

  const view = () =>
    form(
      submit,
      field.view({ autofocus: true }),
      h("small", null, RENAME_KEEPS),
      h("small", null, session.welcome?.name_policy === "approved" && NEW_NAME_NEEDS_APPROVAL),
      h("button.primary", null, tr("Change")),
    );
  const isAnswered = () => sentAfter !== null && session.welcome !== sentAfter;
  const isOver = () => isAnswered() || Boolean(session.welcome?.name_fixed);
  return { title: CHANGE_NAME, view, isOver };
}
