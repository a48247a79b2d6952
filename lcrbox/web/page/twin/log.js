// Play by play: every roll of the game, and then what the box says now, which a screen reader hears.

import { byId, element, write } from "./dom.js";

const NEAR_THE_END = 30; // This is in pixels.

function followingTheEnd(change) {
  const log = byId("log");
  const isAtTheEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END;
  change();
  if (isAtTheEnd) log.scrollTop = log.scrollHeight;
}

export function showRolls({ first, rolls }) {
  const list = byId("rolls");
  followingTheEnd(() => {
    list.start = first;
    while (list.childElementCount > rolls.length) list.lastChild.remove();
    rolls.forEach((text, at) => write(list.children[at] ?? list.appendChild(element("li")), text));
  });
  // A roll is over in a moment, so this line stays until the next.
  write(byId("last-roll"), rolls.at(-1) ?? "");
}

// A frame with no text has nothing new to say.
export function showCaption(text) {
  if (text) followingTheEnd(() => write(byId("said"), text));
  write(byId("latest"), byId("said").textContent);
}
