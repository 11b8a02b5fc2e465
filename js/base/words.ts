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
