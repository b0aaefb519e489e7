// A move's reply can come between the two taps of a double tap, and put something else under the finger.
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = { mouse: 6, finger: 32 };
const table = document.getElementById("main");
let firstTap = null;
let pointer = "mouse";

table.addEventListener("pointerdown", ({ pointerType }) => {
  pointer = pointerType === "mouse" ? "mouse" : "finger";
}, true);

const nameOf = (button) => button?.id || button?.getAttribute("form");

function isSecondTap(event) {
  if (!firstTap || event.detail === 0) return false; // A click made by the keyboard has a detail of 0.
  const soon = performance.now() - firstTap.time < DOUBLE_TAP_MS;
  const near = Math.hypot(event.clientX - firstTap.x, event.clientY - firstTap.y) < DOUBLE_TAP_PX[pointer];
  return soon && near && nameOf(event.target.closest("button")) !== firstTap.button;
}

// Without its mousedown, the bet's box does not take the focus and raise a phone's keyboard.
table.addEventListener("mousedown", (event) => {
  if (isSecondTap(event)) event.preventDefault();
}, true);

table.addEventListener("click", (event) => {
  if (isSecondTap(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const move = event.target.closest("#controls .move, #felt button");
  if (move && event.detail) {
    firstTap = { button: nameOf(move), time: performance.now(), x: event.clientX, y: event.clientY };
  } else {
    firstTap = null; // Any other tap in between shows that the next one is deliberate.
  }
}, true);
