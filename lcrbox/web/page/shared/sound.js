// Plays the box's own sounds. The box says which; a browser allows them only after a press.

import { onPress, remembered } from "./dom.js";

const CLINKS = [1, 2, 3, 4, 5, 6, 7, 8].map((pitch) => `clink-${pitch}`);
const NAMES = ["rattle", "land", "left", "right", "keep", "wild", "drumroll", "out", "comeback", "two-left",
  "start", "skip", "call", "reminder", "click", "join", "fanfare", ...CLINKS];

const buffers = {};
let audio = null;
let volume = null;
let latest = "";
let loop = null;

export function play(name, loops = false) {
  if (!buffers[name] || audio.state !== "running") return null;
  const source = Object.assign(audio.createBufferSource(), { buffer: buffers[name], loop: loops });
  source.connect(volume);
  source.start();
  return source;
}

// A sound starts whenever the cue changes. A loop stops at the next change, and any other plays on.
export function cue(sound = {}) {
  if (JSON.stringify(sound) === latest) return;
  latest = JSON.stringify(sound);
  if (loop) loop.stop();
  const source = play(sound.name, sound.loops);
  loop = sound.loops ? source : null;
}

function load(name) {
  const keep = (buffer) => (buffers[name] = buffer);
  // A sound that does not arrive is tried again at the next press.
  const forget = () => delete buffers[name];
  keep(null);
  fetch(`/sounds/${name}.wav`).then((reply) => reply.arrayBuffer())
    .then((bytes) => audio.decodeAudioData(bytes, keep), forget);
}

export function wireSound(control, { names = NAMES, onceAllowed = () => {} } = {}) {
  const setVolume = () => (volume.gain.value = control.checked ? 1 : 0);
  audio = new (window.AudioContext || window.webkitAudioContext)();
  volume = audio.createGain();
  volume.connect(audio.destination);
  remembered(control).onchange = setVolume;
  setVolume();
  names.forEach(load);
  onPress(() => {
    names.filter((name) => !(name in buffers)).forEach(load);
    audio.resume().then(onceAllowed);
  });
}
