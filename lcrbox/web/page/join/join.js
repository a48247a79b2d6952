// One player's phone. The box decides everything; the page only shows and asks.

import { attract } from "./alerts.js";
import { arriving } from "./arriving.js";
import { timeTelling } from "./clock.js";
import { byId, redraw } from "./dom.js";
import { enter } from "./gate.js";
import { hosting } from "./hosting.js";
import { wayIn } from "./pieces.js";
import { playing } from "./playing.js";
import { requester } from "./questions.js";
import { standingsDrawer } from "./standings.js";

const ask = requester((message) => line.ask(message));
const showArrival = arriving(ask);
const showPlay = playing(ask);
const showHosting = hosting(ask, () => scrollTo(0, 0));
const showStandings = standingsDrawer(byId("standings"), byId("rankings"), (message) => line.ask(message));
const tellTime = timeTelling((message) => line.ask(message));

const line = enter("join", (known) => {
  const { night, you, form, invite, standings } = known;
  const me = night.people.find((person) => person.id === you.id);
  // The host's part of `night` comes a moment after the news of being host.
  const isHosting = Boolean(you.host && form && night.known);
  if (Boolean(me) === byId("play").hidden) scrollTo(0, 0);
  byId("arrive").hidden = Boolean(me);
  byId("play").hidden = byId("about-me").hidden = !me;
  for (const id of ["host", "hosts-money", "to-host", "requests"]) byId(id).hidden = !isHosting;
  document.body.classList.toggle("hosting", isHosting);
  if (!me) document.body.dataset.mood = "";
  if (isHosting) {
    if (night.requests.length > byId("requests").children.length) attract("request");
    showHosting(night, form.fields);
    redraw(byId("way-in"), invite, () => wayIn(invite));
  }
  if (me) showPlay(known, me);
  else showArrival(night, you);
  byId("standings").hidden = !isHosting && !night.champion && !(standings && standings.periods.length);
  showStandings(night, standings, isHosting);
  tellTime(known);
});
