// Reading the messages of a run whose jobs are all done (src/kernel/run/messages.h).
import { MessageBits, MessageListWord, MessageWord, RunWord } from '../../../wasm/abi.js';
import type { IdList } from '../run/id-list.js';
import type { Runner } from '../run/runner.js';

/** The address of a MessageList, which is in scratch and is freed with the run. 0 if there are no messages. */
export function listMessages({ world, calls }: Runner, call: string, run: number): number {
  if (world.memory.u32[(run >>> 2) + RunWord.MESSAGE_COUNT] === 0) return 0;
  const list = calls.listMessages(world.storeAddress, run);
  if (list === 0) throw world.outOfMemory(call);
  return list;
}

/** Calls back with each message's site, the index in `memory.f64` of its first value, and its sender's id. */
export function eachMessage(
  { world }: Runner,
  list: number,
  visit: (site: number, first: number, sender: number) => void,
): void {
  if (list === 0) return;
  const { u32 } = world.memory;
  let at = u32[(list >>> 2) + MessageListWord.MESSAGES] >>> 2;
  for (let left = u32[(list >>> 2) + MessageListWord.COUNT]; left > 0; left--) {
    const header = u32[at + MessageWord.HEADER];
    visit(header % 2 ** MessageBits.COUNT_SHIFT, (at + MessageWord.VALUES) / 2, u32[at + MessageWord.SENDER]);
    at += MessageWord.VALUES + 2 * (header >>> MessageBits.COUNT_SHIFT);
  }
}

/** For a program whose only effects are messages: runs it, and returns what `read` makes of its `listMessages`. */
export function runForMessages<T>(runner: Runner, call: string, ids: IdList | undefined, read: (list: number) => T): T {
  const run = runner.start(ids);
  try {
    runner.runAllJobs(run);
    return read(listMessages(runner, call, run));
  } finally {
    runner.end();
  }
}
