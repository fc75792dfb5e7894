// A soft knock, for those who asked for sound.
import { stored } from "../state/storage.js";

/** @type {AudioContext | undefined} */
let audio;

/** @param {number} frequency */
export function chime(frequency) {
  if (!stored("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { frequency });
  const volume = new GainNode(audio, { gain: 0.2 });
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.04);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
}
