// Sending a world to clients, and sending the whole of it. All fields are f32. A digest is of what has arrived.
import { shuffled } from '../random.js';
import { MARKS, startX as xOfMover } from '../state/workloads.js';
import { sumBelow } from '../tally.js';

/** Each tick moves one entity in this many. */
const TURNS = 20;
const CLIENTS = 32;
const IN_VIEW = 1000;
/** How many entities enter a view in each tick, and how many leave it. */
const VIEW_SHIFT = 10;

// Every position is exact in f32, so a library that computes in f64 gets the same. None is whole, so a library that
// keeps plain numbers holds floats.
export const startX = (place) => (place % 509) + 0.125;
export const startY = (place) => (place % 251) + 0.125;
export const MOVE_X = 0.5;
export const MOVE_Y = 0.25;

const cells = new Float32Array(3);
const words = new Int32Array(cells.buffer);

/** Of a list of `[place, x, y]`, in any order. Each is hashed as a whole, which ties a position to its entity. */
export function digestOfPositions(entries) {
  let sum = 0;
  for (const entry of entries) {
    cells.set(entry);
    let hash = 0;
    for (let i = 0; i < words.length; i++) {
      hash = Math.imul(hash ^ words[i], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    sum = (sum + hash) | 0;
  }
  return `${entries.length}:${sum}`;
}

/** A world whose entities are dealt at random into batches, which ticks move in turn. Each is in ascending order. */
function moving(size) {
  const turns = () => shuffled(size, 12).map((n) => n % TURNS);
  function batches() {
    const lists = Array.from({ length: TURNS }, () => []);
    for (const [place, turn] of turns().entries()) lists[turn].push(place);
    return lists;
  }
  function positionsAfter(ticks) {
    return turns().map((turn, place) => {
      const moves = Math.ceil((ticks - turn) / TURNS);
      return [place, startX(place) + moves * MOVE_X, startY(place) + moves * MOVE_Y];
    });
  }
  return { size, batches, positionsAfter };
}

/** One client has every entity. Times are for a message. */
function broadcast(size) {
  const world = moving(size);
  return { ...world, units: 1, expected: (steps) => digestOfPositions(world.positionsAfter(steps)) };
}

/**
 * The entities stand in a ring, and each client sees a stretch of it that slides along. If `scattered`, neighbours in
 * the ring are far apart in the order of spawning. The digest has an item for each client. Times are for a message.
 */
function views(size, scattered) {
  const world = moving(size);
  const ring = () => (scattered ? shuffled(size, 13) : [...Array(size).keys()]);
  /** `laps` is a list in the order of the ring, twice over. */
  function viewIn(laps, client, tick) {
    const first = (Math.floor((client * size) / CLIENTS) + tick * VIEW_SHIFT) % size;
    return laps.slice(first, first + IN_VIEW);
  }
  function expected(steps) {
    const positions = world.positionsAfter(steps);
    const lap = ring().map((place) => positions[place]);
    const laps = lap.concat(lap);
    return Array.from({ length: CLIENTS }, (_, client) => digestOfPositions(viewIn(laps, client, steps)));
  }
  return { ...world, units: CLIENTS, clients: CLIENTS, ring, viewIn, expected };
}

/** The digest is the count of entities and the sum of their x, which `added(steps)` has raised. Ids start at 1. */
const wholeWorld = (size, added) => ({
  size,
  units: size,
  samples: 5,
  expected: (steps) => [size, sumBelow(size, (n) => xOfMover(n + 1)) + added(steps)],
});

export const workloads = {
  send_10k: broadcast(10_000),
  scattered_10k: views(10_000, true),
  scattered_100k: views(100_000, true),
  consecutive_10k: views(10_000, false),
  consecutive_100k: views(100_000, false),
  /** Each step adds 1 to the x of the marked entities, and then writes the world. */
  save_100k: wholeWorld(100_000, (steps) => steps * MARKS),
  /** Steps take turns to read two worlds. In the second, every x is 1 more. */
  load_100k: wholeWorld(100_000, (steps) => (steps % 2 ? 0 : 100_000)),
};
