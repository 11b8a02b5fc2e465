const DIGIT_BITS = 11;
const DIGITS = 1 << DIGIT_BITS;
const SHORT = 128;

let starts: Int32Array | undefined;

/**
 * Returns the ids in ascending order, in this array or another. A radix sort, because the engines' own
 * takes ten times as long; and in JS, because listing ids must work when wasm memory is full.
 */
export function sortIds(ids: Uint32Array): Uint32Array {
  const { length } = ids;
  let sorted = 1;
  while (sorted < length && ids[sorted - 1] < ids[sorted]) sorted++;
  if (sorted >= length) return ids;
  if (length < SHORT) return ids.sort();

  let least = ids[0];
  let most = least;
  for (let i = 1; i < length; i++) {
    if (ids[i] < least) least = ids[i];
    if (ids[i] > most) most = ids[i];
  }
  const bits = 32 - Math.clz32(most - least);
  let from = ids;
  let to: Uint32Array = new Uint32Array(length);
  for (let shift = 0; shift < bits; shift += DIGIT_BITS) {
    distribute(from, to, least | 0, shift);
    [from, to] = [to, from];
  }
  return from;
}

function distribute(from: Uint32Array, to: Uint32Array, least: number, shift: number): void {
  starts ??= new Int32Array(DIGITS + 1);
  const next = starts.fill(0);
  for (let i = 0; i < from.length; i++) next[(((from[i] - least) >>> shift) & (DIGITS - 1)) + 1]++;
  for (let digit = 1; digit < DIGITS; digit++) next[digit] += next[digit - 1];
  for (let i = 0; i < from.length; i++) to[next[((from[i] - least) >>> shift) & (DIGITS - 1)]++] = from[i];
}
