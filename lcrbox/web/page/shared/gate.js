// Gets a TV or a phone in with the night's code, and keeps the latest of each message.

import { byId, element, stored, write } from "./dom.js";
import { connect } from "./line.js";
import { logo } from "./pieces.js";
import { cancelQuestions } from "./questions.js";
import { learn, say } from "./words.js";

const TRY_AGAIN_MS = 15000;
const KINDS = ["you", "invite", "night", "standings", "form", "now", "rolls"];

function gate(onCode) {
  const field = element("input", { id: "code", inputMode: "numeric", autocomplete: "off", "aria-describedby": "refusal code-help" });
  const form = element("form", { id: "gate", hidden: true },
    logo(),
    element("label", { htmlFor: "code", "data-say": "code" }),
    field,
    element("p", { id: "refusal", className: "error", role: "alert" }),
    element("button", { className: "main", "data-say": "enter" }),
    element("p", { id: "code-help", "data-say": "code help" }));
  form.onsubmit = (event) => {
    event.preventDefault();
    onCode(field.value);
    field.value = "";
  };
  return form;
}

// Some versions of Safari load a page by its IP address, and then never open its socket.
function unreachable({ local }) {
  const href = `${local}${location.pathname}${stored("code") && `?code=${encodeURIComponent(stored("code"))}`}`;
  const isElsewhere = local && local !== location.origin;
  const other = [element("p", {}, say("try local")), element("a", { href }, `${local}${location.pathname}`)];
  return element("div", { id: "unreachable", role: "alert" },
    logo(), element("h2", {}, say("no socket")), element("p", {}, say("try browser")), ...(isElsewhere ? other : []));
}

// `show` is called with all that is known, whenever some of it changes.
export function enter(page, show, onRefusal = () => {}) {
  let known = {};
  let again = 0;
  const scanned = new URLSearchParams(location.search).get("code");
  if (scanned) stored("code", scanned);
  // Otherwise a reload would bring back an old code.
  history.replaceState(history.state, "", location.pathname);

  function setUp(isUp) {
    byId("offline").hidden = isUp;
    document.body.classList.toggle("offline", !isUp);
    document.querySelectorAll("fieldset.live").forEach((part) => (part.disabled = !isUp));
  }
  const isWhole = () => known.night && known.now && known.rolls && known.you;
  // Messages come one by one, and for a moment may name someone whom the others do not.
  const agrees = () => known.now.seats.every((id) => known.night.people.some((each) => each.id === id));
  const refresh = () => isWhole() && agrees() && show(known);

  const on = {
    opened: () => line.send({ type: "hello", page, code: stored("code"), key: stored("key") }),
    lost: () => say("game") && !byId("unreachable") && setUp(false),
    box(message) {
      known.box = message;
      setUp(message.up);
      refresh();
    },
    silent(words) {
      learn(words);
      byId("inside").before(unreachable(words));
    },
    words(words) {
      learn(words);
      if (byId("unreachable")) byId("unreachable").remove();
      refresh();
    },
    welcome({ key }) {
      stored("key", key);
      byId("gate").hidden = true;
      byId("inside").hidden = false;
    },
    refused({ why }) {
      line.close();
      setUp(true);
      byId("gate").hidden = false;
      byId("inside").hidden = true;
      byId("code").focus();
      byId("unsaved").hidden = true;
      cancelQuestions();
      // A new night does not close a TV that stays, so this one must have been forgotten.
      const wasForgotten = why === "night" && known.you && known.you.stays;
      write(byId("refusal"), say(wasForgotten ? "forgotten" : `refused ${why}`));
      known = {};
      onRefusal();
      if (why === "wait" || why === "full") again = setTimeout(line.open, TRY_AGAIN_MS);
      else stored("code", "");
    },
  };
  for (const kind of KINDS) {
    on[kind] = (message) => {
      known[kind] = message;
      if (kind === "invite") stored("code", message.code);
      if (kind === "night") byId("unsaved").hidden = !message.unsaved;
      refresh();
    };
  }
  byId("inside").before(gate((code) => {
    clearTimeout(again);
    stored("code", code);
    line.open();
  }));
  const line = connect("/table", on);
  return line;
}
