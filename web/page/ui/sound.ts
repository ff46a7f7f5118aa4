// The sounds of a game. They are made here, so the page carries no recordings.

import type { GameView } from "../core/protocol.ts";
import { recall, remember } from "../store/memory.ts";
import { type Child, iconButton } from "./dom.ts";

/** Each sound's pitches in hertz, one after another, and the seconds that each takes to fade. */
const SOUNDS = {
  move: { pitches: [240], fade: 0.07 },
  capture: { pitches: [300, 190], fade: 0.06 },
  check: { pitches: [660], fade: 0.18 },
  end: { pitches: [523, 392], fade: 0.25 },
};

let context: AudioContext | undefined;

const isMuted = (): boolean => recall<boolean>("muted") ?? false;

function play(name: keyof typeof SOUNDS): void {
  if (isMuted() || !window.AudioContext) return;
  const audio = (context ??= new AudioContext());
  // A browser that has not been touched yet would save the sounds up, and play them all at once.
  if (audio.state === "suspended" && navigator.userActivation?.hasBeenActive === false) return;
  audio.resume().catch(() => undefined);
  const { pitches, fade } = SOUNDS[name];
  pitches.forEach((frequency, index) => {
    const start = audio.currentTime + 0.7 * fade * index;
    const [tone, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + fade);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + fade);
  });
}

/** Plays the sound of what is new in `view`. */
export function soundOf({ steps, ending }: GameView, before?: GameView): void {
  const { check, san } = steps[steps.length - 1];
  if (ending && !before?.ending) play("end");
  else if (steps.length > (before?.steps.length ?? 0)) play(check ? "check" : san.includes("x") ? "capture" : "move");
}

export function soundSwitch(): Child {
  const toggle = (): void => remember("muted", !isMuted());
  return iconButton(isMuted() ? "muted" : "sound", "Sound", toggle, { role: "switch", "aria-checked": !isMuted() });
}
