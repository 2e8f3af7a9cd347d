// Pupils' cards, on the screen and on paper.

import { bdi, create, h } from "../../shared/dom.js";
import { tr } from "../../shared/translation.js";
import { YOUR_CODE } from "../generated/words.js";

/** @typedef {import("../answers.js").Card} Card */

/** cards.css gives them a size at which this many fit on both A4 and Letter. */
export const CARDS_A_PAGE = 8;

/**
 * A longer name is set smaller, so that none is cut short.
 * @param {string} name
 */
function sizeOf(name) {
  // Chinese, Japanese and Korean letters, and emoji, are twice as wide as others.
  const width = [...name].reduce((sum, letter) => sum + (letter >= "\u2e80" ? 2 : 1), 0);
  if (width <= 22) return "";
  if (width <= 36) return "long";
  return width <= 62 ? "longer" : "longest";
}

/** @param {Card} card */
export function cardView({ name, class: className, code, link, image }) {
  const address = link.replace(/^http:\/\/|\/#.*/g, "");
  const otherWay = tr("No luck? Use the link on the big screen, and type your code as your name.");
  return h(
    "div.pupil-card",
    null,
    h("b", { className: sizeOf(name), dir: "auto" }, name),
    h("img", { alt: tr("The link as a QR code"), src: image }),
    h(
      "div",
      null,
      h("p", null, tr("Scan this, or open")),
      h("p.address", { dir: "ltr" }, address),
      h("p", null, otherWay),
      h("p.class-name", null, bdi(className)),
    ),
    h("p.code", null, h("span", null, YOUR_CODE), h("b", { dir: "ltr" }, code)),
  );
}

/** @type {HTMLElement | undefined} */
let paper;

/**
 * From now on the browser prints these in place of the console. With none it prints the console.
 * @param {Card[]} cards
 */
export function putOnPaper(cards) {
  paper?.remove();
  if (!cards.length) return;
  // Each page is an element, since not every browser keeps the cells of a long grid whole.
  const pages = Array.from({ length: Math.ceil(cards.length / CARDS_A_PAGE) }, (_, page) =>
    h("div", null, cards.slice(page * CARDS_A_PAGE, (page + 1) * CARDS_A_PAGE).map(cardView)),
  );
  paper = document.body.appendChild(create("div", { id: "paper" }, pages));
}
