// Sound and vibration. The sounds are made here with Web Audio, so there is nothing to download.
import { recall, remember } from "../storage.js";

const button = document.getElementById("sound");
const VIBRATIONS_MS = { chip: 8, win: [20, 60, 20], turn: 40 };
const SOONEST_REPEAT_MS = 60;
const WAVE = "triangle";
const lastMadeAt = {};
let audio = null;
let hiss = null;

const SOUNDS = {
  card: () => rustle({ hertz: 2600, seconds: 0.09, volume: 0.35 }),
  chip() {
    rustle({ hertz: 5200, seconds: 0.025, volume: 0.5 });
    note({ hertz: 2350, seconds: 0.04, volume: 0.08 });
    note({ hertz: 2950, seconds: 0.05, volume: 0.06, delay: 0.045 });
  },
  win() {
    for (const [step, hertz] of [523, 659, 784, 1047].entries()) note({ hertz, seconds: 0.3, volume: 0.12, delay: 0.08 * step });
  },
  turn() {
    note({ hertz: 880, seconds: 0.18, volume: 0.12 });
    note({ hertz: 1175, seconds: 0.35, volume: 0.12, delay: 0.13 });
  },
};

const isOn = () => recall("sound", true);

export function sound(name) {
  // A browser allows neither before the first tap or key, which is when `audio` is made.
  if (!audio || !isOn() || performance.now() - lastMadeAt[name] < SOONEST_REPEAT_MS) return;
  lastMadeAt[name] = performance.now();
  SOUNDS[name]();
  if (name in VIBRATIONS_MS) navigator.vibrate?.(VIBRATIONS_MS[name]);
}

function note({ hertz, ...shape }) {
  const source = new OscillatorNode(audio, { type: WAVE, frequency: hertz });
  strike(source, source, shape);
}

function rustle({ hertz, ...shape }) {
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  strike(source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz })), shape);
}

function strike(source, output, { seconds, volume, delay = 0 }) {
  const start = audio.currentTime + delay;
  const loudness = new GainNode(audio, { gain: 0 });
  loudness.gain.setValueAtTime(0, start);
  loudness.gain.linearRampToValueAtTime(volume, start + 0.005);
  loudness.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  output.connect(loudness).connect(audio.destination);
  source.start(start);
  source.stop(start + seconds);
}

function wake() {
  if (!isOn()) return;
  if (!audio) {
    audio = new AudioContext();
    hiss = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
    hiss.copyToChannel(Float32Array.from({ length: hiss.length }, () => 2 * Math.random() - 1), 0);
    new OscillatorNode(audio, { type: WAVE }); // The first of a kind is slow to make, and would spoil a frame of the deal.
  }
  if (audio.state !== "running") audio.resume();
}

function showSetting() {
  button.setAttribute("aria-pressed", isOn());
}

button.addEventListener("click", () => {
  remember("sound", !isOn());
  showSetting();
  wake();
  sound("chip");
});
for (const gesture of ["pointerup", "keydown"]) document.addEventListener(gesture, wake, true);
addEventListener("storage", showSetting);
showSetting();
