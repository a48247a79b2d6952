// Small helpers for building and updating a page.

const MOST_ROUNDS_TO_FIT = 6;

export const byId = (id) => document.getElementById(id);

// Strings become text nodes, so a name is never markup.
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") made.setAttribute(key, value);
    else made[key] = value;
  }
  made.append(...children);
  return made;
}

export function fill(parent, children) {
  parent.textContent = "";
  parent.append(...children);
}

// Makes these the children. One that is in its place is not touched, and so keeps the focus.
export function arrange(parent, children) {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at]);
  });
}

// A live region is read out again whenever it is written to, and a button loses its finger.
// So this draws only if the facts have changed, and says whether it did.
export function redraw(parent, facts, children) {
  const drawn = JSON.stringify([facts, document.documentElement.lang]);
  if (parent.drawn === drawn) return false;
  fill(parent, children());
  parent.drawn = drawn;
  return true;
}

export const write = (parent, text) => redraw(parent, text, () => [text]);

export function list(parent, lines) {
  return redraw(parent, lines, () => lines.map((line) => element("li", {}, line)));
}

// Gives a request's reply. If the request changes what is higher up the page, this scrolls so
// that the same row is still under the finger.
export async function keptInPlace(row, request) {
  const top = () => row.getBoundingClientRect().top;
  const before = top();
  const reply = await request;
  if (row.isConnected) scrollBy(0, top() - before);
  return reply;
}

// The box's colours are made for LEDs. `--tint` is the same colour, light enough for dark text.
export function coloured(part, colour) {
  const channels = colour.match(/\w\w/g).map((hex) => Math.round(0.7 * parseInt(hex, 16) + 0.3 * 255));
  part.style.setProperty("--colour", colour);
  part.style.setProperty("--tint", `rgb(${channels.join()})`);
  return part;
}

export const movesLittle = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Shrinks each .fit until all of it shows, because a cut might make two names alike.
// All are measured before any is changed, so that the browser lays the page out once a round.
export function fit(parent) {
  let parts = [...parent.querySelectorAll(".fit")];
  parts.forEach((part) => (part.style.fontSize = ""));
  for (let round = 0; parts.length && round < MOST_ROUNDS_TO_FIT; round++) {
    const tooLarge = parts.map((part) => {
      const isTall = part.scrollHeight > part.clientHeight + 2 && part.classList.contains("lines");
      const share = part.scrollWidth > part.clientWidth ? (0.97 * part.clientWidth) / part.scrollWidth : isTall && 0.85;
      return [part, share && share * parseFloat(getComputedStyle(part).fontSize)];
    }).filter(([, size]) => size);
    tooLarge.forEach(([part, size]) => (part.style.fontSize = `${size}px`));
    parts = tooLarge.map(([part]) => part);
  }
}

addEventListener("resize", () => fit(document.body));
// Text cannot be measured while it is folded away.
document.addEventListener("toggle", ({ target }) => target.open && fit(target), true);
document.fonts.load("700 1em lcrbox").then(() => fit(document.body));

// Storage may be full, blocked or missing. Then the page's entry in the browser's history keeps
// the value, and that too lasts through a reload.
export function stored(key, value) {
  const kept = history.state || {};
  if (!(key in kept)) {
    try {
      if (value !== undefined) localStorage.setItem(key, value);
      return localStorage.getItem(key) || "";
    } catch (error) {
      if (value === undefined) return "";
    }
  }
  if (value !== undefined && value !== kept[key]) history.replaceState({ ...kept, [key]: value }, "");
  return history.state[key];
}

// A switch keeps its position through a reload.
export function remembered(control) {
  if (stored(control.id)) control.checked = stored(control.id) === "on";
  control.addEventListener("change", () => stored(control.id, control.checked ? "on" : "off"));
  return control;
}

// A <select> cuts its text at one line. So it lies unseen over a box that shows all of that text.
export const choice = (select) => element("div", { className: "choice" }, select);

export function showChoice(select) {
  const option = select.options[select.selectedIndex];
  select.parentNode.dataset.shown = option ? option.text : "";
  select.parentNode.classList.toggle("locked", select.disabled);
}

document.addEventListener("change", ({ target }) => target.matches(".choice > select") && showChoice(target));

// Browsers allow sound and speech only from within a press.
export function onPress(listener) {
  for (const type of ["keydown", "click", "touchend"]) addEventListener(type, listener, true);
}
