// On every page: the time zone, a client seed for each bet, and no form sent twice.
import { seedForBet } from "./seeds.js";

document.cookie = `tz=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

document.addEventListener("submit", ({ target: form }) => {
  const seed = form.querySelector("input[type=hidden][name=client_seed]");
  if (seed) seed.value = seedForBet(document.getElementById("felt")?.dataset);
}, true);

// The reply to the first click can arrive before the second, which would then be a new move.
document.addEventListener("click", (event) => {
  const button = event.target.closest("form[method=post] button");
  if (button?.type === "submit" && event.detail > 1) event.preventDefault();
}, true);

// The clipboard needs HTTPS. Without it the text is selected, ready to copy by hand.
document.addEventListener("click", async ({ target }) => {
  const source = document.getElementById(target.dataset.copy);
  if (!source) return;
  getSelection().selectAllChildren(source);
  try {
    await navigator.clipboard.writeText(source.textContent);
    target.textContent = "Copied";
  } catch {
    target.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
});
