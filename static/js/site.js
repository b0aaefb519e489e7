// On every page: the time zone, a client seed for each bet, no form sent twice, and the offline page.
import { seedForBet } from "./fairness/seeds.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `tz=${timeZone}; path=/; max-age=31536000; samesite=lax`;

document.addEventListener("submit", ({ target: form }) => {
  const seed = form.querySelector("input[type=hidden][name=client_seed]");
  if (seed) seed.value = seedForBet(document.getElementById("felt")?.dataset);
}, true);

// The reply to the first click can arrive before the second, which would then be a new move.
document.addEventListener("click", (event) => {
  const button = event.target.closest("form[method=post] button");
  if (button?.type === "submit" && event.detail > 1) event.preventDefault();
}, true);

// The server acts once on a form, but it would count a wrong password twice for Enter pressed twice.
const REPEAT_MS = 1000;
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.querySelector("input[type=password]")) return;
  if (event.timeStamp - sentAt.get(form) < REPEAT_MS) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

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

// The class is on the page, so that it also reaches a Share button that arrives later in a dialog.
document.documentElement.classList.toggle("can-share", "share" in navigator);
document.addEventListener("click", async ({ target }) => {
  const { share: url, shareText: text } = target.dataset;
  if (!url && !text) return;
  try {
    await navigator.share({ url, text });
  } catch (error) {
    // Closing the sheet, or tapping again while it opens, is no failure. After one, copy instead.
    if (["AbortError", "InvalidStateError"].includes(error.name)) return;
    target.parentElement.querySelector("[data-copy]").click();
  }
});

// A reply asks for this, by its HX-Trigger header, when a form in a dialog has done its work.
document.addEventListener("dialog:done", ({ target }) => target.closest("dialog")?.close());

// The worker brings only the offline page, so the site does without it if the browser refuses.
addEventListener("load", () => navigator.serviceWorker?.register("/service-worker.js").catch(() => {}));
