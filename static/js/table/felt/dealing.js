// The server sends the felt as it now lies. This hides what is new, and deals it beat by beat.
import { sound } from "../sound.js";
import { drawPicture, layOut, storyOf, withholdPictures } from "./beats.js";
import { dealCard, gatherCards, showDecisionOrResult, slideIn, turnOver } from "./dealer.js";
import { makeRoom, nextFrame } from "./frames.js";
import { pace } from "./motion.js";
import { patch } from "./patch.js";

const PLACES = ".dealer, .seat";
const table = document.getElementById("main");
const narrator = document.getElementById("narrator");
const felt = document.getElementById("felt");

let story = storyOf(felt);
let beatsShown = "deal" in table.dataset ? 0 : story.length;
let nextFelt = null;
let latestVersion = Number(felt.dataset.version);
let dealing = null;
showBeats();

export const feltVersion = () => latestVersion;

export function say(text) {
  const line = document.createElement("p");
  line.textContent = text;
  narrator.append(line);
  while (narrator.children.length > 20) narrator.firstChild.remove();
}

// It goes on the page at the next `catchUp`, between two beats.
export function queueFelt(fresh) {
  nextFelt = fresh;
  latestVersion = Number(fresh.dataset.version);
}

// Resolves when the last card has landed.
export function catchUp() {
  dealing ??= dealTheRest().finally(() => { dealing = null; });
  return dealing;
}

async function dealTheRest() {
  while (nextFelt || beatsShown < story.length) {
    if (nextFelt && !wouldCutTheEndingShort(nextFelt)) await layNextFelt();
    else if (pace()) await playBeat();
    else skipToTheEnd();
  }
}

// A player who has seen the result sooner may bet again, which clears their cards away and shows their new net.
function wouldCutTheEndingShort(fresh) {
  const isEndingBeingDealt = felt.dataset.phase === "betting" && beatsShown < story.length;
  return isEndingBeingDealt && fresh.dataset.round === felt.dataset.round;
}

async function layNextFelt() {
  const fresh = nextFelt;
  nextFelt = null;
  const isNewRound = fresh.dataset.round !== felt.dataset.round;
  story = storyOf(fresh);
  if (isNewRound) beatsShown = 0;
  if (pace()) await layStepByStep(fresh, isNewRound);
  else layAtOnce(fresh);
}

function layAtOnce(fresh) {
  const hadFocus = felt.contains(document.activeElement);
  layOut(fresh, story.length);
  finishLaying(fresh, hadFocus);
}

// Goes round the table, clearing away old cards and putting down new bets.
async function layStepByStep(fresh, isNewRound) {
  const hadFocus = felt.contains(document.activeElement);
  showBeats(fresh);
  withholdPictures(fresh);
  await makeRoom();
  felt.toggleAttribute("data-dealing", fresh.hasAttribute("data-dealing"));
  const freshPlaces = fresh.querySelectorAll(PLACES);
  for (const [index, place] of felt.querySelectorAll(PLACES).entries()) {
    if (place.isEqualNode(freshPlaces[index])) continue;
    layPlace(place, freshPlaces[index], isNewRound);
    await makeRoom();
  }
  finishLaying(fresh, hadFocus);
  await makeRoom();
  drawNextPicture();
  await makeRoom();
}

function layPlace(place, freshPlace, isNewRound) {
  const hadBet = place.hasAttribute("data-ready");
  if (isNewRound || !freshPlace.querySelector(".card")) gatherCards(place);
  patch(place, freshPlace.cloneNode(true));
  if (!hadBet && place.matches("[data-ready]:not(.seat--yours)")) place.querySelectorAll(".stack--stake").forEach(slideIn);
}

function finishLaying(fresh, hadFocus) {
  patch(felt, fresh);
  if (hadFocus && document.activeElement === document.body) document.getElementById("dock").focus({ preventScroll: true });
  document.dispatchEvent(new Event("table:laid"));
}

async function playBeat() {
  const beat = beatsShown;
  const card = cardAt(beat);
  beatsShown += 1;
  const motion = startMotion(beat, card);
  say(story[beat]);
  nextFrame().then(drawNextPicture); // In a quiet frame, ahead of its deal.
  await motion;
  showBeats();
  // The next card, or else the controls, get a frame to themselves.
  if (card || beatsShown === story.length) await nextFrame();
}

function startMotion(beat, card) {
  if (!card) return showDecisionOrResult(felt, beat);
  return card.dataset.turned === String(beat) ? turnOver(card) : dealCard(felt, card);
}

function drawNextPicture() {
  const card = cardAt(beatsShown);
  if (card) drawPicture(card);
}

function skipToTheEnd() {
  for (; beatsShown < story.length; beatsShown += 1) {
    say(story[beatsShown]);
    if (cardAt(beatsShown)) sound("card");
  }
  showBeats();
}

const cardAt = (beat) => felt.querySelector(`[data-beat="${beat}"], [data-turned="${beat}"]`);

function showBeats(where = felt) {
  layOut(where, beatsShown);
  where.toggleAttribute("data-dealing", beatsShown < story.length);
}
