// What the encoder and the decoder of data share.

/** The number, or its name if JSON has no way to write it. */
export function encodeNumber(value: number): number | string {
  if (Object.is(value, -0)) return '-0';
  return Number.isFinite(value) ? value : String(value);
}

/** The numbers that JSON has no way to write, by the names that `encodeNumber` gives them. */
export const SPECIAL_NUMBERS = new Map<unknown, number>([
  ['NaN', Number.NaN],
  ['Infinity', Infinity],
  ['-Infinity', -Infinity],
  ['-0', -0],
]);

/** The key "$" marks a value that JSON lacks, so a key of the user's that is all "$" is saved with one more. */
export const needsEscape = (key: string): boolean => key.startsWith('$') && /^\$+$/.test(key);

/** Gives the id of the entity whose registered object this is, if the object is to be saved as a link to it. */
export type Linker = (object: object) => number | undefined;
