// Sends the player's reactions, and floats everyone's over their seats.
import { closeMenus } from "../../header.js";
import { recall, remember } from "../../storage.js";
import { csrfHeader } from "../connection.js";
import { say } from "../felt/dealing.js";
import { float } from "../felt/motion.js";
import { notify } from "../update.js";

const SHOWN_MS = 2600;
const table = document.getElementById("main");
const menu = document.getElementById("reactions");
const mute = document.getElementById("mute-reactions");
const areMuted = () => recall("reactionsMuted", false);

export function showReaction({ seat: number, reaction }) {
  const seat = table.querySelector(`.seat[data-seat="${number}"]:not(.seat--free)`);
  const button = menu.querySelector(`[data-reaction="${reaction}"]`);
  if (!seat || !button || (areMuted() && !seat.matches(".seat--yours"))) return;
  const bubble = document.createElement("p");
  bubble.className = "reaction";
  bubble.append(...button.cloneNode(true).childNodes);
  float(bubble, seat.querySelector(".spot"), SHOWN_MS);
  say(`${seat.querySelector(".name").textContent}: ${button.lastElementChild.textContent}`);
}

async function send(reaction) {
  let reply;
  try {
    reply = await fetch(menu.dataset.url, { method: "POST", headers: csrfHeader(), body: new URLSearchParams({ reaction }) });
  } catch {
    return notify("That reaction did not get through.");
  }
  const isExplained = reply.headers.get("Content-Type")?.startsWith("text/plain");
  if (!reply.ok) return notify(isExplained ? await reply.text() : "That reaction did not get through.");
  // With a socket, it comes back as everyone else's does.
  const ownSeat = table.querySelector(".seat--yours");
  if (ownSeat && !("live" in table.dataset)) showReaction({ seat: ownSeat.dataset.seat, reaction });
}

menu?.addEventListener("click", ({ target }) => {
  if (target === mute) {
    remember("reactionsMuted", !areMuted());
    mute.setAttribute("aria-pressed", areMuted());
  }
  const reaction = target.closest("[data-reaction]")?.dataset.reaction;
  if (!reaction) return;
  closeMenus();
  send(reaction);
});
mute?.setAttribute("aria-pressed", areMuted());
