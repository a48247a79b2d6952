// The pieces that all three pages draw: dice, tokens, faces, the pot, confetti and QR codes.

import { coloured, element, movesLittle, redraw } from "./dom.js";
import { say } from "./words.js";

const FACES = { L: "left", R: "right", C: "star", ".": "dot", W: "wild", "?": "tumbling", " ": "blank" };
const LOOKS = ["round", "bear", "square", "cat", "sprout"];
const QUIET_ZONE = 3;
const MOST_COINS = 150;
const CONFETTI = 28;

export function die(face) {
  const named = "? ".includes(face) ? {} : { role: "img", "aria-label": say(`face ${face}`) };
  return element("span", { className: `die ${FACES[face]}`, ...named });
}

// Dice may land one by one, so each is redrawn only when its own face changes.
export function showDice(parent, faces, draw = die) {
  while (parent.children.length > faces.length) parent.lastChild.remove();
  [...faces].forEach((face, at) => {
    const old = parent.children[at];
    if (old && old.dataset.face === face) return;
    const made = draw(face);
    made.dataset.face = face;
    if (old) old.replaceWith(made);
    else parent.append(made);
  });
}

// More than `most` become one token and a number.
export function pile(count, most) {
  const token = () => element("span", { className: "token" });
  const parts = count > most ? [token(), element("b", {}, `${count}`)] : Array.from({ length: count }, token);
  return element("span", { className: "pile", role: "img", "aria-label": say("tokens held", { count }) }, ...parts);
}

// Everyone has a face, in their colour. A class on it or round it sets its mood. The champion's has a crown.
export function face(person, mood = "") {
  const look = person.computer ? "robot" : LOOKS[person.id % LOOKS.length];
  const crowned = { className: `face ${look} ${mood} crowned`, role: "img", "aria-label": say("champion") };
  return coloured(element("span", person.champion ? crowned : { className: `face ${look} ${mood}` }), person.colour);
}

export const nameOf = (person) => element("span", { className: "name fit", dir: "auto" }, person.name);

export function wins({ wins: count }) {
  const stars = count > 3 ? `★${count}` : "★".repeat(count);
  return element("span", { className: "wins", role: "img", "aria-label": say("wins", { count }) }, stars);
}

export function logo() {
  const dice = [..."LCR"].map((each) => element("span", { className: `die ${FACES[each]}` }));
  return element("p", { className: "logo" }, element("span", {}, ...dice), element("b", { "data-say": "game" }, say("game")));
}

// Draws the pot as stacks of coins. It fills the canvas once all of the game's tokens are in it.
export function drawPot(canvas, count, total) {
  if (canvas.drawn === `${count}/${total}`) return;
  canvas.drawn = `${count}/${total}`;
  const room = Math.min(Math.max(total, 9), MOST_COINS);
  const reach = Math.round(Math.sqrt(room) / 2.6);
  const places = [];
  for (let stack = -reach; stack <= reach; stack++) {
    for (let level = 0; level < room; level++) places.push({ stack, level, order: level + 1.9 * Math.abs(stack - 0.1) });
  }
  const full = places.sort((one, other) => one.order - other.order).slice(0, room);
  const levels = Math.max(...full.map(({ level }) => level)) + 1;
  const radius = Math.min(canvas.width / (3.7 * reach + 3.6), canvas.height / (0.4 * levels + 1.5));
  const [middle, floor, pen] = [canvas.width / 2, canvas.height - 0.62 * radius, canvas.getContext("2d")];
  function disc(x, y, width, height, colour) {
    pen.beginPath();
    pen.ellipse(x, y, width, height, 0, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
  }
  pen.clearRect(0, 0, canvas.width, canvas.height);
  disc(middle, floor, (1.85 * reach + 1.7) * radius, 0.6 * radius, "rgba(255, 255, 255, .1)");
  const coins = full.slice(0, Math.ceil(count * Math.min(1, room / total)));
  for (const { stack, level } of coins.sort((one, other) => Math.abs(one.stack) - Math.abs(other.stack) || one.level - other.level)) {
    const x = middle + radius * (1.85 * stack + 0.09 * Math.sin(2.4 * level + stack));
    const y = floor - 0.4 * radius * (level + 0.9);
    disc(x, y + 0.36 * radius, radius, 0.46 * radius, "#8a4a06");
    disc(x, y + 0.26 * radius, radius, 0.46 * radius, "#ee9b12");
    pen.fillRect(x - radius, y, 2 * radius, 0.26 * radius);
    disc(x, y, radius, 0.46 * radius, "#ffe07a");
    disc(x, y, 0.66 * radius, 0.28 * radius, "#ffc533");
  }
}

// A bar runs down until the box picks for a wild die by itself.
export function showCountdown(parent, now) {
  redraw(parent, now.scene === "wild" && [now.turn, now.die, now.victim], () => {
    if (now.scene !== "wild") return [];
    const bar = element("i", { className: "countdown" });
    bar.style.animationDuration = `${now.seconds}s`;
    return [bar];
  });
}

export function confetti(people) {
  return Array.from({ length: movesLittle() ? 0 : CONFETTI }, (_, at) => {
    const piece = coloured(element("i", { className: "confetti" }), people[at % people.length].colour);
    piece.style.left = `${(100 * (at + Math.random())) / CONFETTI}%`;
    piece.style.animationDelay = `${2.4 * Math.random()}s`;
    piece.style.animationDuration = `${2 + Math.random()}s`;
    return piece;
  });
}

function qrCode(rows, label) {
  const side = rows.length + 2 * QUIET_ZONE;
  const canvas = element("canvas", { className: "qr", width: side, height: side, role: "img", "aria-label": label });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, side, side);
  pen.fillStyle = "#000";
  rows.forEach((row, y) => [...row].forEach((dark, x) => {
    if (dark === "1") pen.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
  }));
  return canvas;
}

export function wayIn(invite) {
  if (!invite || !invite.qr) return [];
  const step = (rows, title, ...lines) => element("div", { className: "way-in" },
    qrCode(rows, title), element("div", {}, element("h2", {}, title), ...lines));
  const line = (text, className = "") => element("p", { className }, text);
  const { wifi } = invite;
  const link = step(invite.qr, say("scan"), line(invite.grouped, "digits"), line(`${invite.address}/join`, "address"));
  if (!wifi) return [link];
  return [step(wifi.qr, say("wifi"), line(wifi.name), line(wifi.password)), link, line(say("mobile data"), "note")];
}
