// The storage order as a save has it: its words as text, with a check.
//
// A dot is a zero, `7` is that number, and `7-9` is 7, 8 and 9. A space follows each number or range. Zeros are never
// shortened, since they stand for free rows, and those take memory. So the text is as long as what it claims.
import { isPlainObject } from '../../base/data.js';
import { keyOf } from '../../base/hash.js';
import { PACKAGE_VERSION } from '../../base/version.js';

/** The key `storage` of a save. */
interface SavedStorage {
  readonly order: string;
  /** A hash of the text and of the package's version, since another version may place entities in other ways. */
  readonly check: number;
}

const checkOf = (order: string): number => keyOf(PACKAGE_VERSION, order);

export function encodeStorage(words: Uint32Array): SavedStorage {
  const pieces: string[] = [];
  for (let start = 0, end = 1; start < words.length; start = end++) {
    const first = words[start];
    if (first === 0) {
      while (words[end] === 0) end++;
      pieces.push('.'.repeat(end - start));
    } else {
      while (words[end] === words[end - 1] + 1) end++;
      pieces.push(end - start === 1 ? `${first} ` : `${first}-${words[end - 1]} `);
    }
  }
  const order = pieces.join('');
  return { order, check: checkOf(order) };
}

/** Undefined unless all of the text makes sense and gives at most `most` words. */
function parseWords(order: string, most: number): Uint32Array | undefined {
  const piece = /(\.+)|(\d{1,10})(?:-(\d{1,10}))? /y;
  const words = new Uint32Array(most);
  let count = 0;
  while (piece.lastIndex < order.length) {
    const match = piece.exec(order);
    if (!match) return undefined;
    const [, dots, first, last = first] = match;
    const length = dots ? dots.length : Number(last) - Number(first) + 1;
    if (length < 1 || count + length > most) return undefined;
    if (!dots) for (let i = 0, word = Number(first); i < length; i++) words[count + i] = word + i;
    count += length;
  }
  return words.subarray(0, count);
}

/** The words, or undefined for anything but what this version's `encodeStorage` gives. They may not fit the entities. */
export function decodeStorage(saved: unknown, entityCount: number): Uint32Array | undefined {
  if (!isPlainObject(saved) || typeof saved.order !== 'string' || saved.check !== checkOf(saved.order))
    return undefined;
  // Only ids come in long ranges. Every other word has a character to itself.
  return parseWords(saved.order, saved.order.length + entityCount);
}
