// From a graph to the instructions of src/kernel/program.h: what is needed, in what order, and in which registers.
import { InstructionWord, Op } from '../../../wasm/abi.js';
import type { Value } from '../graph/value.js';

/** Moves what is the same for every neighbour to before its loop. */
function hoisted(values: readonly Value[]): Value[] {
  const order: Value[] = [];
  const looped = new Set<Value>();
  for (const value of values) {
    const isLast = value.op === Op.MOVE && value.inputs[1]?.op === Op.NEXT;
    const varies = value.op === Op.NEAR || value.inputs.some((input) => looped.has(input) || input.update);
    if (varies && !isLast) looped.add(value);
    else order.push(value);
    if (value.op !== Op.NEXT) continue;
    for (const each of looped) order.push(each);
    looped.clear();
  }
  return order;
}

/** The values that the effects need, those that are the same for every entity first. The effects come last. */
export function schedule(values: readonly Value[], effects: readonly Value[]): Value[] {
  const needed = new Set(effects.flatMap(({ inputs }) => inputs));
  for (const { inputs, update } of needed) {
    for (const input of inputs) needed.add(input);
    if (update) needed.add(update);
  }
  const kept = values.filter((value) => needed.has(value));
  return [...kept.filter(({ uniform }) => uniform), ...hoisted(kept.filter(({ uniform }) => !uniform)), ...effects];
}

/** By instruction, the values that it is the last to need. What a loop reads from before it is needed until the loop ends. */
function expiring(order: readonly Value[]): Value[][] {
  const lastUse = new Map<Value, number>();
  const ends = order.map((): Value[] => []);
  for (let i = order.length - 1, loopEnd = 0, loopStart = 0; i >= 0; i--) {
    const { op, inputs, details } = order[i];
    if (op === Op.NEXT) [loopEnd, loopStart] = [i, order.indexOf(inputs[0])];
    for (const input of details.into ? [...inputs, details.into] : inputs) {
      if (!lastUse.has(input)) lastUse.set(input, i);
    }
    // Going backwards, a value's own instruction is reached once all its uses are known.
    const last = lastUse.get(order[i]);
    if (last !== undefined && !order[i].uniform) ends[last].push(order[i]);
    if (i !== loopStart || loopEnd === 0) continue;
    for (const [value, at] of lastUse) if (at > loopStart && at < loopEnd) lastUse.set(value, loopEnd);
  }
  return ends;
}

type Assembled = [instructions: Uint32Array, registerCount: number, setupCount: number];

/**
 * `order` is from `schedule`, and ends in `effectCount` effects. `indices` has each lookup's place among the Lookups,
 * the Copy for each fetch that must read one, and where each field of a neighbour is in its record.
 *
 * A register is used again once its value has been read for the last time, unless the value lasts for the whole run.
 */
export function assemble(order: readonly Value[], effectCount: number, indices: ReadonlyMap<Value, number>): Assembled {
  const ends = expiring(order);
  const registers = new Map<Value, number>();
  const free: number[] = [];
  // The interpreter looks at register 0 for an operand that an instruction lacks.
  let registerCount = 1;
  let setupCount = 0;
  const instructions = new Uint32Array(order.length * InstructionWord.WORDS);
  const numbers = new Float64Array(instructions.buffer);
  for (const [i, value] of order.entries()) {
    const { op, inputs, details } = value;
    const at = i * InstructionWord.WORDS;
    const index = indices.get(value);
    numbers[(at + InstructionWord.NUMBER) / 2] = details.number ?? 0;
    instructions[at + InstructionWord.OP] = op === Op.FETCH && index !== undefined ? Op.FETCH_COPY : op;
    instructions[at + InstructionWord.KIND] = details.kind ?? inputs[0]?.type ?? value.type;
    instructions[at + InstructionWord.INDEX] = index ?? details.index ?? 0;
    instructions[at + InstructionWord.OFFSET] = details.field?.offset ?? details.offset ?? 0;
    for (const [k, input] of inputs.entries())
      instructions[at + InstructionWord.A + k] = registers.get(input) as number;
    for (const ended of ends[i]) free.push(registers.get(ended) as number);
    if (i >= order.length - effectCount) continue;
    if (value.uniform) setupCount++;
    instructions[at + InstructionWord.OUT] = details.into
      ? (registers.get(details.into) as number)
      : (free.pop() ?? registerCount++);
    registers.set(value, instructions[at + InstructionWord.OUT]);
  }
  return [instructions, registerCount, setupCount];
}
