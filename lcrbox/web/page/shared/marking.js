// The lists in which the host and the twin mark payments: tonight's, and each earlier night's.

import { tell } from "./answers.js";
import { byNight, compareBills, leftOut, tick } from "./bills.js";
import { arrange, element, fill, fit, keptInPlace, redraw, write } from "./dom.js";
import { say } from "./words.js";

// Undo has a place of its own, so the second half of a double tap lands on nothing.
function billRow(onPress) {
  const row = { bill: null, item: element("li"), show };
  const text = element("span", { className: "display fit lines" });
  const line = element("div", { className: "line" });
  const controls = element("div", { className: "controls" });
  const answer = element("p", { role: "status" });
  fill(row.item, [line, controls, answer]);

  function button(type, key) {
    const properties = { type: "button", className: type, "aria-label": `${say(key)}: ${row.bill.text}` };
    return element("button", { ...properties, onclick: () => onPress(row, type, answer) }, say(key));
  }

  function show(bill) {
    const hadFocus = row.item.contains(document.activeElement);
    const stamp = () => element("b", { className: `stamp ${bill.mark}`, "aria-hidden": "true" }, say(bill.mark));
    row.bill = bill;
    row.item.className = bill.mark ? "marked" : "";
    write(text, bill.text);
    redraw(line, bill.mark, () => [tick(bill.mark), text]);
    const isChanged = redraw(controls, bill, () =>
      (bill.mark ? [stamp(), button("unpaid", "undo")] : [button("paid", "paid"), button("forgive", "forgive")]));
    if (!isChanged) return;
    write(answer, "");
    fit(line);
    // The focus goes to the row and not to its new button, which a second Enter would press.
    row.item.tabIndex = -1;
    if (hadFocus) row.item.focus({ preventScroll: true });
  }
  return row;
}

// Two bills may be just alike. Each row keeps its own, so the one that changes is the one pressed.
function rowsFor(bills, rows, pressed, newRow) {
  const unused = [...rows.filter((row) => row !== pressed), ...rows.filter((row) => row === pressed)];
  function take(fits) {
    const at = unused.findIndex(fits);
    return at < 0 ? null : unused.splice(at, 1)[0];
  }
  const isLike = (row, bill) => !compareBills(row.bill, bill);
  const unchanged = bills.map((bill) => take((row) => isLike(row, bill) && row.bill.mark === bill.mark));
  const found = bills.map((bill, at) => unchanged[at] || take((row) => isLike(row, bill)) || newRow());
  found.forEach((row, at) => row.show(bills[at]));
  const place = (row) => (rows.includes(row) ? rows.indexOf(row) : rows.length);
  return found.sort((one, other) => compareBills(one.bill, other.bill) || place(one) - place(other));
}

// Gives the function that shows one night's bills in `parent`.
export function billList(parent, ask) {
  const list = element("ul", { className: "bills" });
  const whole = ["all paid", "all forgiven"].map((type) => element("button", { type: "button", value: type }));
  const wholeNight = element("div", { className: "whole-night" }, ...whole);
  const answer = element("p", { role: "status" });
  let rows = [];
  let pressed = null;
  let night = 0;
  fill(parent, [list, wholeNight, answer]);

  async function press(row, type, place) {
    const { between, cents, currency } = row.bill;
    pressed = row;
    tell(place, await keptInPlace(row.item, ask({ type, between, cents, currency, night })));
  }
  for (const button of whole) button.onclick = async () => tell(answer, await ask({ type: button.value, night }));

  return function show(number, bills) {
    night = number;
    const before = rows;
    rows = rowsFor(bills, rows, pressed, () => billRow(press));
    arrange(list, rows.map(({ item }) => item));
    if (rows.some((row) => !before.includes(row))) fit(list);
    wholeNight.hidden = bills.length < 2;
    for (const button of whole) {
      write(button, say(button.value));
      button.disabled = bills.every(({ mark }) => mark);
    }
  };
}

// A night's rows are drawn only while it is open, as there may be hundreds in all.
function earlierNight(number, ask, isOpen) {
  const title = element("span");
  const state = element("span", { className: "note" });
  const body = element("div");
  const item = element("details", { className: "fold", open: isOpen }, element("summary", {}, title, state), body);
  const showBills = billList(body, ask);
  let latest = [];
  item.ontoggle = () => show(latest);

  function show(bills) {
    const count = bills.filter(({ mark }) => !mark).length;
    latest = bills;
    write(title, say("night", { number }));
    write(state, count ? say("still due", { count }) : say("all square"));
    state.classList.toggle("due", count > 0);
    if (item.open) showBills(number, bills);
  }
  return { item, show };
}

export function earlierNights(parent, ask) {
  const list = element("div");
  const more = element("p", { className: "note" });
  let nights = new Map();
  fill(parent, [element("p", { className: "note", "data-say": "apart" }), list, more]);

  return function show(night) {
    const lastWithDebts = Math.max(...night.earlier.map((debt) => debt.night));
    nights = new Map(byNight([...night.earlier, ...night.earlier_marked]).map(([number, bills]) => {
      const part = nights.get(number) || earlierNight(number, ask, number === lastWithDebts);
      part.show(bills);
      return [number, part];
    }));
    arrange(list, [...nights.values()].map(({ item }) => item));
    write(more, leftOut(night));
  };
}
