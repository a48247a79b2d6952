// One player's own place: their tokens, their turn and their beats.

import { attract } from "./alerts.js";
import { tell } from "./answers.js";
import { byId, coloured, element, fit, list, redraw, write } from "./dom.js";
import { showMoney } from "./money.js";
import { confetti, face, pile, showCountdown } from "./pieces.js";
import { championsLine } from "./ranking.js";
import { showTable } from "./table.js";
import { say } from "./words.js";

const FACES = { win: "glad", comeback: "glad", out: "sad", over: "" };
// A beat is over in a moment, and its owner may be looking at the box.
const LINGER_MS = 2500;

function howSoon({ upcoming, roller }, seat, people) {
  if (roller === seat) return "";
  const place = upcoming.indexOf(seat);
  if (place < 0) return say("no tokens");
  if (place === 1) return say("after", people[upcoming[0] - 1]);
  return place ? say("turns", { count: place + 1 }) : say("next");
}

// Gives the page's mood, its headline, and the line under that.
function situation({ now, night }, me, { seat, people, isSeated, beat }) {
  const isMine = seat > 0 && now.roller === seat;
  const result = night.result[me.id];
  const stake = now.beat === "deciding" ? now.text : "";
  if (!isSeated) return ["", say(me.removed ? "you were removed" : "you left"), ""];
  if (now.scene === "won" && isMine) return ["win", say("you win"), now.played_for || result || now.prize];
  if (now.scene === "won" && result) return ["over", result, now.title];
  if (me.away) return ["", say(seat && night.playing ? "you are away" : "you sit out"), ""];
  if (isMine && now.scene === "roll") return ["roll", say("your roll"), stake || [now.pot_text, now.played_for].filter(Boolean).join(" · ")];
  if (isMine && now.scene === "wild") return ["take", say("take"), ""];
  if (beat === "out") return [beat, say("beat out"), say("no tokens")];
  if (beat === "comeback") return [beat, say("you are back"), ""];
  const notice = now.scene === "waiting" ? now.text : "";
  // A press would now refuse the request, so nobody is told to press to start.
  if (now.is_asking) return ["", say("a request"), now.text];
  if (!night.playing || !now.upcoming) return ["", notice || now.title, night.lobby.slice(-2).join(" ")];
  return [isMine && now.dice ? "mine" : "", now.title, seat ? stake || notice || now.hint || howSoon(now, seat, people) : say("in next")];
}

