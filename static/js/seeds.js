// The client seeds that this browser gave, and the commitments that it saw before each bet.
// Notes are filed by table and shoe number, so a swapped commitment is caught and not merely unknown.
import { recall, remember } from "./storage.js";

const KEPT_SHOES = 500;
const KEPT_SEEDS = 20;

function freshSeed() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// `felt` is the table as it shows now. A hand dealt straight from the lobby has none.
export function seedForBet(felt) {
  const seed = recall("seed") || freshSeed();
  if (!felt) {
    remember("lobbySeeds", [...recall("lobbySeeds", []), seed].slice(-KEPT_SEEDS));
    return seed;
  }
  const notes = recall("shoes", {});
  if (felt.commitment) notes[`${felt.table}/${felt.shoes}`] ??= { commitment: felt.commitment };
  const next = (notes[`${felt.table}/${Number(felt.shoes) + 1}`] ??= { commitment: felt.next });
  // Any bet may be the one that opens the next shoe. A refused one is sent again with a new seed.
  next.seeds = [...(next.after === felt.round ? next.seeds : []), seed].slice(-KEPT_SEEDS);
  next.after = felt.round;
  remember("shoes", Object.fromEntries(Object.entries(notes).slice(-KEPT_SHOES)));
  return seed;
}

// `seeds` are those of which one must be in the shuffle; `maybe` are those that could be.
export function notesOn(shoe) {
  const note = recall("shoes", {})[`${shoe.table}/${shoe.number}`] ?? {};
  const opened = shoe.seeded_by_you && note.after === (shoe.follows ?? "");
  return { commitment: note.commitment, seeds: opened ? note.seeds : [], maybe: recall("lobbySeeds", []) };
}
