// The controls round the game: Fast, Seats, and the drawers that hold the rest.

import { tell } from "./answers.js";
import { backToTheGame } from "./button.js";
import { byId, redraw, stored } from "./dom.js";

const SEATS = Array.from({ length: 58 }, (_, at) => `${at + 3}`);

// One drawer is open at a time. The log is never hidden, so that a screen reader still hears it.
function wireDrawers() {
  const drawers = [...document.querySelectorAll("#drawers > details")];
  const log = byId("log");
  function open(one) {
    drawers.forEach((drawer) => (drawer.open = drawer === one));
    log.className = one === log ? "drawer" : "unseen";
    log.tabIndex = one === log ? 0 : -1;
    log.scrollTop = log.scrollHeight;
    byId("show-log").ariaExpanded = one === log;
  }
  for (const drawer of drawers) {
    drawer.firstElementChild.onclick = (event) => {
      event.preventDefault();
      open(drawer.open ? null : drawer);
    };
  }
  byId("show-log").onclick = () => open(log.className === "unseen" ? log : null);
  addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape" || target.closest("dialog")) return;
    open(null);
    backToTheGame();
  });
}

export function switches(ask) {
  const set = async (values) => tell(byId("switched"), await ask({ type: "set", values }));
  byId("fast").onchange = ({ target }) => set({ pace: target.checked ? "fast" : stored("pace") || "normal" });
  byId("seats").onchange = ({ target }) => {
    set({ players: target.value });
    if (target.matches(":hover")) backToTheGame();
  };
  // After a click, Space should roll, and not press the same control again.
  addEventListener("click", ({ detail, target }) => {
    const control = target.closest("summary, .switch, button:not(.handle)");
    if (!detail || !control || target.closest("form, dialog")) return;
    const leave = () => control.contains(document.activeElement) && backToTheGame();
    leave();
    setTimeout(leave); // A label gives its switch the focus only after this event.
  });
  wireDrawers();

  return function show({ fields, table }) {
    const [pace, players] = ["pace", "players"].map((key) => fields.find((field) => field.key === key));
    if (pace.value !== "fast") stored("pace", pace.value);
    const counts = [...new Set([...SEATS, players.value])];
    redraw(byId("seats"), counts, () => counts.map((count) => new Option(count || "–", count)));
    const named = table.people.filter((person) => person.typed);
    const fewest = Math.max(...named.map(({ id }) => table.seats.indexOf(id) + 1));
    for (const option of byId("seats").options) option.disabled = Number(option.value) < fewest;
    Object.assign(byId("fast"), { checked: pace.value === "fast", disabled: pace.locked });
    Object.assign(byId("seats"), { value: players.value, disabled: players.locked });
  };
}
