// A guest takes a place: one that is theirs already, one with no name, or a new one.

import { tell } from "./answers.js";
import { byId, element, redraw, showChoice, stored, write } from "./dom.js";
import { face, logo } from "./pieces.js";
import { say } from "./words.js";

const NEW_SEAT = "0";

// Few know their own number, but all know who is beside them.
function whereIs({ id, name }, { seats, people }) {
  const before = seats[(seats.indexOf(id) || seats.length) - 1];
  const neighbour = people.find((person) => person.id === before);
  return neighbour.typed ? say("beside", { name, neighbour: neighbour.name }) : name;
}

// Says why this phone has no place, if it has asked for one or has had one.
function explanation({ waiting, declined }, lost) {
  if (waiting) return say("asked place");
  if (declined === "place") return say("declined place");
  return lost ? say(lost.phone ? "place taken" : "place freed", lost) : "";
}

export function arriving(ask) {
  let chosen = "";
  const place = () => Number(byId("place").value) || null;
  async function join(name, id) {
    const answer = await ask({ type: "join", name, id });
    // Two guests had the same preset and the other was quicker, so this one takes the next.
    if (answer.type === "error" && name && !chosen && id !== place()) await join(name, place());
    else if (tell(byId("joined"), answer) && name) stored("name", name);
  }
  byId("arrive").prepend(logo());
  byId("name").value = stored("name");
  byId("place").onchange = ({ target }) => (chosen = target.value);
  byId("join").onsubmit = (event) => {
    event.preventDefault();
    join(byId("name").value, place());
  };

  return function show(night, you) {
    const free = night.people.filter((person) => person.free);
    const [named, nameless] = [free.filter(({ typed }) => typed), free.filter(({ typed }) => !typed)];
    const lost = night.people.find(({ id }) => id === you.lost);
    write(byId("pending"), explanation(you, lost));
    byId("reclaim").hidden = !lost || !lost.phone || Boolean(you.waiting);
    byId("reclaim").onclick = () => join("", lost.id);
    byId("pending").classList.toggle("waiting", Boolean(you.waiting));
    byId("join").hidden = Boolean(you.waiting);
    byId("claim").hidden = !named.length || Boolean(you.waiting);
    write(byId("name-label"), say(named.length ? "not listed" : "your name"));
    redraw(byId("unclaimed"), named, () => named.map((person) =>
      element("button", { onclick: () => join("", person.id) }, face(person), element("bdi", {}, person.name))));
    const places = [...nameless.map((person) => [whereIs(person, night), `${person.id}`]), [say("new seat"), NEW_SEAT]];
    // A place that has played may hold money, so it is never the preset.
    const unplayed = nameless.find(({ played }) => !played);
    const preset = places.some(([, id]) => id === chosen) ? chosen : unplayed && !chosen ? `${unplayed.id}` : NEW_SEAT;
    byId("where").hidden = !nameless.length;
    redraw(byId("place"), [places, preset], () => places.map(([text, id]) => new Option(text, id, false, id === preset)));
    showChoice(byId("place"));
  };
}
