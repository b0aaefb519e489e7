// A poll's news waits for the next poll while it would get in the way: replacing the live part
// would swallow a tap that has begun, or close a phone's keyboard.
let isPressing = false;
document.addEventListener("pointerdown", () => { isPressing = true; });
for (const end of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(end, () => { isPressing = false; });
}

document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (event.target.id !== "live") return;
  const isTyping = document.activeElement.matches("#live input");
  if (isPressing || isTyping) event.preventDefault();
});
