// Takes the measurements that some rows need. The machine's speed drifts, so all the rounds of one workload run
// together, and each round takes the sides of a row one after another.
import { assertAgreement } from './games/agreement.js';
import { workloads as games } from './games/workloads.js';

/** A rival that took more than this many times as long as the fastest is not measured again. */
const CONTENDING = 2;

const keyOf = ({ library, entry, workload = '' }) => `${library} ${entry} ${workload}`;
const ourSide = ({ entry }) => ({ library: 'entity-wasm', entry });
const distinct = (sides) => new Map(sides.map((side) => [keyOf(side), side]));

/** Returns a result for each of these rows, which share a workload. */
async function runWorkload(rows, rounds, measure) {
  const [{ workload, game }] = rows;
  const takenByKey = new Map();
  const timed = (side) => {
    const taken = takenByKey.get(keyOf(side));
    const times = taken.map(({ time }) => time);
    const time = Math.min(...times);
    const { systems, bytes } = taken[times.indexOf(time)];
    return { ...side, times, time, systems, bytes };
  };
  const fastestFirst = (rivals) => rivals.map(timed).sort((a, b) => a.time - b.time);
  const contending = (rivals) => fastestFirst(rivals).filter(({ time }, _, [best]) => time <= CONTENDING * best.time);

  for (let round = 1; round <= rounds; round++) {
    const sides = rows.flatMap((row) => [ourSide(row), ...(round === 1 ? row.rivals : contending(row.rivals))]);
    const outcomes = [];
    for (const [key, side] of distinct(sides)) {
      const { outcome, ...measurement } = await measure({ workload, game, ...side }, round);
      takenByKey.set(key, [...(takenByKey.get(key) ?? []), measurement]);
      outcomes.push(outcome);
    }
    if (game) assertAgreement(games[workload], ...outcomes);
  }
  return rows.map((row) => ({ ...row, ours: timed(ourSide(row)), rivals: fastestFirst(row.rivals) }));
}

/**
 * `measure({ workload, game, library, entry }, round)` gives one measurement. A result is its row with `ours` and
 * `rivals`, fastest first. Each of those has its `times`, by round, and the least of them
 * as `time`; in a game, `systems` is that round's breakdown, and where there is a message, `bytes` is its size.
 * Throws if the two sides of a game disagree.
 */
export async function runRows(rows, rounds, measure) {
  const results = new Map();
  for (const workload of new Set(rows.map((row) => row.workload))) {
    const group = rows.filter((row) => row.workload === workload);
    const measured = await runWorkload(group, group[0].large ? 1 : rounds, measure);
    for (const [i, row] of group.entries()) results.set(row, measured[i]);
  }
  return rows.map((row) => results.get(row));
}
