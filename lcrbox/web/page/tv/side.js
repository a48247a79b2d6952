// The lists: beside the table, and on the whole screen when it is time to settle up.

import { byNight, leftOut, tick, tonightsBills } from "./bills.js";
import { byId, element, fit, list, redraw, write } from "./dom.js";
import { die, face, nameOf, wayIn, wins } from "./pieces.js";
import { say } from "./words.js";

const PAGE_MS = 6000;
const ROW_REMS = 2.2; // This is as in tv.css.
const BILLS_A_PAGE = 12;
const MOST_BILLS_IN_ONE_COLUMN = 5;

let page = 0;
let occasion = "";

const row = (person, ...more) => element("li", { className: "row" }, face(person), nameOf(person), ...more);

export function showRolls({ night, rolls }) {
  const person = (id) => night.people.find((each) => each.id === id);
  const last = rolls.rolls.filter((roll) => person(roll.id)).slice(0, byId("scores").firstChild ? 3 : 6);
  const dice = (roll) => element("span", { className: "dice" }, ...[...roll.dice].map(die));
  const count = byId("rolls").children.length;
  if (!redraw(byId("rolls"), [last, last.map(({ id }) => person(id))], () => last.map((roll) => row(person(roll.id), dice(roll))))) return;
  byId("rolls").parentNode.hidden = !last.length;
  if (count === last.length) fit(byId("rolls"));
  else turnPages();
}

export function showSide({ night, invite }) {
  const scored = night.people.filter((each) => each.wins || each.net).sort((a, b) => b.wins - a.wins || a.id - b.id);
  const hasCoins = Boolean(night.coins_pot);
  const payments = hasCoins ? [{ text: night.coins_pot }, ...night.coins_back] : night.payments;

  // A new list begins at its first page, where the winner is.
  if (occasion !== `${night.playing} ${night.settling}`) page = 0;
  occasion = `${night.playing} ${night.settling}`;
  redraw(byId("way-in"), invite, () => wayIn(invite));
  list(byId("rules"), night.rules);
  redraw(byId("scores"), scored, () => scored.map((person) => row(person, wins(person), element("b", {}, person.net))));
  write(byId("payments-title"), say(hasCoins ? "coins back" : "payments"));
  redraw(byId("payments"), payments, () =>
    payments.map(({ text }) => element("li", {}, element("span", { className: "name fit" }, text))));
  for (const id of ["rolls", "scores", "payments"]) byId(id).parentNode.hidden = !byId(id).firstChild;
  byId("side").classList.toggle("roomy", !scored.length && !payments.length);
  byId("side").classList.toggle("bare", !scored.length && !payments.length && !byId("way-in").firstChild);
  showSettling(night);
  turnPages();
}

function billRow({ text, mark, night: number }) {
  const parts = [tick(mark), element("span", { className: "name fit" }, text)];
  if (number) return element("li", { className: "earlier" }, ...parts, element("b", {}, say("night", { number })));
  return element("li", { className: mark ? "marked" : "" }, ...parts);
}

function showSettling(night) {
  byId("settle").hidden = !night.settling;
  if (!night.settling) return;
  const bills = [...tonightsBills(night), ...[].concat(...byNight(night.earlier).map(([, debts]) => debts))];
  const notes = [leftOut(night)].filter(Boolean);
  const isDue = bills.some(({ mark }) => !mark);
  const { honours } = night;
  write(byId("settle-title"), say(isDue ? "settle up" : bills.length ? "all square" : "thanks"));
  byId("bills").classList.toggle("many", bills.length > MOST_BILLS_IN_ONE_COLUMN);
  redraw(byId("bills"), [bills, notes], () => [
    ...bills.map(billRow),
    ...notes.map((note) => element("li", { className: "marked" }, element("span", { className: "name fit" }, note))),
  ]);
  redraw(byId("honours"), honours, () => honours.map(({ title, text }) =>
    element("li", {}, element("b", { className: "fit" }, title), element("span", { className: "name fit lines" }, text))));
}

function showPage(parent, perPage) {
  const rows = [...parent.children];
  const pages = Math.ceil(rows.length / perPage);
  const first = (page % pages) * perPage;
  parent.previousElementSibling.dataset.page = pages > 1 ? `${1 + (page % pages)}/${pages}` : "";
  rows.forEach((item, at) => (item.hidden = at < first || at >= first + perPage));
}

// Nobody can scroll a TV, so a long list comes round a page at a time.
function turnPages() {
  const lists = ["scores", "payments"].map(byId).filter((each) => each.firstChild);
  const rowHeight = ROW_REMS * parseFloat(getComputedStyle(document.documentElement).fontSize);
  for (const each of lists) each.parentNode.style.maxHeight = `${(each.children.length + 1) * rowHeight}px`;
  for (const each of lists) showPage(each, Math.max(1, Math.floor((each.parentNode.clientHeight + 2) / rowHeight) - 1));
  showPage(byId("bills"), BILLS_A_PAGE);
  fit(byId(byId("settle").hidden ? "side" : "settle"));
}

setInterval(() => {
  page += 1;
  if (document.querySelector("#inside li[hidden]")) turnPages();
}, PAGE_MS);
