// Times one contender on one workload. This runs in a process or a page that does nothing else.
const WARM_UP_MS = 300;
const SAMPLE_MS = 20;
const SAMPLES = 15;
const FIRST_CHECK_STEPS = 3;

/**
 * A workload has `units` (what one step is divided by) and `expected(steps)`. `start(workload)` gives
 * `step()` and `digest()`. Returns nanoseconds per unit, or throws if a result is wrong. The fastest
 * sample counts, since other load on the machine only ever adds time; each is long enough to include GC.
 */
export function measure(workload, start) {
  const { step, digest } = start(workload);
  let steps = 0;
  const time = (count) => {
    const began = performance.now();
    for (let i = 0; i < count; i++) step();
    steps += count;
    return performance.now() - began;
  };
  const check = () => {
    const [got, wanted] = [String(digest()), String(workload.expected(steps))];
    if (got !== wanted) throw new Error(`wrong result after ${steps} steps: got ${got}, expected ${wanted}`);
  };

  // Once early, because doubling soon takes every value to the same place, and once after the timing.
  time(FIRST_CHECK_STEPS);
  check();
  let count = 1;
  for (let warm = 0; warm < WARM_UP_MS; ) {
    const elapsed = time(count);
    warm += elapsed;
    if (elapsed < SAMPLE_MS) count *= 2;
  }
  const samples = Array.from({ length: workload.samples ?? SAMPLES }, () => time(count));
  check();
  return (Math.min(...samples) * 1e6) / count / workload.units;
}
