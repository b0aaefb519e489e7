// The server sends the felt as it now lies. This holds back what is new and deals it beat by beat.
import { recall } from "./storage.js";

const PACES = { relaxed: 600, quick: 280, instant: 0 };
const table = document.getElementById("main");
const narrator = document.getElementById("narrator");
const felt = () => document.getElementById("felt");
const story = () => JSON.parse(document.getElementById("story").textContent);

let round = felt().dataset.round;
let shown = "deal" in table.dataset ? 0 : story().length;
let dealing = null;

function pace() {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  return PACES[recall("pace")] ?? PACES.quick;
}

export function say(text) {
  narrator.append(Object.assign(document.createElement("p"), { textContent: text }));
  while (narrator.children.length > 20) narrator.firstChild.remove();
}

// Shows the felt as it lay after the first `shown` beats.
function layOut() {
  for (const hand of felt().querySelectorAll(".hand")) {
    let latest = { at: -1, card: null };
    for (const card of hand.querySelectorAll(".card")) {
      const faceUpAt = Number(card.dataset.turned ?? card.dataset.beat);
      card.classList.toggle("waiting", Number(card.dataset.beat) >= shown);
      card.classList.toggle("face-down", faceUpAt >= shown);
      if (card.dataset.total && faceUpAt < shown && faceUpAt > latest.at) latest = { at: faceUpAt, card };
    }
    const total = hand.querySelector(".total");
    total?.querySelector("b").replaceChildren(latest.card?.dataset.total ?? "");
    total?.toggleAttribute("data-soft", Boolean(latest.card?.hasAttribute("data-soft")));
  }
  const undecided = shown < story().length;
  for (const result of felt().querySelectorAll("[data-result]")) result.classList.toggle("waiting", undecided);
}

async function dealTheRest() {
  while (shown < story().length) {
    const beat = shown++;
    const card = felt().querySelector(`[data-beat="${beat}"], [data-turned="${beat}"]`);
    say(story()[beat]);
    if (card && pace()) {
      const motion = card.dataset.turned === String(beat) ? "turned" : "dealt";
      table.style.setProperty("--pace", `${pace()}ms`);
      card.classList.remove("waiting", "dealt");
      card.classList.toggle("face-down", motion === "dealt" && "turned" in card.dataset);
      card.classList.add(motion);
      await new Promise((resolve) => setTimeout(resolve, pace()));
    }
    layOut();
  }
}

// Call it as soon as the felt has been replaced. It resolves when the last card has landed.
export function catchUp() {
  if (felt().dataset.round !== round) [round, shown] = [felt().dataset.round, 0];
  layOut();
  dealing ??= dealTheRest().finally(() => { dealing = null; });
  return dealing;
}
