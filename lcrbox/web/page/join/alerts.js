// Calls a player back to their phone. An iPhone cannot vibrate, so it plays a sound. The page also flashes.

import { byId } from "./dom.js";
import { play, wireSound } from "./sound.js";

const BUZZES = { roll: 150, out: 400, comeback: [80, 60, 80], win: [100, 60, 100, 60, 400], request: [150, 80, 150] };
const SOUNDS = { roll: "reminder", request: "call" };

byId("turn-sound").checked = !navigator.vibrate;
wireSound(byId("turn-sound"), { names: Object.values(SOUNDS) });

// `occasion` is one of the page's moods, or "request".
export function attract(occasion) {
  if (navigator.vibrate && BUZZES[occasion]) navigator.vibrate(BUZZES[occasion]);
  play(SOUNDS[occasion]);
}
