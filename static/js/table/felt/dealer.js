// What the dealer does on each beat: deals, turns, peeks, splits, takes, pays and gathers.
import { sound } from "../sound.js";
import { drawPicture, layOut, showCardsLeft } from "./beats.js";
import { nextFrame, pause } from "./frames.js";
import { boxOf, celebrate, float, flyAway, flyFrom, move, pace, pop } from "./motion.js";

// Chips slide for longer than a card flies. With many seats, the first cards fly faster.
const SLIDE = 2;
const CROWDED_DEAL = 0.55;
const all = (within, selector) => [...within.querySelectorAll(selector)];
const furniture = (selector) => boxOf(document.querySelector(selector));

export async function dealCard(felt, card) {
  const shoe = felt.querySelector("svg.shoe");
  const seats = all(felt, ".seat:not([data-hands='0'], .seat--free)").length;
  const isCrowdedDeal = seats > 2 && Number(card.dataset.beat) <= 2 * seats;
  const flight = isCrowdedDeal ? CROWDED_DEAL * pace() : pace();
  // A split hand in a narrow seat keeps no place for a card that is waiting.
  if (!boxOf(card).width) card.classList.remove("waiting");
  if (shoe) flyFrom(card, boxOf(shoe), flight, { rotate: "-24deg", scale: 0.5 });
  else flyFrom(card, new DOMRect(innerWidth, 0), flight, { rotate: "24deg", opacity: 0.3 });
  // The flight is measured before anything changes, or the page would be laid out twice in this frame.
  card.classList.remove("waiting");
  drawPicture(card);
  showCardsLeft(felt);
  sound("card");
  await pause(flight);
}

export async function turnOver(card) {
  sound("card");
  move(card, [{ offset: 0.5, scale: "0 1.04" }], pace());
  await pause(pace() / 2);
  card.classList.remove("face-down");
  await pause(pace() / 2);
}

export function gatherCards(place) {
  const cards = all(place, ".card");
  if (cards.length && document.querySelector(".tray")) flyAway(cards, furniture(".tray"), 1.5 * pace(), { scale: 0.4 });
}

export async function showDecisionOrResult(felt, beat) {
  const isResult = felt.querySelector(`.result[data-since="${beat}"]`) !== null;
  const caller = all(felt, ".seat[data-calls]:not(.seat--yours)").find((seat) => callAt(seat, beat));
  if (caller) await callOut(caller, callAt(caller, beat));
  const lostInsurance = isResult ? [] : all(felt, `.insured .stack[data-until="${beat}"]`);
  if (lostInsurance.length) await peek(felt, lostInsurance);

  const changing = all(felt, ".seat").filter((seat) => seat.querySelector(`[data-since="${beat}"], [data-until="${beat}"]`));
  for (const seat of changing) {
    moveChipsAndCards(seat, beat);
    await nextFrame();
  }
  const blackjack = isResult && felt.querySelector(".seat--yours .result--blackjack");
  if (blackjack) {
    celebrate(blackjack.closest(".hand").querySelector(".card"));
    await nextFrame();
  }
  if (changing.length && !isResult) await pause(pace());
}

function moveChipsAndCards(seat, beat) {
  const taken = all(seat, `.stack[data-until="${beat}"]`);
  const isSplit = seat.querySelector(`.hand[data-since="${beat}"]`) !== null;
  const cards = isSplit ? all(seat, ".card:not(.waiting)") : [];
  const boxesBefore = cards.map(boxOf);
  if (taken.length) flyAway(taken, furniture(".rack"), SLIDE * pace(), { scale: 0.6 });
  layOut(seat, beat + 1);

  for (const [index, card] of cards.entries()) {
    flyFrom(card, boxesBefore[index], pace(), { scale: boxesBefore[index].height / boxOf(card).height });
  }
  const added = all(seat, `.stack[data-since="${beat}"]:not([hidden])`);
  added.forEach(slideIn);
  all(seat, `:is(.result, .net)[data-since="${beat}"]`).forEach(pop);
  if (added.length || taken.length) sound("chip");
}

const callAt = (seat, beat) => seat.dataset.calls.match(new RegExp(`\\b${beat}:(\\w+)`))?.[1];

// A computer decides at once, so it is given the time in which a person would be seen to.
async function callOut(seat, words) {
  const label = document.createElement("p");
  label.className = "call";
  label.textContent = words;
  float(label, seat.querySelector(".spot"), 3 * pace());
  if (seat.matches(".seat--computer")) await pause(1.5 * pace());
}

async function peek(felt, insurance) {
  for (const stack of insurance.filter((each) => each.hidden)) {
    stack.hidden = false;
    slideIn(stack);
  }
  const lifted = { offset: 0.5, rotate: "-8deg", translate: "-12% -4%" };
  move(felt.querySelector(".dealer .card"), [lifted], { duration: 2 * pace(), easing: "ease-in-out" });
  await pause(2 * pace());
}

// Winnings come from the dealer's rack, and a stake from its player.
export function slideIn(stack) {
  if (stack.matches(".stack--won")) {
    flyFrom(stack, furniture(".rack"), SLIDE * pace(), { scale: 0.6 });
  } else {
    move(stack, [{ offset: 0, translate: "0 120%", opacity: 0 }], { duration: pace(), easing: "ease-out" });
  }
}
