/** An element that is played on: it reports fingers, and the browser does nothing with them. */

const CONTROLS = "button, input, a, dialog";

/** @type {(event: Event, selector: string) => boolean} */
function isOn({ target }, selector) {
  return target instanceof Element && target.closest(selector) !== null;
}

/**
 * @param {HTMLElement} element
 * @param {import("./gestures.js").Gestures} gestures
 */
export function listenToTouches(element, gestures) {
  /** @param {PointerEvent} event */
  const pointOf = (event) => ({ x: event.clientX, y: event.clientY, time: event.timeStamp / 1000 });
  element.onpointerdown = (event) => {
    if (event.pointerType === "mouse" || isOn(event, CONTROLS) || isOn(event, ".pad")) return;
    gestures.down(event.pointerId, pointOf(event));
  };
  element.onpointermove = (event) => gestures.move(event.pointerId, pointOf(event));
  element.onpointerup = (event) => gestures.up(event.pointerId, pointOf(event));
  element.onpointercancel = (event) => gestures.cancel(event.pointerId);

  // Safari zooms on a double tap and magnifies on a long press, whatever `touch-action` says.
  for (const type of ["touchstart", "touchmove", "gesturestart"]) {
    element.addEventListener(
      type,
      (event) => {
        if (event.cancelable && (isOn(event, ".pad") || !isOn(event, CONTROLS)))
          event.preventDefault();
      },
      { passive: false },
    );
  }
  element.oncontextmenu = (event) => event.preventDefault();
}
