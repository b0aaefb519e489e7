// On every page: a fresh client seed for each bet, and no form sent twice by a double click.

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
