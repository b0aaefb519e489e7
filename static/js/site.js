// On every page: the time zone, a fresh client seed for each bet, and no form sent twice.

document.cookie = `tz=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; max-age=31536000; samesite=lax`;

function freshSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

document.addEventListener("submit", ({ target: form }) => {
  const seed = form.querySelector("input[type=hidden][name=client_seed]");
  if (seed) seed.value = freshSeed();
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
