// A soft knock, for those who asked for sound.
import { browserStorage } from "../browser/storage.js";

const PITCH_HZ = { x: 520, o: 390, over: 780 };

/** @type {AudioContext | undefined} */
let audio;

export const isSoundOn = () => browserStorage.read("sound") !== "";

/** @param {boolean} on */
export function setSoundOn(on) {
  browserStorage.write("sound", on ? "on" : "");
}

/** @param {Side | "over"} occasion a side's move, or the end of the game */
export function playSound(occasion) {
  // Browsers allow no sound before the first click or key.
  if (!isSoundOn() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { frequency: PITCH_HZ[occasion] });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.04);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
}
