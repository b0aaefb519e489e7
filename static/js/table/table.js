// The table's page starts here. A module imported as `{}` only adds its event listeners.
import {} from "./betting.js";
import { isBusy, whileBusy } from "./connection.js";
import {} from "./dialog.js";
import { catchUp } from "./felt/dealing.js";
import { nextFrame } from "./felt/frames.js";
import { pace } from "./felt/motion.js";
import {} from "../keys.js";
import {} from "./own-seed.js";
import { loadScore } from "./score.js";
import {} from "./taps.js";
import { notify } from "./update.js";

const table = document.getElementById("main");

// Unavailable buttons stay focusable, so that they can say why.
table.addEventListener("click", (event) => {
  const button = event.target.closest("button[aria-disabled=true]");
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  if (!isBusy()) notify(button.title);
}, true);

document.addEventListener("table:shown", async () => {
  if (document.getElementById("felt").dataset.phase !== "betting") return;
  if (pace()) await nextFrame(); // The new controls have filled this one.
  loadScore();
});

if ("deal" in table.dataset) {
  history.replaceState(null, "", table.dataset.url);
  const dealt = catchUp();
  delete table.dataset.deal;
  table.dataset.firstDeal = "";
  await whileBusy(dealt);
  delete table.dataset.firstDeal;
}
loadScore();
