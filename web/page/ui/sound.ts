// The sounds of a game. They are made here, so the page carries no recordings.

import { recall, remember } from "../store/memory.ts";
import { iconButton } from "./dom.ts";
import { icon } from "./icons.ts";

/** Each sound's pitches in hertz, one after another, and the seconds that each takes to fade. */
const SOUNDS = {
  move: { pitches: [240], fade: 0.07 },
  capture: { pitches: [300, 190], fade: 0.06 },
  check: { pitches: [660], fade: 0.18 },
  end: { pitches: [523, 392], fade: 0.25 },
};

let context: AudioContext | undefined;

const isMuted = (): boolean => recall<boolean>("muted") ?? false;

export function playSound(name: keyof typeof SOUNDS): void {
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

export function soundSwitch(): HTMLElement {
  const draw = (): void => {
    control.replaceChildren(icon(isMuted() ? "muted" : "sound"));
    control.setAttribute("aria-checked", String(!isMuted()));
  };
  const control = iconButton("sound", "Sound", () => {
    remember("muted", !isMuted());
    draw();
  });
  control.setAttribute("role", "switch");
  draw();
  return control;
}
