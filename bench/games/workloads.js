// Whole games, which play.js times, and a grid alone. Each folder has a workload's rules and its two sides.
import { boids } from './boids/rules.js';
import { near, pairs } from './circles/rules.js';
import { horde } from './horde/rules.js';
import { nBody } from './n-body/rules.js';

export const workloads = {
  horde_20k: horde(20_000, 6.5),
  horde_5k: horde(5000, 8),
  boids,
  n_body: nBody,

  pairs_20k: pairs(20_000, { units: 1 }),
  pairs_10k: pairs(10_000),
  pairs_uneven: pairs(10_000, { uneven: true }),
  near_10k: near(10_000),
  near_100k: near(100_000),
  near_1m: near(1_000_000),
  near_uneven: near(10_000, { uneven: true }),
};
