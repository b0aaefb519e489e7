// Keys press the button that carries them, so they can do nothing that a click cannot.
import { recall } from "./storage.js";

// A layout without Latin letters, such as the Russian, is read by where its keys lie.
function keyName({ key, code }) {
  if (key.length !== 1) return key;
  const name = key.toUpperCase();
  const isAscii = name <= "~";
  return !isAscii && /^Key[A-Z]$/.test(code) ? code.at(-1) : name;
}

function controlFor(name) {
  if (name === "Q") return document.querySelector(".brand");
  const controls = Array.from(document.querySelectorAll("[data-key]"));
  return controls.find((control) => control.dataset.key === name);
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (key === "Enter" && event.repeat) return event.preventDefault();
  if (key === "Enter" && target.closest("a, input, summary, button:not(.chip, .edit)")) return;
  if (target.matches("#nickname")) return; // Its letters are no commands.
  if (key !== "Enter" && (event.repeat || recall("keys") === "off")) return;

  const name = keyName(event);
  if (name === "Q" && target.matches("input")) return; // It is probably a slip while typing a bet.
  const control = controlFor(name);
  // Tabbing to a chip and pressing Enter adds it; after a click on one, Enter deals.
  if (!control || (key === "Enter" && target.matches("button:not([data-clicked])"))) return;
  event.preventDefault();
  control.click();
});

document.addEventListener("pointerdown", ({ target }) => {
  target.closest("button")?.toggleAttribute("data-clicked", true);
});
document.addEventListener("focusout", ({ target }) => target.removeAttribute("data-clicked"));
