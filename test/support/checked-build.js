// The build with 32-row pages, which validates every C structure after each change. `npm run test:checked` makes it.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';

const require = createRequire(new URL('../../build/checked/dist/cjs/js/', import.meta.url));

export const api = {
  ...require('./index.js'),
  ...require('./kernel.js'),
  ...require('./watch.js'),
  ...require('./net.js'),
};
export const { storeOf } = require('./core/world/world.js');

/** Any file of it, by its path in js/. */
export const inner = (path) => require(`./${path}`);

/** Takes all of the reserve of scratch, in ever smaller pieces. Returns the first. */
export function useUpReserve(core) {
  core.failAllocationsFrom(1);
  const first = core.allocScratch(0);
  for (let bytes = 2 ** 17; bytes >= 1; bytes /= 2) while (core.allocScratch(bytes) !== 0);
  return first;
}

/** Runs an action while the world's allocations fail from the `ordinal`th on. Returns whether it ran out of memory. */
export function runsOutOfMemory(world, ordinal, action) {
  const { core } = storeOf('test', world);
  core.failAllocationsFrom(ordinal);
  try {
    action();
    return false;
  } catch (error) {
    assert.equal(error.code, 'ECS.OUT_OF_MEMORY', error);
    return true;
  } finally {
    core.failAllocationsFrom(0);
  }
}
