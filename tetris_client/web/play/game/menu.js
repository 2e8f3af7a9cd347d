/** The menu over a game. */

import { button, fill, h } from "../../shared/old/dom.js";

/** @param {() => void} onClose */
export function gameMenu(onClose) {
  const element = h("dialog.game-menu", { "aria-label": "Menu", onclose: onClose });

  /** @param {number} step */
  function moveFocus(step) {
    const buttons = [...element.querySelectorAll("button")];
    const index = buttons.findIndex((each) => each.matches(":focus"));
    buttons.at((index + step) % buttons.length)?.focus();
  }

  element.onkeydown = (event) => {
    // The Esc that opened it may still be down.
    if (event.repeat) event.preventDefault();
    if (event.code === "ArrowUp") moveFocus(-1);
    if (event.code === "ArrowDown") moveFocus(1);
  };

  return {
    element,
    /**
     * @param {string} title
     * @param {string} about
     * @param {([label: string, choose: () => void] | false)[]} choices The first is the way back.
     */
    open(title, about, choices) {
      const buttons = choices.map(
        (choice, index) => choice && button(...choice, index ? "" : "primary"),
      );
      fill(element, h("h2", null, title), h("p.muted", null, about), ...buttons);
      element.showModal();
    },
    /** @param {string} key A gamepad's. */
    press(key) {
      const focused = document.activeElement;
      if (!(focused instanceof HTMLElement && element.contains(focused))) return;
      if (key === "Pad Up") moveFocus(-1);
      if (key === "Pad Down") moveFocus(1);
      if (key === "Pad A") focused.click();
      if (key === "Pad B" || key === "Pad Start") element.close();
    },
  };
}
