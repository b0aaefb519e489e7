// Shows the time that is left: in seconds, as a ring on whoever is awaited, and as a bar over their buttons.
import { refresh } from "../connection.js";
import { setText } from "../felt/patch.js";
import { serverTime } from "../time.js";

const URGENT_SECONDS = 5;
const table = document.getElementById("main");
const title = document.title;

function tick() {
  showTimeLeft();
  // No push announces that an idle seat has come free, because nothing at the table changes.
  const fullNotice = document.querySelector("[data-room-at]");
  if (fullNotice && serverTime() > Number(fullNotice.dataset.roomAt) + 1) {
    delete fullNotice.dataset.roomAt;
    refresh();
  }
  const awaited = "awaited" in document.getElementById("controls").dataset;
  const wanted = awaited && document.hidden ? `Your turn! ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
}

function showTimeLeft() {
  const clock = document.querySelector("[data-deadline]");
  if (!clock) return;
  const secondsLeft = Math.max(0, Number(clock.dataset.deadline) - serverTime());
  setText(clock, `${Math.ceil(secondsLeft)} s`);
  clock.toggleAttribute("data-urgent", secondsLeft <= URGENT_SECONDS);
  const share = Math.min(1, secondsLeft / Number(table.dataset.turnSeconds));
  for (const dial of table.querySelectorAll(".seat[data-awaited] .avatar, [data-awaited] .time-left")) {
    dial.style.setProperty("--time-left", share);
  }
}

for (const name of ["table:laid", "table:shown", "visibilitychange"]) document.addEventListener(name, tick);
setInterval(tick, 250);
tick();
