// The shuffle, version 1, written a second time so that the check trusts nothing the server worked out.
import { hmac, sha256 } from "./sha256.js";

const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
const bytesOf = (hex) => (hex.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

export function commitment(serverSeed) {
  return Array.from(sha256(bytesOf(serverSeed)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function* randomStream(key, prefix) {
  for (let block = 0; ; block++) {
    const digest = new DataView(hmac(key, new TextEncoder().encode(`${prefix}:${block}`)).buffer);
    for (let at = 0; at < 32; at += 4) yield digest.getUint32(at);
  }
}

export function shuffled(serverSeed, decks, clientSeed) {
  const cards = Array(decks).fill(DECK).flat();
  const stream = randomStream(bytesOf(serverSeed), `v1:${decks}:${clientSeed}`);
  for (let i = cards.length - 1; i > 0; i--) {
    let value;
    do value = stream.next().value; while (value >= 2 ** 32 - (2 ** 32 % (i + 1)));
    const other = value % (i + 1);
    [cards[i], cards[other]] = [cards[other], cards[i]];
  }
  return cards;
}
