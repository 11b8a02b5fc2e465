// What each default declares, and the node that a body gets for it.
import { Reaction } from '../../../wasm/abi.js';
import type { PlainObject } from '../../base/data.js';
import { expected, invalid } from '../../base/errors.js';
import type { Internals } from '../../core/internal.js';
import { Typed } from '../../schema/fields.js';
import { idNodeOf, watchingConditions } from '../body/id.js';
import { mustBeUsed, Node } from '../body/node.js';
import { conditionOf, numberOf } from '../body/operand.js';
import { active, type Recording } from '../body/recording.js';
import { Scalar, scalarOf } from '../body/scalar.js';
import { nearestInteger } from '../graph/encoding.js';
import { ANY_ARRAY, type ArrayClass, classOf, numbersOf } from './array-class.js';
import { checkTable } from './array-uniform.js';
import { LiveTable } from './table.js';

/** A uniform that a call passes as one input of the program. */
export interface ScalarUniform {
  readonly name: string;
  readonly sort: 'number' | 'boolean' | 'id';
  /** The default as an input: a boolean is 0 or 1, and no entity is 0. */
  readonly initial: number;
}

/** Undefined unless it is an array or a table. `subject` names it for an error. */
export function declareArray(world: Internals, subject: string, given: unknown): ArrayClass | undefined {
  const table = LiveTable.cellsOf(given);
  if (table) checkTable(subject, world, table);
  // Each call reads a plain array again. This only refuses it early.
  if (Array.isArray(given)) numbersOf(subject, given);
  return table ? table.arrayClass : classOf(given);
}

export function declareScalar(call: string, name: string, given: unknown): ScalarUniform {
  if (typeof given === 'number') return { name, sort: 'number', initial: given };
  if (typeof given === 'boolean') return { name, sort: 'boolean', initial: Number(given) };
  const subject = `${call}: the uniform ${name}`;
  if (ArrayBuffer.isView(given)) throw expected(subject, ANY_ARRAY, given);
  if (!(given instanceof Typed)) {
    const remedy = given === null || typeof given === 'function' ? 'for an id, write ref()' : undefined;
    throw expected(subject, 'a number, a boolean, ref(), an array or a table', given, remedy);
  }
  if (given.kind !== 'ref') throw invalid(`${subject} has no type of its own; write a number for ${given.kind}()`);
  if (given.reaction !== Reaction.NONE) throw invalid(`${subject} is not stored, so it has no onDead; write ref()`);
  return { name, sort: 'id', initial: 0 };
}

/** Adds the uniform's input to the recording. */
export function scalarNode(recording: Recording, { name, sort }: ScalarUniform): object {
  const input = recording.input(recording.addInput(name));
  if (sort === 'number') return scalarOf(numberOf(input, true));
  if (sort === 'id') return idNodeOf(nearestInteger(input).bits);
  return scalarOf(conditionOf(input.equal(0).not()));
}

/** The nodes of all the uniforms, of which a boolean must be used once it has been taken. */
export function watchingBooleans(nodes: PlainObject, uniforms: readonly ScalarUniform[]): PlainObject {
  const { scope } = active();
  return watchingConditions(nodes, (name) => {
    if (!uniforms.some((uniform) => uniform.name === name && uniform.sort === 'boolean')) return undefined;
    return new Scalar(mustBeUsed({ scope, read: () => Node.read(nodes[name]) }, `the uniform ${name}`));
  });
}