export function playing(ask) {
  let turn = 0;
  let shownName = null;
  let latest = null;
  let lingering = { beat: "", timer: 0 };

  const play = async (message) => {
    const answer = await ask({ turn, ...message });
    // If a roll is refused, the big button was first.
    tell(byId("played"), answer.type === "error" && message.type === "roll" ? { type: "done" } : answer);
  };
  const change = async (message) => tell(byId("changed"), await ask(message));
  for (const type of ["roll", "back", "start"]) byId(type).onclick = () => play({ type });
  byId("be-host").onclick = () => play({ type: "be host" });
  // The top of the page says how these went, and has the way back.
  const go = async (type) => {
    const answer = await ask({ type });
    tell(byId("changed"), answer);
    if (answer.type === "done") scrollTo(0, 0);
  };
  for (const type of ["away", "leave"]) byId(type).onclick = () => go(type);
  byId("not-me").onclick = () => change({ type: "not me" });
  byId("rename").onsubmit = async (event) => {
    event.preventDefault();
    const answer = await ask({ type: "call me", name: byId("new-name").value });
    // A name that the box knows may be someone's place, which needs a yes.
    const isWaiting = latest[0].you.waiting === "place";
    tell(byId("changed"), answer, isWaiting ? "" : say("saved"));
    if (isWaiting) byId("asked").scrollIntoView({ block: "center" });
  };

  function victims(now, people) {
    return now.victims.map((seat) => {
      const onclick = () => play({ type: "take", die: now.die, seat });
      const person = people[seat - 1];
      return element("button", { onclick }, face(person), element("bdi", {}, person.name), pile(now.tokens[seat - 1], 4));
    });
  }

  function myBeat(now, seat) {
    if (["out", "comeback"].includes(now.beat) && !now.brief && now.beat_seats.includes(seat)) {
      clearTimeout(lingering.timer);
      const end = () => {
        lingering.beat = "";
        if (byId("play").offsetParent) show(...latest);
      };
      lingering = { beat: now.beat, timer: setTimeout(end, LINGER_MS) };
    } else if (now.roller === seat && now.scene === "roll") lingering.beat = "";
    return lingering.beat;
  }

  function showStage(known, me, seat, isSeated) {
    const { now, night, rolls } = known;
    const people = now.seats.map((id) => night.people.find((person) => person.id === id));
    const [mood, title, aside] = situation(known, me, { seat, people, isSeated, beat: myBeat(now, seat) });
    const isForMe = mood !== document.body.dataset.mood && (mood === "roll" || mood in FACES);
    const bottom = () => byId("stage").getBoundingClientRect().bottom;
    const bottomBefore = bottom();
    document.body.dataset.mood = mood;
    document.title = mood === "roll" ? title : "lcrbox";
    write(byId("title"), title);
    write(byId("aside"), aside);
    write(byId("story"), now.stories.length ? now.stories[0].text : "");
    write(byId("news"), night.playing ? (rolls.news[me.id] || []).join(" ") : "");
    redraw(byId("mood"), [mood, me.colour, me.champion], () => (mood in FACES ? [face(me, FACES[mood])] : []));
    redraw(byId("party"), mood === "win", () => (mood === "win" ? confetti(people) : []));
    redraw(byId("victims"), mood === "take" && [now.victims, now.die], () => (mood === "take" ? victims(now, people) : []));
    byId("roll").hidden = mood !== "roll";
    byId("table").hidden = !["", "mine"].includes(mood);
    showCountdown(byId("countdown"), now);
    showTable(now, people, seat);
    fit(byId("play"));
    if (isForMe) attract(mood);
    // Someone who is typing, as a host may be, keeps their place on the page. Safari would let
    // all that is under the stage jump with each change in its height.
    if (isForMe && !document.activeElement.matches("input, select")) scrollTo(0, 0);
    else if (bottomBefore < 0) scrollBy(0, bottom() - bottomBefore);
  }

  function show(known, me) {
    const { now, night, you } = known;
    const seat = now.seats.indexOf(me.id) + 1;
    const isSeated = night.seats.includes(me.id) || (seat > 0 && night.playing && !me.away);
    latest = [known, me];
    if (now.turn !== turn) write(byId("played"), "");
    turn = now.turn;

    coloured(document.body, me.colour);
    write(byId("me"), me.name);
    redraw(byId("my-face"), [me.id, me.colour, me.champion], () => [face(me)]);
    const held = seat && night.playing ? [now.tokens[seat - 1]] : [];
    redraw(byId("held"), [held, you.host], () => held.map((count) => pile(count, you.host ? 1 : 3)));
    byId("back").hidden = isSeated && !me.away;
    byId("start").hidden = !you.host || night.playing || !isSeated || me.away;
    showStage(known, me, seat, isSeated);

    const champion = night.playing ? null : night.champion;
    if (redraw(byId("champion"), champion, () => championsLine(champion))) fit(byId("champion"));
    showMoney(night, me, you);
    list(byId("rules"), night.rules);

    if (me.typed !== shownName) byId("new-name").value = shownName = me.typed;
    byId("away").hidden = !isSeated || me.away;
    byId("leave").hidden = !isSeated;
    byId("be-host").hidden = you.host;
    const host = night.people.find((person) => person.host && person !== me);
    write(byId("hosts-name"), host ? say("host is", host) : "");
    write(byId("asked"), say({ host: "asked", place: "asked place" }[you.waiting] || `declined ${you.declined}`));
  }
  return show;
}
