// Times one contender on one workload. This runs in a process or a page that does nothing else.
import { checked, differenceOfTexts } from './check.js';
import { timePaced } from './pacing.js';

/** Returns the `measurement`, and the means of check.js to go on. */
function timeBackToBack(workload, start, { warmUpMs, sampleMs, samples }) {
  const { units, cycle = 1, warmUpSteps = 0 } = workload;
  const contender = start(workload);
  const { run, runChecked, stepsTaken } = checked(workload, contender);

  // Two in a row, because some workloads alternate between two states.
  runChecked();
  runChecked();
  // Here every library has taken the same steps.
  const bytes = contender.bytes?.();

  let count = cycle;
  let warm = 0;
  do {
    const began = performance.now();
    run(count);
    const elapsed = performance.now() - began;
    warm += elapsed;
    // The growth is capped because a coarse clock can report no time at all.
    const growth = elapsed > 0 ? Math.min(2, sampleMs / elapsed) : 2;
    count = cycle * Math.max(1, Math.ceil((count * growth) / cycle));
  } while (warm < warmUpMs || stepsTaken() < warmUpSteps);

  const times = Array.from({ length: Math.min(samples, workload.samples ?? samples) }, () => run(count));
  runChecked(1);
  return { measurement: { time: (Math.min(...times) * 1e6) / count / units, bytes }, run, runChecked };
}

/**
 * A workload has `units` (what one step is divided by) and `expected(steps)`. It may have `cycle` (a sample is a
 * multiple of this many steps), `warmUpSteps` (the steps until its work is steady), `samples` (the most to take) and
 * `tolerance` (see check.js). `start(workload)` gives `step()` and `digest()`, which changes nothing. It may
 * also give `prepare()`, which runs before each step. That counts towards the length of a sample, but not its time.
 * And it may give `bytes()`, the size of the last step's message.
 *
 * Returns `{ time, bytes }`, with the time in nanoseconds per unit, or throws if a result is wrong. The fastest sample
 * counts, since other load on the machine only ever adds time; each is long enough to include GC.
 */
export function measure(workload, start, timing) {
  return timeBackToBack(workload, start, timing).measurement;
}

/** As `measure`, and then gives the `pacedTime` of steps that each follow a sleep. */
export async function measurePaced(workload, start, timing) {
  const { measurement, run, runChecked } = timeBackToBack(workload, start, timing);
  const stepTime = await timePaced(() => run(1), timing.samples);
  runChecked(1);
  return { ...measurement, pacedTime: stepTime / workload.units };
}

/** Times the first step alone, which may be async, for work that a program does once. The contender may have `end()`. */
export async function measureOnce(workload, start) {
  const { step, digest, end } = start(workload);
  const wanted = workload.expected(1);
  if (!differenceOfTexts(digest(), wanted)) throw new Error('the check cannot fail: it passes before the step');
  const began = performance.now();
  await step();
  const elapsed = performance.now() - began;
  const wrong = differenceOfTexts(digest(), wanted);
  await end?.();
  if (wrong) throw new Error(`wrong result: ${wrong}`);
  return { time: (elapsed * 1e6) / workload.units };
}
