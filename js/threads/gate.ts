// How helpers join a piece of work, and how the caller knows that they have left it.
//
// The caller describes the work, opens the gate and does its own share. A helper that finds the gate open counts itself in,
// and later out. The caller then closes the gate, and waits only for those that are inside. These words are in a buffer of
// their own, since a late helper reads them when a world's scratch is long gone, and they serve every world.

export enum Word {
  /** Rises whenever there is something new for helpers, who wait on it. */
  SIGNAL,
  /** How many messages have been posted to each helper. One that has not had them all must return to its event loop. */
  MESSAGES,
  /** How many helpers are waiting for a signal without sleeping. */
  AWAKE,
  /** OPEN, plus how many helpers are inside. */
  GATE,
  /** Of the work in hand: how many have joined, and how many of those have trapped. */
  JOINED,
  TRAPPED,
  /** The work itself. */
  WORLD,
  PROGRAM,
  ADDRESS,
  STACKS,
  HELPER_COUNT,
  COUNT,
}

/** In place of the number of an emitted module. */
export enum Program {
  TASK = -1,
  INTERPRETER = -2,
}

const OPEN = 1 << 30;

/** The clock is slower to read than a word is. */
const LOOKS_PER_TICK = 256;

/** Spins until the word changes, or the time is up. Returns whether it has changed. */
function spin(words: Int32Array, word: Word, value: number, milliseconds: number): boolean {
  for (let end = 0; ; ) {
    for (let i = 0; i < LOOKS_PER_TICK; i++) if (Atomics.load(words, word) !== value) return true;
    const now = performance.now();
    end ||= now + milliseconds;
    if (now >= end) return false;
  }
}

export function signal(words: Int32Array): void {
  Atomics.add(words, Word.SIGNAL, 1);
  Atomics.notify(words, Word.SIGNAL);
}

export function openGate(words: Int32Array): void {
  Atomics.store(words, Word.GATE, OPEN);
  signal(words);
}

/** In milliseconds, and more than a slice takes. After this long, a helper has probably lost its core, and could do with the caller's. */
const CALLER_SPINS_FOR = 0.5;

/** A page's own thread may not sleep. */
export function closeGate(words: Int32Array, maySleep: boolean): void {
  Atomics.and(words, Word.GATE, ~OPEN);
  for (let inside = Atomics.load(words, Word.GATE); inside !== 0; inside = Atomics.load(words, Word.GATE)) {
    if (!spin(words, Word.GATE, inside, CALLER_SPINS_FOR) && maySleep) Atomics.wait(words, Word.GATE, inside);
  }
}

/** False if the gate is closed. */
export function enterGate(words: Int32Array): boolean {
  for (let gate = Atomics.load(words, Word.GATE); gate & OPEN; gate = Atomics.load(words, Word.GATE)) {
    if (Atomics.compareExchange(words, Word.GATE, gate, gate + 1) === gate) return true;
  }
  return false;
}

export function leaveGate(words: Int32Array): void {
  if ((Atomics.sub(words, Word.GATE, 1) & OPEN) === 0) Atomics.notify(words, Word.GATE);
}

/** In milliseconds. Waking takes about a tenth of a millisecond, so a helper stays up through the gaps between the calls of one frame. */
const HELPER_SPINS_FOR = 0.4;

/** Returns once the signal is not this one. */
export function awaitSignal(words: Int32Array, seen: number): void {
  Atomics.add(words, Word.AWAKE, 1);
  const hasChanged = spin(words, Word.SIGNAL, seen, HELPER_SPINS_FOR);
  Atomics.sub(words, Word.AWAKE, 1);
  if (!hasChanged) Atomics.wait(words, Word.SIGNAL, seen);
}
