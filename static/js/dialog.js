// The table's one dialog, and the settings in it that live in this browser.
import { recall, remember } from "./storage.js";

const dialog = document.getElementById("dialog");

dialog.addEventListener("htmx:afterSwap", () => {
  for (const input of dialog.querySelectorAll("[data-setting] input")) {
    const value = recall(input.name);
    if (value === null) continue;
    if (input.type === "radio") input.checked = input.value === value;
    else input.value = value;
  }
  document.getElementById("tools").togglePopover(false);
  if (!dialog.open) dialog.showModal();
});

dialog.addEventListener("input", ({ target }) => {
  if (target.closest("[data-setting]") && target.reportValidity()) remember(target.name, target.value);
});

dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
