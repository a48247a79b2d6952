// A Pi has no clock, so the host's phone tells it the time.

const MS_A_MINUTE = 60000;

function localTime() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * MS_A_MINUTE).toISOString().slice(0, 19);
}

export function timeTelling(ask) {
  let told = {};
  // Each new socket brings a new `you`, and each start of the box a new `box`.
  return function tellTime({ you, box }) {
    if (!you.host || !box || !box.up || (told.you === you && told.box === box)) return;
    told = { you, box };
    // The box refuses a time that is absurd, which is nothing to trouble the host with.
    ask({ type: "time", local: localTime() });
  };
}
