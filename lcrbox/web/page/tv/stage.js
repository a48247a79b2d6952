// The big beats of a game and its stories, each of which takes the whole screen.

import { byId, coloured, element, fit, redraw, write } from "./dom.js";
import { confetti, drawPot, face, nameOf, pile, showDice } from "./pieces.js";
import { say } from "./words.js";

const MOST_ON_STAGE = 4;

let shown = "";

const line = (className, text = "") => element("p", { className: `display fit ${className}` }, text);
const row = (className, ...parts) => element("div", { className }, ...parts);
const coins = () => element("canvas", { width: 600, height: 240 });

function actor({ person, tokens }, mood) {
  return coloured(row(`actor ${mood}`, face(person, mood), nameOf(person), ...(tokens ? [pile(tokens, 4)] : [])), person.colour);
}

const cast = (actors, mood) => row("cast", ...actors.map((each) => actor(each, mood)));

const story = ({ stories }) => stories.slice(0, 1).map(({ text }) => line("story lines", text));

const BEATS = {
  story: (actors, now) => story(now),
  out: (actors) => [cast(actors, "sad"), line("headline", say("beat out")), line("aside", say("beat out aside"))],
  comeback: (actors) => [cast(actors, "glad"), line("headline", say("beat comeback"))],
  "two left": (actors, now) => [
    line("headline", say("beat two left")),
    row("cast", actor(actors[0], "keen"), row("between", coins(), line("pot"), line("aside", now.played_for)),
      ...actors.slice(1).map((each) => actor(each, "keen"))),
  ],
  deciding(actors, now) {
    const sides = [0, 1].map((side) => row("wing", ...actors.filter((_, at) => at % 2 === side)
      .map((each) => actor(each, each.seat === now.roller ? "keen" : ""))));
    return [
      line("headline", say("at stake", { prize: now.at_stake })),
      row("cast", sides[0], row("between", row("dice thrown"), line("aside lines"), coins()), sides[1]),
    ];
  },
  win: (actors, now, people) => [
    face(actors[0].person, "glad"), line("title", now.title), line("headline", now.prize), ...story(now), ...confetti(people),
  ],
};

function staged(now) {
  if (now.scene === "story" && now.stories.length) return "story";
  // The win begins while the last roll is still on show, before there is a prize to name.
  return now.brief || (now.beat === "win" && !now.prize) ? "" : now.beat;
}

export function showBeat(now, people) {
  const stage = byId("beat");
  // A deciding roll keeps the stage until its tokens move, so that its last die is seen to land.
  const isHeld = shown === "deciding" && !now.beat && now.scene === "landed" && !now.move;
  const beat = isHeld ? shown : staged(now);
  stage.classList.toggle("on", Boolean(beat));
  shown = beat;
  if (!beat) return;

  const actors = () => now.beat_seats.slice(0, MOST_ON_STAGE)
    .map((seat) => ({ seat, person: people[seat - 1], tokens: now.tokens[seat - 1] }));
  const facts = [beat, now.roller, now.tokens, now.beat_seats, now.prize, now.at_stake, now.stories, people.map(({ name }) => name)];
  let isChanged = !isHeld && redraw(stage, facts, () => BEATS[beat](actors(), now, people));
  if (isChanged) {
    stage.dataset.beat = beat;
    stage.classList.toggle("crowded", now.beat_seats.length > 2);
    stage.classList.toggle("told", now.stories.length > 0);
  }
  const [dice, pot, canvas] = [".dice", ".pot", "canvas"].map((selector) => stage.querySelector(selector));
  if (canvas) drawPot(canvas, now.pot, now.tokens.reduce((sum, count) => sum + count, now.pot));
  if (pot) isChanged = write(pot, now.pot_text) || isChanged;
  if (dice) showDice(dice, now.dice || " ".repeat(now.in_hand));
  if (dice && !isHeld && now.text) isChanged = write(stage.querySelector(".aside"), now.text) || isChanged;
  if (isChanged) fit(stage);
}
