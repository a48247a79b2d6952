// Everyone whom the box knows, for the twin and the host: seat, rename, merge or forget someone.

import { tell } from "./answers.js";
import { arrange, choice, element, fill, keptInPlace, redraw, showChoice, write } from "./dom.js";
import { face } from "./pieces.js";
import { say } from "./words.js";

const MOST_ROWS = 8;

// A search for "zoe" finds Zoë.
const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f\u2068\u2069]/g, "").toLowerCase().trim();
const byName = (one, other) => plain(one.name).localeCompare(plain(other.name), undefined, { numeric: true });

function editor(id, request) {
  const name = element("input", { id: `known-name-${id}`, dir: "auto", autocomplete: "off" });
  const into = element("select", { id: `known-into-${id}`, required: true });
  function form(label, control, action, message) {
    const onsubmit = (event) => {
      event.preventDefault();
      request(message(), say("saved"));
    };
    return element("form", { onsubmit },
      element("label", { htmlFor: control.id, "data-say": label }, say(label)),
      element("div", { className: "beside" }, control === into ? choice(into) : control, element("button", { "data-say": action }, say(action))));
  }
  const forget = element("button", { type: "button", "data-say": "forget", onclick: () => request({ type: "forget", id }) }, say("forget"));
  const part = element("div", { className: "editor" },
    form("name", name, "rename", () => ({ type: "rename", id, name: name.value })),
    form("same as", into, "merge", () => ({ type: "merge", id, into: Number(into.value) })),
    forget);
  let typed = null;

  function show(person, everyone) {
    // A name that has not changed leaves alone whatever is being typed.
    if (person.typed !== typed) name.value = typed = person.typed;
    const others = everyone.filter((each) => each.id !== id).sort(byName).map((each) => [each.name, each.id]);
    const picked = into.value;
    redraw(into, others, () => [["", ""], ...others].map(([text, value]) => new Option(text, value, false, `${value}` === picked)));
    showChoice(into);
    forget.hidden = !person.typed;
  }
  return { part, show };
}

function knownRow(id, ask, toggle) {
  const who = element("button", { type: "button", className: "who", onclick: () => toggle(id) });
  const seat = element("button", { type: "button", className: "seat" });
  const drawer = element("div");
  const answer = element("p", { role: "status" });
  const item = element("li", {}, element("div", { className: "beside" }, who, seat), drawer, answer);
  const edit = editor(id, async (message, whenDone) => tell(answer, await ask(message), whenDone));

  // The row already says who is meant, so nobody is asked that again.
  function thisPerson({ about, options }) {
    const option = about === "same person" && options.find(({ key }) => key === `${id}` || key === "same");
    return option && option.key;
  }

  function show(person, night, isOpen) {
    const name = person.typed || person.name;
    const isTonights = night.people.some((each) => each.id === id);
    const note = person.money_due ? say("money due") : "";
    redraw(who, [person.name, person.colour, note], () =>
      [face(person), element("span", {}, element("bdi", {}, person.name), element("small", {}, note))]);
    who.setAttribute("aria-expanded", isOpen);
    write(seat, say(person.here ? "seated" : "seat"));
    seat.setAttribute("aria-label", `${seat.textContent}: ${person.name}`);
    seat.onclick = async () => tell(answer, await keptInPlace(item, ask({ type: "add", names: name }, thisPerson)));
    seat.disabled = person.here;
    seat.hidden = !person.typed && !isTonights;
    if (!isOpen && drawer.firstChild) write(answer, "");
    arrange(drawer, isOpen ? [edit.part] : []);
    if (isOpen) edit.show(person, night.known);
  }
  return { item, show };
}

export function knownPeople(parent, ask) {
  const search = element("input", { type: "search", dir: "auto", autocomplete: "off", "data-label": "find" });
  const list = element("ul", { className: "known" });
  const more = element("p", { className: "note", role: "status" });
  let rows = new Map();
  let night = null;
  let order = [];
  let opened = 0;
  fill(parent, [
    element("summary", { "data-say": "known" }),
    search,
    element("p", { className: "note", "data-say": "known help" }),
    list,
    more,
  ]);

  function toggle(id) {
    opened = opened === id ? 0 : id;
    draw();
  }

  function draw() {
    // Those who are not at the table come first. Nobody moves until the list is next opened.
    const people = new Map(night.known.map((person) => [person.id, person]));
    const ids = (isHere) => night.known.filter(({ here }) => here === isHere).map(({ id }) => id);
    order = [...new Set([...order, ...ids(false), ...ids(true)])].filter((id) => people.has(id));
    const wanted = plain(search.value);
    const fits = ({ id, name, typed }) => id === opened || plain(`${name}\n${typed}`).includes(wanted);
    const isExact = ({ name, typed }) => Boolean(wanted) && [name, typed].map(plain).includes(wanted);
    const found = order.map((id) => people.get(id)).filter(fits);
    // Al is part of many names, and must not be crowded out by them.
    const shown = [...found.filter(isExact), ...found.filter((person) => !isExact(person))].slice(0, MOST_ROWS);
    rows = new Map(shown.map((person) => {
      const row = rows.get(person.id) || knownRow(person.id, ask, toggle);
      row.show(person, night, person.id === opened);
      return [person.id, row];
    }));
    arrange(list, [...rows.values()].map(({ item }) => item));
    const count = found.length - shown.length;
    write(more, found.length ? (count ? say("more known", { count }) : "") : say("none found"));
    search.placeholder = say("find");
    search.hidden = people.size <= MOST_ROWS && !search.value;
  }

  search.oninput = () => toggle(opened);
  parent.ontoggle = () => {
    order = [];
    search.value = "";
    toggle(opened);
  };
  return function show(latest) {
    night = latest;
    parent.hidden = !night.known.some(({ typed, here }) => typed || !here);
    if (parent.open) draw();
  };
}
