// One player's own money: tonight's, and what is still open from earlier nights.

import { byNight, leftOut } from "./bills.js";
import { byId, element, list, redraw, write } from "./dom.js";
import { say } from "./words.js";

function nightsDebts([number, bills]) {
  return [element("dt", {}, say("night", { number })), ...bills.map(({ text }) => element("dd", { className: "display" }, text))];
}

// What they have won or lost stays as it is, when what is due gets paid.
function sums({ net, owes, owed }) {
  const sum = (key, amount) => element("div", {}, element("dt", {}, say(key)), element("dd", { className: "display" }, amount));
  const due = Object.entries({ owes, owed }).filter(([, amount]) => amount).map(([key, amount]) => sum(key, amount));
  if (!net) return due;
  return [sum("tonight's result", net), ...(due.length ? due : [sum("nothing due", "✓")])];
}

export function showMoney(night, me, you) {
  const dues = night.payments.filter(({ between }) => between.includes(me.id));
  const coins = night.coins_back.filter(({ id }) => id === me.id);
  const firstStep = coins.length ? [`${say("coins back")}: ${night.coins_pot}`] : [];
  redraw(byId("balance"), [me.net, me.owes, me.owed], () => sums(me));

  // The host has everyone's, further down.
  list(byId("dues"), you.host ? [] : [...firstStep, ...[...coins, ...dues].map(({ text }) => text)]);
  const earlier = you.host ? [] : night.earlier;
  byId("my-earlier").hidden = !earlier.length;
  redraw(byId("my-debts"), earlier, () => [].concat(...byNight(earlier).map(nightsDebts)));
  write(byId("my-left-out"), leftOut(night));
}
