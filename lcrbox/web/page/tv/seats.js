// The people, in the lobby or round the table, and the tokens that travel between them.

import { byId, coloured, element, fit, movesLittle, redraw, write } from "./dom.js";
import { layOut, place } from "./layout.js";
import { drawPot, face, nameOf, pile } from "./pieces.js";
import { play } from "./sound.js";
import { say } from "./words.js";

const FLIGHT = 0.75; // This is a share of a move's time, as on the box.
const POT = 0;
const MARK_MS = 1000;
const LARGEST_LOBBY_REMS = 4.2;

let met = null;
let middles = [];
let flown = null;
let isInTheAir = false;
let onceLanded = null;

const label = ({ id, name, phone }) => `${id} ${name} ${phone}`;
const card = (person) =>
  coloured(element("li", {}, face(person), nameOf(person), element("span", { className: "held" })), person.colour);

function drawLobby(people) {
  byId("table").className = people.length > 10 ? "lobby full" : "lobby";
  byId("middle").removeAttribute("style");
  return people.map((person) => {
    const seat = card(person);
    seat.classList.toggle("arrived", Boolean(met) && !met.has(label(person)));
    return seat;
  });
}

function shrinkLobby(seats) {
  for (let rems = LARGEST_LOBBY_REMS; rems > 1; rems *= 0.9) {
    seats.style.fontSize = `${rems}rem`;
    if (seats.lastChild.offsetTop + seats.lastChild.offsetHeight <= seats.offsetTop + seats.offsetHeight) return;
  }
}

function drawTable(people) {
  const { seats, middle, shape } = layOut(people.length);
  byId("table").className = shape;
  place(byId("middle"), middle);
  const { clientWidth, clientHeight } = byId("table");
  middles = seats.map(({ x, y }) => [(x * clientWidth) / 100, (y * clientHeight) / 100]);
  return people.map((person, at) => {
    const seat = place(card(person), seats[at]);
    const room = Math.min(seats[at].height * clientHeight, 0.42 * seats[at].width * clientWidth);
    seat.style.fontSize = `${((shape === "crowd" ? 0.45 : 0.39) * room) / 100}px`;
    return seat;
  });
}

export function showSeats(now, people, isLobby) {
  const seats = byId("seats");
  const room = [innerWidth, innerHeight, byId("unsaved").hidden];
  const facts = [people.map(label), people.map(({ colour, champion }) => [colour, champion]), isLobby, room];
  if (redraw(seats, facts, () => (isLobby ? drawLobby : drawTable)(people))) {
    if (isLobby && people.length) shrinkLobby(seats);
    fit(byId("table"));
  }
  if (met && people.some((person) => !person.computer && !met.has(label(person)))) play("join");
  met = new Set(people.map(label));
  [...seats.children].forEach((seat, at) => {
    seat.classList.toggle("rolling", now.roller === at + 1);
    seat.classList.toggle("winner", now.roller === at + 1 && now.scene === "won");
    seat.classList.toggle("victim", now.victim === at + 1);
    seat.classList.toggle("out", now.tokens[at] === 0);
  });
  onceLanded = () => showPiles(now, people);
  if (now !== flown && now.brief) mark(now);
  if (now !== flown) fly(now);
  showPiles(now, people);
}

// An early out or comeback gets only a tag on the seat, and the game goes on under it.
function mark({ beat, beat_seats: seats }) {
  for (const seat of seats) {
    const tag = element("b", { className: `mark ${beat}` }, say(`beat ${beat}`));
    tag.style.left = `${middles[seat - 1][0]}px`;
    tag.style.top = `${middles[seat - 1][1]}px`;
    byId("air").append(tag);
    setTimeout(() => tag.remove(), MARK_MS);
  }
}

// A token counts for its new owner only once it has landed.
function showPiles(now, people) {
  const landed = (count, seat) => count - (isInTheAir && now.move.to === seat ? now.move.count : 0);
  people.forEach(({ away }, at) => {
    const count = landed(now.tokens[at], at + 1);
    const note = () => (away ? [element("small", {}, say("away"))] : []);
    redraw(byId("seats").children[at].lastChild, [count, away], () => [pile(count, away ? 1 : 4), ...note()]);
  });
  drawPot(byId("coins"), landed(now.pot, POT), now.tokens.reduce((sum, count) => sum + count, now.pot));
  if (!isInTheAir || !byId("pot-text").firstChild) write(byId("pot-text"), now.scene === "won" ? "" : now.pot_text || "");
}

function fly(now) {
  const { move } = now;
  flown = now;
  isInTheAir = Boolean(move && move.count) && !movesLittle();
  if (!isInTheAir) return;
  const [from, to] = [move.from, move.to].map((seat) => (seat === POT ? middleOfThePot() : middles[seat - 1]));
  const between = from.map((start, axis) => (start + to[axis]) / 2 - (axis * innerHeight) / 14);
  const at = ([x, y], scale) => ({ transform: `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale})` });
  const token = element("span", { className: "token" });
  byId("air").append(token);
  const timing = { duration: 1000 * FLIGHT * now.seconds, easing: "ease-in-out" };
  token.animate([at(from, 0.6), at(between, 1.4), at(to, 0.6)], timing).onfinish = () => {
    token.remove();
    if (flown !== now) return;
    isInTheAir = false;
    onceLanded();
  };
}

function middleOfThePot() {
  const [table, pot] = ["table", "coins"].map((id) => byId(id).getBoundingClientRect());
  return [pot.left + pot.width / 2 - table.left, pot.top + 0.7 * pot.height - table.top];
}
