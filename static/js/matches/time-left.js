// Counts down to a match's end by the server's clock, since a projector's own may be wrong.
const deadlines = new WeakMap();

function inWords(seconds) {
  if (seconds <= 0) return "Time is up";
  if (seconds < 60) return `${seconds} s left`;
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min left`;
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days left`;
  return minutes % 60 ? `${hours} h ${minutes % 60} min left` : `${hours} h left`;
}

function show() {
  for (const line of document.querySelectorAll("[data-ends-at]")) {
    if (!deadlines.has(line)) {
      const secondsLeft = line.dataset.endsAt - line.dataset.now;
      deadlines.set(line, Date.now() + 1000 * secondsLeft);
      line.title = line.textContent;
    }
    line.textContent = inWords(Math.ceil((deadlines.get(line) - Date.now()) / 1000));
  }
}

show();
setInterval(show, 1000);
document.addEventListener("htmx:afterSwap", show);
