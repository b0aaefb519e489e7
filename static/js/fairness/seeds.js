// The client seeds that this browser gave, and the commitments that it saw before each bet.
// Notes are filed by table and shoe number, so a swapped commitment is caught and not merely unknown.
import { recall, remember } from "../storage.js";

const KEPT_SHOES = 500;
const KEPT_SEEDS = 20;

function freshSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// The player's own seeds that the server has been sent, oldest first. A browser that has notes but
// no such list may have sent its present seed already.
function ownSeedsSent() {
  const mayHaveSent = recall("shoes") && recall("seed");
  return recall("ownSeedsSent", mayHaveSent ? [recall("seed")] : []);
}

// `felt` is the table as it shows now. A hand dealt straight from the lobby has none.
export function seedForBet(felt) {
  if (felt && "duplicate" in felt) {
    // A duplicate match takes no seed from a player, but its commitment is noted all the same.
    noteBet(felt, "", 0);
    return "";
  }
  const ownSeed = recall("seed");
  const seed = ownSeed || freshSeed();
  const sent = ownSeedsSent();
  remember("ownSeedsSent", ownSeed && !sent.includes(ownSeed) ? [...sent, ownSeed] : sent);
  if (felt) noteBet(felt, seed, sent.length);
  else remember("lobbySeeds", [...recall("lobbySeeds", []), seed].slice(-KEPT_SEEDS));
  return seed;
}

function noteBet(felt, seed, ownSeedsBefore) {
  const notes = recall("shoes", {});
  const currentKey = `${felt.table}/${felt.shoes}`;
  const nextKey = `${felt.table}/${Number(felt.shoes) + 1}`;
  if (felt.commitment) notes[currentKey] ??= { commitment: felt.commitment };
  notes[nextKey] ??= { commitment: felt.next, ownSeedsBefore };
  // Any bet may be the one that opens the next shoe. A refused one is sent again with a new seed.
  const next = notes[nextKey];
  const earlierSeeds = next.after === felt.round ? next.seeds : [];
  next.seeds = [...earlierSeeds, seed].slice(-KEPT_SEEDS);
  next.after = felt.round;
  const newestNotes = Object.entries(notes).slice(-KEPT_SHOES);
  remember("shoes", Object.fromEntries(newestNotes));
}

// One of `seeds` must be in the shuffle, and any of `lobbySeeds` may be.
// The server had been sent `knownSeeds` before this browser saw the commitment.
export function notesOn(shoe) {
  const note = recall("shoes", {})[`${shoe.table}/${shoe.number}`] ?? {};
  const betInFirstRound = shoe.seeded_by_you && note.after === (shoe.follows ?? "");
  return {
    commitment: note.commitment,
    seeds: betInFirstRound ? note.seeds : [],
    lobbySeeds: recall("lobbySeeds", []),
    knownSeeds: ownSeedsSent().slice(0, note.ownSeedsBefore),
  };
}
