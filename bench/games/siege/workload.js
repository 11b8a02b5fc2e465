// How the benchmark plays Siege: with no orders, and drawn as Red sees it.
import { BLUE, CROWD, RED } from '../../../examples/siege/rules.js';
import { meanNeighbours } from '../census.js';

/** An instance is x, y, image and team. */
export const INSTANCE_FLOATS = 4;

/** What a unit's row has in place of its target's serial number, if it has no target. */
export const NO_TARGET = -1;

/** A unit's row is its position, team, kind, hit points, wait and target. */
function means(tables) {
  const armies = [RED, BLUE].map((team) => Object.values(tables.units).filter((row) => row[2] === team));
  const [red, blue] = armies.map((army) => meanNeighbours(army, 2, CROWD.reach));
  return { neighbours: (red + blue) / 2 };
}

/**
 * `neighbours` is the mean number of its own team within a unit's reach. About a quarter of the units have a target,
 * and a frame has about 60 new shots and 10 kills.
 */
export const siege = {
  size: 128,
  capacity: 12_000,
  frames: { opening: 20, warmUp: 300, sample: 25 },
  means,
  steady: { counts: { units: 10_000, shots: 920, instances: 7600 }, means: { neighbours: 8.6 } },
};
