// The table's sounds, synthesised with Web Audio.

import type { Position } from "../protocol/table";

export type Sound = "dice" | "card" | "piece" | "win" | "loss" | "turn";

/** The sound of a step forward, from one frame to the next. */
export function soundOf(before: Position, frame: Position): Sound {
  if (frame.over && !before.over) {
    const people = frame.seats.filter(({ bot }) => !bot);
    return !people.length || people.some(({ won }) => won) ? "win" : "loss";
  }
  if (frame.items.some(({ effect }) => effect === "tumble")) return "dice";
  return frame.cards ? "card" : "piece";
}

let context: AudioContext | undefined;

function fading(audio: AudioContext, start: number, length: number, volume: number): GainNode {
  const node = audio.createGain();
  node.gain.setValueAtTime(0.0001, start);
  node.gain.exponentialRampToValueAtTime(volume, start + Math.min(0.02, length / 5));
  node.gain.exponentialRampToValueAtTime(0.0001, start + length);
  node.connect(audio.destination);
  return node;
}

function tone(audio: AudioContext, delay: number, length: number, frequency: number): void {
  const start = audio.currentTime + delay;
  const wave = new OscillatorNode(audio, { type: "triangle", frequency });
  wave.connect(fading(audio, start, length, 0.25));
  wave.start(start);
  wave.stop(start + length);
}

function noise(audio: AudioContext, delay: number, length: number, frequency: number, Q: number) {
  const start = audio.currentTime + delay;
  const buffer = audio.createBuffer(1, Math.ceil(length * audio.sampleRate), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q });
  source.connect(filter).connect(fading(audio, start, length, Math.min(1.5, 0.4 * Q)));
  source.start(start);
}

/** A browser allows the first sound only during a press. */
export function play(sound: Sound): void {
  if (typeof AudioContext === "undefined") return;
  context ??= new AudioContext();
  const audio = context;
  void audio.resume();
  if (sound === "card") noise(audio, 0, 0.13, 3400, 0.8);
  else if (sound === "piece") noise(audio, 0, 0.07, 750, 5);
  else if (sound === "dice")
    for (const delay of [0, 0.09, 0.16, 0.27, 0.33, 0.42])
      noise(audio, delay, 0.04, 1500 + 1400 * Math.random(), 4);
  else {
    const notes = { win: [523, 659, 784, 1047], loss: [392, 349, 294], turn: [659, 880] }[sound];
    for (const [index, pitch] of notes.entries())
      tone(audio, 0.14 * index, index === notes.length - 1 ? 0.7 : 0.22, pitch);
  }
}
