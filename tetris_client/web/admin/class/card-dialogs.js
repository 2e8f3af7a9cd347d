// Printing a class's cards, and showing, printing or replacing one pupil's.

import { button, h, isolated, redraw } from "../../shared/dom.js";
import { tr, trPlural } from "../../shared/translation.js";
import { toggle } from "../../shared/ui/controls.js";
import { toast } from "../../shared/ui/messages.js";
import { dotted } from "../../shared/words.js";
import { call, errorMessage, segment } from "../api.js";
import { addressChoice, localOnlyWarning } from "../join-code.js";
import { showRefusal } from "../organiser.js";
import { openPlayer } from "../people/player-dialog.js";
import { buttonGrid } from "../rows.js";
import { CARDS_A_PAGE, cardView, putOnPaper } from "./cards.js";

/** @typedef {import("../organiser.js").Organiser} Organiser */
/** @typedef {import("../answers.js").Card} Card */

const LASTING_HELP = tr(
  "The QR code leads to the server's name, so it works when the address has changed. Turn this off if phones on your network cannot open that name.",
);
const ADDRESS_HELP = tr("The QR code works at this address only. The code works at any.");

/** A teacher whose network cannot find the lasting name says so once for all the cards. */
let wantsLasting = true;

/**
 * A dialog whose cards are fetched for the lasting name or the chosen address, and are what the browser prints.
 * @param {Organiser} organiser
 * @param {string} title
 * @param {Record<string, string>} which
 * @param {(cards: Card[], fetchAgain: () => void) => import("../../shared/dom.js").Child} body
 */
function openWithCards(organiser, title, which, body) {
  /** @type {{link: string, cards?: Card[], problem?: string} | null} */
  let latest = null;
  let canLast = false;

  async function fetchCards() {
    /** @type {typeof latest} */
    const asked = { link: organiser.link };
    latest = asked;
    putOnPaper([]);
    try {
      const query = new URLSearchParams({ ...which, link: asked.link, lasting: `${wantsLasting}` });
      const { cards, lasting_link } = await call("GET", `cards?${query}`);
      [asked.cards, canLast] = [cards, Boolean(lasting_link)];
    } catch (error) {
      asked.problem = errorMessage(error);
    }
    if (latest === asked) putOnPaper(asked.cards ?? []);
    redraw();
  }

  /** @param {boolean} isOn */
  function setLasting(isOn) {
    wantsLasting = isOn;
    void fetchCards();
  }

  function view() {
    if (latest?.link !== organiser.link) void fetchCards();
    const lasts = canLast && wantsLasting;
    const help = lasts ? LASTING_HELP : ADDRESS_HELP;
    return h(
      "div.stack",
      null,
      latest?.cards
        ? body(latest.cards, () => void fetchCards())
        : h("p.muted", { role: "status" }, latest?.problem ?? tr("Loading…")),
      canLast && toggle(tr("Cards for every week"), wantsLasting, setLasting, { help }),
      !lasts && localOnlyWarning(organiser.link),
      !lasts && addressChoice(organiser, canLast ? "" : help),
    );
  }
  function close() {
    latest = null;
    putOnPaper([]);
  }
  organiser.dialogs.open({ title, view, close });
}

/**
 * @param {Organiser} organiser
 * @param {string} className
 */
export function openCards(organiser, className) {
  openWithCards(organiser, tr("Print the cards"), { class: className }, (cards) => {
    const size = dotted(
      trPlural("{count} card", "{count} cards", cards.length),
      trPlural("{count} page", "{count} pages", Math.ceil(cards.length / CARDS_A_PAGE)),
    );
    const advice = tr(
      "Cut along the dashed lines. Whoever has a card can play as that pupil, so hand each to its owner.",
    );
    return [
      cards.slice(0, 1).map(cardView),
      h("p", null, size),
      h("p.muted", null, advice),
      button(tr("Print"), () => print(), "primary small"),
    ];
  });
}

/**
 * @param {Organiser} organiser
 * @param {import("../answers.js").Pupil} pupil
 */
export function openCard(organiser, { id, name, card_name }) {
  const values = { name: isolated(card_name) };

  /** @param {() => void} fetchAgain */
  function replace(fetchAgain) {
    const text = tr(
      "The old card stops working. Devices that have used it still play as {name}: to stop one, remove it under More.",
      values,
    );
    const done = () => {
      fetchAgain();
      toast(tr("This is the new card."));
    };
    organiser.confirm(tr("Replace the card of {name}?", values), text, tr("Replace"), () => {
      organiser.send("POST", "cards", { player: name }).then(done, showRefusal);
    });
  }
  function takeOff() {
    const text = tr(
      "Their card stops working. They stay a player, with their results, until you forget them.",
    );
    organiser.dialogs.closeTop();
    organiser.confirm(tr("Take {name} off the list?", values), text, tr("Take off"), () =>
      organiser.act("DELETE", `roster/${segment(name)}`),
    );
  }
  function more() {
    organiser.dialogs.closeTop();
    openPlayer(organiser, name, id);
  }
  openWithCards(organiser, tr("Their card"), { player: name }, (cards, fetchAgain) => [
    cards.map(cardView),
    buttonGrid([
      { label: tr("Print"), look: "primary", act: () => print() },
      { label: tr("More"), act: more },
      { label: tr("Replace the card"), look: "danger", act: () => replace(fetchAgain) },
      { label: tr("Take off the list"), look: "danger", act: takeOff },
    ]),
  ]);
}
