// The order in which a numbered deal's cards leave the deck, as docs/players/rules.md specifies it.
import { RANKS, SUITS } from "./cards.js";

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** The first 32 bits after the point. @param {number} root */
const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/**
 * SHA-256 of up to 55 ASCII characters. Browsers keep their own from pages served over plain
 * HTTP, as ours are on a home network.
 * @param {string} text
 */
export function sha256(text) {
  const words = new Int32Array(64);
  [...`${text}\x80`].forEach((letter, at) => {
    words[at >> 2] |= letter.charCodeAt(0) << (24 - 8 * (at % 4));
  });
  words[15] = text.length * 8;
  for (let at = 16; at < 64; at++) {
    const [far, near] = [words[at - 15], words[at - 2]];
    const mixedFar = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const mixedNear = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words[at] = words[at - 16] + mixedFar + words[at - 7] + mixedNear;
  }
  const start = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  const end = PRIMES.reduce(([a, b, c, d, e, f, g, h], prime, round) => {
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const sum = h + choice + fraction(Math.cbrt(prime)) + words[round];
    return [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
  }, start);
  return end.reduce((digest, word, at) => (digest << 32n) | BigInt((word + start[at]) >>> 0), 0n);
}

/** @param {string[]} suits */
export const packOf = (suits) => suits.flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {string[]} pack @param {string[]} seeds their hashes, joined, choose each card */
export function shuffledBy(pack, seeds) {
  const deck = [...pack];
  const order = [];
  let digest = seeds.reduce((joined, seed) => (joined << 256n) | sha256(seed), 0n);
  while (deck.length) {
    const left = BigInt(deck.length);
    order.push(...deck.splice(Number(digest % left), 1));
    digest /= left;
  }
  return order;
}

/** @param {number} number */
export const shuffled = (number) => shuffledBy(packOf(SUITS), [String(number)]);

/** Deals the whole deck a row at a time. @param {string[]} deck @param {string[]} columns */
export function inRows(deck, columns) {
  return Object.fromEntries(
    columns.map((column, n) => [column, deck.filter((_, at) => at % columns.length === n)]),
  );
}
