import { warnOnce } from '../base/errors.js';
import type { MaybeId } from '../base/ids.js';
import type { Query } from '../core/internal.js';
import type { Term } from '../schema/terms.js';
import type { Shapes } from '../schema/types.js';
import type { Branches, ConditionNode, NodesOfEach, TotalNode, UniformNodes, Uniforms } from './body/types.js';
import { ResultCollector, readReturned } from './results.js';
import { Runner } from './run/runner.js';
import { recordBody } from './system.js';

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

/** Runs a kernel. A uniform that is left out takes its default. With `ids`, only those of them that match run. */
export interface Kernel<U, R> {
  /** @hidden The arguments that `forEach` passes. */
  (uniforms: Uniforms<U> | undefined, index: number, list: unknown): R;
  (uniforms?: Uniforms<U>, ids?: Iterable<MaybeId>): R;
}

/**
 * Makes a system that is compiled to wasm SIMD. `body` runs once, now, to record its operations. It receives the
 * uniforms, and the number, boolean and ref fields of each bare component of the query.
 *
 * Call the result to run it on the entities that match. If the body returns a condition, the call returns the ids for
 * which it holds, in id order; for a total, a number; and for an object of those, an object of the same shape.
 * @throws `INVALID_ARGUMENT` for a field of another kind, a node of another kernel, or more than 4,096 operations.
 */
export function kernel<T extends readonly Term[], U extends Record<keyof U, number>, R extends BodyResult>(
  query: Query<T>,
  uniforms: U,
  body: (uniforms: UniformNodes<U>, ...components: NodesOfEach<Shapes<T>>) => R,
): Kernel<U, CallResult<R>>;
export function kernel(query: unknown, defaults: unknown, body: unknown): unknown {
  const { recording, uniforms, returned } = recordBody('kernel', query, defaults, body, readReturned);
  const runner = new Runner(recording, [...recording.stores(), ...returned.effects]);
  const results = new ResultCollector(runner, returned);
  return (givenUniforms?: unknown, givenIds?: unknown, list?: unknown) => {
    const isIndex = typeof givenIds === 'number';
    if (isIndex && list === undefined) {
      warnOnce('kernel: a number is not a list of ids, so it was ignored and every entity ran; pass [id]');
    }
    const ids = runner.readIds(isIndex ? undefined : givenIds);
    uniforms.read(givenUniforms, runner.inputs);
    return results.run(ids);
  };
}
