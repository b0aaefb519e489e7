// Builds a bet from chips. They only fill in its box: the server reads that, and decides what is allowed.
import { boxOf, flyAway, flyFrom, pace } from "./felt/motion.js";
import { sound } from "./sound.js";
import { notify } from "./update.js";

const table = document.getElementById("main");
const CHIPS = table.dataset.chips.split(" ").map(Number).reverse();
const TALLEST_STACK = 9;
const MOST_CHIPS = 200;
// The first one that a page makes is slow, so it is not left until the cards are moving.
const DOLLARS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const byId = (id) => document.getElementById(id);
const betBox = () => table.querySelector(".betting #amount");

// The chips that make the amount in the box, in dollars, in the order that they were put down.
let pile = [];
let pileIsFor = null;

// Reads what `parse_dollars` on the server reads. Anything else gives null.
function centsIn(typed) {
  const text = typed.normalize("NFKC").trim().replace(/^(\+ ?\$|\$? ?\+?) ?| ?\$$/g, "");
  if (!text) return 0;
  const isAmount = /^(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d{0,2})?$/.test(text);
  return isAmount ? Math.round(100 * Number(text.replaceAll(",", ""))) : null;
}

function chipsIn(cents) {
  const chips = [];
  let dollars = Math.floor(cents / 100);
  for (const chip of CHIPS) {
    while (dollars >= chip && chips.length < MOST_CHIPS) {
      chips.push(chip);
      dollars -= chip;
    }
  }
  return chips;
}

function fill(dollars, chips = null) {
  const box = betBox();
  box.value = dollars || "";
  if (chips) {
    pile = chips;
    pileIsFor = box.value;
  }
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function addChip(button) {
  const box = betBox();
  const chip = Number(button.dataset.chip);
  // The first chip replaces the suggested bet; later ones add to the pile.
  const isFirst = "suggested" in box.dataset;
  const cents = isFirst ? 0 : centsIn(box.value);
  if (cents === null) {
    notify(`“${box.value.trim()}” is not an amount that a chip can add to. Write it like 50 or 1,000, or clear it.`);
    return;
  }
  if (cents + 100 * chip > Number(box.form.dataset.most)) {
    notify(box.form.dataset.whyNoMore);
    return;
  }
  fill((cents + 100 * chip) / 100, isFirst ? [chip] : [...pile, chip]);
  sound("chip");
  const top = draft()?.lastElementChild;
  if (top && pace()) flyFrom(top, boxOf(button), pace());
}

function undoChip() {
  const chip = pile.at(-1);
  if (!chip) return fill("");
  const home = byId(`chip-${chip}`) ?? byId("undo");
  const top = draft()?.lastElementChild;
  if (top && pace()) flyAway([top], boxOf(home), pace());
  fill((centsIn(betBox().value) - 100 * chip) / 100, pile.slice(0, -1));
  sound("chip");
}

const draft = () => table.querySelector(".seat--yours .stack--draft");

// The last round's chips stay in the circle until the player touches the next bet.
function showDraft() {
  const box = betBox();
  const seat = table.querySelector(".seat--yours");
  const { ownBet } = byId("controls").dataset;
  if (ownBet && seat && "ready" in seat.dataset) return showOwnBet(seat, Number(ownBet));
  const isOpen = box && seat && box.form.dataset.after === byId("felt").dataset.round && !("ready" in seat.dataset);
  const isLastRoundShowing = isOpen && "suggested" in box.dataset && seat.querySelector(".card");
  seat?.toggleAttribute("data-drafting", Boolean(isOpen && !isLastRoundShowing));
  if (!isOpen) return;

  const cents = centsIn(box.value);
  if (pileIsFor !== box.value) pile = chipsIn(cents);
  pileIsFor = box.value;
  layPile(seat, cents && cents <= Number(box.form.dataset.most) ? money(cents) : "");
  const repeat = byId("repeat");
  if (repeat) repeat.hidden = cents === 100 * Number(repeat.value);
}

// A match's felt hides every bet until the deal. The player's own comes with their controls.
function showOwnBet(seat, cents) {
  if (centsOf(pile) !== cents) pile = chipsIn(cents);
  pileIsFor = null;
  seat.toggleAttribute("data-drafting", true);
  layPile(seat, money(cents));
}

const centsOf = (chips) => chips.reduce((cents, chip) => cents + 100 * chip, 0);

function layPile(seat, label) {
  draft().replaceChildren(...pile.slice(-TALLEST_STACK).map(chipOf));
  seat.querySelector(".stake--draft").textContent = label;
}

function chipOf(dollars) {
  const chip = document.createElement("i");
  chip.className = `chip--${dollars}`;
  return chip;
}

const money = (cents) => DOLLARS.format(cents / 100).replace(".00", "");

table.addEventListener("click", ({ target }) => {
  const button = target.closest(".betting button");
  if (!button) return;
  if (button.dataset.chip) addChip(button);
  else if ("undo" in button.dataset) undoChip();
  else if ("set" in button.dataset) fill(button.dataset.set);
});

// A digit typed anywhere at the table begins a new amount.
document.addEventListener("keydown", (event) => {
  const box = byId("amount");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  const isPlainDigit = /^\d$/.test(event.key.normalize("NFKC")) && !hasModifier;
  if (!box || !isPlainDigit || event.target.closest("input, dialog")) return;
  box.focus();
  box.select();
});

document.addEventListener("input", ({ target }) => {
  if (target.id !== "amount") return;
  delete target.dataset.suggested;
  byId("notice").hidden = true;
  const insure = byId("insure");
  if (insure) insure.textContent = "Insure"; // Only the whole amount is even money.
  showDraft();
});

for (const name of ["table:laid", "table:shown"]) document.addEventListener(name, showDraft);
showDraft();
