// Keys press the button that carries them, so they can do nothing that a click cannot.
import { recall } from "./storage.js";

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (key === "Enter" && event.repeat) return event.preventDefault();
  if (key === "Enter" && target.closest("a, input, summary, button:not(.chip, [data-set])")) return;
  if (key !== "Enter" && (event.repeat || recall("keys") === "off")) return;

  const name = key.length === 1 ? key.toUpperCase() : key;
  if ("QC".includes(name) && target.matches("input")) return; // A slip while typing a bet.
  const control = name === "Q"
    ? document.getElementById("to-lobby")
    : Array.from(document.querySelectorAll("[data-key]")).find((each) => each.dataset.key === name);
  // Tabbing to a chip and pressing Enter adds it; after a click on one, Enter deals.
  if (!control || (key === "Enter" && target.matches("button:not([data-clicked])"))) return;
  event.preventDefault();
  control.click();
});

document.addEventListener("pointerdown", ({ target }) => target.closest("button")?.toggleAttribute("data-clicked", true));
document.addEventListener("focusout", ({ target }) => target.removeAttribute("data-clicked"));
