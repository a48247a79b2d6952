// The standings on a phone and in the twin: a tab for each period, the chart, and a page for each person.

import { tell } from "./answers.js";
import { chart } from "./chart.js";
import { element, fit, redraw } from "./dom.js";
import { downloads } from "./download.js";
import { face, nameOf } from "./pieces.js";
import { championsLine, oneDecimal, peopleTable, ranking } from "./ranking.js";
import { say } from "./words.js";

const note = (key) => element("p", { className: "note" }, say(key));
const heading = (key) => element("h2", {}, say(key));

function personsPage(person, pick) {
  const records = [
    ["nights", person.nights],
    ["games", person.games],
    ["won", person.wins],
    ["luck", oneDecimal(person.luck)],
    ["best streak", person.best_streak],
    ["biggest pot", person.biggest_pot],
    ["net", person.net],
  ].filter(([, value]) => value !== "");
  const record = ([key, value]) => element("div", {}, element("dt", {}, say(key)), element("dd", { className: "display" }, `${value}`));
  const columns = [["games", ({ games }) => games], ["won", ({ wins }) => wins], ["their wins", ({ losses }) => losses]];
  return [
    element("button", { type: "button", onclick: () => pick(0) }, `‹ ${say("standings")}`),
    element("h2", { className: "who" }, face(person), nameOf(person)),
    element("dl", { className: "records" }, ...records.map(record)),
    ...(person.rivals.length ? [heading("rivals"), peopleTable(person.rivals, columns, pick)] : []),
  ];
}

// `drawer` is the <details> round `parent`. Nothing is drawn or asked for while that is closed.
export function standingsDrawer(drawer, parent, ask) {
  const crown = element("div");
  const tabs = element("div", { className: "tabs" });
  const body = element("div", { tabIndex: -1, className: "sheet" });
  const status = element("p", { role: "status" });
  const files = element("div", { className: "downloads" });
  const showDownloads = downloads(files, ask);
  parent.append(crown, tabs, body, status, files);
  let given = null;
  let everyone = null;
  let person = null;
  let period = "tonight";
  let askedFor = "";

  async function read(message) {
    const reply = await ask(message);
    // Whatever was lost is asked for again at the next news.
    if (reply.type === "lost") askedFor = "";
    return tell(status, reply) ? reply : null;
  }

  async function pick(id) {
    person = id ? await read({ type: "person", id }) : null;
    draw();
    body.focus({ preventScroll: true });
    drawer.firstElementChild.scrollIntoView({ block: "nearest" });
  }

  async function refresh() {
    if (!drawer.open) return;
    const { night, standings, isManager } = given;
    const people = isManager && [night.known.map(({ id, name }) => [id, name]), night.people.map(({ wins }) => wins)];
    const facts = JSON.stringify([standings, people, night.number, document.documentElement.lang]);
    if (facts !== askedFor) {
      askedFor = facts;
      const shown = person;
      everyone = isManager ? await read({ type: "standings" }) : null;
      const fresh = shown && await ask({ type: "person", id: shown.id });
      // They may have been merged since, or the reader may have turned to another page.
      if (shown && person === shown) person = fresh.type === "done" ? fresh : null;
    }
    draw();
  }

  function showTabs(periods, shown) {
    const titles = periods.map(({ key, title }) => [key, title]);
    function tab([key, title]) {
      const onclick = () => {
        period = key;
        draw();
      };
      return element("button", { type: "button", className: "eager", value: key, onclick }, title);
    }
    redraw(tabs, titles, () => titles.map(tab));
    for (const each of tabs.children) each.setAttribute("aria-pressed", each.value === shown.key);
  }

  function draw() {
    const standings = everyone || given.standings;
    if (!standings) return;
    const shown = standings.periods.find(({ key }) => key === period) || standings.periods[0];
    function sheet() {
      if (person) return personsPage(person, pick);
      if (!shown) return [note("no wins")];
      const lines = standings.chart ? [heading("chart"), chart(standings.chart)] : [];
      return [ranking(shown.rows, pick), note("luck note"), note("pick a person"), ...lines];
    }
    showTabs(standings.periods, shown);
    showDownloads();
    crown.hidden = tabs.hidden = Boolean(person);
    files.hidden = Boolean(person) || !given.isManager;
    // Between games, the page itself names the champion.
    const champion = given.night.playing ? given.night.champion : null;
    const hasNewChampion = redraw(crown, champion, () => championsLine(champion));
    if (redraw(body, person || [shown, standings.chart], sheet) || hasNewChampion) fit(parent);
  }

  drawer.addEventListener("toggle", () => {
    person = null;
    askedFor = "";
    if (given) refresh();
  });
  // `standings` are those of tonight's people. The host and the twin ask for everyone's.
  return function show(night, standings, isManager) {
    if (given && given.night === night && given.standings === standings && given.isManager === isManager) return;
    given = { night, standings, isManager };
    refresh();
  };
}
