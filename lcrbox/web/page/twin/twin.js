// Joins the page to the box. The box decides everything; the page only shows and presses.

import { tonightsBills } from "./bills.js";
import { showBoard, wireStick } from "./bonnet.js";
import { showFrame, showSeats } from "./box.js";
import { backToTheGame, countHolds, labelButton, wireButton } from "./button.js";
import { byId, list, write } from "./dom.js";
import { hosting } from "./hosting.js";
import { connect } from "./line.js";
import { showCaption, showRolls } from "./log.js";
import { logo } from "./pieces.js";
import { requester } from "./questions.js";
import { showPeople, showTokens } from "./scoreboard.js";
import { cue, wireSound } from "./sound.js";
import { standingsDrawer } from "./standings.js";
import { switches } from "./switches.js";
import { speak, wireVoice } from "./voice.js";
import { learn, say } from "./words.js";

const DARK = { pixels: "", lights: [], ring: "", lamp: false, contrast: 0, text: "" };

let latest = null;

function draw(frame, isUp) {
  showFrame(frame);
  countHolds(frame);
  cue(frame.sound);
  write(byId("asleep"), frame.contrast ? "" : frame.text);
  byId("offline").hidden = isUp;
  for (const part of document.querySelectorAll(".live, #button, #second-button")) part.disabled = !isUp;
}

const line = connect("/ws", {
  opened() {},
  silent(words) {
    learn(words);
    write(byId("latest"), `${say("no socket")} ${say("try browser")}`);
  },
  lost() {
    draw(DARK, false);
    if (latest) write(byId("latest"), "");
  },
  frame(frame) {
    latest = frame;
    draw(frame, true);
    showTokens(frame);
    labelButton(frame.press);
    showCaption(frame.text);
    write(byId("keys"), frame.hint || say("keys"));
    speak(frame.call);
  },
  status(status) {
    learn(status.words);
    const night = status.table;
    const seated = status.seats.map(({ id, light }) => ({ ...night.people.find((person) => person.id === id), light }));
    showBoard(status.board);
    showSeats(seated, status.pixels);
    showPeople(seated, night);
    if (latest) showTokens(latest);
    showRolls(status.log);
    showSwitches(status);
    showHosting(night, status.fields);
    showStandings(night, null, true);
    byId("last-roll").hidden = !night.playing;
    byId("unsaved").hidden = !night.unsaved;
    // Its last lines are the payments, which have a heading of their own.
    const records = status.night.slice(0, status.night.length - tonightsBills(night).length);
    list(byId("night"), records.length ? records : [say("no wins")]);
    write(byId("long"), status.hours ? say("long", { count: status.hours }) : "");
  },
});

const ask = requester(line.ask);
const showSwitches = switches(ask);
const showHosting = hosting(ask, backToTheGame);
const showStandings = standingsDrawer(byId("standings"), byId("rankings"), line.ask);
const heading = logo();
heading.firstChild.ariaHidden = true;
byId("heading").className = heading.className;
byId("heading").append(...heading.children);
wireButton(line.send);
wireStick(line.ask);
wireSound(byId("sound"));
wireVoice(byId("speak"));
