// A shoe's page: redoes the shuffle, and compares it with the cards and with this browser's own notes.
import { notesOn } from "./seeds.js";
import { commitment, shuffled } from "./shuffle.js";

const byId = (id) => document.getElementById(id);
const LABELS = { pass: "Passed", fail: "Failed", weak: "Not proven", unknown: "Not checked" };
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };

function checkSecret(shoe) {
  const digest = commitment(shoe.server_seed);
  return digest === shoe.commitment
    ? ["pass", "The server seed matches the commitment."]
    : ["fail", `The server seed does not match the commitment: its SHA-256 is ${digest}.`];
}

function checkCards(shoe, order) {
  const dealt = shoe.rounds.flatMap((round) => round.cards.split(" "));
  const wrong = dealt.findIndex((card, index) => card !== order[index]);
  if (wrong >= 0) return ["fail", `Card ${wrong + 1} differs: ${dealt[wrong]} was dealt, but the shuffle has ${order[wrong]}.`];
  if (dealt.join(" ") !== shoe.dealt) return ["fail", "The shoe’s list of dealt cards differs from its rounds’ cards."];
  return ["pass", `All ${dealt.length} cards dealt are the shuffle’s, in order.`];
}

function checkCommitment(shoe, notes) {
  if (!notes.commitment) return ["unknown", "This browser did not see this shoe’s commitment before a bet."];
  return notes.commitment === shoe.commitment
    ? ["pass", "The commitment is the one that this browser saw before the bet."]
    : ["fail", `The commitment differs: before the bet, this browser saw ${notes.commitment}.`];
}

function checkSeed(shoe, notes) {
  const used = shoe.client_seed.split(",");
  const ours = [...notes.seeds, ...notes.lobbySeeds].find((seed) => used.includes(seed));
  if (notes.knownSeeds.includes(ours) && notes.commitment) {
    return ["weak", `This browser’s client seed, ${ours}, went into the shuffle, but the server already knew it when it sealed this shoe, and so could have chosen the order. Use a new seed for each shoe.`];
  }
  if (ours) return ["pass", `This browser’s client seed, ${ours}, went into the shuffle.`];
  return notes.seeds.length
    ? ["fail", `This browser’s client seed, ${notes.seeds.at(-1)}, did not go into the shuffle.`]
    : ["unknown", "This browser gave this shoe no client seed. Only the bets of a shoe’s first round do."];
}

// In a duplicate match the round decides the client seed, so that it is the same for everyone.
function checkRoundSeed(shoe, match) {
  const deal = Number(shoe.client_seed.match(/^round-([1-9]\d*)$/)?.[1]);
  if (deal === shoe.number) return ["pass", `The client seed is ${shoe.client_seed}, as it must be for everyone’s round ${shoe.number}.`];
  if (match === "daily" && deal > shoe.number) {
    return ["unknown", `The client seed is ${shoe.client_seed}. The daily skips the deals that need no thought, and this page does not redo that choice.`];
  }
  return ["fail", `The client seed is ${shoe.client_seed}, which cannot be that of round ${shoe.number}.`];
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function face(card = "??") {
  const rank = card[0].replace("T", "10");
  const suit = SUITS[card[1]] ?? "?";
  const colour = "HD".includes(card[1]) ? "red" : "";
  return element("span", colour, rank + suit);
}

function showRounds(shoe, order) {
  let position = 0;
  for (const round of shoe.rounds) {
    const pairs = round.cards.split(" ").map((card) => {
      const expected = order[position];
      position += 1;
      if (card === expected) return element("li", "pair", face(card), "=", face(expected));
      return element("li", "pair pair--wrong", face(card), "≠", face(expected));
    });
    byId(`round-${round.id}`)?.replaceChildren(...pairs);
  }
}

// Only a player whose seed went in knows that the server could not choose the order.
function showVerdict(checks, takesSeeds) {
  const items = checks.map(([state, text]) => {
    const label = element("b", "", LABELS[state]);
    return element("li", `check--${state}`, label, " ", text);
  });
  byId("checks").replaceChildren(...items);
  const failed = checks.some(([state]) => state === "fail");
  const allPassed = checks.every(([state]) => state === "pass");
  let verdict = "The cards match the sealed shuffle.";
  if (failed) verdict = "This shoe does not check out.";
  else if (allPassed && takesSeeds) verdict = "This shoe was dealt fairly.";
  byId("verdict").textContent = verdict;
  byId("result").dataset.state = failed ? "fail" : "pass";
}

try {
  const reply = await fetch(byId("result").dataset.url, { headers: { Accept: "application/json" } });
  if (!reply.ok) throw new Error(`the server answered ${reply.status}`);
  const shoe = await reply.json();
  if (shoe.version !== 1) throw new Error(`its shuffle is version ${shoe.version}`);
  const order = shuffled(shoe.server_seed, shoe.decks, shoe.client_seed);
  const notes = notesOn(shoe);
  showRounds(shoe, order);
  const { match } = byId("result").dataset;
  const seedCheck = match ? checkRoundSeed(shoe, match) : checkSeed(shoe, notes);
  showVerdict([checkSecret(shoe), checkCards(shoe, order), checkCommitment(shoe, notes), seedCheck], !match);
} catch (error) {
  byId("verdict").textContent = `The shoe could not be checked: ${error.message}.`;
}
