// The standings as a table, and the champion's line, for all three pages.

import { element } from "./dom.js";
import { face } from "./pieces.js";
import { say } from "./words.js";

export const oneDecimal = (number) =>
  number.toLocaleString(document.documentElement.lang, { minimumFractionDigits: 1, maximumFractionDigits: 1, useGrouping: false });

// Each column has the key of its heading's phrase, and a function that gives a row's text.
// With `onPick`, each name is a button.
export function peopleTable(rows, columns, onPick) {
  const fitted = (text) => element("span", { className: "fit" }, `${text}`);
  const heading = (key) => element("th", { scope: "col", className: key }, element("span", { className: "fit lines" }, say(key)));
  function who(person) {
    const parts = [face(person), element("span", { className: "name fit lines", dir: "auto" }, person.name)];
    if (!onPick) return element("div", { className: "who" }, ...parts);
    return element("button", { type: "button", className: "who", onclick: () => onPick(person.id) }, ...parts);
  }
  const line = (row) => element("tr", {},
    element("th", { scope: "row" }, who(row)),
    ...columns.map(([key, text]) => element("td", { className: key }, fitted(text(row)))));
  return element("table", { className: "ranking display" },
    element("thead", {}, element("tr", {}, heading("name"), ...columns.map(([key]) => heading(key)))),
    element("tbody", {}, ...rows.map(line)));
}

export function ranking(rows, onPick) {
  const columns = [["won", ({ wins }) => wins], ["luck", ({ luck }) => oneDecimal(luck)], ["games", ({ games }) => games]];
  if (rows.some(({ net }) => net)) columns.push(["net", ({ net }) => net || "0"]);
  return peopleTable(rows, columns, onPick);
}

export function championsLine(champion) {
  if (!champion) return [];
  const words = element("div", {}, element("b", { className: "fit" }, champion.text), element("p", { className: "note fit lines" }, say("champion rule")));
  return [element("div", { className: "champions-line" }, face({ ...champion, champion: true }), words)];
}
