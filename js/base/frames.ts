// One loop of animation frames for all React hooks and inspectors, which runs only while there are any.

const checks = new Set<() => void>();
let cancel: () => void;

/** About a frame, for where there are none, as in a test under Node. */
const FRAME_MS = 16;

function schedule(): void {
  const animated = typeof requestAnimationFrame === 'function';
  const handle = animated ? requestAnimationFrame(frame) : setTimeout(frame, FRAME_MS);
  cancel = (): void => (animated ? cancelAnimationFrame : clearTimeout)(handle);
}

function frame(): void {
  // This comes first, so that a check that stops the last one can cancel it.
  schedule();
  for (const check of checks) check();
}

/** Calls back once a frame. Returns the function that stops that. */
export function everyFrame(check: () => void): () => void {
  if (checks.size === 0) schedule();
  checks.add(check);
  return (): void => {
    if (checks.delete(check) && checks.size === 0) cancel();
  };
}
