// What a world's size costs: single operations, and rollback. Times are per entity or per call.
import { seeded } from '../random.js';

const CALLS = 20_000;
export const RARE = 10;
/** A step that would otherwise repeat itself exactly writes its number at this many places, spread over the world. */
export const MARKS = 8;

/** The places of the marks in a list of this length, from its first to its last. */
export const markedPlaces = (length) =>
  Array.from({ length: MARKS }, (_, i) => Math.floor((i * (length - 1)) / (MARKS - 1)));

export const startX = (id) => id % 1000;

const sized = (name, make) => ({ [`${name}_100k`]: make(100_000), [`${name}_1m`]: make(1_000_000) });

/** The digest is the count of entities, the newest id, and how many of the replacements lack their tag. */
const calls = (size) => {
  const random = seeded(8);
  const picks = Int32Array.from({ length: CALLS }, () => random(size));
  return { size, units: CALLS, picks, expected: (steps) => [size, size + steps * CALLS, 0] };
};

export const workloads = {
  ...sized('calls', calls),
  /** The digest counts every visit so far. */
  ...sized('rare', (size) => ({ size, units: 1, expected: (steps) => steps * RARE })),
  /** Each step raises the marks by 1, takes a snapshot, spoils them, and restores. The digest is their total rise. */
  rollback_100k: { size: 100_000, units: 100_000, expected: (steps) => [100_000, steps * MARKS] },
};
