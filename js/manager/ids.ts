// The ids of all managers' entities. No id is handed out that any entity has had, loaded ones included.
//
// Ids count up, and jump past those of a save. A save with very high ids leaves none above it, so the longest
// run that was jumped over is remembered, and serves once a save with lower ids has been loaded.
import { failure } from '../core/errors.js';
import { MAX_ID } from '../core/schema/fields.js';

/** Unused ids, from `next` up to but not including `end`. */
interface Run {
  next: number;
  end: number;
}

/** Ids above this are about to run out. */
const HIGH_ID = MAX_ID - 2 ** 20;

const top: Run = { next: 1, end: MAX_ID + 1 };
const skipped: Run = { next: 1, end: 1 };
let current = top;

const lengthOf = ({ next, end }: Run): number => end - next;

export function takeId(): number {
  if (lengthOf(current) > 0) return current.next++;
  const remedy = lengthOf(skipped) > 0 ? 'deserialize a save with lower ids, into any manager' : 'restart the program';
  throw failure('IDS_EXHAUSTED', `Entity: ids end at 2^32 - 1; ${remedy}`);
}

function reserve(id: number): void {
  if (id >= top.next) {
    if (id - top.next > lengthOf(skipped)) Object.assign(skipped, { next: top.next, end: id });
    top.next = id + 1;
  } else if (id >= skipped.next && id < skipped.end) {
    // The id cuts the run in two. Keep the longer part.
    if (id - skipped.next < skipped.end - id) skipped.next = id + 1;
    else skipped.end = id;
  }
}

/** Keeps the ids of a save, which are in ascending order, from being handed out. */
export function reserveIds(ids: readonly number[]): void {
  for (const id of ids) reserve(id);
  const saveIsLow = (ids.at(-1) ?? 0) <= HIGH_ID;
  current = saveIsLow && top.next > HIGH_ID && lengthOf(skipped) > lengthOf(top) ? skipped : top;
}
