// The big button: by mouse, touch, keys or a screen reader.

import { byId, fit, write } from "./dom.js";

const LONGEST_HOLD_MS = 8000;

const button = byId("button");

let holds = null;
let onHold = () => {};

export const backToTheGame = () => button.focus({ preventScroll: true });

export function labelButton(text) {
  byId("second-button").ariaLabel = text;
  if (write(byId("press"), text)) fit(button);
}

export function countHolds(frame) {
  if (frame.holds !== holds) onHold();
  holds = frame.holds;
}

export function wireButton(send) {
  const holders = new Set();
  function press(holder, down) {
    const wasDown = holders.size > 0;
    if (down) holders.add(holder);
    else holders.delete(holder);
    if (holders.size > 0 === wasDown) return;
    button.classList.toggle("down", !wasDown);
    send({ type: "button", down: !wasDown });
  }

  for (const each of [button, byId("second-button")]) {
    each.onpointerdown = (event) => {
      if (event.button !== 0) return;
      each.setPointerCapture(event.pointerId);
      press(event.pointerId, true);
    };
    each.onpointerup = each.onpointercancel = (event) => press(event.pointerId, false);
    each.oncontextmenu = (event) => event.preventDefault();
    each.onclick = (event) => {
      if (event.detail > 0) return; // Only a screen reader clicks with no pointer.
      press("click", true);
      press("click", false);
    };
  }

  function isOurs({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || target.closest("input:not([type=checkbox]), dialog, form select")) return false;
    if (key === "r" || key === "R") return true;
    const control = target.closest("button, input, select, a, summary, #log");
    return (key === " " || key === "Enter") && (!control || control === button);
  }
  addEventListener("keydown", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, true); // A key held through a reload is no new press.
  });
  addEventListener("keyup", (event) => {
    if (holders.has(event.code)) event.preventDefault();
    press(event.code, false);
  });
  addEventListener("blur", () => [...holders].forEach((holder) => press(holder, false)));

  // For anyone who cannot keep a key down: holds until the box has taken it.
  byId("hold").onclick = () => {
    const letGo = () => {
      clearTimeout(timer);
      onHold = () => {};
      press("hold", false);
    };
    const timer = setTimeout(letGo, LONGEST_HOLD_MS);
    onHold = letGo;
    press("hold", true);
    backToTheGame();
  };
}
