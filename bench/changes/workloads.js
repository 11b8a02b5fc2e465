// Finding what has changed, finding who points at an entity, and destroying along refs.
import { digestOf } from '../race/workloads.js';
import { seeded, shuffled } from '../random.js';

export const POSITIONS = 100_000;
/** The links of another owner, which a cascade must spare. */
export const SPARED = 10;
const HOLDERS_EACH = 10;
const HOT_TARGETS = 100;
const LOOK_UPS = 50_000;
const IDLE_POLLS = 50;

/** What a step writes to x and y. It is not whole, so that a library which keeps plain numbers holds floats. */
export const writtenBy = (step) => step + 0.5;

/** The places of all the positions, dealt into batches that steps take in turn. Each is in ascending order. */
function dealt(size) {
  const order = Int32Array.from(shuffled(POSITIONS, 9));
  return Array.from({ length: POSITIONS / size }, (_, i) => order.slice(i * size, (i + 1) * size).sort());
}

/** A step writes a batch, then collects who has changed. The digest is of their places and values. */
const change = (size) => ({
  units: size,
  batches: () => dealt(size),
  expected(steps) {
    const batches = dealt(size);
    return digestOf(batches[(steps - 1) % batches.length], (place) => [place, writtenBy(steps), writtenBy(steps)]);
  },
});

/**
 * A step destroys a batch, spawns as many, and collects who has come and gone. The digest is the count of steps, then
 * for each of the two lists its length and how many of it are right. Timing waits until all have been replaced once.
 */
const turnover = (size) => ({
  units: size,
  warmUpSteps: POSITIONS / size,
  batches: () => dealt(size),
  expected: (steps) => [steps, size, size, size, size],
});

/**
 * A poll that finds nothing cannot be told from one that does not look. So a step writes one position, and then polls
 * many times. The digest is of the places that have been reported so far.
 */
const idle = {
  units: IDLE_POLLS * POSITIONS,
  polls: IDLE_POLLS,
  placeOf: (step) => (step * 7919) % POSITIONS,
  expected: (steps) => digestOf(Array(steps).keys(), (i) => [idle.placeOf(i + 1)]),
};

/**
 * Every target has as many holders, which are scattered at random. A step looks up targets at random among `reached`
 * of them, evenly spaced. The digest is the sum of the places of all the holders found so far.
 */
function lookUps(links, reached = links / HOLDERS_EACH) {
  const targets = links / HOLDERS_EACH;
  const targetsByHolder = () => shuffled(links, 10).map((n) => n % targets);
  const picks = () => {
    const random = seeded(11);
    return Int32Array.from({ length: LOOK_UPS }, () => random(reached) * (targets / reached));
  };
  function expected(steps) {
    const sums = new Float64Array(targets);
    for (const [holder, target] of targetsByHolder().entries()) sums[target] += holder;
    return steps * picks().reduce((sum, target) => sum + sums[target], 0);
  }
  return { units: LOOK_UPS, targets, targetsByHolder, picks, expected };
}

/**
 * A step destroys a head, and with it `links` entities that each point at the head or, if `chained`, at the one before.
 * They are built anew for each step, untimed. The digest is the count of entities before the step and after it.
 */
const cascade = (links, chained) => ({
  units: links,
  links,
  chained,
  expected: () => [1 + SPARED + 1 + links, 1 + SPARED],
});

export const workloads = {
  change_some: change(POSITIONS / 100),
  change_all: change(POSITIONS),
  turnover: turnover(POSITIONS / 100),
  idle,
  links_1k: lookUps(1000, HOT_TARGETS),
  links_100k: lookUps(100_000, HOT_TARGETS),
  links_1m: lookUps(1_000_000, HOT_TARGETS),
  any_link_100k: lookUps(100_000),
  any_link_1m: lookUps(1_000_000),
  owner_1k: cascade(1000, false),
  chain_1k: cascade(1000, true),
  chain_100k: { ...cascade(100_000, true), samples: 6 },
};
