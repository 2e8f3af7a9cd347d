// The part of the first screen that says who is playing, or asks.

import { bdi, button, h } from "../../shared/dom.js";
import { badge } from "../../shared/draw/badge.js";
import { playerLink } from "../../shared/links.js";
import { tr, trPlural } from "../../shared/translation.js";
import { CARD_OR_LISTED_NAME, NAME_OR_CODE, WHO_IS_PLAYING } from "../generated/words.js";
import { remarkOnNickname } from "../player/name-remark.js";
import { NameField } from "./name-field.js";

/** By the organiser's choice of names. */
const HINTS = {
  any: "",
  approved: tr("You have a made-up name until the organiser has seen yours."),
  class_list: CARD_OR_LISTED_NAME,
  nicknames: tr("Others will see a made-up name, not this one."),
};

/**
 * @param {import("../app.js").App} app
 * @param {() => void} onChosen Called once a player whose name was tapped is in.
 */
export function whoPanel(app, onChosen) {
  const { identification, settings } = app;
  const field = new NameField(app, NAME_OR_CODE);
  /** @type {unknown} */
  let shown = null;

  function update() {
    const { step } = identification;
    if (step === shown) return;
    shown = step;
    if (step.name === "known") field.value = "";
    if (step.name !== "visiting") return;
    field.value ||= step.tried;
    field.problem = step.problem;
    if (step.problem && field.value) field.focus();
  }

  /** A known player's name is not a field, or the next child would type over it and rename them. */
  function known() {
    const { name, profile, session } = app;
    if (!name) return null;
    const parts = [badge(name, settings.palette, 44, profile.badge), h("b", null, bdi(name))];
    const stars = session.progress?.stars.reduce((sum, each) => sum + each, 0) ?? 0;
    const starsLabel = trPlural("{count} star", "{count} stars", stars);
    return h(
      "div.me",
      null,
      button([parts, h("span.edit", null, "•••")], () => app.openPlayer(), "who", {
        "aria-label": tr("You are {name}", { name }),
      }),
      // The server keeps nothing for a guest.
      session.welcome?.player &&
        h(
          "a.button.small",
          { href: playerLink(name) },
          h("b.gold", { "aria-hidden": "true" }, `★ ${stars}`),
          h("span.unseen", null, starsLabel),
          tr("My page"),
        ),
    );
  }

  function unknown() {
    const { players, policy } = identification;
    const rows = players.map((player) => {
      const parts = [
        badge(player.name, settings.palette, 36, player.badge),
        h("b", null, bdi(player.name)),
      ];
      return button(parts, () => app.choose(player, onChosen), "who", { key: player.id });
    });
    const list = h(
      "div.stack.device-players",
      { role: "group", "aria-label": WHO_IS_PLAYING },
      rows,
    );
    const hint = !field.problem && HINTS[policy];
    return [
      players.length > 0 && [h("h2.centred", null, WHO_IS_PLAYING), list],
      // A phone's keyboard would cover the names.
      field.view({ autofocus: !players.length }, badge(field.value.trim(), settings.palette, 44)),
      h("small.centred", null, hint),
    ];
  }

  const remark = () => h("small.centred", null, remarkOnNickname(app.session.welcome));
  return { field, update, known, view: () => (app.name ? remark() : unknown()) };
}
