// Shows a timed question, and measures it in milliseconds.
import { recall, remember } from "../storage.js";

const LEAD_IN_MS = 900;
const TURNING_KEYS = [" ", "Enter", "ArrowRight", "ArrowDown"];

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

async function untilVisible() {
  while (document.hidden) await pause(LEAD_IN_MS);
}

// With no cards to show, the back of one shows.
function showOnly(turn, shown) {
  turn.querySelector(".flash__back").hidden = shown.length > 0;
  for (const card of turn.querySelectorAll(".flash__card")) card.hidden = !shown.includes(card);
}

// Returns a function that stops the clock.
function runClock(clock, read) {
  const draw = () => (clock.textContent = (read() / 1000).toFixed(1));
  const ticking = setInterval(() => (clock.isConnected ? draw() : clearInterval(ticking)), 100);
  draw();
  return () => {
    clearInterval(ticking);
    draw();
  };
}

export function timeAnswer(turn) {
  const clock = turn.querySelector(".stage__clock");
  const shownAt = performance.now();
  const taken = () => performance.now() - shownAt;
  runClock(clock, () => Number(clock.dataset.before) + taken());
  return taken;
}

export async function flash(turn) {
  const { speed, atOnce } = turn.querySelector(".flash").dataset;
  const cards = Array.from(turn.querySelectorAll(".flash__card"));
  await untilVisible();
  await pause(LEAD_IN_MS);
  let taken = 0;
  while (cards.length) {
    await untilVisible();
    const shownAt = performance.now();
    showOnly(turn, cards.splice(0, Number(atOnce)));
    await pause((atOnce * 60_000) / speed);
    taken += performance.now() - shownAt;
  }
  showOnly(turn, []);
  turn.querySelector(".stage__caption").textContent = "What is the count now?";
  return taken;
}

// A reload turns the same deck again, so its clock goes on from the first start.
function countdownStart(round) {
  const earlier = recall("countdown");
  const startedAt = earlier?.round === round ? earlier.startedAt : Date.now();
  remember("countdown", { round, startedAt });
  return startedAt;
}

// Calls `act` for each tap or key, until `signal` aborts. A key that is held down counts once.
function onEachTurn(deck, signal, act) {
  // A screen reader's click comes with no press of a pointer before it.
  deck.addEventListener("click", ({ detail }) => detail === 0 && act(), { signal });
  deck.addEventListener("pointerdown", ({ button }) => button === 0 && act(), { signal });
  deck.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("keydown", (event) => {
    const isElsewhere = event.target !== deck && event.target.closest("a, button, summary");
    if (!TURNING_KEYS.includes(event.key) || isElsewhere) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) act();
  }, { signal, capture: true });
  deck.addEventListener("keyup", (event) => event.preventDefault());
}

export function countDown(turn) {
  const deck = turn.querySelector(".countdown");
  const caption = turn.querySelector("#to-go");
  const cards = Array.from(turn.querySelectorAll(".flash__card"));
  const turning = new AbortController();
  let startedAt = null;
  let stopClock = null;
  const taken = () => Date.now() - startedAt;
  deck.focus({ preventScroll: true });
  return new Promise((resolve) => {
    onEachTurn(deck, turning.signal, () => {
      startedAt ??= countdownStart(deck.dataset.round);
      stopClock ??= runClock(turn.querySelector(".stage__clock"), taken);
      const shown = cards.splice(0, 1);
      showOnly(turn, shown);
      caption.textContent = cards.length ? `${cards.length} to go` : "Once more stops the clock";
      if (shown.length) return;
      turning.abort();
      stopClock();
      caption.textContent = "Held back. What is the count?";
      resolve(taken());
    });
  });
}
