// Wins over the nights. Each line has its own dashes and leads to a name, so colour is not needed.

import { coloured, element } from "./dom.js";
import { face } from "./pieces.js";
import { say } from "./words.js";

const DASHES = ["none", ".5em .3em", "0 .25em", ".9em .3em", ".5em .25em 0 .25em", ".15em .3em", ".5em .25em 0 .25em 0 .25em", "0 .25em 0 .5em"];
// These are in percent of the chart.
const RIGHT = 88;
const TOP = 6;
const BOTTOM = 94;
const LABEL_HEIGHT = 12;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

const path = (name, points) => shape("path", { class: name, d: `M${points.join(" ")}` });

// Moves the labels apart, and keeps them in order and on the chart.
function spread(heights) {
  let above = -Infinity;
  return heights.map((height, at) => {
    const lowest = BOTTOM - (heights.length - 1 - at) * LABEL_HEIGHT;
    above = Math.min(Math.max(height, above + LABEL_HEIGHT), lowest);
    return above;
  });
}

export function chart({ nights, lines }) {
  const total = ({ wins }) => wins[wins.length - 1];
  const x = (night) => (RIGHT * night) / nights.length;
  const y = (wins) => BOTTOM - ((BOTTOM - TOP) * wins) / total(lines[0]);
  const labelsAt = spread(lines.map((line) => y(total(line))));

  function drawn(line, at) {
    const points = [0, ...line.wins].map((wins, night) => [x(night), y(wins)]);
    const end = points[points.length - 1];
    const wins = path("line", points);
    wins.style.strokeDasharray = DASHES[at];
    return coloured(shape("g", {}, path("leader", [end, [100, labelsAt[at]]]), wins, path("end", [end, end])), line.colour);
  }
  function label(line, at) {
    const name = element("span", { className: "name fit lines", dir: "auto" }, line.name);
    const item = element("li", {}, face(line), name, element("b", {}, `${total(line)}`));
    item.style.top = `${labelsAt[at]}%`;
    return item;
  }
  const grid = nights.map((_, at) => path("grid", [[x(at + 1), TOP], [x(at + 1), BOTTOM]]));
  const picture = shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    ...grid, path("grid", [[0, BOTTOM], [RIGHT, BOTTOM]]), ...lines.map(drawn).reverse());
  const ends = [nights[0], nights[nights.length - 1]].map((number) => element("span", {}, say("night", { number })));
  return element("div", { className: "chart" },
    picture, element("ol", { "aria-label": say("chart") }, ...lines.map(label)), element("p", { className: "display" }, ...ends));
}
