// Payments as rows that keep their places when they are marked, for every page that lists them.

import { element } from "./dom.js";
import { say } from "./words.js";

// A bill is a payment with a `mark`: "paid", "forgiven", or "" while it is due.
function bill(payment) {
  const mark = payment.forgiven ? "forgiven" : "paid";
  return { ...payment, mark: "forgiven" in payment ? mark : "" };
}

export function compareBills(one, other) {
  return one.between[0] - other.between[0] || one.between[1] - other.between[1]
    || one.currency.localeCompare(other.currency) || one.cents - other.cents;
}

// The order does not depend on the marks, except that a marked bill goes before one just like it.
export function bills(payments) {
  return payments.map(bill).sort((one, other) => compareBills(one, other) || other.mark.localeCompare(one.mark));
}

export const tonightsBills = (night) => bills([...night.payments, ...night.paid, ...night.forgiven]);

// Gives each night's number with its bills. The latest night comes first.
export function byNight(payments) {
  const numbers = [...new Set(payments.map(({ night }) => night))].sort((one, other) => other - one);
  return numbers.map((number) => [number, bills(payments.filter(({ night }) => night === number))]);
}

export const leftOut = ({ earlier_left_out: count }) => (count ? say("left out", { count }) : "");

export function tick(mark) {
  const named = mark ? { role: "img", "aria-label": say(mark) } : {};
  return element("span", { className: `tick ${mark}`, ...named });
}
