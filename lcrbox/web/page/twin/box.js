// Draws the box itself: its screen and lamp, its colour ring or twelve plain lights, and the names round it.

import { byId, coloured, element, fit, remembered } from "./dom.js";

const LIT_PIXEL = [214, 240, 255, 255];
const LIGHTS = 12;
const MOST_NAMES = 16;
const SMALLEST_NAME_PIXELS = 9;
// These are in percent of the box's width, from its middle.
const RING_RADIUS = 38.5;
const NAME_RADIUS = 46;
const WIDEST_NAME = 42;

// A turn runs from 0 to 1, clockwise from the screen's bottom edge.
function placed(part, turn, radius) {
  const angle = 2 * Math.PI * turn;
  part.style.left = `${50 - radius * Math.sin(angle)}%`;
  part.style.top = `${50 + radius * Math.cos(angle)}%`;
  return part;
}

function circle(className, count) {
  return Array.from({ length: count }, (_, at) => placed(element("div", { className }), at / count, RING_RADIUS));
}

const screen = byId("screen");
const lights = circle("light", LIGHTS);
let pixels = [];
let seated = [];
let roller = 0;

export function showFrame(frame) {
  const bits = atob(frame.pixels);
  const picture = new ImageData(screen.width, screen.height);
  for (let pixel = 0; pixel < bits.length * 8; pixel++) {
    if (bits.charCodeAt(pixel >> 3) & (0x80 >> (pixel & 7))) {
      picture.data.set(LIT_PIXEL, pixel * 4);
      picture.data[pixel * 4 + 3] = 96 + (frame.contrast * 159) / 255;
    }
  }
  screen.getContext("2d").putImageData(picture, 0, 0);
  byId("button").classList.toggle("lit", frame.lamp);
  lights.forEach((light, at) => light.classList.toggle("lit", frame.lights.includes(at + 1)));
  pixels.forEach((pixel, at) => pixel.style.setProperty("--glow", `#${frame.ring.slice(6 * at, 6 * at + 6) || "000"}`));
  if (frame.roller === roller) return;
  roller = frame.roller;
  showNames();
}

export function showSeats(people, pixelCount) {
  if (pixels.length !== pixelCount) {
    pixels = circle("pixel", pixelCount);
    byId("ring").replaceChildren(...pixels);
    byId("ring").style.setProperty("--size", `${Math.min(4.4, 180 / pixelCount)}cqw`);
  }
  seated = people;
  showNames();
}

// A name with no room is left to the scoreboard. The roller's always has room.
function showNames() {
  const isPlain = byId("plain").checked;
  const isCrowded = seated.length > (isPlain ? LIGHTS : MOST_NAMES);
  const width = Math.min(WIDEST_NAME, isPlain ? 23 : 270 / seated.length);
  byId("ring").hidden = isPlain;
  byId("lights").hidden = !isPlain;
  const names = seated.flatMap((seat, at) => {
    const isRolling = at + 1 === roller;
    if (isCrowded && !isRolling) return [];
    const turn = isPlain ? (seat.light - 1) / LIGHTS : at / seated.length;
    const name = coloured(element("div", { className: "name fit", dir: "auto" }, seat.name), seat.colour);
    const isUpsideDown = turn > 0.25 && turn < 0.75;
    name.classList.toggle("rolling", isRolling);
    name.style.rotate = `${turn + (isUpsideDown ? 0.5 : 0)}turn`;
    name.style.maxWidth = `${isRolling ? WIDEST_NAME : width}cqw`;
    return placed(name, turn, NAME_RADIUS);
  });
  byId("labels").replaceChildren(...names);
  fit(byId("labels"));
  for (const name of names) name.hidden = parseFloat(name.style.fontSize) < SMALLEST_NAME_PIXELS;
}

byId("lights").append(...lights);
remembered(byId("plain")).onchange = showNames;
