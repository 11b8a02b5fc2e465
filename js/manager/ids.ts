// The ids of all managers' entities. No id is handed out that any entity has had, loaded ones included.
//
// Ids count up, and jump past those of a save. A save with very high ids leaves none above it, so the longest
// run that was jumped over is remembered, and serves once a save with lower ids has been loaded.
import { failure } from '../base/errors.js';
import { MAX_ID } from '../base/ids.js';

/** Unused ids, from `next` up to but not including `end`. */
interface FreeIds {
  next: number;
  end: number;
}

/** Ids above this are about to run out. */
const HIGH_ID = MAX_ID - 2 ** 20;

/** The ids above every one that has been used. */
const highest: FreeIds = { next: 1, end: MAX_ID + 1 };
/** The longest run of ids that a load has jumped over. */
const skipped: FreeIds = { next: 1, end: 1 };
/** Whichever of the two new entities take their ids from. */
let source = highest;

const countOf = ({ next, end }: FreeIds): number => end - next;

export function takeId(): number {
  if (countOf(source) > 0) return source.next++;
  const remedy = countOf(skipped) > 0 ? 'deserialize a save with lower ids, into any manager' : 'restart the program';
  throw failure('IDS_EXHAUSTED', `Entity: there are no more ids, since they end at 2^32 - 1; ${remedy}`);
}

function reserveId(id: number): void {
  if (id >= highest.next) {
    if (id - highest.next > countOf(skipped)) {
      skipped.next = highest.next;
      skipped.end = id;
    }
    highest.next = id + 1;
  } else if (id >= skipped.next && id < skipped.end) {
    // The id cuts the run in two. Keep the longer part.
    if (id - skipped.next < skipped.end - id) skipped.next = id + 1;
    else skipped.end = id;
  }
}

/** Keeps the ids of a save, which are in ascending order, from being handed out. */
export function reserveIds(ids: readonly number[]): void {
  for (const id of ids) reserveId(id);
  const saveHasLowIds = (ids.at(-1) ?? 0) <= HIGH_ID;
  const isRunningOut = highest.next > HIGH_ID;
  source = saveHasLowIds && isRunningOut && countOf(skipped) > countOf(highest) ? skipped : highest;
}
