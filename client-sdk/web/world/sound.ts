// Every sound is a few synthesised notes, so there are no files to load.
import { signal } from "@preact/signals";
import { recall, remember } from "../storage.ts";

/** The notes are in semitones from A4, and each lasts about `seconds`. */
const TUNES = {
  levelUp: { wave: "triangle", notes: [3, 7, 10, 15, 19], seconds: 0.09 },
  hatch: { wave: "triangle", notes: [10, 7, 15, 22], seconds: 0.11 },
  summon: { wave: "sine", notes: [3, 10], seconds: 0.08 },
  pickup: { wave: "sine", notes: [15, 22], seconds: 0.04 },
  hit: { wave: "triangle", notes: [-14, -22], seconds: 0.035 },
  hurt: { wave: "sawtooth", notes: [-19, -25], seconds: 0.06 },
  mined: { wave: "triangle", notes: [-10, -17, -13], seconds: 0.025 },
  blast: { wave: "sawtooth", notes: [-30, -35, -41], seconds: 0.12 },
  died: { wave: "triangle", notes: [-2, -6, -9, -14], seconds: 0.18 },
  chime: { wave: "sine", notes: [12, 19], seconds: 0.12 },
  burst: { wave: "sawtooth", notes: [-9, -16, -24], seconds: 0.06 },
  bolt: { wave: "square", notes: [19, 12, 3], seconds: 0.035 },
  aura: { wave: "sine", notes: [7, 12, 16], seconds: 0.1 },
  evolving: { wave: "sine", notes: [-9, -2, -7, 0, -5, 2, -4, 3, -2, 5, 0, 7], seconds: 0.16 },
  evolved: { wave: "triangle", notes: [3, 7, 10, 15, 10, 15, 19, 22, 27], seconds: 0.1 },
} as const;

export const EARSHOT_BLOCKS = 20;

export const muted = signal(recall("muted") === "true");
let audio: AudioContext | undefined;

export function toggleSound(): void {
  muted.value = !muted.value;
  remember("muted", String(muted.value));
}

export function play(name: keyof typeof TUNES, volume = 1, pitch = 1): void {
  // Browsers allow sound only after a click or a key.
  if (muted.value || document.hidden || volume <= 0 || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") void audio.resume();
  const { wave, notes, seconds } = TUNES[name];
  for (const [index, note] of notes.entries()) {
    const start = audio.currentTime + index * seconds;
    const end = start + 3 * seconds;
    const voice = new OscillatorNode(audio, { type: wave, frequency: 440 * 2 ** (note / 12) * pitch });
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0.12 * Math.min(1, volume), start).exponentialRampToValueAtTime(0.0005, end);
    voice.connect(loudness).connect(audio.destination);
    voice.start(start);
    voice.stop(end);
  }
}
