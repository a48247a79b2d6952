// A socket to the box that mends itself. A locked phone's looks open and is dead, so it is pinged.

const PING_MS = 2000;
const MOST_MISSED = 2;
const RETRY_MS = 1000;
const SILENT_MS = 3000;

// `on` has a function for each type of message, and `opened` and `lost`.
// If no socket has ever answered, `silent` gets the box's words by plain http, to say so with.
export function connect(path, on) {
  let socket = null;
  let missed = 0;
  let retry = 0;
  let waiting = [];
  let hasHeard = false;

  function open() {
    close();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    socket.onopen = () => on.opened();
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      [missed, hasHeard] = [0, true];
      if (["done", "error", "question"].includes(message.type)) waiting.shift()(message);
      else if (on[message.type]) on[message.type](message);
    };
  }

  function close() {
    clearTimeout(retry);
    if (socket) {
      socket.onopen = socket.onclose = socket.onmessage = null;
      socket.close();
    }
    waiting.forEach((answer) => answer({ type: "lost" }));
    [socket, missed, waiting] = [null, 0, []];
  }

  function lose() {
    close();
    on.lost();
    retry = setTimeout(open, RETRY_MS);
  }

  function send(message) {
    const isOpen = Boolean(socket) && socket.readyState === WebSocket.OPEN;
    if (isOpen) socket.send(JSON.stringify(message));
    return isOpen;
  }

  // Answers come in the order of the asking.
  function ask(message) {
    return new Promise((answer) => (send(message) ? waiting.push(answer) : answer({ type: "lost" })));
  }

  function explainSilence() {
    if (hasHeard) return;
    fetch("/words.json").then((reply) => reply.json()).then(
      (words) => hasHeard || on.silent(words),
      () => setTimeout(explainSilence, RETRY_MS));
  }

  setTimeout(explainSilence, SILENT_MS);
  setInterval(() => {
    if (socket && ++missed > MOST_MISSED) lose();
    else send({ type: "ping" });
  }, PING_MS);
  document.addEventListener("visibilitychange", () => socket && !document.hidden && open());
  open();
  document.getElementById("not-started").remove();
  return { send, ask, open, close };
}
