// How things move on the felt. Only transforms and opacity are animated, which need no new layout.
import { recall } from "../../storage.js";

const PACE_MS = { slow: 1100, relaxed: 600, quick: 280, fast: 140, instant: 0 };
const EASING = "cubic-bezier(0.2, 0.7, 0.3, 1)";
const SPARKS = 14;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const inFlight = document.getElementById("in-flight");

export function pace() {
  if (document.hidden || lessMotion.matches) return 0;
  // A practice table has a pace of its own.
  return PACE_MS[document.getElementById("felt").dataset.pace ?? recall("pace")] ?? PACE_MS.quick;
}

export const boxOf = (element) => element.getBoundingClientRect();

function offset(from, to) {
  const x = to.x + to.width / 2 - (from.x + from.width / 2);
  const y = to.y + to.height / 2 - (from.y + from.height / 2);
  return `${x}px ${y}px`;
}

// For an element that stays on the felt. While a finished animation lingers on it, Chromium runs its next on the main thread.
export function move(element, frames, timing) {
  const animation = element.animate(frames, timing);
  animation.onfinish = () => animation.cancel();
}

// Brings an element that already lies in its place there from another box.
export function flyFrom(element, source, duration, start = {}) {
  const translate = offset(boxOf(element), source);
  move(element, [{ offset: 0, translate, ...start }], { duration, easing: EASING });
}

// Sends copies of elements that are about to be removed to another box.
export function flyAway(elements, target, duration, end = {}) {
  const boxes = elements.map(boxOf); // All are measured before any is added, which takes one layout.
  for (const [index, element] of elements.entries()) {
    const box = boxes[index];
    if (!box.width) continue;
    const copy = copyOf(element, box);
    const frames = [{ opacity: 1, offset: 0.7 }, { translate: offset(box, target), opacity: 0, ...end }];
    launch(copy, box.x, box.y).animate(frames, { duration, easing: "ease-in-out" }).onfinish = () => copy.remove();
  }
}

// A card, a stack or one chip, at the size that it has on the felt.
function copyOf(element, box) {
  const copy = document.createElement("span");
  if (element.matches(".card")) {
    copy.className = "card card--gathered";
    copy.style.setProperty("--card-height", `${Math.max(box.width, box.height)}px`);
  } else {
    const chips = element.matches(".stack") ? [...element.children] : [element];
    copy.className = "stack";
    copy.append(...chips.map((chip) => chip.cloneNode()));
    copy.style.setProperty("--chip-size", `${box.width}px`);
  }
  return copy;
}

function launch(element, x, y) {
  element.style.left = `${x}px`;
  element.style.top = `${y}px`;
  inFlight.append(element);
  return element;
}

export function pop(element) {
  move(element, [{ offset: 0, scale: 0.4, opacity: 0 }, { offset: 0.6, scale: 1.15, opacity: 1 }], 320);
}

// Words that show over a part of the felt for a while. Without motion they only appear and go.
export function float(label, over, duration) {
  const box = boxOf(over);
  launch(label, box.x + box.width / 2, box.y + box.height / 2);
  const half = label.offsetWidth / 2 + 2;
  label.style.left = `${Math.min(Math.max(box.x + box.width / 2, half), innerWidth - half)}px`;
  if (pace()) {
    const rising = [{ opacity: 0, transform: "translateY(10px)" }, { opacity: 1, offset: 0.15 }, { opacity: 1, offset: 0.8 }, { opacity: 0, transform: "translateY(-14px)" }];
    label.animate(rising, { duration, fill: "forwards" });
  }
  setTimeout(() => label.remove(), duration);
}

// The sparks spread as one ring, because an animation for each would make a slow phone stutter.
export function celebrate(over) {
  const box = boxOf(over);
  const ring = document.createElement("span");
  ring.className = "sparks";
  for (let count = 0; count < SPARKS; count += 1) {
    const spark = document.createElement("i");
    const angle = (2 * Math.PI * count) / SPARKS;
    const reach = box.height * (count % 2 ? 0.9 : 1.3);
    spark.style.left = `${reach * Math.cos(angle)}px`;
    spark.style.top = `${reach * Math.sin(angle)}px`;
    ring.append(spark);
  }
  const frames = [{ scale: 0.2 }, { opacity: 1, offset: 0.6 }, { rotate: "30deg", opacity: 0 }];
  launch(ring, box.x + box.width / 2, box.y + box.height / 2);
  ring.animate(frames, { duration: 900, easing: EASING }).onfinish = () => ring.remove();
}
