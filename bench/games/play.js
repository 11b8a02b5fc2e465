// Times one side of a game. This runs in a process or a page that does nothing else.
import { timePaced } from '../pacing.js';

/**
 * Runs a game's frames in order. A game has `systems`, by name, each of which takes the frame's number, and `look()`,
 * which changes nothing and gives `{ tables, totals }`. A table has a list of numbers for each entity, under a key that
 * both sides share. A total counts events since the start.
 */
function frameRunner({ systems }) {
  const list = Object.values(systems);
  let frame = 0;

  /** Returns the milliseconds that the frames took. */
  function run(frames) {
    const began = performance.now();
    for (const last = frame + frames; frame < last; frame++) for (const system of list) system(frame);
    return performance.now() - began;
  }

  /** Returns the milliseconds that each system took. */
  function runBySystem(frames) {
    const times = list.map(() => 0);
    for (const last = frame + frames; frame < last; frame++) {
      for (let i = 0; i < list.length; i++) {
        const began = performance.now();
        list[i](frame);
        times[i] += performance.now() - began;
      }
    }
    return times;
  }

  return { run, runBySystem };
}

const sum = (numbers) => numbers.reduce((total, number) => total + number);

/**
 * All sides play the same frames, whatever their speed: `workload.frames` has how many make the `opening`, the
 * `warmUp` and a `sample`. As in measure.js, the fastest sample counts.
 *
 * Returns the `outcome` for agreement.js, and these in nanoseconds a frame:
 * - `time`, and the part of it that threads shared as `sharedTime`. with-threads.js supplies the clock for that.
 * - `systems`, from later frames of their own, so that reading the clock for each adds nothing to `time`.
 * - `pacedTime`, from the last frames, which each follow a sleep.
 */
export async function play(workload, start, { samples }, sharedTime = () => 0) {
  const { opening, warmUp, sample } = workload.frames;
  const game = start(workload);
  const { run, runBySystem } = frameRunner(game);
  const sampled = (take) => Array.from({ length: samples }, () => take(sample));
  const perFrame = (milliseconds) => (milliseconds * 1e6) / sample;
  function runShared(frames) {
    const sharedBefore = sharedTime();
    const time = run(frames);
    return { time, shared: sharedTime() - sharedBefore };
  }
  function census() {
    const { tables, totals } = game.look();
    const sizes = Object.entries(tables).map(([name, table]) => [name, Object.keys(table).length]);
    return { counts: { ...Object.fromEntries(sizes), ...totals }, means: workload.means(tables) };
  }

  run(opening);
  const { tables } = game.look();
  // A census makes garbage and cools the caches, so some of the warm-up comes after it.
  run(warmUp - sample);
  const before = census();
  run(sample);
  const [{ time, shared }] = sampled(runShared).sort((a, b) => a.time - b.time);
  const [bySystem] = sampled(runBySystem).sort((a, b) => sum(a) - sum(b));
  const pacedTime = await timePaced(() => run(1), samples);

  return {
    time: perFrame(time),
    sharedTime: perFrame(shared),
    pacedTime,
    systems: Object.fromEntries(Object.keys(game.systems).map((name, i) => [name, perFrame(bySystem[i])])),
    outcome: { tables, censuses: { before, after: census() } },
  };
}
