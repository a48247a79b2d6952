// Fetches a spreadsheet or a backup over the socket, a part at a time, and hands it to the browser to save.

import { tell } from "./answers.js";
import { element, write } from "./dom.js";
import { say } from "./words.js";

// A page that sends more than 40 messages in 10 seconds is closed, and its owner may be rolling too.
const BETWEEN_PARTS_MS = 500;
const KEEP_THE_FILE_MS = 60000;
const CSV = "text/csv;charset=utf-8";
const FILES = {
  standings: { name: "standings.csv", type: CSV },
  history: { name: "history.csv", type: CSV },
  backup: { name: "lcrbox-backup.db", type: "application/octet-stream" },
};

const decoded = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

function save({ name, type }, parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  const link = element("a", { href, download: name });
  document.body.append(link);
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_THE_FILE_MS);
}

export function downloads(parent, ask) {
  const status = element("p", { role: "status" });
  const buttons = Object.keys(FILES).map((file) => element("button", { type: "button", value: file }));

  async function download(file) {
    const parts = [];
    let copy;
    for (let start = 0; start !== null;) {
      if (parts.length) await new Promise((resolve) => setTimeout(resolve, BETWEEN_PARTS_MS));
      const part = await ask({ type: "download", file, start });
      const progress = part.of ? say("downloading", { percent: Math.floor((100 * start) / part.of) }) : say("making backup");
      if (!tell(status, part, progress)) return;
      // Parts of two backups would make a damaged one.
      if (start && part.copy !== copy) return void write(status, say("other download"));
      parts.push(file === "backup" ? decoded(part.base64) : part.text);
      copy = part.copy;
      start = part.next;
    }
    save(FILES[file], parts);
    write(status, say("downloaded", { file: FILES[file].name }));
  }
  for (const button of buttons) {
    button.onclick = async () => {
      buttons.forEach((each) => (each.disabled = true));
      await download(button.value);
      buttons.forEach((each) => (each.disabled = false));
    };
  }
  parent.append(...buttons, status);
  return function show() {
    for (const button of buttons) write(button, say(`download ${button.value}`) || say("download", { file: FILES[button.value].name }));
  };
}
