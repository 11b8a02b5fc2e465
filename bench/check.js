// Compares a contender's results with its workload's, and proves that the comparison can fail.

/**
 * Wraps a contender's `step()` and `digest()`. `run(count)` takes steps unchecked. `runChecked()` takes one
 * step, and throws unless the digests before and after it are what `workload.expected(steps)` says. It also throws if
 * skipping that step would have passed.
 */
export function checked(workload, { step, digest }) {
  let steps = 0;
  let seen = { steps, digest: String(digest()) };

  function run(count) {
    for (let i = 0; i < count; i++) step();
    steps += count;
  }

  function verify(wanted = String(workload.expected(steps))) {
    seen = { steps, digest: String(digest()) };
    if (seen.digest !== wanted) {
      throw new Error(`wrong result after ${steps} steps: got ${seen.digest}, expected ${wanted}`);
    }
  }

  function runChecked() {
    if (seen.steps !== steps) verify();
    const wanted = String(workload.expected(steps + 1));
    if (seen.digest === wanted) {
      throw new Error(`the check cannot fail: the digest is already ${wanted} before step ${steps + 1}`);
    }
    run(1);
    verify(wanted);
  }

  return { run, runChecked, stepsTaken: () => steps };
}
