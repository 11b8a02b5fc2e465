// One loop of animation frames for all React hooks and inspectors, which runs only while there are any.

/** Without `requestAnimationFrame`, as in a test under Node, a timer of this length stands in for a frame. */
const FRAME_MS = 16;

const callbacks = new Set<() => void>();
let cancelNextFrame: () => void;

function requestNextFrame(): void {
  if (typeof requestAnimationFrame === 'function') {
    // A test may stub this function alone, and then a frame that has been requested still comes.
    let isCancelled = false;
    const request = requestAnimationFrame(() => {
      if (!isCancelled) runFrame();
    });
    cancelNextFrame = (): void => {
      isCancelled = true;
      if (typeof cancelAnimationFrame === 'function') cancelAnimationFrame(request);
    };
  } else {
    const timer = setTimeout(runFrame, FRAME_MS);
    cancelNextFrame = (): void => clearTimeout(timer);
  }
}

function runFrame(): void {
  // The request comes first, so that it is there to cancel if a callback stops the last subscription.
  requestNextFrame();
  for (const callback of callbacks) callback();
}

/** Calls back once a frame, until the function that it returns is called. */
export function everyFrame(callback: () => void): () => void {
  if (callbacks.size === 0) requestNextFrame();
  callbacks.add(callback);
  return (): void => {
    const wasSubscribed = callbacks.delete(callback);
    if (wasSubscribed && callbacks.size === 0) cancelNextFrame();
  };
}
