// Compares a contender's results with its workload's, and proves that the comparison can fail.

/** Says how two digests differ, or gives '' if they agree. */
export function differenceOfTexts(got, wanted) {
  return String(got) === String(wanted) ? '' : `got ${got}, expected ${wanted}`;
}

const differenceOfLists = (tolerance) => (got, wanted) => {
  if (got.length !== wanted.length) return `got ${got.length} values, expected ${wanted.length}`;
  const at = wanted.findIndex((value, i) => !(Math.abs(got[i] - value) <= tolerance));
  return at < 0 ? '' : `got ${got[at]} as value ${at}, expected ${wanted[at]}`;
};

/**
 * Wraps a contender's `step()`, `digest()` and optional `prepare()`, which comes before each step. `run(count)` takes
 * steps unchecked, and returns their milliseconds without those of `prepare`. `runChecked()` takes one step, and throws
 * unless the digests before and after it are what `workload.expected(steps)` says. It also throws if skipping that step
 * would have passed. `runChecked(1)` first lets one such step go by, since two in a row may agree by chance.
 *
 * Digests are compared as text. If the workload has a `tolerance`, they are lists of numbers, and each number may be
 * that far out. A digest must not change once it is returned.
 */
export function checked(workload, { prepare, step, digest }) {
  const difference = workload.tolerance === undefined ? differenceOfTexts : differenceOfLists(workload.tolerance);
  let steps = 0;
  let seen = { steps, digest: digest() };

  function timeSteps(count) {
    const began = performance.now();
    for (let i = 0; i < count; i++) step();
    steps += count;
    return performance.now() - began;
  }

  function run(count) {
    if (!prepare) return timeSteps(count);
    let elapsed = 0;
    for (let i = 0; i < count; i++) {
      prepare();
      elapsed += timeSteps(1);
    }
    return elapsed;
  }

  function verify(wanted = workload.expected(steps)) {
    seen = { steps, digest: digest() };
    const wrong = difference(seen.digest, wanted);
    if (wrong) throw new Error(`wrong result after ${steps} steps: ${wrong}`);
  }

  function runChecked(spareSteps = 0) {
    if (seen.steps !== steps) verify();
    const wanted = workload.expected(steps + 1);
    prepare?.();
    const canFail = difference(prepare ? digest() : seen.digest, wanted) !== '';
    if (!canFail && spareSteps === 0) {
      throw new Error(`the check cannot fail: the digest is already the one expected after step ${steps + 1}`);
    }
    timeSteps(1);
    verify(wanted);
    if (!canFail) runChecked(spareSteps - 1);
  }

  return { run, runChecked, stepsTaken: () => steps };
}
