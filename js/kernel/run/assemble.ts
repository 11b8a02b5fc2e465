// From a graph to the steps of src/kernel/program.h: what is needed, in what order, and in which registers.
import { Op, StepWord } from '../../../wasm/abi.js';
import type { Value } from '../graph/value.js';

/** The values that the effects need, those that are the same for every entity first. The effects come last. */
export function schedule(values: readonly Value[], effects: readonly Value[]): Value[] {
  const needed = new Uint8Array(values.length);
  for (const effect of effects) for (const input of effect.inputs) needed[input.position] = 1;
  for (let i = values.length - 1; i >= 0; i--) {
    if (needed[i]) for (const input of values[i].inputs) needed[input.position] = 1;
  }
  const kept = values.filter((_, i) => needed[i]);
  return [...kept.filter(({ uniform }) => uniform), ...kept.filter(({ uniform }) => !uniform), ...effects];
}

export interface Assembled {
  readonly steps: Uint32Array;
  readonly setupCount: number;
  readonly registerCount: number;
}

/**
 * `order` is from `schedule`, and ends in `effectCount` effects. `indices` has each lookup's place among the Lookups,
 * and the Copy for each fetch that must read one.
 *
 * A register is used again once its value has been read for the last time, unless the value lasts for the whole run.
 */
export function assemble(order: readonly Value[], effectCount: number, indices: ReadonlyMap<Value, number>): Assembled {
  const lastUse = new Map<Value, number>();
  for (const [i, { inputs }] of order.entries()) for (const input of inputs) lastUse.set(input, i);
  const registers = new Map<Value, number>();
  const free: number[] = [];
  // The interpreter looks at register 0 for an operand that a step lacks.
  let registerCount = 1;
  let setupCount = 0;
  const steps = new Uint32Array(order.length * StepWord.WORDS);
  const numbers = new Float64Array(steps.buffer);
  for (const [i, value] of order.entries()) {
    const { op, inputs, details } = value;
    const at = i * StepWord.WORDS;
    const index = indices.get(value);
    numbers[(at + StepWord.NUMBER) / 2] = details.number ?? 0;
    steps[at + StepWord.OP] = op === Op.FETCH && index !== undefined ? Op.FETCH_COPY : op;
    steps[at + StepWord.KIND] = details.kind ?? inputs[0]?.type ?? value.type;
    steps[at + StepWord.INDEX] = index ?? details.index ?? 0;
    steps[at + StepWord.OFFSET] = details.field?.offset ?? details.offset ?? 0;
    for (const [k, input] of inputs.entries()) {
      steps[at + StepWord.A + k] = registers.get(input) as number;
      if (lastUse.get(input) === i && !input.uniform && inputs.indexOf(input) === k)
        free.push(steps[at + StepWord.A + k]);
    }
    if (i >= order.length - effectCount) continue;
    if (value.uniform) setupCount++;
    steps[at + StepWord.OUT] = free.pop() ?? registerCount++;
    registers.set(value, steps[at + StepWord.OUT]);
  }
  return { steps, setupCount, registerCount };
}
