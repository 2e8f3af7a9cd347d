// The one-time code with which a player becomes themselves on another device.

import { h, isolated } from "../../shared/dom.js";
import { tr, trPlural } from "../../shared/translation.js";
import { CODE_EXPIRED } from "../generated/words.js";
import { joinCode } from "../join-code.js";
import { showRefusal } from "../organiser.js";

/**
 * @param {import("../organiser.js").Organiser} organiser
 * @param {string} player
 */
export function showSeatCode(organiser, player) {
  organiser.send("POST", "seat-codes", { player }).then(({ code, seconds }) => {
    const [qr, deadline] = [joinCode(true), Date.now() + seconds * 1000];
    const how = tr("They scan this, or open {link} and type it as their name.", {
      link: isolated(organiser.link),
    });
    const terms = trPlural(
      "Show it only to them. It works once, within {count} minute.",
      "Show it only to them. It works once, within {count} minutes.",
      seconds / 60,
    );
    const view = () =>
      Date.now() > deadline
        ? h("p", { role: "alert" }, CODE_EXPIRED)
        : h(
            "div.stack",
            null,
            qr(`${organiser.link}/#code=${code}`),
            h("p.seat-code", { dir: "ltr" }, code),
            h("p", null, how),
            h("p.muted", null, terms),
          );
    organiser.dialogs.open({ title: tr("Seat code for {name}", { name: isolated(player) }), view });
  }, showRefusal);
}
