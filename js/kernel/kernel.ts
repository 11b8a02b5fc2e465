import { checkArguments, countArguments } from '../base/arguments.js';
import { invalid } from '../base/errors.js';
import type { MaybeId } from '../base/ids.js';
import type { Query } from '../core/internal.js';
import type { Term } from '../schema/terms.js';
import type { Shapes } from '../schema/types.js';
import type { Branches, ConditionNode, NodesOfEach, TotalNode } from './body/types.js';
import { MessageEffects } from './messages/effects.js';
import { createTrace, recordAssignments } from './messages/trace.js';
import type { TraceItem } from './messages/types.js';
import { type KernelOptions, makeNamed, naming, withName } from './name.js';
import { type BodySource, chain, type FrontEnd, recordBody } from './record-body.js';
import { ResultCollector, readReturned } from './results.js';
import { Runner } from './run/runner.js';
import type { UniformDefault, UniformNodes, Uniforms } from './uniforms/types.js';

// biome-ignore lint/suspicious/noConfusingVoidType: a body that ends in an assignment returns void
type Nothing = void | Branches;

/** What a kernel's body may return. */
export type BodyResult = Nothing | ConditionNode | TotalNode | { readonly [key: string]: ConditionNode | TotalNode };

/** What a call gives for what the body returns: ids for each condition, and a number for each total. */
export type CallResult<R> = R extends ConditionNode
  ? Uint32Array
  : R extends TotalNode
    ? number
    : R extends Nothing
      ? undefined
      : { -readonly [K in keyof R]: CallResult<R[K]> };

/** Runs a kernel. A uniform that is left out takes its default. With ids, or one id, only those that match run. */
export interface Kernel<U, R> {
  /** @hidden The arguments that `forEach` passes. */
  (uniforms: Uniforms<U> | undefined, index: number, list: unknown): R;
  (uniforms?: Uniforms<U>, ids?: Iterable<MaybeId> | number): R;
  /**
   * Runs one entity without changing anything, and gives each assignment that it makes, in order. The list is empty for
   * an entity that does not match. The first use compiles a second program.
   */
  trace(id: MaybeId, uniforms?: Uniforms<U>): TraceItem[];
}

/**
 * Makes a system that is compiled to wasm SIMD. `body` runs once, now, to record its operations. It receives the
 * uniforms, and the number, boolean and ref fields of each bare component of the query.
 *
 * Call the result to run it on the entities that match. If the body returns a condition, the call returns the ids for
 * which it holds, in id order; for a total, a number; and for an object of those, an object of the same shape.
 *
 * The call ends with the body's commands. If one of those or a hook throws, the rest are still carried out, and the call
 * then throws the first error. If a hook resets the world, the rest are dropped.
 * @throws `INVALID_ARGUMENT` for a field of another kind, a node of another kernel, or more than 4,096 operations;
 * and if the body drops a condition, does nothing, draws `Math.random` or calls a world.
 */
export function kernel<T extends readonly Term[], U extends Record<keyof U, UniformDefault>, R extends BodyResult>(
  query: Query<T>,
  uniforms: U,
  body: (uniforms: UniformNodes<U>, ...components: NodesOfEach<Shapes<T>>) => R,
  options?: KernelOptions,
): Kernel<U, CallResult<R>>;
export function kernel(): unknown {
  return kernelWith(chain, arguments);
}

export const kernelWith = (frontEnd: FrontEnd, given: IArguments): unknown =>
  makeNamed('kernel', frontEnd, given, makeKernel);

function makeKernel(source: BodySource): unknown {
  const { name } = source;
  const { recording, uniforms, returned } = recordBody('kernel', source, readReturned, recordAssignments);
  const effects = [...recording.stores(), ...returned.effects];
  const messageEffects = MessageEffects.of(recording);
  if (effects.length === 0 && !recording.records.has('write') && !messageEffects && !recording.hasDeadBranch) {
    const remedy =
      source.frontEnd === chain
        ? 'a method such as sub() only gives a new value, so write subAssign() or assign()'
        : 'a destructured field is a copy, and a vector is a value, so write p.x = … or copyTo(p)';
    throw invalid(
      `kernel: ${recording.where()}the body does nothing, since it assigns no field, gives no command and returns no result; ${remedy}`,
    );
  }
  const runner = new Runner(recording, effects);
  const results = new ResultCollector(runner, returned, messageEffects);

  function run(givenUniforms?: unknown, givenIds?: unknown): unknown {
    try {
      if (arguments.length > 2) checkArguments('kernel', arguments, 2, 'pass the ids as one list');
      const hasIds = arguments.length <= 2 || countArguments(arguments) === 2;
      const ids = runner.readIds(hasIds ? givenIds : undefined);
      uniforms.read(givenUniforms, runner.inputs);
      return results.run(ids);
    } catch (error) {
      throw withName(error, 'kernel', name);
    } finally {
      uniforms.release();
    }
  }
  return Object.assign(run, { trace: naming('kernel', name, createTrace(recording, uniforms)) });
}
