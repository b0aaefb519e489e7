// SHA-256 and its HMAC. Browsers offer their own only over HTTPS, and a home network has none.

const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) {
  if (PRIMES.every((prime) => n % prime !== 0)) PRIMES.push(n);
}

const fractionBits = (root) => Math.floor((root % 1) * 2 ** 32);
const INITIAL = PRIMES.slice(0, 8).map((prime) => fractionBits(Math.sqrt(prime)));
const CONSTANTS = PRIMES.map((prime) => fractionBits(Math.cbrt(prime)));
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

function compress(state, block) {
  const words = Uint32Array.from({ length: 64 }, (_, i) => (i < 16 ? block.getUint32(4 * i) : 0));
  for (let i = 16; i < 64; i++) {
    const x = words[i - 15];
    const y = words[i - 2];
    const sigma0 = rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3);
    const sigma1 = rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10);
    words[i] = words[i - 16] + sigma0 + words[i - 7] + sigma1;
  }
  let mixed = [...state];
  for (let i = 0; i < 64; i++) {
    const [a, b, c, d, e, f, g, h] = mixed;
    const sum0 = rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22);
    const sum1 = rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25);
    const choice = (e & f) ^ (~e & g);
    const majority = (a & b) ^ (a & c) ^ (b & c);
    const first = h + sum1 + choice + CONSTANTS[i] + words[i];
    const second = sum0 + majority;
    mixed = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  return state.map((word, i) => (word + mixed[i]) >>> 0);
}

export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set([...bytes, 0x80]);
  new DataView(padded.buffer).setUint32(padded.length - 4, bytes.length * 8);
  let state = INITIAL;
  for (let offset = 0; offset < padded.length; offset += 64) {
    state = compress(state, new DataView(padded.buffer, offset));
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}

// The key must be 64 bytes or fewer.
export function hmac(key, message) {
  const masked = (mask) => Array.from({ length: 64 }, (_, i) => (key[i] ?? 0) ^ mask);
  const inner = sha256([...masked(0x36), ...message]);
  return sha256([...masked(0x5c), ...inner]);
}
