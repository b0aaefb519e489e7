// The table's one dialog, and the settings in it that live in this browser.
import { closeMenus } from "../header.js";
import { recall, remember } from "../storage.js";

const dialog = document.getElementById("dialog");

dialog.addEventListener("htmx:afterSwap", () => {
  for (const input of dialog.querySelectorAll("[data-setting] input")) {
    const value = recall(input.name);
    if (value !== null) input.checked = input.value === value;
  }
  closeMenus();
  if (!dialog.open) dialog.showModal();
});

dialog.addEventListener("input", ({ target }) => {
  if (target.closest("[data-setting]")) remember(target.name, target.value);
});

// A click on the backdrop has the dialog itself as its target.
dialog.addEventListener("click", ({ target }) => {
  if (target === dialog) dialog.close();
});
