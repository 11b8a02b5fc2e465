// `trace`. It runs a second program from the body's recording, which sends a message for each assignment and does nothing else.
import { WriteOp } from '../../../wasm/abi.js';
import { checkArguments, checkOneId, ONE_EACH, optionalArgument } from '../../base/arguments.js';
import { expected, isObject } from '../../base/errors.js';
import type { Recording } from '../body/recording.js';
import type { Value } from '../graph/value.js';
import { Runner } from '../run/runner.js';
import type { UniformList } from '../uniforms/uniforms.js';
import { eachMessage, runForMessages } from './reader.js';
import { addToMessage, type MessageReader } from './sent-value.js';
import { Sites } from './sites.js';
import type { TraceItem } from './types.js';

/** By operation, what a chain and a plain body call it. */
const OPERATION_NAMES: Record<WriteOp, readonly [method: string, operator: string]> = {
  [WriteOp.ASSIGN]: ['assign', '='],
  [WriteOp.ADD]: ['addAssign', '+='],
  [WriteOp.SUB]: ['subAssign', '-='],
  [WriteOp.MUL]: ['mulAssign', '*='],
  [WriteOp.DIV]: ['divAssign', '/='],
  [WriteOp.MIN]: ['minAssign', 'min'],
  [WriteOp.MAX]: ['maxAssign', 'max'],
  [WriteOp.BIT_OR]: ['bitOrAssign', '|='],
};

const assignments = new Sites<MessageReader<TraceItem>>();

/** For before the body runs. */
export function recordAssignments(recording: Recording): void {
  const sites = assignments.of(recording);
  recording.onAssign = (target, operand, deferred): void => {
    const line = recording.location?.line;
    // What a deferred target ends up holding is not known yet, so the name says what is done with the value.
    const name =
      deferred === undefined ? target : `${target} (deferred ${OPERATION_NAMES[deferred][line === undefined ? 0 : 1]})`;
    const values: Value[] = [];
    const read = addToMessage(recording, operand, values);
    sites.set(recording.send('trace', values), (sent, first) => ({
      name,
      value: read(sent, first),
      ...(line && { line }),
    }));
  };
}

function itemsOf(recording: Recording, runner: Runner, list: number): TraceItem[] {
  const sites = assignments.of(recording);
  const items: TraceItem[] = [];
  eachMessage(runner, list, (site, first) => {
    items.push((sites.get(site) as MessageReader<TraceItem>)(runner.world.memory.f64, first));
  });
  return items;
}

/** The `trace` of a kernel whose body has been recorded. */
export function createTrace(recording: Recording, uniforms: UniformList): (id: unknown) => TraceItem[] {
  let compiled: Runner | undefined;
  return function trace(id: unknown): TraceItem[] {
    checkArguments('trace', arguments, 2, ONE_EACH);
    checkOneId('trace', id);
    if (isObject(id)) throw expected('trace', 'an entity id, and then the uniforms', id);
    compiled ??= new Runner(recording, [], 'trace', ['trace']);
    const runner = compiled;
    try {
      const ids = runner.readIds([id]);
      uniforms.read(optionalArgument(arguments, 1), runner.inputs);
      return runForMessages(runner, 'trace', ids, (list) => itemsOf(recording, runner, list));
    } finally {
      uniforms.release();
    }
  };
}
