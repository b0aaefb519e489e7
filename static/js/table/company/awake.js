// Keeps the screen on while others play. A browser lets go of the lock whenever the page is hidden.
async function keepAwake() {
  if (document.hidden) return;
  try {
    await navigator.wakeLock?.request("screen");
  } catch {
    // The device refuses when its battery is low, and then the screen dims as usual.
  }
}

document.addEventListener("visibilitychange", keepAwake);
// Safari grants it only after a tap.
document.addEventListener("click", keepAwake, { once: true });
keepAwake();
