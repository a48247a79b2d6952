// The list of people, for the twin and the host. Each change is its own request, so two who edit
// at once lose nothing.

import { tell } from "./answers.js";
import { arrange, coloured, element, fill, keptInPlace } from "./dom.js";
import { knownPeople } from "./known.js";
import { say } from "./words.js";

const LONGEST_PLAIN_NAME = 12;
const ISOLATES = /[\u2068\u2069]/g;

export function peopleList(parent, ask) {
  const rows = element("ol", { className: "people" });
  const names = element("input", { id: "names", autocomplete: "off", "aria-describedby": "added" });
  const added = element("p", { id: "added", role: "status" });
  const noMoney = element("p", { className: "note", "data-say": "no money" });
  const noName = element("p", { className: "note", "data-say": "no name" });
  const addComputer = element("button", { type: "button", "data-say": "add computer" });
  const form = element("form", {},
    element("label", { htmlFor: "names", "data-say": "names" }),
    element("div", { className: "beside" }, names, element("button", { "data-say": "add" })),
    added);
  const known = element("details", { id: "known", className: "fold" });
  const showKnown = knownPeople(known, ask);
  fill(parent, [element("p", { className: "note", "data-say": "order" }), rows, noName, form, addComputer, noMoney, known]);

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!names.value) names.focus();
    else if (tell(added, await ask({ type: "add", names: names.value }))) names.value = "";
  };
  addComputer.onclick = async () => tell(added, await ask({ type: "add computer" }));

  let shown = [];
  let latest = null;

  function show(night) {
    const seated = night.seats.map((id) => night.people.find((person) => person.id === id));
    const focused = document.activeElement;
    const before = shown;
    latest = night;
    shown = seated.map((person, place) => {
      const row = before.find(({ id }) => id === person.id) || personRow(person.id, rows, ask, () => show(latest));
      row.show(person, place + 1, night.seats[place - 1] || null);
      return row;
    });
    // Someone who was removed here keeps their row, so that no other moves under the finger.
    before.forEach((row, at) => {
      if (!row.isKept || shown.includes(row)) return;
      row.showRemoved(night.known.some(({ id }) => id === row.id));
      shown.splice(at, 0, row);
    });
    arrange(rows, shown.map(({ item }) => item));
    showKnown(night);
    if (focused !== document.activeElement && focused.isConnected) focused.focus();
    noName.hidden = seated.every((person) => person.typed || person.computer);
    noMoney.hidden = !seated.some((person) => person.computer);
  }

  parent.closest("details").addEventListener("toggle", () => {
    shown.forEach((row) => (row.isKept = false));
    if (latest) show(latest);
  });
  return show;
}

function personRow(id, rows, ask, showTheList) {
  const button = (className, ...text) => element("button", { type: "button", className }, ...text);
  const handle = button("handle eager");
  const release = button("small");
  const remove = button("remove", "×");
  const undo = button("undo");
  const name = element("input", { dir: "auto", autocomplete: "off" });
  const label = element("bdi");
  const kind = element("span", { className: "note" });
  const answer = element("p", { role: "status" });
  const controls = [element("div", { className: "beside" }, handle, name, remove), element("div", { className: "about" }, label, kind, release)];
  const item = element("li", { tabIndex: -1 });
  const row = { id, item, isKept: false, show, showRemoved };
  let shown = {};
  let seat = 0;
  let neighbour = null;

  const request = async (message) => tell(answer, await keptInPlace(item, ask({ id, ...message })));
  name.onchange = () => request({ type: "rename", name: name.value });
  release.onclick = () => request({ type: "release" });
  remove.onclick = () => {
    row.isKept = true;
    request({ type: "remove" });
  };
  wireHandle(handle, item, rows, (places) => request({ type: "move", seat: seat + places }));

  function show(person, place, toTheirRight) {
    if (item.className) row.isKept = false;
    item.className = item.style.minHeight = "";
    arrange(item, [...controls, answer]);
    // A name that has not changed leaves alone whatever is being typed.
    if (person.typed !== shown.typed) name.value = person.typed;
    shown = person;
    seat = place;
    neighbour = toTheirRight;
    coloured(item, person.colour);
    name.placeholder = person.name;
    handle.textContent = seat;
    // The box keeps labels apart. What was typed may be another's too, or too long for its field.
    const isPlain = !person.typed || (person.typed === person.name.replace(ISOLATES, "") && person.typed.length <= LONGEST_PLAIN_NAME);
    label.textContent = isPlain ? "" : person.name;
    name.setAttribute("aria-label", say("seat name", { seat }));
    handle.setAttribute("aria-label", `${say("move", person)} (${seat})`);
    remove.setAttribute("aria-label", say("remove", person));
    release.setAttribute("aria-label", `${say("has phone")}: ${person.name}`);
    release.textContent = say("has phone");
    release.hidden = !person.phone || person.host;
    kind.textContent = say(person.computer ? "computer" : person.away ? "away" : person.host ? "host" : "");
  }

  // The box forgets a seat that had no name and no game, so Undo then makes a new one.
  function showRemoved(isKnown) {
    const seating = isKnown ? { type: "seat" } : { type: "seat", id: null, after: neighbour };
    undo.onclick = async () => {
      if (!await request(shown.computer ? { type: "add computer" } : seating)) return;
      row.isKept = false;
      showTheList();
    };
    if (item.className) return;
    const hadFocus = item.contains(document.activeElement);
    const words = element("span", {}, element("bdi", {}, shown.name), element("small", { className: "note" }, say("removed")));
    undo.textContent = say("undo");
    undo.setAttribute("aria-label", `${say("undo")}: ${say("remove", shown)}`);
    item.style.minHeight = `${item.getBoundingClientRect().height}px`;
    item.className = "removed";
    arrange(item, [element("div", { className: "beside" }, undo, words), answer]);
    if (hadFocus) item.focus({ preventScroll: true });
  }
  return row;
}

function wireHandle(handle, item, rows, moveBy) {
  handle.onkeydown = (event) => {
    const places = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!places) return;
    event.preventDefault();
    moveBy(places);
  };
  handle.onpointerdown = (down) => {
    const middle = (row) => row.getBoundingClientRect().top + row.offsetHeight / 2;
    const others = [...rows.children].filter((row) => row !== item && !row.matches(".removed"));
    const place = () => others.filter((row) => middle(row) < middle(item)).length;
    const from = place();
    const drop = (places) => {
      handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
      item.classList.remove("dragged");
      item.style.transform = "";
      if (places) moveBy(places);
    };
    handle.setPointerCapture(down.pointerId);
    item.classList.add("dragged");
    handle.onpointermove = (move) => (item.style.transform = `translateY(${move.pageY - down.pageY}px)`);
    handle.onpointerup = () => drop(place() - from);
    handle.onpointercancel = () => drop(0);
  };
}
