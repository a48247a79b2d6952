// The show, for a TV. All that it ever asks is to stay.

import { byId, element, fit, list, redraw, write } from "./dom.js";
import { enter } from "./gate.js";
import { die, logo, showCountdown, showDice } from "./pieces.js";
import { showSeats } from "./seats.js";
import { showRolls, showSide } from "./side.js";
import { showSlides } from "./slides.js";
import { cue, wireSound } from "./sound.js";
import { showBeat } from "./stage.js";
import { staying } from "./stay.js";
import { speak, wireVoice } from "./voice.js";
import { say } from "./words.js";

// Only a list of names gets this long, and the faces show those already.
const LONGEST_IN_THE_LOBBY = 80;

let latest = null;
let beside = [];
let fitted = "";

// Each die says where its token goes.
function showRoll(now) {
  const captions = { L: now.left, R: now.right, C: say("pot"), ".": say("keep"), W: say("wild") };
  const captioned = (face) => element("div", {}, die(face), element("span", { className: "name fit", dir: "auto" }, captions[face] || ""));
  const dice = byId("dice");
  const prize = () => (now.prize ? [element("b", { className: "prize fit" }, now.prize)] : []);
  redraw(dice, [now.prize, now.roller, now.left, now.right], prize);
  if (!now.prize) showDice(dice, now.dice || " ".repeat(now.in_hand || 0), captioned);
  [...dice.children].forEach((part, at) => part.classList.toggle("now", at === now.die));
}

function caption(now, night) {
  if (now.scene === "won" && now.stories.length) return now.stories[0].text;
  // The lobby's own sentences already say how to start.
  if (now.scene === "ready" && night.lobby.length) return "";
  return [now.text, now.hint].filter(Boolean).join(" ");
}

function show(known) {
  const { now, night } = known;
  const people = now.seats.map((id) => night.people.find((person) => person.id === id));
  const isLobby = now.turn === undefined;
  const isFirst = !latest;
  latest = known;
  document.body.dataset.scene = now.scene;
  byId("lobby").style.visibility = now.is_asking ? "hidden" : "";
  byId("inside").className = isLobby ? "in-lobby" : "";
  showSeats(now, people, isLobby);
  showRoll(now);
  showCountdown(byId("countdown"), now);
  write(byId("title"), now.title);
  write(byId("played-for"), now.scene === "won" ? "" : now.played_for || "");
  write(byId("text"), caption(now, night));
  const facts = [night, known.invite, isLobby, innerWidth, innerHeight];
  if (facts.some((fact, at) => fact !== beside[at])) {
    list(byId("lobby"), [night.length && say("length", night), ...night.lobby].filter((line) => line && line.length <= LONGEST_IN_THE_LOBBY));
    write(byId("fingerprint"), night.fingerprint);
    byId("show-fingerprint").hidden = !night.fingerprint;
    showSide(known);
    fit(byId("table"));
  }
  beside = facts;
  showRolls(known);
  fitTheMiddle(now);
  showBeat(now, people);
  showSlides(known);
  showStaying(known.you);
  cue(now.sound);
  speak(now.call);
  if (isFirst) byId("allow").focus();
}

function fitTheMiddle({ title, text, hint, dice, prize, played_for: playedFor }) {
  const words = JSON.stringify([title, text, hint, dice, prize, playedFor]);
  if (words !== fitted) fit(byId("middle"));
  fitted = words;
}

// A remote control has arrows and OK, and no Tab or Space.
addEventListener("keydown", ({ key, target }) => {
  if (byId("inside").hidden) return;
  const controls = [...byId("foot").querySelectorAll("button, input")].filter((each) => each.offsetParent);
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  // With the focus on none of them, an arrow goes to the first or to the last.
  const from = controls.includes(target) ? controls.indexOf(target) : Math.max(0, -step) - 1;
  if (step) controls[(from + step + controls.length) % controls.length].focus();
  if (key === "Enter" && target.type === "checkbox") target.click();
});
addEventListener("resize", () => latest && show(latest));
byId("show-fingerprint").onclick = ({ target }) => {
  byId("fingerprint").hidden = !byId("fingerprint").hidden;
  target.setAttribute("aria-expanded", !byId("fingerprint").hidden);
};
byId("felt").after(logo());
byId("felt").nextSibling.classList.add("fit");
wireSound(byId("sound"), { onceAllowed: () => (byId("allow").hidden = true) });
wireVoice(byId("speak"));
const showStaying = staying((message) => line.ask(message));
// A night may end while the dice rattle, and that sound loops.
const line = enter("tv", show, () => cue());
