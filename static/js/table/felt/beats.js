// Shows a felt as it lay after some of its beats. A beat is one line of the round's story, such as a
// card dealt or a decision made, and the last beat of a settled round is its result.
import { setText } from "./patch.js";

export const storyOf = (felt) => JSON.parse(felt.querySelector("#story").textContent);

// `within` is the whole felt, or one seat.
export function layOut(within, beatsShown) {
  const hasPassed = (beat) => beat !== undefined && Number(beat) < beatsShown;
  for (const part of within.querySelectorAll("[data-since], [data-until]")) {
    const { since, until } = part.dataset;
    part.toggleAttribute("hidden", (since !== undefined && !hasPassed(since)) || hasPassed(until));
  }
  for (const hands of within.querySelectorAll(".hands")) gatherPairs(hands.closest(".seat"));
  for (const hand of within.querySelectorAll(".hand")) showCards(hand, hasPassed);
  showCardsLeft(within);
}

// The shoe's final count would tell how many cards the dealer is about to draw.
export function showCardsLeft(within) {
  const count = within.querySelector("[data-left]");
  if (!count) return;
  const stillToCome = within.querySelectorAll(".card.waiting").length;
  setText(count, String(Number(count.dataset.left) + stillToCome));
}

// Until its split, the first card of a hand lies in the hand that it was dealt to.
function gatherPairs(seat) {
  let lastShown = null;
  for (const hand of seat.querySelectorAll(".hand")) {
    const cards = hand.querySelector(".cards");
    const { since, pair } = hand.dataset;
    if (since) {
      const card = seat.querySelector(`.card[data-leaves="${since}"]`) ?? cards.firstElementChild;
      card.dataset.leaves = since;
      if (hand.hidden) card.dataset.pair = pair;
      else delete card.dataset.pair;
      layInOrder(card, hand.hidden ? lastShown : cards);
    }
    if (!hand.hidden) lastShown = cards;
  }
  setData(seat, "hands", seat.querySelectorAll(".hand:not([hidden])").length);
}

function layInOrder(card, cards) {
  if (card.parentElement === cards) return;
  const next = [...cards.children].find((each) => Number(each.dataset.beat) > Number(card.dataset.beat));
  cards.insertBefore(card, next ?? null);
}

function showCards(hand, hasPassed) {
  // The last card to be turned face up carries the hand's total.
  let latest = { faceUpAt: -1 };
  for (const card of hand.querySelectorAll(".card")) {
    const { beat, turned, total, pair, note } = card.dataset;
    const faceUpAt = Number(turned ?? beat);
    card.classList.toggle("waiting", !hasPassed(beat));
    if (hasPassed(beat)) drawPicture(card);
    card.classList.toggle("face-down", turned !== undefined && !hasPassed(turned));
    if (total && hasPassed(faceUpAt) && faceUpAt > latest.faceUpAt) latest = { faceUpAt, points: pair ?? total, note };
  }
  const total = hand.querySelector(".total");
  if (!total) return;
  total.toggleAttribute("data-empty", !latest.points);
  setData(total, "note", latest.note ?? "");
  setText(total.querySelector("small"), latest.note ?? "");
  setText(total.querySelector("b"), latest.points ?? "");
}

// A court card's picture is over a hundred shapes, so the browser is not given one before it is needed.
export function withholdPictures(felt) {
  for (const picture of felt.querySelectorAll(".waiting use[href]")) renameAttribute(picture, "href", "data-href");
}

export function drawPicture(card) {
  for (const picture of card.querySelectorAll("use[data-href]")) renameAttribute(picture, "data-href", "href");
}

function renameAttribute(element, from, to) {
  element.setAttribute(to, element.getAttribute(from));
  element.removeAttribute(from);
}

// Writing the same value again would have the browser work out styles for nothing.
function setData(element, name, value) {
  if (element.dataset[name] !== String(value)) element.dataset[name] = value;
}
