// The Fairness dialog's box for a client seed of the player's own.
import { recall, remember } from "../storage.js";

const dialog = document.getElementById("dialog");
let seedOnOpening = "";

dialog.addEventListener("htmx:afterSwap", () => {
  const box = document.getElementById("own-seed");
  if (!box) return;
  seedOnOpening = recall("seed", "");
  box.value = seedOnOpening;
});

dialog.addEventListener("input", ({ target: box }) => {
  if (box.id !== "own-seed") return;
  const seed = box.value.trim().replace(/\s+/g, "-");
  const isValid = /^[\w-]{0,64}$/.test(seed);
  // The valid beginning of a seed that is refused must not stay saved.
  remember("seed", isValid ? seed : seedOnOpening);
  box.setAttribute("aria-invalid", !isValid);
  document.getElementById("own-seed-status").textContent = isValid ? savedMessage(seed) : refusedMessage();
});

function savedMessage(seed) {
  if (!seed) return "Each bet now carries a fresh random seed.";
  return `Saved as ${seed}. It goes into the next shuffle; a shoe in play does not change.`;
}

function refusedMessage() {
  const kept = seedOnOpening ? `Your seed is still ${seedOnOpening}.` : "Each bet still carries a fresh random one.";
  return `Not saved: a seed is up to 64 letters (A to Z), digits, underscores or hyphens. ${kept}`;
}
