// Calls that take a whole world. In a plain world, entities have only numbers. In a rich one, each also holds an object,
// and has a string and an array in data fields.
import { atBothSizes } from '../sizes.js';
import { MARKS } from '../state/workloads.js';
import { sumBelow, tally } from '../tally.js';

export const startX = (n) => n % 1000;
export const itemAt = (n) => ({ name: `item ${n % 100}`, slots: [n % 3, n % 5] });
export const objectAt = (n) => ({ hp: n % 50, state: 'idle' });
export const isInTenth = (n) => n % 10 === 0;

const sumOfX = (size) => sumBelow(size, startX);

/** Steps take turns to raise the x of the marked entities and to lower it. The digest is whether the checksum is new. */
const checksums = () => ({ expected: (steps) => steps % 2 === 1 });
/** Each step raises the x of the marked entities by 1. The digest is the count, and the sum of x, of what it has made. */
const rising = (size) => ({ expected: (steps) => [size, sumOfX(size) + steps * MARKS] });
/** Steps take turns with two documents. In the second, every x is 1 more. */
const reading = (size) => ({ expected: (steps) => [size, sumOfX(size) + (steps % 2 ? 0 : size)] });
const emptying = () => ({ expected: () => 0 });

const ofAMillion = (make) => ({ size: 1e6, units: 1e6, samples: 2, ...make(1e6) });

const smallAndLarge = atBothSizes({
  checksum: checksums,
  checksum_rich: checksums,
  diff: () => tally(MARKS),
  rollback_rich: rising,
  save_plain: rising,
  save_rich: rising,
  /** Every x rises in each step. */
  save_tenth: (size) => ({
    units: size / 10,
    expected: (steps) => [size / 10, sumBelow(size, (n) => isInTenth(n) && startX(n) + steps)],
  }),
  load_plain: reading,
  load_rich: reading,
  merge: reading,
  /** Each step gives the position a field with a new name, whose default is the step's number. The digest is its sum. */
  redefine: (size) => ({ expected: (steps) => [sumOfX(size), size * steps] }),
  clear: emptying,
  destroy_all: emptying,
});

export const workloads = { ...smallAndLarge, save_plain_1m: ofAMillion(rising), load_plain_1m: ofAMillion(reading) };

/** `raise(by)` moves the marked entities. */
export function checksumming(raise, checksum) {
  const first = checksum();
  let last = first;
  let steps = 0;
  const step = () => {
    raise(++steps % 2 ? 1 : -1);
    last = checksum();
  };
  return { step, digest: () => last !== first };
}
