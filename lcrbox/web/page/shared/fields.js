// The form that the box's table of settings describes. A refusal is shown at its field.

import { tell } from "./answers.js";
import { choice, element, fill, redraw, showChoice, write } from "./dom.js";
import { say } from "./words.js";

function row(field) {
  const id = `set-${field.key}`;
  const control = field.free ? element("input", { autocomplete: "off" }) : element("select");
  const label = element("label", { htmlFor: id });
  const hint = element("p", { id: `${id}-hint`, className: "note" });
  const answer = element("p", { id: `${id}-answer`, role: "alert" });
  const unsaved = element("p", { className: "unsaved-field" });
  control.id = id;
  control.setAttribute("aria-describedby", `${answer.id} ${hint.id}`);
  const item = element("div", { className: "field" }, label, field.free ? control : choice(control), answer, unsaved, hint);
  return { item, control, label, hint, answer, unsaved };
}

// Save may be a screen further down, and a game must not start on a stake that only looks set.
function markIfEdited(part) {
  write(part.unsaved, part.control.value === part.value ? "" : say("not saved"));
}

function describe(part, field) {
  const option = ([label, detail], at) => new Option(detail ? `${label}: ${detail}` : label, field.options[at]);
  const typed = part.control.value;
  if (!field.free) redraw(part.control, field.choices, () => field.choices.map(option));
  // A value that has not changed leaves alone whatever is being typed.
  const wanted = field.shown === part.value ? typed : field.shown;
  if (part.control.value !== wanted) part.control.value = wanted;
  part.value = field.shown;
  part.control.disabled = field.locked;
  if (!field.free) showChoice(part.control);
  write(part.label, field.label);
  write(part.hint, say(field.locked ? "locked" : `hint ${field.key}`));
  markIfEdited(part);
}

export function settingsForm(form, ask) {
  const parts = new Map();
  const rows = element("div");
  const saved = element("p", { role: "status" });
  fill(form, [rows, element("button", { className: "main", "data-say": "save" }), saved]);

  form.oninput = () => {
    write(saved, "");
    parts.forEach(markIfEdited);
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const values = {};
    parts.forEach((part, key) => {
      if (part.control.value !== part.value) values[key] = part.control.value;
      part.control.removeAttribute("aria-invalid");
      write(part.answer, "");
    });
    const answer = await ask({ type: "set", values });
    const faults = (answer.errors || [answer]).filter(({ key }) => parts.has(key));
    if (faults.length) write(saved, "");
    else if (tell(saved, answer, say("saved"))) parts.forEach((part) => (part.control.value = part.value));
    form.querySelectorAll("select").forEach(showChoice);
    parts.forEach(markIfEdited);
    // The last is marked first, so that the first one keeps the focus.
    for (const { key, text } of faults.reverse()) {
      const part = parts.get(key);
      tell(part.answer, { type: "error", text });
      part.control.setAttribute("aria-invalid", "true");
      part.control.focus();
    }
  };

  return function show(fields) {
    for (const field of fields.filter((each) => each.label)) {
      if (!parts.has(field.key)) rows.append(parts.set(field.key, row(field)).get(field.key).item);
      describe(parts.get(field.key), field);
    }
  };
}
