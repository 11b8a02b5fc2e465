// What a world's size costs: single operations, saves and rollback. Times are per entity or per call.
import { seeded } from '../random.js';

const CALLS = 20_000;
const sized = (name, make) => ({ [`${name}_100k`]: make(100_000), [`${name}_1m`]: make(1_000_000) });

const calls = (size) => {
  const random = seeded(8);
  return { size, units: CALLS, picks: Int32Array.from({ length: CALLS }, () => random(size)), expected: () => size };
};
const whole = (size) => ({ size, units: size, samples: size > 100_000 ? 2 : 7, expected: () => size });

export const workloads = {
  ...sized('calls', calls),
  ...sized('whole', whole),
  ...sized('rare', (size) => ({ size, units: 1, expected: () => 10 })),
};
