// Calls whose cost must not grow with what else a world holds, or once held. Times are per call.

const CALLS = 30_000;
export const SURVIVORS = 100;
export const EVENTS = ['onAdd', 'onRemove', 'onDestroy', 'onReset'];

/** Each step raises a survivor by 1, takes a snapshot, spoils that, and restores. The digest is its total rise. */
const survivors = (spawned) => ({ spawned, units: 1, expected: (steps) => [SURVIVORS, steps] });

/** Hooks come and go in lots. The events fire for one lot of each step, and the digest counts the hooks' calls. */
const hooks = (lotSize) => ({
  lotSize,
  lots: CALLS / lotSize,
  units: CALLS * EVENTS.length,
  expected: (steps) => steps * lotSize * EVENTS.length,
});

/** The digest is the count of entities, and the oldest id. */
const evictions = (alive) => ({ alive, units: CALLS, expected: (steps) => [alive, 1 + steps * CALLS] });

export const workloads = {
  survivors_of_1m: survivors(1_000_000),
  survivors_of_100: survivors(SURVIVORS),
  hooks_30k: hooks(CALLS),
  hooks_30: hooks(30),
  evict_30k: evictions(30_000),
  evict_100: evictions(100),
  /** Each step takes the first entity out of the pool and puts a new one in. The digest is the last id taken. */
  pool_30k: { size: 30_000, units: 1, expected: (steps) => steps },
};
