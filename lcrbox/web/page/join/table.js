// The table in small, with this phone's own seat at the bottom.

import { byId, coloured, element, redraw, write } from "./dom.js";
import { face, showDice } from "./pieces.js";

const MOST_WITH_NAMES = 8;
const MOST_WITH_FACES = 16;
// These are in percent of the table's width and of its height.
const ACROSS = 39;
const DOWN = 41;

function drawSeats(people, mine) {
  const count = people.length;
  byId("seats").style.fontSize = `${Math.min(2.3, 30 / count)}rem`;
  return people.map((person, at) => {
    const angle = (2 * Math.PI * (at - mine)) / count;
    const name = count > MOST_WITH_NAMES ? [] : [element("bdi", { className: "name fit lines" }, person.name)];
    const parts = count > MOST_WITH_FACES ? [person.champion ? face(person) : element("i")] : [face(person), element("b"), ...name];
    const seat = coloured(element("div", { className: at === mine ? "mine" : "" }, ...parts), person.colour);
    seat.style.left = `${50 - ACROSS * Math.sin(angle)}%`;
    seat.style.top = `${48 + DOWN * Math.cos(angle)}%`;
    return seat;
  });
}

export function showTable(now, people, seat) {
  const seats = byId("seats");
  redraw(seats, [people.map(({ id, name, colour, champion }) => [id, name, colour, champion]), seat], () => drawSeats(people, seat - 1));
  [...seats.children].forEach((part, at) => {
    part.classList.toggle("rolling", now.roller === at + 1);
    part.classList.toggle("out", !now.tokens[at]);
    part.classList.toggle("marked", now.brief && now.beat_seats.includes(at + 1));
    if (part.querySelector("b")) write(part.querySelector("b"), `${now.tokens[at]}`);
  });
  showDice(byId("dice"), now.dice || "");
  write(byId("pot"), now.scene === "won" ? "" : now.pot_text || "");
  write(byId("played-for"), now.played_for || "");
}
