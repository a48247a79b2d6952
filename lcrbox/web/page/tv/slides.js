// Between games, the standings take turns with the table, because nobody can scroll a TV.

import { chart } from "./chart.js";
import { byId, element, fit, redraw } from "./dom.js";
import { championsLine, ranking } from "./ranking.js";
import { say } from "./words.js";

const SLIDE_MS = 8000;
const MOST_ROWS = 10;
const LARGEST_REMS = 3.2;
const REMS_FOR_THE_ROWS = 25;

let latest = null;
let occasion = "";
let timer = 0;
// The table has the first turn of each round.
let turn = 0;

// A long list shows its next page in each round.
function periodsSlide({ title, rows }, round) {
  const pages = Math.ceil(rows.length / MOST_ROWS);
  const perPage = Math.ceil(rows.length / pages);
  const page = round % pages;
  const heading = element("h2", {}, `${say("standings")} · ${title}`);
  heading.dataset.page = pages > 1 ? `${page + 1}/${pages}` : "";
  const table = ranking(rows);
  [...table.tBodies[0].rows].forEach((row, at) => (row.hidden = Math.floor(at / perPage) !== page));
  table.style.fontSize = `${Math.min(LARGEST_REMS, REMS_FOR_THE_ROWS / (perPage + 1))}rem`;
  return [heading, table, element("p", { className: "note fit" }, say("luck note"))];
}

function slides({ periods, chart: lines }) {
  // In a box's first year, that year is all time.
  const isAlike = (one, other) => JSON.stringify(one.rows) === JSON.stringify(other.rows);
  const distinct = periods.filter((period, at) => !periods.slice(0, at).some((other) => isAlike(period, other)));
  const tables = distinct.map((period) => (round) => periodsSlide(period, round));
  return lines ? [...tables, () => [element("h2", {}, say("chart")), chart(lines)]] : tables;
}

function draw() {
  const { night, standings } = latest;
  const all = [null, ...(standings ? slides(standings) : [])];
  const slide = all[turn % all.length];
  const round = Math.floor(turn / all.length);
  byId("slide").hidden = !slide;
  if (slide && redraw(byId("slide"), [turn, standings, night.champion], () => [...slide(round), ...championsLine(night.champion)])) {
    fit(byId("slide"));
  }
}

function nextTurn() {
  turn += 1;
  draw();
}

export function showSlides(known) {
  const { now, night } = known;
  const isBetweenGames = ["ready", "won"].includes(now.scene) && !now.beat;
  // Whoever has just come is shown at the table first.
  const facts = JSON.stringify([isBetweenGames, night.people.map(({ id, name, phone }) => [id, name, phone]), night.seats]);
  latest = known;
  if (facts !== occasion) {
    occasion = facts;
    turn = 0;
    clearInterval(timer);
    if (isBetweenGames) timer = setInterval(nextTurn, SLIDE_MS);
  }
  if (turn || !byId("slide").hidden) draw();
}
