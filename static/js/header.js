// The header of every page: who is signed in, and its menus where the browser has no popovers.
import { remember } from "./storage.js";

// A table in another tab is told when this changes, and then asks the server who is signed in.
remember("viewer", document.body.dataset.viewer);

// For a page that stays open while its viewer changes. `page` is the site's latest reply.
export function takeHeaderFrom(page) {
  document.querySelector(".header").replaceWith(page.querySelector(".header"));
  document.body.dataset.viewer = page.body.dataset.viewer;
  remember("viewer", page.body.dataset.viewer);
}

const HAS_POPOVER = "popover" in HTMLElement.prototype;

export function closeMenus() {
  for (const menu of document.querySelectorAll(".menu")) {
    if (HAS_POPOVER) menu.togglePopover(false);
    else setOpen(menu, false);
  }
}

function setOpen(menu, open) {
  menu.classList.toggle("menu--open", open);
  document.querySelector(`[popovertarget="${menu.id}"]`).setAttribute("aria-expanded", open);
}

if (!HAS_POPOVER) {
  // Safari sends no click for a tap on plain text, so the pointer itself is watched.
  document.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest(".menu, [popovertarget]")) closeMenus();
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[popovertarget]");
    if (!button) return;
    const menu = document.getElementById(button.getAttribute("popovertarget"));
    const wasOpen = menu.classList.contains("menu--open");
    closeMenus();
    setOpen(menu, !wasOpen);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") closeMenus();
  });
}
