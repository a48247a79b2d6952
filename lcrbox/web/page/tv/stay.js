// A TV may ask to stay from night to night, so that nobody has to type the next code.

import { byId, fit, write } from "./dom.js";
import { say } from "./words.js";

export function staying(ask) {
  let refusal = "";
  let latest = null;
  byId("stay").onclick = async () => {
    const answer = await ask({ type: "stay" });
    refusal = answer.type === "error" ? say("not done", { cause: answer.text }) : "";
    show(latest);
  };

  function state({ stays, waiting, declined }) {
    if (stays) return say("stays");
    if (waiting) return say("asked stay");
    return refusal || (declined ? say("declined stay") : "");
  }

  function show(you) {
    const hadFocus = document.activeElement === byId("stay");
    latest = you;
    byId("stay").hidden = you.stays || Boolean(you.waiting);
    byId("staying").classList.toggle("waiting", Boolean(you.waiting));
    if (hadFocus && byId("stay").hidden) byId("stay").blur();
    if (write(byId("staying"), state(you))) fit(byId("foot"));
  }
  return show;
}
