/** One new array with the words of all the lists, in order. */
export function joinWords(lists: readonly Uint32Array[]): Uint32Array {
  const words = new Uint32Array(lists.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const list of lists) {
    words.set(list, at);
    at += list.length;
  }
  return words;
}

/**
 * V8 keeps an array of up to this many words inside its object, and a loop then fills it sooner than `slice` does. With
 * `slice`, the benchmark's row "ancestorsOf" takes a fifth longer in Chromium.
 */
const FEW_WORDS = 16;

export function copyOfWords(words: Uint32Array, start: number, count: number): Uint32Array {
  // V8 gives `new Uint32Array(0)` a buffer of its own, which doubles the time of the benchmark's row "childrenOf".
  if (count === 0) return new Uint32Array([]);
  if (count > FEW_WORDS) return words.slice(start, start + count);
  const copy = new Uint32Array(count);
  for (let i = 0; i < count; i++) copy[i] = words[start + i];
  return copy;
}
