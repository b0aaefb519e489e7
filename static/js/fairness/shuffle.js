// The shuffle, version 1, written a second time so that the check trusts nothing the server worked out.
import { hmac, sha256 } from "./sha256.js";

const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const bytesOf = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

export function commitment(serverSeed) {
  return Array.from(sha256(bytesOf(serverSeed)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function* randomStream(key, prefix) {
  for (let block = 0; ; block++) {
    const message = new TextEncoder().encode(`${prefix}:${block}`);
    const digest = new DataView(hmac(key, message).buffer);
    for (let offset = 0; offset < 32; offset += 4) yield digest.getUint32(offset);
  }
}

// Skips the few highest 32-bit values, which would favour the low remainders.
function uniformBelow(bound, stream) {
  const limit = 2 ** 32 - (2 ** 32 % bound);
  let value = stream.next().value;
  while (value >= limit) value = stream.next().value;
  return value % bound;
}

export function shuffled(serverSeed, decks, clientSeed) {
  const cards = Array(decks).fill(DECK).flat();
  const stream = randomStream(bytesOf(serverSeed), `v1:${decks}:${clientSeed}`);
  for (let i = cards.length - 1; i > 0; i--) {
    const other = uniformBelow(i + 1, stream);
    [cards[i], cards[other]] = [cards[other], cards[i]];
  }
  return cards;
}
