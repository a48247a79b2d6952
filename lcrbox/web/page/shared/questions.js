// Sends a request, and shows each question that the box asks about it as a dialog.

import { element } from "./dom.js";
import { say } from "./words.js";

// The second tap of a careless double tap can come this long after the first.
export const SLIP_MS = 800;
const LONGEST_IN_LARGE_TYPE = 160;

export const cancelQuestions = () => document.querySelectorAll("dialog button:last-child").forEach((cancel) => cancel.click());

// Gives the key of the option that is picked, or "" if the dialog is cancelled.
// Safari before 15.4 has no `showModal`, so the page itself keeps the focus inside.
function pick({ text, options }) {
  const buttons = [...options, { key: "", text: say("cancel") }].map((option) =>
    element("button", { type: "button", value: option.key, dir: "auto" }, option.text));
  const cancel = buttons[buttons.length - 1];
  const question = element("p", { id: "question", className: text.length > LONGEST_IN_LARGE_TYPE ? "long" : "" }, text);
  const card = element("div", {}, question, ...buttons);
  const dialog = element("dialog", { role: "dialog", tabIndex: -1, "aria-modal": "true", "aria-labelledby": "question" }, card);
  const opener = document.activeElement;
  dialog.setAttribute("open", "");
  dialog.onkeydown = (event) => {
    // A key that is still down must not answer the question.
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.key === "Escape") cancel.click();
    if (event.key !== "Tab") return;
    event.preventDefault();
    const step = event.shiftKey ? buttons.length - 1 : 1;
    buttons[(buttons.indexOf(event.target) + step) % buttons.length].focus();
  };
  document.body.append(dialog);
  cancel.focus();
  card.scrollTop = 0;
  // A slow box may ask just as an impatient finger comes down again.
  card.style.pointerEvents = "none";
  setTimeout(() => (card.style.pointerEvents = ""), SLIP_MS / 2);
  return new Promise((resolve) => {
    for (const button of buttons) {
      button.onclick = () => {
        dialog.remove();
        opener.focus({ preventScroll: true });
        resolve(button.value);
      };
    }
  });
}

async function withQuestions(ask, message, knownAnswer) {
  const answers = {};
  for (;;) {
    const reply = await ask({ ...message, answers });
    if (reply.type !== "question") return reply;
    answers[reply.id] = knownAnswer(reply) || await pick(reply);
    if (!answers[reply.id]) return { type: "cancelled" };
  }
}

// A tap may put another button under the finger. So for a moment that spot takes no second tap.
function coverTheSpot({ detail, target, clientX, clientY }) {
  const isByKeyboard = detail === 0;
  if (isByKeyboard || !target.closest("button:not(.eager), summary, a")) return;
  const cover = element("div", { className: "cover", onmousedown: (event) => event.preventDefault() });
  cover.style.left = `${clientX}px`;
  cover.style.top = `${clientY}px`;
  document.body.append(cover);
  setTimeout(() => cover.remove(), SLIP_MS);
}

// Gives the function that sends a page's requests. A double tap makes only one.
// With a request may come `knownAnswer`, which gives the key for any question that needs no dialog.
export function requester(ask) {
  const unanswered = new Set();
  addEventListener("click", coverTheSpot, true);
  return async (message, knownAnswer = () => "") => {
    const key = JSON.stringify(message);
    if (unanswered.has(key)) return { type: "repeated" };
    unanswered.add(key);
    const reply = await withQuestions(ask, message, knownAnswer);
    unanswered.delete(key);
    return reply;
  };
}
