// The ids of all managers' entities. No id is handed out that any entity has had, loaded ones included.
//
// Ids count up, and jump past those of a save. A save with very high ids leaves none above it, so the longest
// run that was jumped over is remembered, and serves once a save with lower ids has been loaded.
import { failure } from '../base/errors.js';
import { MAX_ID } from '../base/ids.js';

/** The unused ids are those from `top` on, and those from `skipped` up to but not including `skippedEnd`. */
let top = 1;
let skipped = 1;
let skippedEnd = 1;
let usingSkipped = false;

export function takeId(): number {
  if (usingSkipped ? skipped < skippedEnd : top <= MAX_ID) return usingSkipped ? skipped++ : top++;
  const remedy = skipped < skippedEnd ? 'deserialize a save with lower ids' : 'restart the program';
  throw failure('IDS_EXHAUSTED', `Entity: ids end at 2^32 - 1; ${remedy}`);
}

/** Keeps the ids of a save, which are in ascending order, from being handed out. */
export function reserveIds(ids: readonly number[]): void {
  // Ids above this are about to run out.
  const HIGH_ID = MAX_ID - 2 ** 20;
  for (const id of ids) {
    if (id >= top) {
      if (id - top > skippedEnd - skipped) [skipped, skippedEnd] = [top, id];
      top = id + 1;
    } else if (id >= skipped && id < skippedEnd) {
      // The id cuts the run in two. Keep the longer part.
      if (id - skipped < skippedEnd - id) skipped = id + 1;
      else skippedEnd = id;
    }
  }
  const saveIsLow = (ids.at(-1) ?? 0) <= HIGH_ID;
  usingSkipped = saveIsLow && top > HIGH_ID && skippedEnd - skipped > MAX_ID + 1 - top;
}
