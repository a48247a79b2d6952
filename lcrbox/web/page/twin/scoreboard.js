// Beside the box: the pot, everyone's tokens and wins, and what each face of a die does.

import { byId, coloured, element, fit, list, redraw, write } from "./dom.js";
import { confetti, die, drawPot, face, pile, wins } from "./pieces.js";
import { championsLine } from "./ranking.js";
import { say } from "./words.js";

const MOST_IN_ONE_COLUMN = 6;
const MOST_IN_TWO_COLUMNS = 14;
const LONGEST_IN_ONE_CELL = 12;
// On a screen under this many pixels wide, the scores always have two columns.
const NARROW = 705;

let people = [];

function row(person) {
  const name = element("b", { className: "fit lines", dir: "auto" }, person.name);
  const parts = [face(person), name, ...(person.wins ? [wins(person)] : []), element("span", { className: "held" })];
  return coloured(element("li", { className: person.name.length > LONGEST_IN_ONE_CELL ? "wide" : "" }, ...parts), person.colour);
}

function mostTokensDrawn() {
  if (people.length > MOST_IN_TWO_COLUMNS) return 0;
  if (innerWidth < NARROW) return 1;
  return people.length > MOST_IN_ONE_COLUMN ? 3 : 6;
}

export function showPeople(seated, night) {
  people = seated;
  byId("scores").className = people.length > MOST_IN_TWO_COLUMNS ? "crowd" : people.length > MOST_IN_ONE_COLUMN ? "pairs" : "";
  redraw(byId("scores"), people, () => people.map(row));
  const lesson = (faces, key) => element("li", {}, element("span", {}, ...[...faces].map(die)), say(key));
  redraw(byId("faces"), [], () => [lesson("LR", "pass"), lesson("C", "to the pot"), lesson(".", "keep it")]);
  list(byId("rules"), night.rules);
  write(byId("fingerprint"), night.fingerprint);
  byId("proof").hidden = !night.fingerprint;
  const champion = night.playing ? null : night.champion;
  if (redraw(byId("champion"), champion, () => championsLine(champion))) fit(byId("champion"));
}

export function showTokens({ tokens, pot, pot_text: potText, played_for: playedFor, roller, beat, brief, stories }) {
  const most = mostTokensDrawn();
  let isChanged = false;
  [...byId("scores").children].forEach((item, at) => {
    const count = tokens[at] ?? 0;
    item.classList.toggle("rolling", roller === at + 1 && beat !== "win");
    item.classList.toggle("winner", count > 0 && beat === "win");
    item.classList.toggle("out", !count);
    isChanged = redraw(item.lastChild, [count, most], () => [pile(count, most)]) || isChanged;
  });
  if (isChanged) fit(byId("scores"));
  drawPot(byId("heap"), pot, tokens.reduce((sum, count) => sum + count, pot));
  write(byId("pot-text"), potText || say("pot"));
  write(byId("beat"), beat ? say(`beat ${beat}`) : "");
  write(byId("played-for"), playedFor);
  write(byId("story"), stories[0]?.text ?? "");
  byId("board").dataset.beat = brief ? "" : beat;
  redraw(byId("party"), beat === "win", () => (beat === "win" ? confetti(people) : []));
}
