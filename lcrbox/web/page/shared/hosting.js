// What the twin and the host's phone share: the people, the set-up, the money, and ending a game or a night.

import { tell } from "./answers.js";
import { tonightsBills } from "./bills.js";
import { byId, element, list, redraw, write } from "./dom.js";
import { settingsForm } from "./fields.js";
import { billList, earlierNights } from "./marking.js";
import { peopleList } from "./people.js";
import { SLIP_MS } from "./questions.js";
import { say } from "./words.js";

export function hosting(ask, afterGivingUp) {
  const showPeople = peopleList(byId("people"), ask);
  const showFields = settingsForm(byId("setup"), ask);
  const showBills = billList(byId("payments"), ask);
  const showEarlier = earlierNights(byId("earlier-nights"), ask);
  let isSettling = false;
  let wasPlaying = false;
  const request = async (message, whenDone) => tell(byId("ended"), await ask(message), whenDone);
  byId("give-up").onclick = async () => (await request({ type: "new game" })) && afterGivingUp();
  byId("new-night").onclick = () => request({ type: "new night" }, say("new night begun"));
  byId("coins-done").onclick = () => request({ type: "coins back" });
  byId("forget-tvs").onclick = () => request({ type: "forget tvs" });
  byId("settle-up").onclick = () => request({ type: "settle up", show: !isSettling });

  function approval({ id, text }) {
    const buttons = [true, false].map((yes) => element("button",
      { type: "button", className: yes ? "main" : "", disabled: true, onclick: () => request({ type: "approve", id, yes }) },
      say(yes ? "yes" : "no")));
    // It comes up by itself, perhaps under a finger that is on its way to something else.
    setTimeout(() => buttons.forEach((button) => (button.disabled = false)), SLIP_MS);
    return element("div", { className: "notice" }, element("p", { className: "display" }, text), ...buttons);
  }

  function showMoney(night) {
    const bills = tonightsBills(night);
    byId("tonights-bills").hidden = !bills.length;
    document.body.classList.toggle("settling", !night.playing && bills.length + night.coins_back.length > 0);
    byId("earlier").hidden = !night.earlier.length && !night.earlier_marked.length;
    showBills(night.number, bills);
    showEarlier(night);
    write(byId("earlier-count"), `${night.earlier.length + night.earlier_left_out}`);
    byId("earlier-count").classList.toggle("due", night.earlier.length > 0);
    write(byId("coins-pot"), night.coins_pot);
    list(byId("coins"), night.coins_back.map(({ text }) => text));
    byId("coins-back").hidden = !night.coins_back.length;
  }

  // Most messages are about a roll, and change nothing here.
  let shown = [];
  return function show(night, fields) {
    const facts = [night, fields, document.documentElement.lang];
    if (facts.every((fact, at) => fact === shown[at])) return;
    shown = facts;
    if (night.playing && !wasPlaying) write(byId("ended"), "");
    wasPlaying = night.playing;
    isSettling = night.settling;
    const hasSomethingToShow = [night.honours, night.earlier, tonightsBills(night)].some((each) => each.length);
    write(byId("settle-up"), say(isSettling ? "back to table" : "show settle up"));
    byId("settle-up").hidden = !isSettling && (night.playing || !hasSomethingToShow);
    redraw(byId("requests"), night.requests, () => night.requests.map(approval));
    showPeople(night);
    showFields(fields);
    list(byId("changes"), night.next);
    byId("later").hidden = !night.next.length;
    showMoney(night);
    write(byId("forget-tvs"), say("forget tvs", { count: night.tvs }));
    byId("forget-tvs").hidden = !night.tvs;
    byId("give-up").hidden = !night.playing;
    byId("new-night").hidden = night.playing;
  };
}
