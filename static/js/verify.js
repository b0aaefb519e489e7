// A shoe's page: redoes the shuffle, and compares it with the cards and with this browser's own notes.
import { notesOn } from "./seeds.js";
import { commitment, shuffled } from "./shuffle.js";

const byId = (id) => document.getElementById(id);
const MARKS = { pass: "Passed", fail: "Failed", unknown: "Not checked" };
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

function checkSecret(shoe) {
  const digest = commitment(shoe.server_seed);
  return digest === shoe.commitment
    ? ["pass", "The server seed matches the commitment."]
    : ["fail", `The server seed does not match the commitment: its SHA-256 is ${digest}.`];
}

function checkCards(dealt, order) {
  const wrong = dealt.findIndex((card, index) => card !== order[index]);
  return wrong < 0
    ? ["pass", `All ${dealt.length} cards dealt are the shuffle’s, in order.`]
    : ["fail", `Card ${wrong + 1} differs: ${dealt[wrong]} was dealt, but the shuffle has ${order[wrong]}.`];
}

function checkCommitment(shoe, notes) {
  if (!notes.commitment) return ["unknown", "This browser did not see this shoe’s commitment before a bet."];
  return notes.commitment === shoe.commitment
    ? ["pass", "The commitment is the one that this browser saw before the bet."]
    : ["fail", `The commitment differs: before the bet, this browser saw ${notes.commitment}.`];
}

function checkSeed(shoe, notes) {
  const used = shoe.client_seed.split(",");
  const ours = [...notes.seeds, ...notes.maybe].find((seed) => used.includes(seed));
  if (ours) return ["pass", `This browser’s client seed, ${ours}, went into the shuffle.`];
  return notes.seeds.length
    ? ["fail", `This browser’s client seed, ${notes.seeds.at(-1)}, did not go into the shuffle.`]
    : ["unknown", "This browser gave this shoe no client seed. Only the bets of a shoe’s first round do."];
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function face(card = "??") {
  return element("span", "HD".includes(card[1]) ? "red" : "", card[0].replace("T", "10") + (SUITS[card[1]] ?? "?"));
}

function showRounds(shoe, order) {
  let position = 0;
  for (const round of shoe.rounds) {
    const pairs = round.cards.split(" ").map((card) => {
      const due = order[position++];
      return element("li", card === due ? "pair" : "pair pair--wrong", face(card), card === due ? "=" : "≠", face(due));
    });
    byId(`round-${round.id}`)?.replaceChildren(...pairs);
  }
}

function showVerdict(checks) {
  byId("checks").replaceChildren(...checks.map(([state, text]) => element("li", `check--${state}`, element("b", "", MARKS[state]), " ", text)));
  const failed = checks.some(([state]) => state === "fail");
  const whole = checks.every(([state]) => state === "pass");
  byId("verdict").textContent = failed ? "This shoe does not check out." : whole ? "This shoe was dealt fairly." : "The cards match the sealed shuffle.";
  byId("result").dataset.state = failed ? "fail" : "pass";
}

try {
  const reply = await fetch(byId("result").dataset.url, { headers: { Accept: "application/json" } });
  if (!reply.ok) throw new Error(`the server answered ${reply.status}`);
  const shoe = await reply.json();
  if (shoe.version !== 1) throw new Error(`its shuffle is version ${shoe.version}`);
  const order = shuffled(shoe.server_seed, shoe.decks, shoe.client_seed);
  const dealt = shoe.rounds.flatMap((round) => round.cards.split(" "));
  const notes = notesOn(shoe);
  showRounds(shoe, order);
  showVerdict([checkSecret(shoe), checkCards(dealt, order), checkCommitment(shoe, notes), checkSeed(shoe, notes)]);
} catch (error) {
  byId("verdict").textContent = `The shoe could not be checked: ${error.message}.`;
}
